//! Which setups and memories make a position.

use crate::rules::{FEWEST_STONES, MOST_STONES};
use crate::{Mark, MoveMemory, Point, Position, Reclosing, Rules, Setup, Side, Table};

/// Why a [`Setup`], or a [`MoveMemory`] with it, is not a position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A stone stands on no point of this board.
    #[error("a stone stands outside the board")]
    OffBoard,
    /// Both sides have a stone on this point.
    #[error("{0} is used twice")]
    UsedTwice(Point),
    /// A side has more stones than the game gives it.
    #[error("{0} has {1} stones, board and hand together, and {2} allows at most {3}")]
    TooMany(Side, u16, Rules, u8),
    /// The side that moved last has too few stones to have done so.
    #[error("{0} has fewer than three stones, so the game ended before {0} could move")]
    TooFew(Side),
    /// No game under these rules has such stones and hands.
    #[error("these stones and hands cannot occur in {} with {} to move: {}", .1, .2, what_to_change(*.0, *.1, *.2))]
    NoTable(Table, Rules, Side),
    /// More captures are pending than the side's mills and the rules allow.
    #[error("{0} is to capture {1}, but has no mills that take so many under {2}")]
    NoMill(Side, u8, Rules),
    /// A capture is pending, and no stone may be taken.
    #[error("{0} is to capture, but no stone may be taken")]
    NothingToTake(Side),
    /// The position remembers something that its rules do not. This is the option that would.
    #[error("{0} keeps no such memory: that needs the option {1}")]
    NotRemembered(Rules, &'static str),
    /// The clock has run past the limit, at which the game would have ended.
    #[error("the clock stands at {0}, past the limit of {1} plies")]
    PastLimit(u16, u16),
    /// The clock is running in the middle of a turn that captures.
    #[error("a capture is pending, so the clock must stand at 0")]
    ClockInCapture,
    /// A resting stone is named on an empty point.
    #[error("there is no stone on {0} to rest")]
    NothingRests(Point),
    /// A side has more than one resting stone.
    #[error("{0} has more than one resting stone")]
    SeveralResting(Side),
    /// A mark lacks the two stones that keep it, or shares its line with another.
    #[error("the mark {0} needs two stones of one side on its other points, and a line with no other mark")]
    BadMark(Mark),
    /// A side has a resting stone or a mark before it can have moved a stone.
    #[error("{0} cannot have moved a stone yet, so it has no resting stone and no mark")]
    NotMovedYet(Side),
}

/// What a player can change to make the counts of `table` those of one of the game's.
fn what_to_change(table: Table, rules: Rules, mover: Side) -> String {
    let waiter = !mover;
    let mut near = rules.tables().to_vec();
    near.retain(|other| other.mover_hand == table.mover_hand);
    let Some(hands) = span(near.iter().map(|other| other.waiter_hand)) else {
        return format!("{mover} cannot have {} in hand on its turn, so change that", table.mover_hand);
    };
    near.retain(|other| other.waiter_hand == table.waiter_hand);
    let Some(movers) = span(near.iter().map(|other| other.mover)) else {
        let hand = table.mover_hand;
        return format!("when {mover} has {hand} in hand, {waiter} has {hands}, so change a hand or the side to move");
    };
    near.retain(|other| other.mover == table.mover);
    match span(near.iter().map(|other| other.waiter)) {
        None => format!("with these hands {mover} has {movers} on the board, so change the stones or the hands"),
        Some(waiters) => {
            format!("with these hands {waiter} has {waiters} on the board, so change the stones or the hands")
        }
    }
}

/// The range of some numbers in words, unless there are none.
fn span(numbers: impl Iterator<Item = u8> + Clone) -> Option<String> {
    let (least, most) = (numbers.clone().min()?, numbers.max()?);
    Some(match most - least {
        0 => least.to_string(),
        1 => format!("{least} or {most}"),
        _ => format!("{least} to {most}"),
    })
}

impl Position {
    /// Checks that `setup` is a position under `rules`. Its [memory](Self::with_memory) is empty.
    ///
    /// # Errors
    ///
    /// If no game under these rules has such stones, hands and pending captures.
    pub fn new(rules: Rules, setup: Setup) -> Result<Self, SetupError> {
        check_stones(rules, setup)?;
        let position = Self::unchecked(rules, setup);
        if setup.pending == 0 {
            check_counts(&position)?;
        } else {
            check_pending(&position)?;
        }
        Ok(position)
    }

    /// The same stones with another memory.
    ///
    /// # Errors
    ///
    /// If the rules keep no such memory, or if it does not fit the stones.
    pub fn with_memory(&self, memory: MoveMemory) -> Result<Self, SetupError> {
        let position = self.with_unchecked_memory(memory);
        check_clock(&position)?;
        check_resting(&position)?;
        check_marks(&position)?;
        Ok(position)
    }

    /// The same position with the [clock](Self::clock) at `plies`.
    ///
    /// # Errors
    ///
    /// If `plies` is not 0, and the rules have no limit or a lower one.
    pub fn with_clock(&self, plies: u16) -> Result<Self, SetupError> {
        self.with_memory(self.memory().with_clock(plies))
    }
}

fn check_stones(rules: Rules, setup: Setup) -> Result<(), SetupError> {
    let board = rules.board();
    let [white, black] = setup.stones;
    if !board.all().contains(white | black) {
        return Err(SetupError::OffBoard);
    }
    if let Some(point) = board.points_in(white & black).next() {
        return Err(SetupError::UsedTwice(point));
    }
    let most = rules.stones[0].max(rules.stones[1]).min(MOST_STONES);
    for side in [Side::White, Side::Black] {
        let total = u16::from(setup.stones[side as usize].len()) + u16::from(setup.hands[side as usize]);
        if total > u16::from(most) {
            return Err(SetupError::TooMany(side, total, rules, most));
        }
    }
    Ok(())
}

fn check_counts(position: &Position) -> Result<(), SetupError> {
    let (table, rules, side) = (position.table(), position.rules(), position.to_move());
    if table.waiter + table.waiter_hand < FEWEST_STONES {
        Err(SetupError::TooFew(!side))
    } else if table.is_lost() || rules.has_table(table) {
        Ok(())
    } else {
        Err(SetupError::NoTable(table, rules, side))
    }
}

/// A turn can be half made if the mover has the mills for it, and every way to finish it gives a position.
fn check_pending(position: &Position) -> Result<(), SetupError> {
    let (rules, side, pending) = (position.rules(), position.to_move(), position.pending());
    let (board, stones) = (rules.board(), position.stones(side));
    let mills = board.points_in(stones).map(|point| board.mills_through(point, stones)).max().unwrap_or(0);
    if pending > mills.min(rules.double_mill()) {
        return Err(SetupError::NoMill(side, pending, rules));
    }
    // Only the second capture of a double mill can find the other side beaten already.
    let first = pending == 2 || mills.min(rules.double_mill()) == 1;
    if position.stones(!side).len() + position.hand(!side) + u8::from(!first) < FEWEST_STONES {
        return Err(SetupError::TooFew(!side));
    }
    match position.successors().as_slice() {
        [] => Err(SetupError::NothingToTake(side)),
        all => all.iter().try_for_each(|(_, next)| check_counts(next)),
    }
}

fn check_clock(position: &Position) -> Result<(), SetupError> {
    let (rules, clock) = (position.rules(), position.clock());
    match rules.no_capture_limit() {
        _ if clock == 0 => Ok(()),
        None => Err(SetupError::NotRemembered(rules, "no-capture-limit=N")),
        Some(limit) if clock > limit => Err(SetupError::PastLimit(clock, limit)),
        Some(_) if position.pending() > 0 => Err(SetupError::ClockInCapture),
        Some(_) => Ok(()),
    }
}

fn check_resting(position: &Position) -> Result<(), SetupError> {
    let (rules, resting) = (position.rules(), position.memory().resting());
    if resting.is_empty() {
        return Ok(());
    }
    if rules.same_stone() {
        return Err(SetupError::NotRemembered(rules, "same-stone=no"));
    }
    if !rules.board().all().contains(resting) {
        return Err(SetupError::OffBoard);
    }
    if let Some(point) = rules.board().points_in(resting & position.empty_points()).next() {
        return Err(SetupError::NothingRests(point));
    }
    for side in [Side::White, Side::Black] {
        match (resting & position.stones(side)).len() {
            0 => {}
            1 => check_has_moved(position, side)?,
            _ => return Err(SetupError::SeveralResting(side)),
        }
    }
    Ok(())
}

fn check_marks(position: &Position) -> Result<(), SetupError> {
    let (rules, marks) = (position.rules(), position.memory().marks());
    if marks.is_empty() {
        return Ok(());
    }
    if rules.reclosing() == Reclosing::Free {
        return Err(SetupError::NotRemembered(rules, "reclosing=two-moved"));
    }
    if !marks.fit(rules.board()) {
        return Err(SetupError::OffBoard);
    }
    let listed = marks.list(rules.board());
    for mark in listed.clone() {
        let owner = [Side::White, Side::Black].into_iter().find(|&side| position.stones(side).contains(mark.keepers()));
        let on_its_line = listed.clone().filter(|other| other.line() == mark.line()).count();
        match owner {
            Some(side) if on_its_line == 1 => check_has_moved(position, side)?,
            _ => return Err(SetupError::BadMark(mark)),
        }
    }
    Ok(())
}

fn check_has_moved(position: &Position, side: Side) -> Result<(), SetupError> {
    let possible = position.rules().may_have_moved(position.hand(side), position.hand(!side));
    if possible { Ok(()) } else { Err(SetupError::NotMovedYet(side)) }
}
