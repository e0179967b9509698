//! The numbers of states, which are positions with a memory, as `docs/memory.md` gives them.

use std::{fmt, iter};

use crate::board::Spots;
use crate::game::Game;
use crate::index::Index;
use crate::position::{Position, Side, SideMemory};
use crate::ranks::rank;
use crate::set::{Set, members, pack};

/// Where a state is stored in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// The number of the row of the waiter's stones.
    pub row: u64,
    /// The rank of the mover's stones among the other points.
    pub column: u64,
    /// The number of the mover's memory, times the count of the waiter's memories, plus the number of the waiter's.
    pub memory: u64,
}

impl State {
    /// A position's place: in a symmetric row, that of one of its copies.
    pub(crate) fn of(position: Position, game: &Game, index: &Index) -> Self {
        let (row, symmetry) = index.find(position.waiter.stones);
        Self::in_row(row, position.image(symmetry), game)
    }

    /// The place of a position whose waiter's stones are the row with this number.
    pub(crate) fn in_row(row: usize, Position { mover, waiter }: Position, game: &Game) -> Self {
        let column = rank(pack(mover.stones, game.board.all() & !waiter.stones));
        let (movers, waiters) = (Memories::of(mover, game), Memories::of(waiter, game));
        let memory = movers.number(mover.memory) * waiters.count() + waiters.number(waiter.memory);
        Self { row: row as u64, column: column as u64, memory: memory as u64 }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "state {} of column {} of row {}", self.memory, self.column, self.row)
    }
}

/// All the memories that a side can have, given by the candidates of its choices.
#[derive(Clone, Copy)]
pub(crate) struct Memories {
    resting: Set,
    marks: Spots,
}

impl Memories {
    /// Those of a side with these stones and this hand.
    pub(crate) fn of(side: Side, game: &Game) -> Self {
        let may_move = game.may_move(side.hand);
        Self {
            resting: if may_move && game.rests { side.stones } else { 0 },
            marks: if may_move && game.marks { game.board.spots_between(side.stones) } else { 0 },
        }
    }

    /// The stones that may be the resting one.
    pub(crate) fn resting(self) -> Set {
        self.resting
    }

    pub(crate) fn count(self) -> usize {
        base(self.resting.into()) * self.lines().map(base).product::<usize>()
    }

    /// The number of one of these memories.
    pub(crate) fn number(self, memory: SideMemory) -> usize {
        let mut number = digit(memory.resting.into(), self.resting.into());
        let mut weight = base(self.resting.into());
        for candidates in self.lines() {
            number += weight * digit(memory.marks & candidates, candidates);
            weight *= base(candidates);
        }
        number
    }

    /// The memory with this number.
    pub(crate) fn get(self, mut number: usize) -> SideMemory {
        let mut choose = |candidates: u64| -> u64 {
            let digit = number % base(candidates);
            number /= base(candidates);
            digit.checked_sub(1).and_then(|nth| members(candidates).nth(nth)).map_or(0, |chosen| 1 << chosen)
        };
        let resting = choose(self.resting.into()) as Set;
        SideMemory { resting, marks: self.lines().map(choose).sum() }
    }

    /// For each line that can have a mark, the spots where it can be.
    pub(crate) fn lines(self) -> impl Iterator<Item = Spots> {
        let mut rest = self.marks;
        iter::from_fn(move || {
            let line = members(rest).next()? / 3;
            let candidates = rest & 0b111 << (3 * line);
            rest &= !candidates;
            Some(candidates)
        })
    }
}

/// The ways to choose one of `candidates` or none.
fn base(candidates: u64) -> usize {
    candidates.count_ones() as usize + 1
}

/// 0 if nothing is chosen, and `i` for the `i`-th candidate.
fn digit(chosen: u64, candidates: u64) -> usize {
    if chosen == 0 { 0 } else { (candidates & (chosen - 1)).count_ones() as usize + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memories_are_numbered_as_the_manual_says() {
        let game = Game::new("nine,same-stone=no,reclosing=two-moved".parse().unwrap()).unwrap();
        // The mill b6 d6 f6, and d5, which makes a pair with d6.
        let side = Side::new(0b10_0000_0111, 0);
        let memories = Memories::of(side, &game);
        assert_eq!(memories.count(), 5 * 4 * 2);
        assert!((0..memories.count()).all(|number| memories.number(memories.get(number)) == number));

        let mover = Side { memory: memories.get(4 + 5 * (3 + 4)), ..side };
        let position = Position { mover, waiter: Side::new(0, 3) };
        assert_eq!(position.spell(&game.board), "b6,d5,d6,f6 - 0 3 w resting=d5 marks=d7:d5-d6,f6:b6-d6");
        assert_eq!(Memories::of(Side { hand: 1, ..side }, &game).count(), 1);
    }
}
