//! Which lines of a table are rows to be answered.

use std::sync::Arc;

use morris_game::notation::plain;

use super::cells::{SEPARATORS, split};
use super::header::Header;
use super::row::Row;

/// What the lines so far have said about those to come.
#[derive(Debug, Default)]
pub(super) struct Table {
    header: Option<Arc<Header>>,
    has_begun: bool,
    /// Whether the last row ended within quotes, so that a cell of it may go on in the next line.
    in_quotes: bool,
}

/// A line that prints something.
#[derive(Debug)]
pub(super) enum Entry {
    Row(Row),
    /// A line that only its looks tell from a bad row, and what it is taken for.
    Skipped(&'static str),
    Unreadable(String),
}

impl Table {
    pub(super) fn is_header(line: &str) -> bool {
        Header::named(&plain(line)).is_some()
    }

    /// The next line, unless it is blank, a comment, a header that we know, or the rest of a cell.
    pub(super) fn entry(&mut self, line: &str) -> Option<Entry> {
        let line = plain(line);
        let has_odd_quotes = line.matches('"').count() % 2 == 1;
        if self.in_quotes && self.header.as_ref().is_some_and(|header| !header.fits(&line)) {
            self.in_quotes = !has_odd_quotes;
            return None;
        }
        if let Some(header) = Header::named(&line) {
            self.header = Some(header.into());
            self.has_begun = true;
            return None;
        }
        if !self.has_begun
            && let Some(header) = Header::unnamed(&line)
        {
            self.header = Some(header.into());
            self.has_begun = true;
            return Some(Entry::Skipped("a header, though it names no column that we know"));
        }
        let text = self.without_comment(&line);
        let is_blank = text.chars().all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
        if is_blank || (!self.has_begun && text.starts_with("sep=")) {
            return None;
        }
        self.has_begun = true;
        let opens_cell = |header: &Header| split(text, header.separator).iter().any(|cell| cell.starts_with('"'));
        self.in_quotes = has_odd_quotes && self.header.as_deref().is_some_and(opens_cell);
        Some(Entry::Row(Row { text: text.into(), header: self.header.clone() }))
    }

    /// `line` up to a word that begins with `#`. In a row with all of a header's columns, that is part of a cell.
    fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let mut signs = line.match_indices('#').map(|(at, _)| at);
        let Some(at) = signs.find(|&at| at == 0 || line[..at].ends_with([' ', '\t'])) else { return line };
        let is_in_cell = self.header.as_ref().is_some_and(|header| header.width > 1 && header.fits(line));
        let is_in_quotes = line[..at].matches('"').count() % 2 == 1;
        if is_in_cell || is_in_quotes { line } else { &line[..at] }
    }
}
