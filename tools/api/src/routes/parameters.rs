//! Reading queries. Unknown parameters are refused, or a misspelt `rules` would get a wrong answer.

use std::ops::RangeInclusive;

use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::puzzles::Puzzles;
use morris_game::{Position, Rules, Table};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::noted::Noted;
use crate::Failure;

/// Reads the query of a route that takes no parameters.
///
/// # Errors
///
/// If it has any.
pub fn no_parameters(query: &str) -> Result<(), Failure> {
    parse::<OfNothing>(query).map(drop)
}

/// Reads the query of a route whose only parameter is `rules`.
///
/// # Errors
///
/// If it has another, or the rules are bad.
pub fn rules_parameter(query: &str, default: Rules) -> Result<Rules, Failure> {
    read_rules(parse::<OfRules>(query)?.rules.as_deref(), default)
}

/// The parameters in a query such as `rules=six&position=a1`.
pub(crate) fn parse<T: DeserializeOwned>(query: &str) -> Result<T, Failure> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(|error| Failure::input(format!("bad query: {error}")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OfNothing {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OfRules {
    rules: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OfPosition {
    rules: Option<String>,
    position: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OfTraps {
    rules: Option<String>,
    position: String,
    pub(crate) horizon: Option<u8>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OfGame {
    rules: Option<String>,
    position: String,
    moves: String,
    level: Option<String>,
    pub(crate) milliseconds: Option<u64>,
    pub(crate) seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OfPuzzle {
    rules: Option<String>,
    plies: Option<String>,
    pub(crate) seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OfEnding {
    rules: Option<String>,
    table: String,
    pub(crate) seed: Option<u64>,
}

impl OfPosition {
    pub(crate) fn position(&self, default: Rules) -> Result<Noted<Position>, Failure> {
        Noted::position(read_rules(self.rules.as_deref(), default)?, &self.position)
    }
}

impl OfTraps {
    pub(crate) fn position(&self, default: Rules) -> Result<Noted<Position>, Failure> {
        Noted::position(read_rules(self.rules.as_deref(), default)?, &self.position)
    }
}

impl OfGame {
    /// The game, all of whose moves must be legal.
    pub(crate) fn game(&self, default: Rules) -> Result<Noted<Game>, Failure> {
        let (game, refused) = self.game_while_legal(default)?;
        refused.map_or(Ok(game), Err)
    }

    /// The game up to its first bad move, and what is wrong with that.
    pub(crate) fn game_while_legal(&self, default: Rules) -> Result<(Noted<Game>, Option<Failure>), Failure> {
        let start = Noted::position(read_rules(self.rules.as_deref(), default)?, &self.position)?;
        let mut game = Game::new(start.subject);
        let played = self.moves.split_whitespace().zip(1..).try_for_each(|(text, number)| {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|error| Failure::input(format!("move {number}, {text:?}: {error}")))
        });
        Ok((Noted { subject: game, notes: start.notes }, played.err()))
    }

    pub(crate) fn level(&self) -> Result<Level, Failure> {
        self.level.as_deref().map_or(Ok(Level::default()), str::parse).map_err(Failure::input)
    }
}

impl OfPuzzle {
    pub(crate) fn rules(&self, default: Rules) -> Result<Rules, Failure> {
        read_rules(self.rules.as_deref(), default)
    }

    pub(crate) fn plies(&self) -> Result<RangeInclusive<u16>, Failure> {
        self.plies.as_deref().map_or(Ok(Puzzles::DEFAULT_PLIES), crate::json::parse_plies).map_err(Failure::input)
    }
}

impl OfEnding {
    pub(crate) fn rules(&self, default: Rules) -> Result<Rules, Failure> {
        read_rules(self.rules.as_deref(), default)
    }

    pub(crate) fn table(&self) -> Result<Table, Failure> {
        self.table.parse().map_err(Failure::input)
    }
}

fn read_rules(named: Option<&str>, default: Rules) -> Result<Rules, Failure> {
    named.map_or(Ok(default), str::parse).map_err(Failure::input)
}
