//! Positions and turns, and how they are spelt.

use crate::board::{Board, Spots, Symmetry};
use crate::set::{Set, members};
use crate::table::Table;

/// What a side remembers of its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SideMemory {
    /// The stone that may not move, if there is one.
    pub(crate) resting: Set,
    pub(crate) marks: Spots,
}

impl SideMemory {
    pub(crate) fn image(self, symmetry: &Symmetry) -> Self {
        Self { resting: symmetry.image(self.resting), marks: symmetry.image_of_spots(self.marks) }
    }

    /// What is left when these stones have moved away or been taken.
    pub(crate) fn without(self, stones: Set, board: &Board) -> Self {
        Self { resting: self.resting & !stones, marks: self.marks & !board.spots_beside.of(stones) }
    }
}

/// All that one side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side {
    /// Its stones on the board.
    pub(crate) stones: Set,
    pub(crate) hand: u8,
    pub(crate) memory: SideMemory,
}

impl Side {
    /// A side with an empty memory.
    pub(crate) fn new(stones: Set, hand: u8) -> Self {
        Self { stones, hand, memory: SideMemory::default() }
    }

    pub(crate) fn image(self, symmetry: &Symmetry) -> Self {
        Self { stones: symmetry.image(self.stones), hand: self.hand, memory: self.memory.image(symmetry) }
    }

    /// The side after these of its stones have been taken.
    pub(crate) fn without(self, taken: Set, board: &Board) -> Self {
        Self { stones: self.stones & !taken, hand: self.hand, memory: self.memory.without(taken, board) }
    }
}

/// The side to move and the other. The clock is at 0, as a value's distance answers for every other reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub(crate) mover: Side,
    pub(crate) waiter: Side,
}

impl Position {
    /// The position of `table` with these stones on the board and an empty memory.
    pub(crate) fn new(table: Table, mover: Set, waiter: Set) -> Self {
        Self { mover: Side::new(mover, table.mover_hand), waiter: Side::new(waiter, table.waiter_hand) }
    }

    pub(crate) fn table(self) -> Table {
        let [mover, waiter] = [self.mover, self.waiter].map(|side| side.stones.count_ones() as u8);
        Table { mover, waiter, mover_hand: self.mover.hand, waiter_hand: self.waiter.hand }
    }

    pub(crate) fn image(self, symmetry: &Symmetry) -> Self {
        Self { mover: self.mover.image(symmetry), waiter: self.waiter.image(symmetry) }
    }

    /// The text that `morris probe` reads. Tables know nothing of colour, so the mover is called White.
    pub(crate) fn spell(self, board: &Board) -> String {
        let Self { mover, waiter } = self;
        let names = |points: Set, separator: &str| {
            let mut names: Vec<&str> = members(points).map(|point| board.names[point]).collect();
            names.sort_unstable();
            if names.is_empty() { "-".to_owned() } else { names.join(separator) }
        };
        let mut text =
            format!("{} {} {} {} w", names(mover.stones, ","), names(waiter.stones, ","), mover.hand, waiter.hand);

        let resting = mover.memory.resting | waiter.memory.resting;
        if resting != 0 {
            text += &format!(" resting={}", names(resting, ","));
        }
        let spots = members(mover.memory.marks | waiter.memory.marks).map(|spot| board.spots[spot]);
        let mut marks =
            Vec::from_iter(spots.map(|spot| format!("{}:{}", board.names[spot.point], names(spot.others(), "-"))));
        marks.sort_unstable();
        if !marks.is_empty() {
            text += &format!(" marks={}", marks.join(","));
        }
        text
    }
}

/// What a turn does with the mover's own stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Place {
        to: usize,
    },
    /// A slide or a flight.
    Move {
        from: usize,
        to: usize,
    },
    Pass,
}

impl Step {
    /// The table that a step from `table` leads to, if it takes so many stones or all that there are.
    pub(crate) fn leads_to(self, table: Table, takes: usize) -> Table {
        let placed = table.after_placement().filter(|_| matches!(self, Self::Place { .. }));
        let next = placed.unwrap_or(table.mirror());
        Table { mover: next.mover.saturating_sub(takes as u8), ..next }
    }

    /// The point that is left, if there is one.
    pub(crate) fn origin(self) -> Set {
        if let Self::Move { from, .. } = self { 1 << from } else { 0 }
    }

    /// The point that is filled, if there is one.
    pub(crate) fn target(self) -> Set {
        if let Self::Place { to } | Self::Move { to, .. } = self { 1 << to } else { 0 }
    }
}

/// A step with the stones that it takes, in order.
pub(crate) struct Turn {
    pub(crate) step: Step,
    pub(crate) taken: Vec<usize>,
}

impl Turn {
    pub(crate) fn resets_clock(&self) -> bool {
        matches!(self.step, Step::Place { .. }) || !self.taken.is_empty()
    }

    /// `d6`, `d6-d5`, `d6-d5xa1` or `pass`.
    pub(crate) fn spell(&self, board: &Board) -> String {
        let taken: String = self.taken.iter().flat_map(|&point| ["x", board.names[point]]).collect();
        match self.step {
            Step::Place { to } => format!("{}{taken}", board.names[to]),
            Step::Move { from, to } => format!("{}-{}{taken}", board.names[from], board.names[to]),
            Step::Pass => "pass".to_owned(),
        }
    }
}
