//! Which states are kept under the bound of `docs/memory.md`. Without a bound, all are.

use crate::board::{Board, Spots};
use crate::game::Game;
use crate::position::Position;
use crate::set::{Set, members};
use crate::table::Table;

impl Game {
    /// Whether a table's mover is within the bound. For the waiter, ask of the mirror table.
    pub(crate) fn is_within_bound(&self, table: Table, stones: Set, marks: Spots) -> bool {
        self.bound.is_none_or(|bound| {
            let allowance = bound.saturating_sub(table.waiter + table.waiter_hand);
            let in_mills = self.board.spots_between(stones) & self.board.spots_at.of(stones);
            can_meet(&self.board, in_mills | marks, allowance)
        })
    }

    /// Whether both sides are within the bound.
    pub(crate) fn keeps(&self, position: Position) -> bool {
        let (Position { mover, waiter }, table) = (position, position.table());
        self.is_within_bound(table, mover.stones, mover.memory.marks)
            && self.is_within_bound(table.mirror(), waiter.stones, waiter.memory.marks)
    }
}

/// Whether some set of no more than so many points has a point of the line of each of these spots.
fn can_meet(board: &Board, spots: Spots, points: u8) -> bool {
    let Some(first) = members(spots).next() else { return true };
    let lines_through = |point: Set| board.spots_at.of(point) | board.spots_beside.of(point);
    let is_enough = |point: usize| can_meet(board, spots & !lines_through(1 << point), points - 1);
    points > 0 && members(board.spots[first].line).any(is_enough)
}
