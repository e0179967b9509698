//! The best capture in each position that a mill may just have been closed in.

use std::iter;

use rayon::prelude::*;

use super::cube::{Cube, cells_with_bit, update2, width};
use super::face::Face;
use super::layer::{Bits, Landing, bits_of, fetch};
use super::shuffle::{Half, Shuffler};
use crate::game::{FromMills, Game};
use crate::set::{Set, members, pack};
use crate::subject::Subject;

/// For each cell of `cubes`, the least value that is left to the mover when the waiter has taken a stone and so gone to
/// `landing`. Where no stone may be taken, the cell's own value. Rows without a line are only copied.
pub(super) fn after_capture(subject: Subject, points: usize, cubes: &[Cube], landing: &Landing) -> Vec<Cube> {
    let mut movers = cells_with_bit(points);
    movers.iter_mut().flatten().for_each(|word| *word = !*word);
    let new_capturer = || Capturer {
        game: subject.game,
        landing,
        movers: &movers,
        takeable: vec![0; width(points)],
        least: Cube::lost(points),
        shuffler: Shuffler::default(),
        room: Vec::new(),
    };
    let rows = subject.index.rows(points).par_iter().zip(cubes);
    rows.map_init(new_capturer, |capturer, (&row, cube)| capturer.take(row, cube)).collect()
}

/// Takes stones, for one thread.
struct Capturer<'a> {
    game: &'a Game,
    landing: &'a Landing<'a>,
    /// For each bit, the cells in which its stone is the mover's.
    movers: &'a [Vec<u64>],
    /// The cells in which the stone at hand may be taken.
    takeable: Vec<u64>,
    least: Cube,
    shuffler: Shuffler,
    room: Vec<u64>,
}

impl Capturer<'_> {
    fn take(&mut self, row: Set, cube: &Cube) -> Cube {
        if self.game.board.mills(row).next().is_none() {
            return cube.clone();
        }
        let (bits, points) = (bits_of(row), self.movers.len());
        let landed = self.landing.cubes[0];
        let arrivals = Vec::from_iter(members(row).map(|point| self.landing.arrive(row & !(1 << point), &bits)));
        fetch(&Vec::from_iter(arrivals.iter().map(|arrival| (&landed[arrival.row], Face::WHOLE))));
        let without_free_stone = self.without_free_stone(row);

        self.least.fill_with_wins();
        for (point, mut arrival) in iter::zip(members(row), arrivals) {
            self.find_takeable(row, &bits, point, &without_free_stone);
            // The new row has one bit fewer. That bit stands for the stone that is gone.
            arrival.old_bits[points - 1] = bits[point];
            let half = Half::Taken(bits[point].into());
            let values = self.shuffler.shuffle_half(&landed[arrival.row], &arrival.old_bits[..points], half);
            self.least.lower(values, &self.takeable, &mut self.room);
        }

        // Where the mover has just these stones, none may be taken.
        let spared = if self.game.from_mills == FromMills::IfNoOther { &[0] } else { &without_free_stone[..] };
        self.room.clear();
        self.room.resize(width(points), 0);
        spared.iter().for_each(|&stones| add_cell(&mut self.room, points, stones));
        let mut captured = self.least.clone();
        captured.overlay(cube, &self.room);
        captured.shrink();
        captured
    }

    /// The sets of the row's bits in which a mill protects every stone. The first is the empty set.
    fn without_free_stone(&self, row: Set) -> Vec<u32> {
        let mut unions = vec![0];
        if self.game.from_mills != FromMills::Always {
            for line in self.game.board.mills(row).map(|line| pack(line, row)) {
                let before = unions.len();
                unions.extend_from_within(..);
                unions[before..].iter_mut().for_each(|union| *union |= line);
            }
        }
        unions
    }

    /// Finds the cells in which `point` is among the mover's [takeable](Game::takeable) stones.
    fn find_takeable(&mut self, row: Set, bits: &Bits, point: usize, without_free_stone: &[u32]) {
        let (board, movers) = (&self.game.board, |point: usize| &self.movers[usize::from(bits[point])]);
        self.takeable.copy_from_slice(movers(point));
        if self.game.from_mills != FromMills::Always {
            for spot in members(board.spots_at.of(1 << point) & board.spots_between(row)) {
                let [first, second] = board.spots[spot].other_points().map(movers);
                update2(&mut self.takeable, first, second, |takeable, first, second| takeable & !(first & second));
            }
        }
        if self.game.from_mills == FromMills::IfNoOther {
            let with_point = without_free_stone.iter().filter(|&stones| stones >> bits[point] & 1 == 1);
            with_point.for_each(|&stones| add_cell(&mut self.takeable, self.movers.len(), stones));
        }
    }
}

/// Adds to `cells` the one in which the mover has the stones of just these bits, with any repeats.
fn add_cell(cells: &mut [u64], points: usize, movers: u32) {
    let cell = !movers as usize % (1 << points);
    (cell..64 * cells.len()).step_by(1 << points).for_each(|cell| cells[cell / 64] |= 1 << (cell % 64));
}

/// In which of 64 positions of a row [`Game::takeable`] is not empty, given those in which a point has such a stone.
pub(super) fn with_takeable_stone(game: &Game, row: Set, has_stone: impl Fn(usize) -> u64) -> u64 {
    if game.from_mills != FromMills::Never {
        return members(row).fold(0, |any, point| any | has_stone(point));
    }
    let mut in_mill = [0; 24];
    for line in game.board.mills(row) {
        let is_mill = members(line).fold(u64::MAX, |all, point| all & has_stone(point));
        members(line).for_each(|point| in_mill[point] |= is_mill);
    }
    members(row).fold(0, |any, point| any | has_stone(point) & !in_mill[point])
}

/// The cells of one row after another in which the side of the set bits can take a stone.
#[derive(Default)]
pub(super) struct Victims {
    cells: Vec<u64>,
}

impl Victims {
    /// `owning` has the cells of each bit. Every row must have as many points.
    pub(super) fn of(&mut self, game: &Game, row: Set, owning: &[Vec<u64>]) -> &[u64] {
        // Unless mills protect their stones, any stone will do, and so all rows are alike.
        if self.cells.is_empty() || game.from_mills == FromMills::Never {
            let bits = bits_of(row);
            let in_word = |word: usize| with_takeable_stone(game, row, |point| !owning[usize::from(bits[point])][word]);
            self.cells = (0..width(owning.len())).map(in_word).collect();
        }
        &self.cells
    }
}
