//! What the engine has to offer: best lines, its moves, advice on what to store, puzzles and endings.

use std::ops::RangeInclusive;

use morris_db::Database;
use morris_engine::game::Game;
use morris_engine::opponent::Opponent;
use morris_engine::practice::won_position;
use morris_engine::puzzles::Puzzles;
use morris_game::notation::Record;
use morris_game::{Position, Rules, Table, Value};
use serde::Serialize;
use serde_json::json;

use super::turns::Turns;
use crate::Failure;
use crate::json::{Line, Puzzle};

#[derive(Serialize)]
pub(crate) struct Advice {
    advice: Option<String>,
}

pub(crate) fn line(database: &Database, position: &Position, most_probes: usize) -> Result<Line, Failure> {
    Ok(Line::from(&morris_engine::line::Line::with_probes(database, position, most_probes)?))
}

/// The move of an opponent, with its value if the tables are there.
pub(crate) fn reply(opponent: &Opponent<'_>, game: &Game) -> Result<serde_json::Value, Failure> {
    let choice = opponent.choose(game)?.ok_or_else(|| Failure::input("the game is over"))?;
    let next = game.position().play(choice.mv).map_err(Failure::input)?;
    Ok(json!({
        "move": choice.mv.to_string(), "result": choice.value.map(|value| value.outcome().to_string()),
        "plies": choice.value.and_then(Value::plies), "distance": choice.distance, "position": next.to_string(),
    }))
}

pub(crate) fn advice(database: &Database, position: &Position) -> Result<Advice, Failure> {
    let advice = morris_engine::advice::Advice::of(database, position)?;
    Ok(Advice { advice: advice.map(|advice| advice.to_string()) })
}

pub(crate) fn puzzle(
    database: &Database,
    rules: Rules,
    plies: RangeInclusive<u16>,
    seed: u64,
) -> Result<Puzzle, Failure> {
    let found = Puzzles::new(database, rules, seed).with_plies(plies).find(1)?;
    let none = || Failure::input(format!("games of {rules} yielded no puzzle of this length: try another"));
    found.first().map(Puzzle::from).ok_or_else(none)
}

/// A game without moves, which begins in a won position of `table`.
pub(crate) fn ending(database: &Database, rules: Rules, table: Table, seed: u64) -> Result<Turns, Failure> {
    Ok(Turns::new(&Record::new(won_position(database, rules, table, seed)?), None))
}
