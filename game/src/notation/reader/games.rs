//! The games of a stream, one at a time.

use std::io::{self, Read};

use super::draft::Draft;
use super::splitter::Splitter;
use crate::notation::lines::{Decoded, Lines};

/// The games in a stream of [lines](Lines), one at a time and in bounded memory.
///
/// A game ends with its result, or where the next begins: at a tag, a position or the move number 1. A bad game does
/// not hide the later ones. A text without any game gives one draft, which fails to [read](Draft::read).
#[derive(Debug)]
pub struct Games<R> {
    lines: Lines<R>,
    splitter: Splitter,
    /// Whether whoever writes the stream may wait for the answer to one game before it sends the next.
    may_be_dialogue: bool,
    has_ended: bool,
}

impl<'a> Games<&'a [u8]> {
    pub(super) fn of_text(text: &'a str) -> Self {
        Self { lines: Lines::of_text(text), splitter: Splitter::default(), may_be_dialogue: false, has_ended: false }
    }
}

impl<R: Read> Games<Decoded<R>> {
    /// Reads a file, which needs no buffer of its own.
    pub fn new(file: R) -> Self {
        Self { lines: Lines::of_file(file), splitter: Splitter::default(), may_be_dialogue: true, has_ended: false }
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<Draft>;

    fn next(&mut self) -> Option<io::Result<Draft>> {
        while !self.has_ended {
            // What stands below the last game belongs to it, so a game is held back while more text is at hand.
            let more_at_hand = !self.may_be_dialogue || self.lines.has_more_at_hand();
            if self.splitter.has_game(more_at_hand) {
                break;
            }
            if self.splitter.take_piece() {
                continue;
            }
            match self.lines.next() {
                Some(Ok(line)) => self.splitter.take_line(line),
                Some(Err(error)) => {
                    self.has_ended = true;
                    return Some(Err(error));
                }
                None => {
                    self.has_ended = true;
                    self.splitter.end_text();
                }
            }
        }
        self.splitter.next_game().map(Ok)
    }
}
