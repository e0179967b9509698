//! The position and the move number that a game begins with.

use super::draft::Draft;
use super::tokens::Token;
use crate::notation::diagram::Diagram;
use crate::notation::error::Error;
use crate::notation::record::Record;
use crate::notation::tag;
use crate::notation::typography::plain;
use crate::{Position, Rules, Setup, Side};

/// The record of `draft` before its first move.
pub(super) fn opening(draft: &Draft, rules: Rules, notes: &mut Vec<String>) -> Result<Record, Error> {
    let (line, number, is_blacks) = match draft.words.first() {
        Some(&(line, Token::Number { number, is_blacks })) if draft.diagrams.len() < 2 => (line, number, is_blacks),
        _ => (draft.line(), 1, false),
    };
    let start = match set_up(draft, rules, notes)? {
        Some(start) if is_blacks && start.to_move() == Side::White => {
            let reason = format!("{number}... is a move of Black's, but the set-up has White to move");
            return Err(Error::new(line, reason));
        }
        Some(start) => start,
        None if number > 1 => {
            let missing = || Error::new(line, format!("the game begins at move {number}, without a set-up position"));
            return Err(draft.fault.clone().unwrap_or_else(missing));
        }
        None if is_blacks => start_with_black(rules),
        None => Position::start(rules),
    };
    let mut record = Record::new(start);
    record.tags = draft.tags.iter().map(|(_, tag)| tag.clone()).collect();
    record.first_number = number;
    record.result = draft.result;
    Ok(record)
}

/// The side that moves first gets the first hand, whatever its colour.
fn start_with_black(rules: Rules) -> Position {
    let hands = [Side::Black, Side::White].map(|side| rules.stones(side));
    Position::unchecked(rules, Setup { hands, to_move: Side::Black, ..Setup::default() })
}

/// The set-ups that the tags and the first position of the draft give, each with its line.
pub(super) fn diagrams(draft: &Draft) -> impl Iterator<Item = (usize, Result<Diagram, String>)> {
    let tags = [tag::POSITION, tag::FEN].into_iter().filter_map(|name| draft.tag(name));
    let in_tags = tags.filter(|(_, value)| !value.trim().is_empty());
    let in_tags = in_tags.map(|(line, value)| (line, Diagram::whole(&plain(value))));
    in_tags.chain(draft.diagrams.first().map(|(line, diagram)| (*line, Ok(diagram.clone()))))
}

/// The position that the draft is set up in, if any. All that give one must agree.
fn set_up(draft: &Draft, rules: Rules, notes: &mut Vec<String>) -> Result<Option<Position>, Error> {
    let mut start = None;
    for (line, diagram) in diagrams(draft) {
        let position = diagram.and_then(|diagram| diagram.read(rules, notes)).map_err(|why| Error::new(line, why))?;
        if let Some(other) = start.filter(|&other| other != position) {
            return Err(Error::new(line, format!("the game has two set-up positions, {other} and {position}")));
        }
        start = Some(position);
    }
    Ok(start)
}
