//! The line that Malom copies to the clipboard.

use super::stated::{Stated, check_counts, read_count, read_quiet_plies};
use crate::notation::error::quote;
use crate::notation::orders::{MALOM, POINTS};
use crate::notation::words::is_one_of;
use crate::{Rules, Setup, Side};

const FIELDS: usize = 38;
const SIGNATURE: &str = "malom2";
/// The places of the fields that follow the points. Black's count follows White's.
const TO_MOVE: usize = 24;
const PHASE: usize = 27;
const PLACED: usize = 28;
const ON_BOARD: usize = 30;
const CAPTURING: usize = 32;
const QUIET_PLIES: usize = 34;

/// A spreadsheet may have changed the commas.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '\t']).map(str::trim)
}

/// What follows the position that `line` begins with, if it has the look of one of Malom's.
pub(super) fn end(line: &str) -> Option<&str> {
    const TELLING: usize = 8;
    if fields(line).take(TELLING).filter(|field| ["-1", "0", "1"].contains(field)).count() < TELLING - 1 {
        return None;
    }
    Some(line.to_ascii_lowercase().find(SIGNATURE).map_or("", |at| &line[at + SIGNATURE.len()..]))
}

pub(super) fn read(rules: Rules, text: &str, notes: &mut Vec<String>) -> Result<Stated, String> {
    let fields: Vec<&str> = fields(text).collect();
    if fields.len() != FIELDS || !is_one_of(fields[FIELDS - 1], &[SIGNATURE]) {
        return Err(format!("it should have {FIELDS} fields, the last {SIGNATURE}, and has {}", fields.len()));
    }
    let owners = fields[..POINTS].iter().map(|&field| if field == "-1" { Ok(None) } else { side(field).map(Some) });
    let hand = |side: Side| {
        let placed = read_count(fields[PLACED + side as usize], "stones placed")?;
        let stones = rules.stones(side);
        stones
            .checked_sub(placed)
            .ok_or_else(|| format!("{side} has placed {placed} stones, and {rules} gives {stones}"))
    };
    let setup = Setup {
        stones: MALOM.stones(rules, owners)?,
        hands: [hand(Side::White)?, hand(Side::Black)?],
        to_move: side(fields[TO_MOVE])?,
        pending: match fields[CAPTURING] {
            word if is_one_of(word, &["true"]) => 1,
            word if is_one_of(word, &["false"]) => 0,
            word => return Err(format!("{} is neither True nor False", quote(word))),
        },
    };
    check_counts(&setup, [fields[ON_BOARD], fields[ON_BOARD + 1]])?;
    if fields[PHASE] == "2" && !rules.may_move(setup.hands[setup.to_move as usize]) {
        notes.push(format!("Malom had finished placing, so it played with fewer stones than {rules} gives"));
    }
    Ok(Stated { quiet_plies: read_quiet_plies(rules, fields[QUIET_PLIES])?, ..Stated::new(setup) })
}

fn side(field: &str) -> Result<Side, String> {
    match field {
        "0" => Ok(Side::White),
        "1" => Ok(Side::Black),
        _ => Err(format!("{} is not a side: 0 is White and 1 is Black", quote(field))),
    }
}
