//! The best capture in each position that a mill may just have been closed in.

use rayon::prelude::*;

use super::cube::{Cube, cells_with_bit, update, update2, width};
use super::face::Face;
use super::layer::{Landing, bits_of, fetch};
use super::shuffle::{Half, Shuffler};
use crate::game::{FromMills, Game};
use crate::set::{Set, members};
use crate::subject::Subject;

/// For each cell of `cubes`, the least value that is left to the mover when the waiter has taken a stone and so gone to
/// `landing`. Where no stone may be taken, the cell's own value. Rows without a line are only copied.
pub(super) fn after_capture(subject: Subject, points: usize, cubes: &[Cube], landing: &Landing) -> Vec<Cube> {
    let waiters = cells_with_bit(points);
    let new_taker = || Taker {
        game: subject.game,
        landing,
        waiters: &waiters,
        takeable: vec![vec![0; width(points)]; points],
        any: vec![0; width(points)],
        least: Cube::lost(points),
        shuffler: Shuffler::default(),
        room: Vec::new(),
    };
    let rows = subject.index.rows(points).par_iter().zip(cubes);
    rows.map_init(new_taker, |taker, (&row, cube)| taker.take(row, cube)).collect()
}

/// Takes stones, for one thread.
struct Taker<'a> {
    game: &'a Game,
    landing: &'a Landing<'a>,
    /// For each bit, the cells in which its stone is the waiter's.
    waiters: &'a [Vec<u64>],
    /// For each bit, the cells in which its stone may be taken.
    takeable: Vec<Vec<u64>>,
    /// The cells in which some stone may be taken.
    any: Vec<u64>,
    least: Cube,
    shuffler: Shuffler,
    room: Vec<u64>,
}

impl Taker<'_> {
    fn take(&mut self, row: Set, cube: &Cube) -> Cube {
        let mut captured = cube.clone();
        if self.game.board.mills(row).next().is_none() {
            return captured;
        }
        let (bits, points) = (bits_of(row), self.takeable.len());
        let landed = self.landing.cubes[0];
        let arrivals = Vec::from_iter(members(row).map(|point| self.landing.arrive(row & !(1 << point), &bits)));
        fetch(&Vec::from_iter(arrivals.iter().map(|arrival| (&landed[arrival.row], Face::WHOLE))));
        self.find_takeable(row);

        self.least.fill_with_wins();
        for (bit, mut arrival) in arrivals.into_iter().enumerate() {
            // The new row has one bit fewer. That bit stands for the stone that is gone.
            arrival.old_bits[points - 1] = bit as u8;
            let values =
                self.shuffler.shuffle_half(&landed[arrival.row], &arrival.old_bits[..points], Half::Taken(bit));
            self.least.lower(values, &self.takeable[bit], &mut self.room);
        }
        captured.overlay(&self.least, &self.any);
        captured.shrink();
        captured
    }

    /// Like [`Game::takeable`] of the mover's stones in each cell.
    fn find_takeable(&mut self, row: Set) {
        let Self { game, waiters, takeable, any, .. } = self;
        for (takeable, waiters) in takeable.iter_mut().zip(*waiters) {
            update(takeable, waiters, |_, waiters| !waiters);
        }
        if game.from_mills != FromMills::Always {
            // A stone stays takeable if each of its lines has a stone of the waiter.
            let bits = bits_of(row);
            let spots = game.board.spots_at.of(row) & game.board.spots_between(row);
            for spot in members(spots).map(|spot| game.board.spots[spot]) {
                let [first, second] = spot.other_points().map(|point| &waiters[usize::from(bits[point])]);
                let takeable = &mut takeable[usize::from(bits[spot.point])];
                update2(takeable, first, second, |takeable, first, second| takeable & (first | second));
            }
        }
        unite(any, takeable);
        if game.from_mills == FromMills::IfNoOther {
            for (takeable, waiters) in takeable.iter_mut().zip(*waiters) {
                update2(takeable, waiters, any, |takeable, waiters, any_free| takeable | !waiters & !any_free);
            }
            unite(any, takeable);
        }
    }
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

fn unite(union: &mut [u64], sets: &[Vec<u64>]) {
    union.fill(0);
    sets.iter().for_each(|set| update(union, set, |union, set| union | set));
}
