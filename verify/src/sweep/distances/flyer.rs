//! The losses of a side that can only fly, which are tested as in [`flights`] and not through links.

use super::list::List;
use crate::ranks::{combinations, rank};
use crate::subject::Subject;
use crate::sweep::flights::{self, Location};
use crate::table::Table;

/// The distances of the two positions that have the same stones.
#[derive(Clone, Copy)]
pub(super) struct Distances {
    /// That of the win with the other side to move, or [`NO_WIN`](super::NO_WIN).
    win: u16,
    /// That which is claimed with the side that flies to move, if it loses.
    loss: Option<u16>,
}

/// The distances in a row of `table`, by the rank of the three bits of the side that flies. `wins` has every cell's.
pub(super) fn distances(table: Table, wins: &[u16], losses: &List) -> Vec<Distances> {
    let points = table.on_board();
    let every_stone = (1 << points) - 1;
    let of_cell = |flyer: u32| Distances { win: wins[flyer as usize ^ every_stone], loss: None };
    let mut distances = Vec::from_iter(combinations(points, 3).map(of_cell));
    for (cell, distance) in losses.iter().filter(|&(cell, _)| has_cell(table, cell)) {
        distances[rank((cell ^ every_stone) as u32)].loss = Some(distance);
    }
    distances
}

/// Whether the cell of a loss is one of this table's.
pub(super) fn has_cell(table: Table, cell: usize) -> bool {
    cell.count_ones() == table.waiter.into()
}

/// The row and cell of the first loss of `table` whose distance is not the longest that its flights give.
pub(super) fn first_wrong_loss(subject: Subject, table: Table, rows: &[Vec<Distances>]) -> Option<(usize, usize)> {
    let at = |location: Location| rows[location.row][rank(location.cell)];
    let worth = |location: Location| if location.takes { 0 } else { at(location).win };
    let is_right =
        |location: Location, longest: u16| at(location).loss.is_none_or(|loss| loss == longest.saturating_add(1));
    flights::first_wrong(subject, table, &worth, &is_right)
}
