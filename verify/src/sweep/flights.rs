//! The best flight of a side that has three stones and no hand, in every position of its table.
//!
//! A row has ten times as many flights as slides, and few of its cells have any. So flights are not made in cubes.
//! Instead the waiter's stones stay where they are, and the mover's three take every place among the other points.
//! A flight keeps two of them. It closes a mill just if the three then make a line, so its worth depends only on where
//! they end. The best flight that keeps a pair is therefore to the best place with that pair, or from there to the next
//! best.
//!
//! The waiter's stones are always a row. Each position has such an image, and its copies have been found equal.

use std::iter;

use rayon::prelude::*;

use super::cube::{Cube, NOT_LOST, WON};
use super::layer::{Landing, bits_of};
use crate::game::Game;
use crate::index::{ClassTable, Index};
use crate::ranks::combinations;
use crate::set::{Set, members, pack, unpack};
use crate::subject::Subject;
use crate::table::Table;

/// That of some tables of one layer in which every turn is a flight.
pub(super) fn flying_table(game: &Game, tables: &[Table]) -> Option<Table> {
    tables.iter().copied().find(|&table| game.flies(table) && table.mover_hand == 0 && game.ending(table).is_none())
}

/// Where some stones are among the cubes.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub(super) row: usize,
    /// Its set bits stand for the three stones of the side that flies.
    pub(super) cell: u32,
    /// Whether a flight that ends here takes a stone.
    pub(super) takes: bool,
}

impl Location {
    fn find(classes: &ClassTable, flyer: Set, other: Set, takes: bool) -> Self {
        let (row, symmetry) = classes.find(flyer | other);
        let image = symmetry.image(flyer | other);
        let bit_of = |point: usize| (image % (1 << point)).count_ones();
        Self { row, cell: members(symmetry.image(flyer)).map(|point| 1 << bit_of(point)).sum(), takes }
    }

    /// The row and cell of the first copy of the position in which the side that flies is to move.
    fn first_copy(self, index: &Index, points: usize) -> (usize, usize) {
        let row = index.rows(points)[self.row];
        let waiter = row & !unpack(self.cell, row);
        let first = index.keeping(row).map(|symmetry| symmetry.image(waiter)).fold(waiter, Set::min);
        (self.row, pack(first, row) as usize)
    }
}

/// The row and cell of the first position of a [`flying_table`] that is not right, given the greatest `worth` of a location
/// that it can fly to.
pub(super) fn first_wrong(
    Subject { game, index, .. }: Subject,
    table: Table,
    worth: &(dyn Fn(Location) -> u16 + Sync),
    is_right: &(dyn Fn(Location, u16) -> bool + Sync),
) -> Option<(usize, usize)> {
    let (board, points) = (&game.board, table.on_board());
    let classes = index.classes(points);
    let three_of = |choice: u32| <[usize; 3]>::try_from(Vec::from_iter(members(choice))).expect("three are chosen");
    let triples = Vec::from_iter(combinations(board.names.len() - usize::from(table.waiter), 3).map(three_of));

    let beside = |&waiter: &Set| {
        let free = Vec::from_iter(members(board.all() & !waiter));
        let has_victim = game.takeable(waiter) != 0;
        let location_of = |triple: &[usize; 3]| {
            let flyer: Set = triple.iter().map(|&nth| 1 << free[nth]).sum();
            Location::find(
                classes,
                flyer,
                waiter,
                has_victim && board.spots_at.of(flyer) & board.spots_between(flyer) != 0,
            )
        };
        let locations = Vec::from_iter(triples.iter().map(location_of));
        let worths = Vec::from_iter(locations.iter().map(|&location| worth(location)));
        let wrong =
            iter::zip(locations, best_flights(&triples, &worths)).filter(|&(location, best)| !is_right(location, best));
        wrong.map(|(location, _)| location.first_copy(index, points)).min()
    };
    index.rows(table.waiter.into()).par_iter().filter_map(beside).min()
}

/// For each triple, the greatest worth among the others that have two of its members.
fn best_flights(triples: &[[usize; 3]], worths: &[u16]) -> Vec<u16> {
    let pairs = |[first, second, third]: [usize; 3]| [(first, second), (first, third), (second, third)];
    let mut two_best = [[[0; 2]; 24]; 24];
    for (&triple, &worth) in iter::zip(triples, worths) {
        for (low, high) in pairs(triple) {
            let [best, next] = two_best[low][high];
            two_best[low][high] = [worth.max(best), worth.min(best).max(next)];
        }
    }
    let best_from = |(&triple, &own): (&[usize; 3], &u16)| {
        let keeping = pairs(triple).map(|(low, high)| two_best[low][high]);
        keeping.into_iter().map(|[best, next]| if own == best { next } else { best }).fold(0, u16::max)
    };
    iter::zip(triples, worths).map(best_from).collect()
}

/// The results in order, for the side that is to move.
const LOSS: u16 = 0;
const WIN: u16 = 2;

fn result(cube: &Cube, cell: u32) -> u16 {
    u16::from(cube.has(NOT_LOST, cell)) + u16::from(cube.has(WON, cell))
}

/// The row and cell of the first `stored` result of a [`flying_table`] that is not the best of its flights' results.
pub(super) fn first_wrong_result(
    subject: Subject,
    table: Table,
    landing: &Landing,
    stored: &[Cube],
) -> Option<(usize, usize)> {
    let every_stone = (1 << table.on_board()) - 1;
    let worth =
        |location: Location| WIN - result(&landing.cubes[usize::from(location.takes)][location.row], location.cell);
    let is_right = |location: Location, best: u16| result(&stored[location.row], location.cell ^ every_stone) == best;
    first_wrong(subject, table, &worth, &is_right)
}

/// Adds to the `immediate` wins of a row those in which a side with three stones wins by flying into a mill.
pub(super) fn add_sudden_wins(
    Subject { game, index, .. }: Subject,
    landing: &Landing,
    row: Set,
    immediate: &mut [u64],
) {
    let (board, classes) = (&game.board, index.classes(row.count_ones() as usize));
    let bits = bits_of(row);
    for spot in members(board.spots_between(row) & !board.spots_at.of(row)).map(|spot| board.spots[spot]) {
        for from in members(row & !spot.line) {
            let flyer = spot.others() | 1 << from;
            let location = Location::find(classes, spot.line, row & !flyer, game.takeable(row & !flyer) != 0);
            if location.takes && result(&landing.cubes[1][location.row], location.cell) == LOSS {
                let cell: usize = members(flyer).map(|point| 1 << bits[point]).sum();
                immediate[cell / 64] |= 1 << (cell % 64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_flight_is_the_best_of_those_that_keep_a_pair() {
        let mut random = fastrand::Rng::with_seed(1);
        for free in 4..12 {
            let sets = Vec::from_iter(combinations(free, 3));
            let triples = Vec::from_iter(sets.iter().map(|&set| Vec::from_iter(members(set)).try_into().unwrap()));
            let worths = Vec::from_iter(sets.iter().map(|_| random.u16(..30)));
            let plainly = |from: &u32| {
                let flights = iter::zip(&sets, &worths).filter(|&(to, _)| (from & to).count_ones() == 2);
                flights.map(|(_, &worth)| worth).max().unwrap()
            };
            assert_eq!(best_flights(&triples, &worths), Vec::from_iter(sets.iter().map(plainly)));
        }
    }
}
