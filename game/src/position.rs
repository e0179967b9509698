//! A checked position.

use std::fmt::{self, Write};

use crate::{Mark, Move, MoveMemory, Point, PointSet, Rules, Setup, Side, Table};

/// A position of a game: in one of its tables, just lost, or in the middle of a turn with captures pending.
///
/// It prints as `WHITE BLACK WHITE_HAND BLACK_HAND SIDE`, as in `d7,g1,g7 a4,a7,g4 0 0 w`, with `x` or `xx` after it
/// where captures are pending. The fields of its [`MoveMemory`] follow, where they are not empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    setup: Setup,
    memory: MoveMemory,
}

impl Position {
    /// The empty board, White to move.
    pub fn start(rules: Rules) -> Self {
        Self::unchecked(rules, Setup { hands: rules.stones, ..Setup::default() })
    }

    #[inline]
    pub(crate) fn unchecked(rules: Rules, setup: Setup) -> Self {
        Self { rules, setup, memory: MoveMemory::default() }
    }

    pub(crate) fn with_unchecked_memory(&self, memory: MoveMemory) -> Self {
        Self { memory, ..*self }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The stones, hands and turn, to be changed freely.
    #[inline]
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The side to move.
    #[inline]
    pub fn to_move(&self) -> Side {
        self.setup.to_move
    }

    /// A side's stones on the board.
    #[inline]
    pub fn stones(&self, side: Side) -> PointSet {
        self.setup.stones[side as usize]
    }

    /// A side's stones in hand.
    #[inline]
    pub fn hand(&self, side: Side) -> u8 {
        self.setup.hands[side as usize]
    }

    /// The captures that the side to move still has to make: 0, 1 or 2.
    #[inline]
    pub fn pending(&self) -> u8 {
        self.setup.pending
    }

    /// The points without a stone.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.rules.board().all() - self.setup.stones[0] - self.setup.stones[1]
    }

    /// The counts of stones, the side to move first.
    #[inline]
    pub fn table(&self) -> Table {
        let side = self.to_move();
        Table {
            mover: self.stones(side).len(),
            waiter: self.stones(!side).len(),
            mover_hand: self.hand(side),
            waiter_hand: self.hand(!side),
        }
    }

    /// What the rules remember of the moves that led here. Under the default rules that is nothing.
    #[inline]
    pub fn memory(&self) -> MoveMemory {
        self.memory
    }

    /// The plies since the last capture or placement. They are counted only under a limit, and are 0 without one.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.memory.clock()
    }

    /// The same position with the clock at 0. Two positions are a repetition if they are equal in this form.
    #[inline]
    #[must_use]
    pub fn without_clock(&self) -> Self {
        self.with_unchecked_memory(self.memory.with_clock(0))
    }

    /// The stone that `side` may not move on its next turn, under `same-stone=no`.
    pub fn resting(&self, side: Side) -> Option<Point> {
        self.rules.board().points_in(self.memory.resting() & self.stones(side)).next()
    }

    /// The marked lines of `side`, under `reclosing=two-moved`.
    pub fn marks(&self, side: Side) -> impl Iterator<Item = Mark> + use<> {
        let stones = self.stones(side);
        self.memory.marks().list(self.rules.board()).filter(move |mark| stones.contains(mark.keepers()))
    }

    /// The position under each of the board's [symmetries](crate::Board::symmetries), itself first.
    pub fn images(&self) -> impl Iterator<Item = Self> + use<> {
        let Self { rules, setup, memory } = *self;
        rules.board().symmetries().iter().map(move |symmetry| {
            let stones = setup.stones.map(|stones| symmetry.apply(stones));
            Self { rules, setup: Setup { stones, ..setup }, memory: memory.image(rules, symmetry) }
        })
    }

    /// The position after a move that is known to be legal, with `pending` captures still to come.
    #[inline]
    pub(crate) fn after(&self, mv: Move, pending: u8) -> Self {
        let mut setup = self.setup;
        let (mover, waiter) = (setup.to_move as usize, !setup.to_move as usize);
        match (mv.from, mv.to) {
            (Some(from), Some(to)) => setup.stones[mover] = (setup.stones[mover] - from) | to,
            (None, Some(to)) => {
                setup.stones[mover] = setup.stones[mover] | to;
                setup.hands[mover] -= 1;
            }
            (_, None) => {}
        }
        setup.stones[waiter] = mv.captures().fold(setup.stones[waiter], |stones, point| stones - point);
        setup.pending = pending;
        if pending == 0 {
            setup.to_move = !setup.to_move;
        }
        Self { rules: self.rules, setup, memory: self.memory_after(mv, pending) }
    }

    #[inline]
    fn memory_after(&self, mv: Move, pending: u8) -> MoveMemory {
        let mut memory = self.memory;
        if self.rules.no_capture_limit().is_some() {
            let resets = mv.resets_clock() || pending > 0;
            memory = memory.with_clock(if resets { 0 } else { memory.clock().saturating_add(1) });
        }
        if self.rules.has_memory() {
            if self.pending() == 0 {
                memory = memory.after_step(self.rules, self.stones(self.to_move()), mv);
            }
            memory = mv.captures().fold(memory, |memory, point| memory.after_capture(self.rules, point));
        }
        memory
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Room for a full board, so that the text seldom has to grow.
        const USUAL_BYTES: usize = 80;
        let mut text = String::with_capacity(USUAL_BYTES);
        for stones in self.setup.stones {
            push_names(&mut text, self.rules.board().points_in(stones).collect());
            text.push(' ');
        }
        let [white_hand, black_hand] = self.setup.hands;
        let side = if self.to_move() == Side::White { "w" } else { "b" };
        let pending = ["", " x", " xx"][usize::from(self.pending())];
        write!(text, "{white_hand} {black_hand} {side}{pending}")?;
        for field in self.memory.fields(self.rules) {
            write!(text, " {field}")?;
        }
        f.pad(&text)
    }
}

/// Appends the names of some points in alphabetical order and with commas between them, or `-` if there is none.
fn push_names(text: &mut String, mut points: Vec<Point>) {
    if points.is_empty() {
        text.push('-');
    }
    points.sort_unstable();
    for (place, point) in points.into_iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        text.extend(point.name());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules)
    }
}
