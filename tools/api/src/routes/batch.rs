//! The values of many positions in one request.

use morris_db::Database;
use morris_game::{Position, Rules};
use serde_json::{Value, json};

use super::noted::Noted;
use super::refusal::Refusal;
use crate::Failure;
use crate::json::Standing;

const POSITIONS: usize = 1000;

/// One entry for each string of a JSON array: its value, or its error.
pub(crate) fn values(database: &Database, rules: Rules, body: &[u8]) -> Result<Vec<Value>, Refusal> {
    let texts: Vec<String> = serde_json::from_slice(body)
        .map_err(|error| Failure::input(format!("the body must be a JSON array of positions, as strings: {error}")))?;
    if texts.len() > POSITIONS {
        return Err(Refusal::TooLarge { limit: POSITIONS, of: "positions" });
    }
    let answers = texts.iter().map(|text| Noted::position(rules, text)?.ask(|position| standing(database, position)));
    Ok(answers.map(|answer| answer.map_or_else(|failure| failure.to_json(), |noted| json!(noted))).collect())
}

/// A probe without its moves, which would cost some dozens of times the work and the memory.
fn standing(database: &Database, position: &Position) -> Result<Standing, Failure> {
    Ok(Standing::new(position, database.answer(position)?))
}
