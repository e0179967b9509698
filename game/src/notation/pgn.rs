//! Writing a record as PGN.

use std::fmt::{self, Write};

use super::diagram::sanmill_fen;
use super::record::Record;
use super::tag::{FEN, POSITION, RESULT, RULES, SET_UP, SITE, Tag, VARIANT};
use super::typography::printable;
use super::variants;
use crate::{Outcome, Position, Side};

const WIDTH: usize = 79;

/// What a writer has to say about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    mark: &'static str,
    comment: String,
}

impl Annotation {
    /// A comment, which may be empty.
    pub fn comment(text: impl Into<String>) -> Self {
        Self { mark: "", comment: text.into() }
    }

    /// Marks the move with `?`.
    pub fn mistake(self) -> Self {
        Self { mark: "?", ..self }
    }

    /// Marks the move with `??`.
    pub fn blunder(self) -> Self {
        Self { mark: "??", ..self }
    }
}

impl Record {
    /// The game as PGN that ends in a line break, with an annotation for each of the first moves.
    ///
    /// The tag `Rules` names the rules, and `Position` a set-up. For Sanmill they are in `Variant` and `FEN` too.
    pub fn to_pgn(&self, annotations: &[Annotation]) -> String {
        let mut text = Wrapped::default();
        for tag in self.written_tags() {
            // Writing to a `String` cannot fail.
            let _ = writeln!(text.text, "{tag}");
        }
        text.break_line();
        let mut interrupted = true;
        for (index, mv) in self.moves().iter().enumerate() {
            let (mark, comment) = annotations.get(index).map_or(("", ""), |note| (note.mark, note.comment.trim()));
            if interrupted || self.positions()[index].to_move() == Side::White {
                text.push(&format!("{} {mv}{mark}", self.label(index)));
            } else {
                text.push(&format!("{mv}{mark}"));
            }
            interrupted = !comment.is_empty();
            if interrupted {
                // A bracket could end the comment, or pass for a tag at the start of a line.
                let comment = printable(comment).replace(['{', '['], "(").replace(['}', ']'], ")");
                format!("{{{comment}}}").split_whitespace().for_each(|word| text.push(word));
            }
        }
        text.push(self.written_result());
        text.break_line();
        text.text
    }

    fn written_tags(&self) -> Vec<Tag> {
        let start = self.start();
        let rules = start.rules();
        // Beside a `Rules` tag, a `Variant` is one that we wrote, perhaps under other rules.
        let has_own_variant = self.tag(VARIANT).is_some() && self.tag(RULES).is_none();
        let is_rewritten = |tag: &Tag| {
            [RULES, POSITION, SET_UP, FEN].iter().any(|name| tag.is(name)) || (tag.is(VARIANT) && !has_own_variant)
        };
        let mut tags: Vec<Tag> = self.tags.iter().filter(|tag| !is_rewritten(tag)).cloned().collect();

        // Under exactly this tag Sanmill takes the points for numbers, and we write names.
        for tag in tags.iter_mut().filter(|tag| tag.is(SITE) && tag.value == "PlayOK") {
            tag.value = "playok.com".into();
        }
        tags.push(Tag::new(RULES, rules.to_string()));
        if !has_own_variant && let Some(name) = variants::sanmill_name(rules) {
            tags.push(Tag::new(VARIANT, name));
        }
        if start != Position::start(rules) || self.first_number > 1 {
            tags.push(Tag::new(POSITION, start.to_string()));
            if let Some(fen) = sanmill_fen(&start) {
                tags.extend([Tag::new(SET_UP, "1"), Tag::new(FEN, fen)]);
            }
        }
        tags
    }

    /// What the record says, since players resign and run out of time; failing that, what the board says.
    fn written_result(&self) -> &str {
        let end = self.end();
        let tag = self.tag(RESULT).filter(|result| ["1-0", "0-1", "1/2-1/2", "*"].contains(result));
        tag.or(self.result).unwrap_or(match (end.ended(), end.to_move()) {
            (None, _) => "*",
            (Some(Outcome::Draw), _) => "1/2-1/2",
            (Some(_), Side::White) => "0-1",
            (Some(_), Side::Black) => "1-0",
        })
    }
}

impl fmt::Display for Record {
    /// [PGN](Self::to_pgn) without annotations, and without the last line break.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_pgn(&[]).trim_end())
    }
}

/// Words in lines of at most [`WIDTH`] bytes.
#[derive(Default)]
struct Wrapped {
    text: String,
    column: usize,
}

impl Wrapped {
    fn push(&mut self, word: &str) {
        if self.column > 0 && self.column + 1 + word.len() > WIDTH {
            self.break_line();
        }
        let space = if self.column > 0 { " " } else { "" };
        self.text.extend([space, word]);
        self.column += space.len() + word.len();
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
