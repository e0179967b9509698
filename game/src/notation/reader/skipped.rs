//! The text around a game that is not read, and the tests that it could not have changed the game.

use std::collections::BTreeMap;

use super::spelling::Written;
use crate::notation::error::{Error, quote};
use crate::notation::words::could_be_count;
use crate::{Move, Position};

const HOW_TO_SKIP: &str = "if it is a remark, begin its line with # or put it in {braces}";

/// A piece of text, as a message quotes it, and its line.
#[derive(Clone, Debug)]
struct Excerpt {
    line: usize,
    text: String,
}

impl Excerpt {
    fn new(line: usize, text: &str) -> Self {
        Self { line, text: quote(text.trim()) }
    }
}

/// Pieces of skipped text: how many, and the first of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    count: usize,
    first: Option<Excerpt>,
}

impl Tally {
    pub(super) fn add(&mut self, line: usize, text: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| Excerpt::new(line, text));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Takes over what `later` holds.
    pub(super) fn append(&mut self, later: &mut Self) {
        let later = std::mem::take(later);
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }

    pub(super) fn note(&self) -> Option<String> {
        let Excerpt { line, text } = self.first.as_ref()?;
        let note = format!("{text} in line {line} is not read as part of the game");
        Some(match self.count - 1 {
            0 => note,
            1 => format!("{note}, nor is one more"),
            more => format!("{note}, nor are {more} more"),
        })
    }
}

/// The first skipped text that has a number which [could be a count](could_be_count) of stones, or a point of PlayOK's.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers(Option<Excerpt>);

impl Numbers {
    pub(super) fn add(&mut self, line: usize, text: &str) {
        if self.0.is_none() && could_be_count(text) {
            self.0 = Some(Excerpt::new(line, text));
        }
    }

    /// Takes over what `later` holds.
    pub(super) fn append(&mut self, later: &mut Self) {
        self.0 = self.0.take().or(later.0.take());
    }

    /// Fails if there is such a text, and says what its number `could_be`.
    pub(super) fn refuse(&self, could_be: &str) -> Result<(), Error> {
        let Some(Excerpt { line, text }) = &self.0 else { return Ok(()) };
        Err(Error::new(*line, format!("{text} has a number that could be {could_be}; {HOW_TO_SKIP}")))
    }
}

/// The moves of a game that remarks below it name, each with its line.
#[derive(Clone, Debug, Default)]
pub(super) struct Mentions(BTreeMap<Written, usize>);

impl Mentions {
    pub(super) fn add(&mut self, line: usize, step: Written) {
        self.0.entry(step).or_insert(line);
    }

    /// Fails if the game could go on from its `end` with one of the moves.
    pub(super) fn refuse_if_legal(&self, end: Position) -> Result<(), Error> {
        let is_legal = |mv: Move| end.play_partial(mv).is_ok();
        match self.0.iter().find(|(step, _)| step.read(end.rules()).is_ok_and(is_legal)) {
            Some((step, &line)) => Err(Error::new(line, format!("{step} could be the next move; {HOW_TO_SKIP}"))),
            None => Ok(()),
        }
    }
}
