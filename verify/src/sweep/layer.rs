//! Layers: the tables that share their rows and hands, and so can share their cubes.

use std::hint;

use super::cube::Cube;
use super::face::Face;
use crate::board::{Board, Spots};
use crate::index::{ClassTable, Index, columns};
use crate::ranks::rank;
use crate::set::{Set, members};
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Layer {
    /// The occupied points.
    pub(super) points: usize,
    mover_hand: u8,
    waiter_hand: u8,
}

impl Layer {
    pub(super) fn of(table: Table) -> Self {
        Self { points: table.on_board(), mover_hand: table.mover_hand, waiter_hand: table.waiter_hand }
    }

    /// The layer after a capture, if there is a stone to take.
    pub(super) fn after_capture(self) -> Option<Self> {
        Some(Self { points: self.points.checked_sub(1)?, ..self })
    }
}

/// The table and number of a position.
pub(super) type Place = (Table, usize);

/// Where a cell of the row with this number is stored. It must be a cell of one of `tables`, which are of one layer.
pub(super) fn place(tables: &[Table], row: usize, cell: usize) -> Place {
    let table = tables.iter().find(|table| u32::from(table.waiter) == cell.count_ones());
    let table = *table.expect("only the cells of these tables are tested");
    (table, row * columns(table) + rank(cell as u32))
}

/// For each point of a row, its bit in the numbers of the row's cells.
pub(super) type Bits = [u8; 24];

pub(super) fn bits_of(row: Set) -> Bits {
    let mut bits = [0; 24];
    members(row).zip(0..).for_each(|(point, bit)| bits[point] = bit);
    bits
}

/// The cells in which the side of the set bits has the stone at `point`, and the others of the lines of `spots`.
pub(super) fn holding(board: &Board, bits: &Bits, point: usize, spots: Spots) -> Face {
    let others = members(spots).flat_map(|spot| board.spots[spot].other_points());
    Face::WHOLE.with([bits[point]]).with(others.map(|point| bits[point]))
}

/// The cubes of a layer that steps land in.
///
/// A step is a placement, a move or a capture. It changes the occupied points in the same way in every cell, so all of
/// a row's cells land in one row, and each bit of the new cell's number is a fixed bit of the old.
pub(super) struct Landing<'a> {
    classes: &'a ClassTable,
    rows: &'a [Set],
    /// The values as they are, then after the best capture, and then after the best two, as far as they are needed.
    pub(super) cubes: Vec<&'a [Cube]>,
}

/// Where a step lands.
pub(super) struct Arrival {
    /// The number of the new row.
    pub(super) row: usize,
    /// For each occupied point, its bit in the new row.
    pub(super) bits: Bits,
    /// For each bit of the new row, the old bit of its stone.
    pub(super) old_bits: Bits,
}

/// Starts to fetch the faces of cubes that a row's steps will read. That changes no value, but waiting for them all at once is
/// far quicker than for each in turn.
pub(super) fn fetch(wanted: &[(&Cube, Face)]) {
    hint::black_box(wanted.iter().map(|(cube, _)| cube.planes()).sum::<usize>());
    wanted.iter().for_each(|&(cube, face)| cube.fetch(face));
}

impl<'a> Landing<'a> {
    pub(super) fn new(index: &'a Index, layer: Layer, cubes: Vec<&'a [Cube]>) -> Self {
        Self { classes: index.classes(layer.points), rows: index.rows(layer.points), cubes }
    }

    /// Finds the points `occupied`, given for each of them the old bit of the stone that stands there.
    pub(super) fn arrive(&self, occupied: Set, old_bit_at: &Bits) -> Arrival {
        let (row, symmetry) = self.classes.find(occupied);
        let mut arrival = Arrival { row, bits: [0; 24], old_bits: [0; 24] };
        for (bit, image) in members(self.rows[row]).enumerate() {
            let point = symmetry.origins[image];
            arrival.bits[point] = bit as u8;
            arrival.old_bits[bit] = old_bit_at[point];
        }
        arrival
    }
}
