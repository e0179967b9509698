//! An account of the text that is not read, for the user.

use crate::notation::error::quote;

/// The lines and the labels that have been skipped.
#[derive(Clone, Debug, Default)]
pub(super) struct Skipped {
    pub(super) lines: Tally,
    pub(super) labels: Tally,
}

/// Pieces of text of one kind: how many, and the first of them with its line.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    count: usize,
    first: Option<(usize, String)>,
}

impl Skipped {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.count + self.labels.count == 0
    }

    /// Takes over what `later` holds.
    pub(super) fn append(&mut self, later: &mut Self) {
        self.lines.append(&mut later.lines);
        self.labels.append(&mut later.labels);
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        [self.lines.note("line"), self.labels.note("the label in line")].into_iter().flatten()
    }
}

impl Tally {
    pub(super) fn add(&mut self, line: usize, text: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, quote(text.trim())));
    }

    pub(super) fn append(&mut self, later: &mut Self) {
        let later = std::mem::take(later);
        self.count += later.count;
        self.first = self.first.take().or(later.first);
    }

    fn note(&self, kind: &str) -> Option<String> {
        let (line, text) = self.first.as_ref()?;
        let note = format!("{kind} {line}, {text}, is not read as part of the game");
        Some(match self.count - 1 {
            0 => note,
            1 => format!("{note}, nor is one more"),
            more => format!("{note}, nor are {more} more"),
        })
    }
}
