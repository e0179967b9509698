//! A game as it is written, before any rules are applied.

use super::skipped::{Mentions, Numbers, Tally};
use super::spelling::Written;
use super::tokens::Token;
use crate::notation::diagram::Diagram;
use crate::notation::error::Error;
use crate::notation::limits::{LONGEST_LINE, MOST_TAGS, MOST_WORDS};
use crate::notation::settings::Settings;
use crate::notation::tag::Tag;

/// The text of one game, as [`Games`](super::Games) finds it. It may be bad in any way until it is [read](Self::read).
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The line that it begins on, unless it is empty. Its parts have their own lines with them.
    first_line: Option<usize>,
    pub(super) tags: Vec<(usize, Tag)>,
    /// The set-up, and then the position after each move if the game is written a position a line.
    pub(super) diagrams: Vec<(usize, Diagram)>,
    /// The main line up to the fault, if there is one.
    pub(super) words: Vec<(usize, Token)>,
    /// The moves seen, even after the fault.
    pub(super) moves: usize,
    pub(super) is_numbered: bool,
    pub(super) result: Option<&'static str>,
    pub(super) settings: Settings,
    pub(super) skipped: Tally,
    /// The numbers in skipped text before the first move, and those after it.
    pub(super) numbers_above: Numbers,
    pub(super) numbers_below: Numbers,
    pub(super) mentions: Mentions,
    /// The first thing that is wrong under any rules.
    pub(super) fault: Option<Error>,
    /// The size of the tags, and of the diagrams.
    tag_bytes: usize,
    diagram_bytes: usize,
}

impl Draft {
    /// The line that the game begins on, counted from 1.
    pub fn line(&self) -> usize {
        self.first_line.unwrap_or(1)
    }

    /// Whether it has anything to play or to refuse. A move number or a result alone is no game.
    pub(super) fn is_game(&self) -> bool {
        self.moves > 0 || !self.tags.is_empty() || !self.diagrams.is_empty() || self.fault.is_some()
    }

    pub(super) fn tag(&self, name: &str) -> Option<(usize, &str)> {
        self.tags.iter().find(|(_, tag)| tag.is(name)).map(|(line, tag)| (*line, tag.value.as_str()))
    }

    /// The moves, each with its line. Passes are left out.
    pub(super) fn written_moves(&self) -> impl Iterator<Item = (usize, Written)> {
        self.words.iter().filter_map(|(line, token)| Some((*line, token.written()?)))
    }

    /// Where numbers belong that are skipped at this point of the text.
    pub(super) fn numbers_here(&mut self) -> &mut Numbers {
        if self.moves == 0 { &mut self.numbers_above } else { &mut self.numbers_below }
    }

    /// Whether it has moves, and all of them are numbers, as PlayOK writes them.
    pub(super) fn is_numeric(&self) -> bool {
        self.written_moves().next().is_some() && self.written_moves().all(|(_, written)| written.is_numeric())
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.first_line.get_or_insert(error.line().unwrap_or(1));
        self.fault.get_or_insert(error);
    }

    pub(super) fn add_tag(&mut self, line: usize, tag: Tag) {
        self.first_line.get_or_insert(line);
        self.tag_bytes = self.tag_bytes.saturating_add(tag.name.len() + tag.value.len());
        if self.tags.len() == MOST_TAGS || self.tag_bytes > LONGEST_LINE {
            let message =
                format!("the game has too many tags: the limit is {MOST_TAGS}, of {LONGEST_LINE} bytes in all");
            self.fail(Error::new(line, message));
        } else {
            self.tags.push((line, tag));
        }
    }

    /// Whether another diagram fits: together they may be as long as a line.
    pub(super) fn has_room_for(&self, diagram: &Diagram) -> bool {
        self.diagram_bytes + diagram.bytes() <= LONGEST_LINE
    }

    pub(super) fn add_diagram(&mut self, line: usize, diagram: Diagram) {
        self.first_line.get_or_insert(line);
        self.diagram_bytes += diagram.bytes();
        self.diagrams.push((line, diagram));
    }

    pub(super) fn add_word(&mut self, line: usize, token: Token) {
        self.first_line.get_or_insert(line);
        if token.number().is_some() {
            self.is_numbered = true;
        } else {
            self.moves += 1;
        }
        // Nothing after a word that is no move will be played.
        if self.fault.is_some() || matches!(self.words.last(), Some((_, Token::Unknown(_)))) {
            return;
        }
        if self.words.len() == MOST_WORDS {
            self.fail(Error::new(line, format!("the game is too long: the limit is {MOST_WORDS} moves and numbers")));
        } else {
            self.words.push((line, token));
        }
    }
}
