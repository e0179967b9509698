//! The numbers of states, which are positions with a memory, as `docs/memory.md` gives them.

use std::fmt;

use crate::board::{Spots, Symmetry};
use crate::game::Game;
use crate::index::Index;
use crate::position::{Position, SideMemory};
use crate::ranks::rank;
use crate::set::{Set, members, pack};
use crate::table::Table;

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
    /// A position's place: in a symmetric row, that of one of its copies. `None` if it is beyond the bound.
    pub(crate) fn of(position: Position, game: &Game, index: &Index) -> Option<Self> {
        let (row, symmetry) = index.find(position.waiter.stones);
        let Position { mover, waiter } = position.image(symmetry);
        let column = rank(pack(mover.stones, game.board.all() & !waiter.stones));
        let [movers, waiters] = Memories::of_both(game, Position { mover, waiter });
        let memory = movers.number(mover.memory)? * waiters.count() + waiters.number(waiter.memory)?;
        Some(Self { row: row as u64, column: column as u64, memory: memory as u64 })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "state {} of column {} of row {}", self.memory, self.column, self.row)
    }
}

/// The memories that a side can have within any bound.
pub(crate) struct Memories {
    /// The stones that may be the resting one.
    pub(crate) resting: Set,
    /// The sets of marks in the order of their numbers, which is also their numeric order.
    pub(crate) marks: Vec<Spots>,
}

impl Memories {
    /// Those of a table's mover who has these stones. The waiter's are those of the mover of the mirror table.
    pub(crate) fn of(game: &Game, table: Table, stones: Set) -> Self {
        let may_move = game.may_move(table.mover_hand);
        let is_kept = |marks: &Spots| game.is_within_bound(table, stones, *marks);
        let mut marks = Vec::from_iter(Some(0).filter(is_kept));
        let mut candidates = if may_move && game.marks { game.board.spots_between(stones) } else { 0 };
        while let Some(first) = members(candidates).next() {
            let of_line = candidates & 0b111 << (first / 3 * 3);
            candidates &= !of_line;
            // A further mark never brings a side back within the bound.
            let earlier = marks.len();
            for spot in members(of_line) {
                for nth in 0..earlier {
                    marks.extend(Some(marks[nth] | 1 << spot).filter(is_kept));
                }
            }
        }
        Self { resting: if may_move && game.rests { stones } else { 0 }, marks }
    }

    /// Those of the mover and of the waiter.
    pub(crate) fn of_both(game: &Game, position: Position) -> [Self; 2] {
        let table = position.table();
        [Self::of(game, table, position.mover.stones), Self::of(game, table.mirror(), position.waiter.stones)]
    }

    /// The ways to choose a resting stone or none.
    pub(crate) fn rests(&self) -> usize {
        self.resting.count_ones() as usize + 1
    }

    pub(crate) fn count(&self) -> usize {
        self.rests() * self.marks.len()
    }

    /// The number of a memory, if it is one of these.
    pub(crate) fn number(&self, memory: SideMemory) -> Option<usize> {
        let rest = match memory.resting {
            0 => 0,
            stone => members(self.resting).position(|point| 1 << point == stone)? + 1,
        };
        Some(self.marks.binary_search(&memory.marks).ok()? * self.rests() + rest)
    }

    /// The memory with this number.
    pub(crate) fn get(&self, number: usize) -> SideMemory {
        let stone = (number % self.rests()).checked_sub(1).and_then(|nth| members(self.resting).nth(nth));
        SideMemory { resting: stone.map_or(0, |point| 1 << point), marks: self.marks[number / self.rests()] }
    }

    /// Each memory in the order of their numbers.
    pub(crate) fn all(&self) -> impl Iterator<Item = SideMemory> {
        let resting = || [0].into_iter().chain(members(self.resting).map(|point| 1 << point));
        self.marks.iter().flat_map(move |&marks| resting().map(move |resting| SideMemory { resting, marks }))
    }

    /// The number of the image of a memory that a symmetry or a turn has led to. The bound must have been proved.
    pub(crate) fn number_of_image(&self, memory: SideMemory, symmetry: &Symmetry) -> u32 {
        self.number(memory.image(symmetry)).expect("neither a symmetry nor a turn leaves the bound") as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Side;

    /// The mill b6 d6 f6, and d5, which makes a pair with d6.
    const STONES: Set = 0b10_0000_0111;

    fn against(waiter: u8) -> Table {
        Table { mover: 4, waiter, mover_hand: 0, waiter_hand: 0 }
    }

    #[test]
    fn memories_are_numbered_as_the_manual_says() {
        let game = Game::new("nine,same-stone=no,reclosing=two-moved".parse().unwrap()).unwrap();
        let memories = Memories::of(&game, against(3), STONES);
        assert_eq!(memories.count(), 5 * 4 * 2);
        assert!(memories.all().eq((0..memories.count()).map(|number| memories.get(number))));
        assert!(memories.all().enumerate().all(|(number, memory)| memories.number(memory) == Some(number)));

        let mover = Side { stones: STONES, hand: 0, memory: memories.get(4 + 5 * (3 + 4)) };
        let position = Position { mover, waiter: Side::new(0, 3) };
        assert_eq!(position.spell(&game.board), "b6,d5,d6,f6 - 0 3 w resting=d5 marks=d7:d5-d6,f6:b6-d6");
        assert_eq!(Memories::of(&game, Table { mover_hand: 1, ..against(3) }, STONES).count(), 1);
    }

    #[test]
    fn the_bound_leaves_the_memories_whose_closed_lines_few_points_meet() {
        let game = Game::new("nine,reclosing=two-moved".parse().unwrap()).unwrap();
        // Both lines go through d6.
        assert_eq!([9, 8].map(|waiter| Memories::of(&game, against(waiter), STONES).count()), [0, 8]);

        let unbounded = Game { bound: None, ..Game::new("nine,reclosing=two-moved".parse().unwrap()).unwrap() };
        let mut random = fastrand::Rng::with_seed(1);
        for allowance in [0, 1, 2, 3].repeat(10) {
            let stones = random.choose_multiple(0..24, 8).into_iter().map(|point| 1 << point).sum();
            let table = Table { mover: 8, ..against(9 - allowance) };
            let mut plainly = Memories::of(&unbounded, table, stones).marks;
            plainly.retain(|&marks| {
                let marked = members(marks).map(|spot| game.board.spots[spot].line);
                let closed = Vec::from_iter(game.board.mills(stones).chain(marked));
                let mut sets = crate::ranks::combinations(24, allowance.into());
                sets.any(|points| closed.iter().all(|line| line & points != 0))
            });
            assert_eq!(Memories::of(&game, table, stones).marks, plainly);
        }
    }
}
