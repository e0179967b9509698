//! Sanmill's FEN, in all its generations.

use std::ops::Range;

use super::stated::{Stated, check_counts, lost_game, read_count, read_hands, read_quiet_plies, read_side};
use crate::notation::error::quote;
use crate::notation::orders::{POINTS, RING, SANMILL};
use crate::notation::words::{first_word, is_integer, is_one_of};
use crate::{Position, Rules, Setup, Side};

/// The numbers of fields in the four generations, not counting suffixes.
const LENGTHS: [usize; 4] = [11, 12, 16, 17];

// The places of the fields. Where there are two, White's is first. The last two are the quiet plies and the move number.
const BOARD: usize = 0;
const SIDE: usize = 1;
const PHASE: usize = 2;
const ACTION: usize = 3;
const ON_BOARD: [usize; 2] = [4, 6];
const IN_HAND: [usize; 2] = [5, 7];
/// The oldest generation has one such field, for the side to move.
const OWED: [usize; 2] = [8, 9];
/// From 16 fields on: where each side's last mill was closed from, and where at.
const LAST_MILLS: Range<usize> = 10..14;
/// With 17 fields only.
const USED_MILLS: usize = 14;

/// The suffix that marks the newest generation, in which -1 and not 0 stands for no point.
const NODE_IDS: &str = "ids:nodes";

/// What follows the FEN that `line` begins with, if it has the look of one.
pub(super) fn end(line: &str) -> Option<&str> {
    let (board, mut rest) = first_word(line);
    let marks = board.chars().filter(|mark| "*@OoXx".contains(*mark)).count();
    if !board.contains('/') || marks < RING {
        return None;
    }
    for place in SIDE.. {
        let (word, after) = first_word(rest);
        let is_due = place < LENGTHS[0] && !word.is_empty() && !is_one_of(word, &["moves"]);
        if !(is_due || is_integer(word) || is_suffix(word)) {
            break;
        }
        rest = after;
    }
    Some(rest)
}

fn is_suffix(word: &str) -> bool {
    word.contains(':')
}

pub(super) fn read(rules: Rules, text: &str, notes: &mut Vec<String>) -> Result<Stated, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let suffix_count = words.iter().rev().take_while(|word| is_suffix(word)).count();
    let (fields, suffixes) = words.split_at(words.len() - suffix_count);
    check_shape(fields)?;
    for suffix in suffixes {
        notes.extend(read_suffix(suffix)?);
    }
    note_history(fields, suffixes, notes);

    let mut setup = Setup {
        stones: SANMILL.rings(rules, fields[BOARD], owner)?,
        hands: read_hands(IN_HAND.map(|at| fields[at]))?,
        to_move: read_side(fields[SIDE])?,
        pending: 0,
    };
    check_counts(&setup, ON_BOARD.map(|at| fields[at]))?;
    let is_finished = is_one_of(fields[PHASE], &["o"]);
    if is_finished && let Some(lost) = lost_game(setup, notes) {
        return Ok(lost);
    }
    setup.pending = pending(fields, setup.to_move, is_finished)?;
    let quiet_plies = read_quiet_plies(rules, fields[fields.len() - 2])?;
    Ok(Stated { quiet_plies, is_finished, ..Stated::new(setup) })
}

fn check_shape(fields: &[&str]) -> Result<(), String> {
    if let Some(word) = fields.iter().skip(ACTION + 1).find(|word| !is_integer(word)) {
        Err(format!("{} stands where a number belongs", quote(word)))
    } else if !LENGTHS.contains(&fields.len()) {
        Err(format!("it should have 11, 12, 16 or 17 fields, and has {}", fields.len()))
    } else if !is_one_of(fields[PHASE], &["p", "m", "o", "r", "n"]) {
        Err(format!("{} is not a phase: write p, m or o", quote(fields[PHASE])))
    } else if !is_one_of(fields[ACTION], &["p", "s", "r", "?"]) {
        Err(format!("{} is not an action: write p, s, r or ?", quote(fields[ACTION])))
    } else {
        Ok(())
    }
}

/// The note that a suffix needs, or why it is refused.
fn read_suffix(suffix: &str) -> Result<Option<String>, String> {
    let quoted = quote(suffix);
    match suffix.to_ascii_lowercase().split_once(':') {
        Some(("ids", "nodes") | ("s", "0")) => Ok(None),
        Some(("p", _)) => Ok(Some(format!("{quoted} in the FEN is skipped: it is the stone that Sanmill would take"))),
        Some(("c" | "i" | "l" | "s", _)) => Err(format!("{quoted} is a capture without a mill, a rule that we lack")),
        _ => Err(format!("{quoted} is no suffix that we know")),
    }
}

/// Notes for the fields that only rules with a memory of mills fill in.
fn note_history(fields: &[&str], suffixes: &[&str], notes: &mut Vec<String>) {
    let has_node_ids = suffixes.iter().any(|suffix| is_one_of(suffix, &[NODE_IDS]));
    let is_point = |field: &&str| *field != "-1" && (has_node_ids || *field != "0");
    // A mill that a placement closed comes from no point, and restricts nothing.
    if fields.len() >= 16 && fields[LAST_MILLS].iter().step_by(2).any(is_point) {
        notes.push("the FEN's last mills are skipped: we lack Sanmill's RestrictRepeatedMillsFormation".into());
    }
    if fields.len() == 17 && fields[USED_MILLS] != "0" {
        notes.push("the FEN's used mills are skipped: we lack Sanmill's OneTimeUseMill, so they count again".into());
    }
}

/// The captures that `side`, which is to act, has still to make.
fn pending(fields: &[&str], side: Side, is_finished: bool) -> Result<u8, String> {
    let (own, other) = match fields.len() {
        11 => (fields[OWED[0]], "0"),
        _ => (fields[OWED[side as usize]], fields[OWED[!side as usize]]),
    };
    let (own, other) = (read_count(own, "removals")?, read_count(other, "removals")?);
    if other > 0 && !is_finished {
        Err(format!("{side} is to act but {} owes a removal, so it is unclear whose turn it is", !side))
    } else if is_one_of(fields[ACTION], &["r"]) {
        Ok(own.max(1))
    } else if own > 0 && !is_finished {
        Err(format!("{side} owes a removal but the action is not r, so it is unclear which comes next"))
    } else {
        Ok(0)
    }
}

fn owner(mark: char) -> Result<Option<Side>, String> {
    match mark {
        'O' | 'o' => Ok(Some(Side::White)),
        '@' => Ok(Some(Side::Black)),
        '*' => Ok(None),
        'X' | 'x' => Err("X marks a blocked point, which none of our rules have".into()),
        _ => Err(format!("{mark:?} is not a mark of the board: write O, @ or *")),
    }
}

/// The position as Sanmill's FEN of the newest generation, with its clock, and as move 1 of a game.
///
/// There is none unless the board has 24 points, nor for a position with resting stones or marks.
pub fn sanmill_fen(position: &Position) -> Option<String> {
    let memory = position.memory();
    if !memory.resting().is_empty() || !memory.marks().is_empty() {
        return None;
    }
    let board = board(position)?;
    let Setup { stones, hands: [white_hand, black_hand], to_move, pending } = position.setup();
    let [white, black] = stones.map(|stones| stones.len());
    let (phase, action) = match position.hand(to_move) {
        _ if position.ended().is_some() => ('o', '?'),
        _ if pending > 0 => (if white_hand + black_hand > 0 { 'p' } else { 'm' }, 'r'),
        0 => ('m', 's'),
        _ => ('p', 'p'),
    };
    let (side, white_owes, black_owes) = if to_move == Side::White { ('w', pending, 0) } else { ('b', 0, pending) };
    let clock = position.clock();
    Some(format!(
        "{board} {side} {phase} {action} {white} {white_hand} {black} {black_hand} {white_owes} {black_owes} \
         -1 -1 -1 -1 0 {clock} 1 {NODE_IDS}"
    ))
}

fn board(position: &Position) -> Option<String> {
    let mut board = String::new();
    for index in 0..POINTS {
        if index > 0 && index % RING == 0 {
            board.push('/');
        }
        board.push(match SANMILL.point(position.rules(), index).ok()? {
            point if position.stones(Side::White).contains(point) => 'O',
            point if position.stones(Side::Black).contains(point) => '@',
            _ => '*',
        });
    }
    Some(board)
}
