//! The words that a game is made of.

use super::spelling::{Written, ends_word, number};
use crate::notation::error::quote;
use crate::notation::words::is_one_of;

/// The ways to write a result, and what each means.
const RESULTS: [(&str, &str); 10] = [
    ("1-0", "1-0"),
    ("0-1", "0-1"),
    ("1/2-1/2", "1/2-1/2"),
    ("*", "*"),
    ("1 - 0", "1-0"),
    ("0 - 1", "0-1"),
    ("1/2 - 1/2", "1/2-1/2"),
    ("1:0", "1-0"),
    ("0:1", "0-1"),
    ("0.5-0.5", "1/2-1/2"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A move number. Dots after it mark the move as Black's.
    Number {
        number: u16,
        is_blacks: bool,
    },
    Move(Written),
    Pass,
    Result(&'static str),
    /// A word that is nothing else.
    Junk(String),
}

impl Token {
    /// The word that `text` begins with, as a token unless it is silent, and what follows it. Punctuation is no word.
    pub(super) fn find(text: &str) -> Option<(Option<Self>, &str)> {
        let written = || Written::find(text).map(|(written, rest)| (Self::Move(written), rest));
        if let Some((token, rest)) = result(text).or_else(|| move_number(text)).or_else(written) {
            return Some((Some(token), rest));
        }
        // PGN's numbered glyphs, such as `$12`.
        if let Some((_, rest)) = text.strip_prefix('$').and_then(|glyph| number(glyph, 3)) {
            return Some((None, rest));
        }
        let length = text.char_indices().find(|&(at, _)| ends_word(&text[at..])).map_or(text.len(), |(at, _)| at);
        let (word, rest) = text.split_at(length);
        let token = match word {
            "" => return None,
            _ if is_judgement(word) || is_one_of(word, &["moves", "moves:"]) => None,
            _ if is_one_of(word.trim_end_matches(['!', '?', '.']), &["pass"]) => Some(Self::Pass),
            _ => Some(Self::Junk(word.into())),
        };
        Some((token, rest))
    }

    pub(super) fn number(&self) -> Option<u16> {
        if let Self::Number { number, .. } = *self { Some(number) } else { None }
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pass)
    }

    pub(super) fn written(&self) -> Option<Written> {
        if let Self::Move(written) = *self { Some(written) } else { None }
    }

    pub(super) fn junk(&self) -> Option<&str> {
        if let Self::Junk(word) = self { Some(word) } else { None }
    }
}

fn is_judgement(word: &str) -> bool {
    word.chars().all(|c| "!?+=#.±∓∞".contains(c)) || ["+-", "-+", "+/-", "-/+"].contains(&word)
}

fn result(text: &str) -> Option<(Token, &str)> {
    if !text.starts_with(['0', '1', '*']) {
        return None;
    }
    RESULTS.iter().find_map(|&(spelling, meaning)| {
        let rest = text.strip_prefix(spelling).filter(|rest| ends_word(rest))?;
        Some((Token::Result(meaning), rest))
    })
}

/// `12.`, `12)`, `12:`, `12...` or `12. ...`, but not the beginning of a date or a time.
fn move_number(text: &str) -> Option<(Token, &str)> {
    let (count, rest) = number(text, 5).filter(|&(count, _)| count > 0)?;
    let rest = rest.strip_prefix(['.', ')', ':'])?;
    if number(rest, 4).is_some_and(|(_, after)| after.starts_with(['.', ':'])) {
        return None;
    }
    let dots = rest.trim_start();
    let after = dots.strip_prefix("--").unwrap_or(dots.trim_start_matches('.'));
    Some((Token::Number { number: count, is_blacks: after.len() < dots.len() }, after))
}

/// How many tokens of each kind a line has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub(super) junk: usize,
    /// Moves that nothing else looks like.
    pub(super) plain_moves: usize,
    /// Moves as PlayOK writes them, which any number in a sentence looks like.
    pub(super) numeric_moves: usize,
}

impl Census {
    pub(super) fn of(tokens: &[Token]) -> Self {
        let mut census = Self::default();
        for token in tokens {
            match token {
                Token::Junk(_) => census.junk += 1,
                Token::Move(written) if written.is_numeric() => census.numeric_moves += 1,
                Token::Move(_) => census.plain_moves += 1,
                Token::Number { .. } | Token::Pass | Token::Result(_) => {}
            }
        }
        census
    }
}

/// Whether a word may be a move with a slip of the finger: it is short, and has both letters and digits.
pub(super) fn may_be_slip(word: &str) -> bool {
    word.len() < 12 && word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn not_a_move(word: &str) -> String {
    format!("{} is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1", quote(word))
}
