//! A position written out stone by stone, in any form: finding one at the start of a line, and reading it.

mod fen;
mod malom;
mod mfen;
mod own;
mod stated;

pub use self::fen::sanmill_fen;
use self::stated::Stated;
use super::error::quote;
use super::typography::plain;
use super::words::{first_word, is_one_of};
use crate::{Position, Rules, Setup};

/// A text that has the look of a position. Whether it is one depends on the rules.
#[derive(Clone, Debug)]
pub(super) struct Diagram {
    form: Form,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Start,
    Mfen,
    Fen,
    Malom,
    Own,
}

impl Form {
    /// The most distinctive come first.
    const ALL: [Self; 5] = [Self::Start, Self::Mfen, Self::Fen, Self::Malom, Self::Own];

    /// What follows the position that `line` begins with, if it has the look of one in this form.
    fn end(self, line: &str) -> Option<&str> {
        match self {
            Self::Start => start_end(line),
            Self::Mfen => mfen::end(line),
            Self::Fen => fen::end(line),
            Self::Malom => malom::end(line),
            Self::Own => own::end(line),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Start | Self::Own => "position",
            Self::Mfen => "MFEN",
            Self::Fen => "FEN",
            Self::Malom => "Malom position",
        }
    }
}

/// Whether `text` begins with a position in our own form that leaves out the hands, which are then taken to be empty.
pub fn omits_hands(text: &str) -> bool {
    Diagram::find(&plain(text)).is_some_and(|(diagram, _)| diagram.omits_hands())
}

impl Diagram {
    /// The diagram that `line` begins with, perhaps as an engine command, and the rest of the line.
    pub(super) fn find(line: &str) -> Option<(Self, &str)> {
        let line = after_keyword(line, &["position", "position:"]).unwrap_or(line);
        let announced_fen = after_keyword(line, &["fen", "fen:"]);
        let line = announced_fen.unwrap_or(line).trim_start();
        let (form, rest) = match Form::ALL.into_iter().find_map(|form| Some((form, form.end(line)?))) {
            Some(found) => found,
            None if announced_fen.is_some() && line.contains('/') => (Form::Fen, ""),
            None => return None,
        };
        Some((Self { form, text: line[..line.len() - rest.len()].into() }, rest))
    }

    /// The diagram that is all of `text`.
    pub(super) fn whole(text: &str) -> Result<Self, String> {
        match Self::find(text) {
            Some((diagram, rest)) if rest.trim().is_empty() => Ok(diagram),
            Some((_, rest)) => Err(format!("{} follows the position", quote(rest.trim()))),
            None => Err(format!("{} is not a position", quote(text))),
        }
    }

    /// The position under `rules`.
    pub(super) fn read(&self, rules: Rules, notes: &mut Vec<String>) -> Result<Position, String> {
        let position = self.stated(rules, notes).and_then(|stated| stated.check(rules, notes));
        position.map_err(|reason| format!("bad {}: {reason}", self.form.name()))
    }

    /// The stones, hands and turn on the board of `rules`, whether or not they can occur under those rules.
    pub(super) fn setup(&self, rules: Rules) -> Option<Setup> {
        self.stated(rules, &mut Vec::new()).ok().map(|stated| stated.setup)
    }

    /// Whether it is the plain word `start`, which any sentence may hold.
    pub(super) fn is_ordinary_word(&self) -> bool {
        is_one_of(&self.text, &["start"])
    }

    pub(super) fn omits_hands(&self) -> bool {
        self.form == Form::Own && own::omits_hands(&self.text)
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    fn stated(&self, rules: Rules, notes: &mut Vec<String>) -> Result<Stated, String> {
        match self.form {
            Form::Start => Ok(Stated::new(Position::start(rules).setup())),
            Form::Mfen => mfen::read(rules, &self.text, notes),
            Form::Fen => fen::read(rules, &self.text, notes),
            Form::Malom => malom::read(rules, &self.text, notes),
            Form::Own => own::read(rules, &self.text),
        }
    }
}

fn after_keyword<'a>(text: &'a str, spellings: &[&str]) -> Option<&'a str> {
    let (word, rest) = first_word(text);
    is_one_of(word, spellings).then_some(rest)
}

/// What follows the word for the start, unless it only begins a sentence.
fn start_end(line: &str) -> Option<&str> {
    if let Some(rest) = after_keyword(line, &["startpos"]) {
        return Some(rest);
    }
    let rest = after_keyword(line, &["start"])?;
    let (next, _) = first_word(rest);
    let is_word = next.starts_with(char::is_alphabetic) && !next.contains(|c: char| c.is_ascii_digit());
    (!is_word || is_one_of(next, &["moves"])).then_some(rest)
}
