//! Reviews of the games in one request.

use morris_db::Database;
use morris_game::Rules;
use morris_game::notation::{Games, Record};
use serde::Serialize;

use super::refusal::Refusal;
use super::turns::Turns;
use crate::Failure;
use crate::json::Review;

const GAMES: usize = 100;
const MOVES: usize = 2000;

/// A game with the notes on how it was read, or why it cannot be read.
type Entry = Result<(Record, Vec<String>), Failure>;

/// A game with its review, or the error that stands in its place.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Study {
    Reviewed { game: Box<Turns>, review: Box<Review>, faults: Vec<Fault> },
    Failed(serde_json::Value),
}

/// A move that gave away a result or some plies, as `morris review` tells of it.
#[derive(Serialize)]
pub(crate) struct Fault {
    ply: usize,
    mark: &'static str,
    words: String,
    better: Vec<String>,
}

/// The review of every game. One that fails fails them all.
pub(crate) fn reviews(database: &Database, rules: Rules, text: &[u8]) -> Result<Vec<Review>, Refusal> {
    let games = read(rules, text)?.into_iter().collect::<Result<Vec<_>, Failure>>()?;
    games.into_iter().map(|(record, notes)| Ok(Review::new(database, &record, notes)?)).collect()
}

/// A study or an error for each game.
pub(crate) fn studies(database: &Database, rules: Rules, text: &[u8]) -> Result<Vec<Study>, Refusal> {
    let entries = read(rules, text)?.into_iter();
    let studies = entries.map(|entry| entry.and_then(|(record, notes)| study(database, &record, notes)));
    Ok(studies.map(|study| study.unwrap_or_else(|failure| Study::Failed(failure.to_json()))).collect())
}

/// All games are read and counted before any is looked up, so that a refusal costs no probes.
fn read(rules: Rules, text: &[u8]) -> Result<Vec<Entry>, Refusal> {
    let mut entries = Vec::new();
    let mut moves = 0;
    for (draft, number) in Games::new(text).zip(1..) {
        if number > GAMES {
            return Err(Refusal::TooLarge { limit: GAMES, of: "games" });
        }
        let draft = draft.map_err(Failure::input)?;
        let entry = draft.read(rules).map_err(|error| Failure::input(format!("game {number}: {error}")));
        moves += entry.as_ref().map_or(0, |(record, _)| record.moves().len());
        if moves > MOVES {
            return Err(Refusal::TooLarge { limit: MOVES, of: "moves" });
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn study(database: &Database, record: &Record, notes: Vec<String>) -> Result<Study, Failure> {
    let review = Box::new(Review::new(database, record, notes)?);
    let judged = morris_engine::review::Review::new(database, record)?;
    let mut faults = Vec::new();
    for (ply, (turn, fault)) in (1..).zip(judged.turns.iter().zip(judged.ask_each_turn(|turn| turn.fault(database))?)) {
        if let Some(fault) = fault {
            let better = fault.better_moves().iter().map(ToString::to_string).collect();
            faults.push(Fault { ply, mark: turn.mark(), words: fault.to_string(), better });
        }
    }
    Ok(Study::Reviewed { game: Box::new(Turns::new(record, None)), review, faults })
}
