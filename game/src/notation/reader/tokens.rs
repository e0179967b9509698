//! The words that a game is made of.

use super::spelling::{Written, ends_word, number};
use crate::notation::error::{Error, quote};
use crate::notation::words::is_one_of;

pub(super) const FORMS: &str = "the forms that we read are lists of moves, PGN, positions like d7,g7 a4 7 8 b, \
                                Sanmill's FEN, MFEN, Malom's clipboard, and an engine's position command";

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

/// The same in words, which may follow the last move on its line.
const RESULTS_IN_WORDS: [(&str, &str); 6] = [
    ("black resigns", "1-0"),
    ("white resigns", "0-1"),
    ("white wins", "1-0"),
    ("black wins", "0-1"),
    ("draw", "1/2-1/2"),
    ("resigns", "*"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A move number. Dots or a dash after it mark the move as Black's.
    Number {
        number: u16,
        is_blacks: bool,
    },
    Move(Written),
    Pass,
    Result(&'static str),
    /// A reading of a player's clock, such as `1:20`.
    Time(String),
    /// A word that is nothing else.
    Unknown(String),
}

impl Token {
    /// The word that `text` begins with, as a token unless it is silent, and what follows it. Punctuation is no word.
    pub(super) fn find(text: &str) -> Option<(Option<Self>, &str)> {
        let written = || Written::find(text).map(|(written, rest)| (Self::Move(written), rest));
        if let Some((token, rest)) = result(text).or_else(|| time(text)).or_else(|| move_number(text)).or_else(written)
        {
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
            _ => Some(Self::Unknown(word.into())),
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

    pub(super) fn unknown(&self) -> Option<&str> {
        if let Self::Unknown(word) = self { Some(word) } else { None }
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

/// The result in words that `text` begins with, and what follows it.
pub(super) fn result_in_words(text: &str) -> Option<(Token, &str)> {
    RESULTS_IN_WORDS.iter().find_map(|&(words, meaning)| {
        let (start, rest) = text.split_at_checked(words.len())?;
        let rest = rest.trim_start_matches(['.', '!']);
        (start.eq_ignore_ascii_case(words) && ends_word(rest)).then_some((Token::Result(meaning), rest))
    })
}

/// `1:20` or `1:02:20`.
fn time(text: &str) -> Option<(Token, &str)> {
    let sixtieths = |text| {
        let (_, rest) = number(str::strip_prefix(text, ':')?, 2)?;
        (text.len() - rest.len() == ":00".len()).then_some(rest)
    };
    let rest = sixtieths(number(text, 2)?.1)?;
    let rest = sixtieths(rest).unwrap_or(rest);
    ends_word(rest).then(|| (Token::Time(text[..text.len() - rest.len()].into()), rest))
}

/// `12.`, `12)`, `12: `, `12...`, `12. ...` or `12. - `, but not the beginning of a date.
fn move_number(text: &str) -> Option<(Token, &str)> {
    let (count, rest) = number(text, 5).filter(|&(count, _)| count > 0)?;
    let after_colon = || rest.strip_prefix(": ").filter(|rest| !rest.trim().is_empty());
    let rest = rest.strip_prefix(['.', ')']).or_else(after_colon)?;
    if number(rest, 4).is_some_and(|(_, after)| after.starts_with('.')) {
        return None;
    }
    let gap = rest.trim_start();
    let after_dash =
        gap.strip_prefix("--").or_else(|| gap.strip_prefix('-').filter(|rest| rest.starts_with([' ', '\t'])));
    let after = after_dash.unwrap_or(gap.trim_start_matches('.'));
    Some((Token::Number { number: count, is_blacks: after.len() < gap.len() }, after))
}

pub(super) fn not_a_move(word: &str) -> String {
    format!("{} is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1", quote(word))
}

/// The error of a text that has words in the place of a game.
pub(super) fn unknown_form(line: usize, word: &str) -> Error {
    Error::new(line, not_a_move(word)).with_hint(FORMS)
}
