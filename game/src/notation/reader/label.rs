//! Words before the moves on their line: a label such as `My game:`, or the prefix of a log.

use super::scanner::Scan;
use super::step;
use super::tokens::{Census, Token, may_be_slip};
use crate::notation::diagram::Diagram;
use crate::notation::settings::Setting;

/// The bytes that a label may have.
const LONGEST: usize = 120;
/// The bytes after a label that show what it stands before.
const TELLING: usize = 256;

/// Finds the labels of a text.
#[derive(Debug, Default)]
pub(super) struct Labels {
    /// The last label without its digits. The lines of a log differ only in their times.
    last: Option<String>,
}

impl Labels {
    /// The label that `text` begins with, and what follows it. A label holds no move, and so hides none.
    pub(super) fn split<'a>(&mut self, text: &'a str, game_has_moves: bool) -> Option<(&'a str, &'a str)> {
        let spaces = text.match_indices([' ', '\t']).map(|(at, _)| at);
        for at in spaces.take_while(|&at| at <= LONGEST) {
            let (label, rest) = (text[..at].trim_end(), text[at..].trim_start());
            let census = Census::of(&Scan::tokens_of(label));
            if census.plain_moves > 0 || rest.is_empty() {
                return None;
            }
            let pattern = label.replace(|c: char| c.is_ascii_digit(), "");
            let goes_on = census.junk > 0 && self.last.as_ref() == Some(&pattern);
            if goes_on || introduces(label, census.junk, &rest[..rest.floor_char_boundary(TELLING)], game_has_moves) {
                // Only a marked label is known again, or any sentence that begins alike would lose its first words.
                self.last = is_marked(label).then_some(pattern);
                return Some((label, rest));
            }
        }
        None
    }
}

/// Whether `label` shows by itself that it is one: by a colon, or by being a sign, a time or the like.
fn is_marked(label: &str) -> bool {
    label.ends_with(':') || !label.contains(char::is_lowercase)
}

/// Whether `rest` is so plainly the beginning of a game that `label`, which has `words` words, is no part of it.
fn introduces(label: &str, words: usize, rest: &str, game_has_moves: bool) -> bool {
    if Setting::find(rest).is_some_and(|setting| setting.is_rule()) {
        return true;
    }
    if let Some((diagram, _)) = Diagram::find(rest) {
        let may_be_stones = may_be_slip(label) && !label.ends_with(':');
        return !may_be_stones && !diagram.is_ordinary_word() && step::fits_a_board(&diagram);
    }
    let tokens = Scan::tokens_of(rest);
    let Census { junk, plain_moves, numeric_moves } = Census::of(&tokens);
    // Moves that outnumber the words are no title, so this is the only way to read them.
    let outweighs_label = plain_moves > words + junk;
    // Fewer numbers than these may be a version or a score.
    let is_movetext = plain_moves > junk || (junk == 0 && numeric_moves > 3);
    match tokens[..] {
        [Token::Number { number: 1, is_blacks: false }, Token::Move(_), ..] => {
            outweighs_label || (is_movetext && is_marked(label))
        }
        [Token::Move(_), ..] => outweighs_label && label.ends_with(':') && !game_has_moves,
        _ => false,
    }
}
