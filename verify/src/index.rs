//! The numbers of positions: rows of occupied points, and columns that share them out between the sides.

use std::sync::{Arc, OnceLock};

use crate::board::{Board, Symmetry};
use crate::position::Position;
use crate::ranks::{Ranks, choose, combinations, rank, unrank};
use crate::set::{Set, pack, unpack};
use crate::table::Table;

/// A set's three bytes in reverse.
fn key(set: Set) -> u32 {
    set.swap_bytes() >> 8
}

/// The columns in each of a table's rows.
pub(crate) fn columns(table: Table) -> usize {
    choose(table.on_board(), table.waiter.into())
}

pub(crate) struct Index {
    board: Arc<Board>,
    /// For each number of points, worked out when first needed.
    rows: [OnceLock<Vec<Set>>; 25],
    class_tables: [OnceLock<ClassTable>; 25],
}

impl Index {
    pub(crate) fn new(board: Arc<Board>) -> Self {
        Self { board, rows: Default::default(), class_tables: Default::default() }
    }

    /// The sets of so many points that no symmetry gives a smaller key, in the order of their keys.
    pub(crate) fn rows(&self, points: usize) -> &[Set] {
        self.rows[points].get_or_init(|| {
            let is_row = |&set: &Set| self.board.symmetries.iter().all(|symmetry| key(symmetry.image(set)) >= key(set));
            let mut rows: Vec<Set> = combinations(self.board.names.len(), points).filter(is_row).collect();
            rows.sort_unstable_by_key(|&row| key(row));
            rows
        })
    }

    /// The number of a set's row, and a symmetry that takes the set to it.
    pub(crate) fn find(&self, set: Set) -> (usize, &Symmetry) {
        let symmetry = self.board.symmetries.iter().min_by_key(|symmetry| key(symmetry.image(set)));
        let symmetry = symmetry.expect("the identity is a symmetry");
        let least_key = key(symmetry.image(set));
        (self.rows(set.count_ones() as usize).partition_point(|&row| key(row) < least_key), symmetry)
    }

    /// The symmetries, other than the identity, that keep a set. In its row they make copies.
    pub(crate) fn keeping(&self, set: Set) -> impl Iterator<Item = &Symmetry> {
        self.board.symmetries[1..].iter().filter(move |symmetry| symmetry.image(set) == set)
    }

    pub(crate) fn classes(&self, points: usize) -> &ClassTable {
        self.class_tables[points].get_or_init(|| ClassTable::new(self, points))
    }

    /// The numbers in a table.
    pub(crate) fn size(&self, table: Table) -> usize {
        self.rows(table.on_board()).len() * columns(table)
    }

    /// The position with this number, which must be below the table's size.
    pub(crate) fn position(&self, table: Table, number: usize) -> Position {
        let row = self.rows(table.on_board())[number / columns(table)];
        let waiter = unpack(unrank(number % columns(table), table.waiter.into()), row);
        Position::new(table, row & !waiter, waiter)
    }

    /// The number of a position's stones in their table: in a symmetric row, that of one of the copies.
    pub(crate) fn number(&self, position: Position) -> usize {
        let occupied = position.mover.stones | position.waiter.stones;
        let (row, symmetry) = self.find(occupied);
        let column = pack(symmetry.image(position.waiter.stones), symmetry.image(occupied));
        row * columns(position.table()) + rank(column)
    }
}

/// The answers of [`Index::find`] for all sets of one size.
pub(crate) struct ClassTable {
    board: Arc<Board>,
    ranks: Ranks,
    /// By the rank of a set's key, which keeps close together what neighbouring rows look up:
    /// 16 times the number of its row, plus that of the symmetry.
    entries: Vec<u32>,
    /// Keys of a small board end in zeros, which are left out.
    unused_bits: usize,
}

impl ClassTable {
    fn new(index: &Index, points: usize) -> Self {
        let board = &index.board;
        let bits = board.names.len().next_multiple_of(8);
        let (ranks, entries) = (Ranks::new(points), vec![u32::MAX; choose(bits, points)]);
        let mut classes = Self { board: Arc::clone(board), ranks, entries, unused_bits: 24 - bits };

        for (number, &row) in index.rows(points).iter().enumerate() {
            // Backwards, so that the first symmetry that fits is the one that stays.
            for symmetry in board.symmetries.iter().rev() {
                let place = classes.place(board.inverse(symmetry).image(row));
                classes.entries[place] = (16 * number + symmetry.number) as u32;
            }
        }
        classes
    }

    pub(crate) fn find(&self, set: Set) -> (usize, &Symmetry) {
        let entry = self.entries[self.place(set)] as usize;
        (entry / 16, &self.board.symmetries[entry % 16])
    }

    fn place(&self, set: Set) -> usize {
        self.ranks.of(key(set) >> self.unused_bits)
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Shape;

    use super::*;

    fn index(shape: Shape) -> Index {
        Index::new(Arc::new(Board::new(shape, false).unwrap()))
    }

    #[test]
    fn rows_are_as_many_as_the_format_says() {
        let index = index(Shape::ThreeRings);
        assert_eq!([0, 12, 16, 24].map(|stones| index.rows(stones).len()), [1, 170_854, 46_879, 1]);
    }

    #[test]
    fn the_atlas_agrees_with_a_search() {
        for index in [Shape::ThreeRings, Shape::TwoRings, Shape::Square].map(index) {
            for set in combinations(index.board.names.len(), 4) {
                let [quick, plain] = [index.classes(4).find(set), index.find(set)];
                assert_eq!((quick.0, &quick.1.points), (plain.0, &plain.1.points));
            }
        }
    }
}
