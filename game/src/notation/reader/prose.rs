//! Telling titles and remarks from lines of moves.

use super::tokens::{Census, Token, may_be_slip, not_a_move};
use crate::notation::error::Error;

const FORMS: &str = "the forms that we read are lists of moves, PGN, positions like d7,g7 a4 7 8 b, Sanmill's FEN, \
                     MFEN, Malom's clipboard, and an engine's position command";

/// A line of words rather than moves. Only what follows it tells whether it may be skipped.
#[derive(Debug)]
pub(super) struct Prose {
    pub(super) line: usize,
    /// Its first word that is no move.
    pub(super) word: String,
    pub(super) kind: Kind,
}

/// How much a line of prose resembles moves, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// It holds no move, and may stand anywhere above or below the moves.
    Title,
    /// A sentence that names moves. It may stand below a game, or above the plain beginning of one.
    Remark,
    /// It may be moves with a slip. It may stand only above the plain beginning of a game.
    Doubtful,
}

/// What stands above a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Above {
    pub(super) is_blank: bool,
    /// Whether the game has tags, after which a title is not to be expected.
    pub(super) has_tags: bool,
    /// The highest move number that a remark can be about.
    pub(super) last_number: u16,
}

impl Prose {
    /// The line `text` as prose, if words outweigh moves in its `tokens`.
    pub(super) fn find(line: usize, text: &str, tokens: &[Token], above: Above) -> Option<Self> {
        if is_heading(text, tokens) {
            return Some(Self { line, word: text.trim().into(), kind: Kind::Title });
        }
        let word = tokens.iter().find_map(Token::junk)?;
        let Census { junk, plain_moves, numeric_moves } = Census::of(tokens);
        if plain_moves > junk {
            return None;
        }
        let has_slip = may_be_slip(word);
        let has_words = !has_slip && tokens.iter().filter_map(Token::junk).any(is_real_word);
        let kind = match tokens[0].number() {
            Some(number) if has_words && junk > 1 && above.is_blank && number <= above.last_number => Kind::Remark,
            Some(_) if above.has_tags || has_slip || plain_moves > 0 || numeric_moves > junk => return None,
            Some(_) => Kind::Doubtful,
            None if !has_slip && plain_moves == 0 => Kind::Title,
            None if has_words && (junk > 1 || above.is_blank) => Kind::Remark,
            None => Kind::Doubtful,
        };
        Some(Self { line, word: word.into(), kind })
    }

    pub(super) fn error(&self) -> Error {
        Error::new(self.line, not_a_move(&self.word))
    }

    /// The error of a text that has nothing but prose.
    pub(super) fn unknown_form(&self) -> Error {
        self.error().with_hint(FORMS)
    }
}

/// Whether a line is numbers and then a colon, like `4,3:`. Its tokens are PlayOK's points and a move number.
fn is_heading(text: &str, tokens: &[Token]) -> bool {
    let [Token::Move(_), .., Token::Number { .. }] = tokens else { return false };
    text.trim_end().ends_with(':') && Census::of(tokens).plain_moves == 0
}

/// Whether a word has too many letters to be a mistyped move, or letters that no move has.
fn is_real_word(word: &str) -> bool {
    let letters = || word.chars().filter(|c| c.is_alphabetic());
    letters().count() > 2 || letters().any(|letter| !letter.is_ascii())
}
