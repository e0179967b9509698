//! What a diagram states, in whichever form, and the fields that the forms have in common.

use crate::notation::error::quote;
use crate::notation::words::is_one_of;
use crate::rules::FEWEST_STONES;
use crate::{MoveMemory, Position, Rules, Setup, Side};

/// A position before the rules have checked it.
pub(super) struct Stated {
    pub(super) setup: Setup,
    pub(super) memory: MoveMemory,
    /// Another program's count of plies since a capture or placement. It keeps one with or without a limit.
    pub(super) quiet_plies: u64,
    /// Whether the diagram says that the game is over.
    pub(super) is_finished: bool,
}

impl Stated {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, memory: MoveMemory::default(), quiet_plies: 0, is_finished: false }
    }

    pub(super) fn check(self, rules: Rules, notes: &mut Vec<String>) -> Result<Position, String> {
        let mut memory = self.memory;
        if let Some(limit) = rules.no_capture_limit()
            && self.quiet_plies > 0
            && self.setup.pending == 0
        {
            let clock = u16::try_from(self.quiet_plies).ok().filter(|&plies| plies <= limit);
            if clock.is_none() {
                notes.push(format!("{} plies without a capture are past the limit of {limit}", self.quiet_plies));
            }
            memory = memory.with_clock(clock.unwrap_or(limit));
        }
        let position = Position::new(rules, self.setup).and_then(|position| position.with_memory(memory));
        let position = position.map_err(|error| error.to_string())?;
        if self.is_finished && position.end().is_none() {
            notes.push(unfinished_note(&position));
        }
        Ok(position)
    }
}

/// The note for a game that a draw rule, an agreement or a resignation has ended.
fn unfinished_note(position: &Position) -> String {
    match position.to_move() {
        Side::White => "the side to move is unknown, because Sanmill writes w for any drawn game; \
                        it is read as White, so write b if it was Black's turn"
            .into(),
        Side::Black => format!("the game is marked as over, but under {} it goes on", position.rules()),
    }
}

pub(super) fn read_side(word: &str) -> Result<Side, String> {
    match word {
        _ if is_one_of(word, &["w", "white"]) => Ok(Side::White),
        _ if is_one_of(word, &["b", "black"]) => Ok(Side::Black),
        _ => Err(format!("{} is not a side to move: write w or b", quote(word))),
    }
}

pub(super) fn read_count(word: &str, what: &str) -> Result<u8, String> {
    word.parse().map_err(|_| format!("{} is not a number of {what}", quote(word)))
}

pub(super) fn read_hands([white, black]: [&str; 2]) -> Result<[u8; 2], String> {
    Ok([read_count(white, "stones in hand")?, read_count(black, "stones in hand")?])
}

pub(super) fn read_plies(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| format!("{} is not a number of plies", quote(word)))
}

/// Another program's count of quiet plies, which has to be a number only where a limit gives it a meaning.
pub(super) fn read_quiet_plies(rules: Rules, word: &str) -> Result<u64, String> {
    if rules.no_capture_limit().is_some() { read_plies(word) } else { Ok(0) }
}

/// Forms that count the stones on the board give a check on it.
pub(super) fn check_counts(setup: &Setup, counts: [&str; 2]) -> Result<(), String> {
    for (side, count) in [Side::White, Side::Black].into_iter().zip(counts) {
        let stated = read_count(count, "stones on the board")?;
        let found = setup.stones[side as usize].len();
        if stated != found {
            return Err(format!("it gives {side}'s count on the board as {stated}, but the board shows {found}"));
        }
    }
    Ok(())
}

/// The end of a game in which a side has too few stones, if one has.
///
/// Other programs end such a game at the last capture, with the winner still on move. For us the loser is to move.
pub(super) fn lost_game(mut setup: Setup, notes: &mut Vec<String>) -> Option<Stated> {
    let is_beaten =
        |side: Side| setup.stones[side as usize].len().saturating_add(setup.hands[side as usize]) < FEWEST_STONES;
    let loser = [setup.to_move, !setup.to_move].into_iter().find(|&side| is_beaten(side))?;
    if loser != setup.to_move {
        setup.to_move = loser;
        notes.push(format!("the game is over, so the value is for {loser}, who has lost"));
    }
    Some(Stated::new(setup))
}
