//! MFEN: `MFEN/1.0 mill24-state-v1 BOARD SIDE PHASE ACTION HANDS OWED QUIET PLIES OUTCOME [KEY=VALUE...]`.

use super::stated::{Stated, lost_game, read_count, read_hands, read_plies, read_side};
use crate::notation::error::quote;
use crate::notation::orders::MFEN;
use crate::notation::words::{first_word, is_one_of};
use crate::{Rules, Setup, Side};

const SIGNATURE: &str = "MFEN/1.0";
const PROFILE: &str = "mill24-state-v1";
const FIELDS: usize = 11;

/// What follows the MFEN that `line` begins with, if it has the signature of one.
pub(super) fn end(line: &str) -> Option<&str> {
    line.get(..5).filter(|start| is_one_of(start, &["MFEN/"]))?;
    let mut rest = (0..FIELDS).fold(line, |rest, _| first_word(rest).1);
    while first_word(rest).0.contains('=') {
        rest = first_word(rest).1;
    }
    Some(rest)
}

pub(super) fn read(rules: Rules, text: &str, notes: &mut Vec<String>) -> Result<Stated, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let Some((&fields, extensions)) = words.split_first_chunk::<FIELDS>() else {
        return Err(format!("it should have {FIELDS} fields, and has {}", words.len()));
    };
    let [signature, profile, board, side, phase, action, hands, owed, quiet_plies, plies, _outcome] = fields;
    for (found, known) in [(signature, SIGNATURE), (profile, PROFILE)] {
        if !is_one_of(found, &[known]) {
            return Err(format!("{} is not known: only {known} is", quote(found)));
        }
    }
    let quiet_plies = read_plies(quiet_plies)?;
    read_plies(plies)?;
    notes.extend(extensions_note(extensions));

    // In a text that is all in lower case, the case of a stone means nothing.
    let board = if signature.starts_with('m') { board.to_ascii_uppercase() } else { board.into() };
    let hands = hands.split_once(',').ok_or_else(|| format!("{} is not two hands, as in 9,9", quote(hands)))?;
    let mut setup = Setup {
        stones: MFEN.rings(rules, &board, owner)?,
        hands: read_hands(hands.into())?,
        to_move: if side == "-" { Side::White } else { read_side(side)? },
        pending: 0,
    };
    let is_finished = side == "-" || is_one_of(phase, &["o"]);
    if is_finished && let Some(lost) = lost_game(setup, notes) {
        return Ok(lost);
    }
    if side == "-" {
        return Err("it names no side to move, and the stones do not tell".into());
    }
    setup.pending = pending(action, owed, setup.to_move)?;
    Ok(Stated { quiet_plies, is_finished, ..Stated::new(setup) })
}

/// A note for the extensions that are not empty. They hold history for rules that we lack.
fn extensions_note(extensions: &[&str]) -> Option<String> {
    let is_empty = |value: &str| value.chars().all(|c| "-0,;".contains(c));
    let mut filled = extensions.to_vec();
    filled.retain(|extension| !extension.split_once('=').is_some_and(|(_, value)| is_empty(value)));
    let filled = filled.join(" ");
    (!filled.is_empty()).then(|| {
        format!(
            "{} in the MFEN is skipped: we lack the rules that need it, such as mills that count once",
            quote(&filled)
        )
    })
}

fn owner(mark: char) -> Result<Option<Side>, String> {
    match mark {
        'W' => Ok(Some(Side::White)),
        'B' => Ok(Some(Side::Black)),
        '.' => Ok(None),
        'w' | 'b' => Err(format!("{mark:?} in lower case is a taken stone that blocks its point, a rule that we lack")),
        _ => Err(format!("{mark:?} is not a mark of the board: write W, B or a dot")),
    }
}

/// The captures that `mover` has still to make.
fn pending(action: &str, owed: &str, mover: Side) -> Result<u8, String> {
    match (is_one_of(action, &["r"]), owed) {
        (false, "-") => Ok(0),
        (false, _) => Err("a removal is owed but the action is not r, so it is unclear which comes next".into()),
        (true, "-") => Ok(1),
        (true, _) => owed.split(';').try_fold(0, |sum: u8, debt| Ok(sum.saturating_add(removals(debt, mover)?))),
    }
}

/// The count in `ACTOR:CAUSE:ZONE:OWNER:COUNT:TARGETS:NEXT`. Our rules know only mills that take from the board.
fn removals(debt: &str, mover: Side) -> Result<u8, String> {
    match debt.split(':').collect::<Vec<&str>>()[..] {
        [actor, cause, zone, owner, count, _, _]
            if (read_side(actor), read_side(owner)) == (Ok(mover), Ok(!mover))
                && is_one_of(cause, &["mill"])
                && is_one_of(zone, &["b"])
                && count != "0" =>
        {
            read_count(count, "removals")
        }
        _ => Err(format!("{} is not a capture by {mover}, for a mill, from the board", quote(debt))),
    }
}
