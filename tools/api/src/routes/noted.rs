//! Answers that carry the remarks on how their position was read.

use morris_game::notation::read_position;
use morris_game::{Position, Rules};
use serde::Serialize;

use crate::Failure;

/// An object, with the field `notes` if there are any. The command prints such notes on standard error.
#[derive(Serialize)]
pub(crate) struct Noted<T> {
    #[serde(flatten)]
    pub(crate) subject: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
}

impl Noted<Position> {
    pub(crate) fn position(rules: Rules, text: &str) -> Result<Self, Failure> {
        let (subject, notes) = read_position(rules, text).map_err(Failure::input)?;
        Ok(Self { subject, notes })
    }
}

impl<T> Noted<T> {
    /// The answer to a question about the subject, with the same notes.
    pub(crate) fn ask<A>(self, question: impl FnOnce(&T) -> Result<A, Failure>) -> Result<Noted<A>, Failure> {
        Ok(Noted { subject: question(&self.subject)?, notes: self.notes })
    }
}
