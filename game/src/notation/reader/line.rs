//! The grammar of a line.
//!
//! ```text
//! line     = comment | words | [label] content
//! content  = setting | engine's line | [position] movetext
//! movetext = { tag | move number | move | result | {comment} | (variation) }
//! ```
//!
//! *Words* and *labels* are skipped, so neither may hold anything that [could be a move](could_be_move). Every other line
//! is content, and a word in it that is none of the above is an error.

use super::scanner::Scan;
use super::step;
use super::tokens::Token;
use crate::notation::diagram::Diagram;
use crate::notation::settings::Setting;
use crate::notation::tag::Tag;
use crate::notation::words::{could_be_move, first_word};

/// The bytes that a label may have.
const LONGEST_LABEL: usize = 120;
/// The bytes after a label that show what it stands before.
const TELLING: usize = 256;

/// The rest of a dialogue with an engine, which is pasted along with its `position` commands.
const ENGINE_COMMANDS: [&str; 11] =
    ["uci", "uciok", "isready", "readyok", "ucinewgame", "setoption", "go", "info", "stop", "bestmove", "quit"];

/// What follows a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labelled {
    /// What only the head of a game has: a setting, a position or the move number 1.
    Head,
    /// A later move number.
    LaterMoves,
    /// Moves without a number. Their label ends in a colon.
    UnnumberedMoves,
    EngineLine,
}

/// Each way to cut `line` into a label and content, the shortest label first.
pub(super) fn labels(line: &str) -> impl Iterator<Item = (&str, Labelled, &str)> {
    let spaces = line.match_indices([' ', '\t']).map(|(at, _)| at).take_while(|&at| at <= LONGEST_LABEL);
    let cuts = spaces.map(|at| (line[..at].trim_end(), line[at..].trim_start()));
    let cuts = cuts.take_while(|(label, _)| !could_be_move(label));
    cuts.filter_map(|(label, content)| Some((label, labelled(label, content)?, content)))
}

fn labelled(label: &str, content: &str) -> Option<Labelled> {
    let start = &content[..content.floor_char_boundary(TELLING)];
    let is_position = |(diagram, _): (Diagram, _)| !diagram.is_ordinary_word() && step::fits_a_board(&diagram);
    if rule_setting(start).is_some() || Diagram::find(start).is_some_and(is_position) {
        return Some(Labelled::Head);
    }
    if begins_as_moves(&Scan::tokens_of(label)) {
        return None;
    }
    // In `Round 3: d6 f4` the number is part of the label.
    if first_word(start).0.ends_with(':') {
        return None;
    }
    match Scan::tokens_of(start)[..] {
        // A single number after a move number may be a version, such as 1.5.
        [Token::Number { number, .. }, Token::Move(first), ref later @ ..]
            if !first.is_numeric() || later.first().is_some_and(Token::is_move) =>
        {
            Some(if number == 1 { Labelled::Head } else { Labelled::LaterMoves })
        }
        [Token::Move(first), ..] if !first.is_numeric() && label.ends_with(':') => Some(Labelled::UnnumberedMoves),
        _ => is_engine_line(start).then_some(Labelled::EngineLine),
    }
}

/// Whether a line with these `tokens` is words that cannot be part of a game.
pub(super) fn is_words(line: &str, tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.unknown().is_some()) && !could_be_move(line) && !begins_as_moves(tokens)
}

/// PlayOK's moves are numbers, as any sentence may hold. Two at the start of a line are no sentence.
fn begins_as_moves(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Number { .. } | Token::Move(_), Token::Move(_), ..])
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

pub(super) fn is_engine_line(line: &str) -> bool {
    ENGINE_COMMANDS.contains(&first_word(line).0)
}

/// The setting that is all of `line`, if it bears on the rules.
pub(super) fn rule_setting(line: &str) -> Option<Setting> {
    Setting::find(line).filter(Setting::is_rule)
}

/// Whether a line is so plainly the first of a game that a bracket left open before it must be a mistake.
pub(super) fn begins_game(line: &str, follows_blank: bool) -> bool {
    let is_first_tag = Tag::find(line).is_some_and(|(tag, _)| follows_blank || tag.is("Event"));
    is_first_tag || (follows_blank && line.starts_with("1.") && !line.starts_with("1.."))
}
