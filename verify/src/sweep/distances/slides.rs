//! Which cells of a row have a quiet turn into some sets of cells, for a side that does not fly.
//!
//! In this file a set bit stands for a stone of the side that makes the turn, in the row and where the turn leads.

use std::iter;

use crate::game::{Blocked, Game};
use crate::set::{Set, members};
use crate::subject::Subject;
use crate::sweep::captures::Victims;
use crate::sweep::cube::{Cube, cells_with_bit, update, update2, width};
use crate::sweep::layer::{Arrival, Landing, Layer, bits_of, fetch, holding};
use crate::sweep::shuffle::{Half, Shuffler};
use crate::table::Table;

/// Makes every quiet turn from a row, for one thread.
pub(super) struct Slider<'a> {
    game: &'a Game,
    /// Each plane of its cubes is a set of cells.
    landing: Landing<'a>,
    /// Whether the side passes when it cannot slide.
    may_pass: bool,
    /// For each bit, the cells in which the side has that stone.
    owning: Vec<Vec<u64>>,
    victims: Victims,
    shuffler: Shuffler,
    /// The cells in which the turn at hand is legal and quiet.
    quiet: Vec<u64>,
    /// The cells that have any quiet turn.
    any: Vec<u64>,
    /// For each set, the cells that have a quiet turn into it.
    reached: Cube,
}

impl<'a> Slider<'a> {
    /// For the mover of `table`, and of any other of its layer. `sets` has a cube for each row, all with as many planes.
    pub(super) fn new(Subject { game, index, .. }: Subject<'a>, table: Table, sets: &'a [Cube]) -> Self {
        let points = table.on_board();
        let mut reached = Cube::default();
        reached.reshape(points, sets[0].planes());
        Self {
            game,
            landing: Landing::new(index, Layer::of(table.mirror()), vec![sets]),
            may_pass: game.blocked == Blocked::Passes && table.mover_hand == 0,
            owning: cells_with_bit(points),
            victims: Victims::default(),
            shuffler: Shuffler::default(),
            quiet: vec![0; width(points)],
            any: vec![0; width(points)],
            reached,
        }
    }

    /// The cells of a row that have a quiet turn at all, and for each set those that have one into it.
    pub(super) fn reach(&mut self, row: Set) -> (&[u64], &Cube) {
        self.any.fill(0);
        self.reached.words_mut().fill(0);
        self.slide(row);
        if self.may_pass {
            self.pass(row);
        }
        (&self.any, &self.reached)
    }

    /// The sets that the last row's cells have reached.
    pub(super) fn reached(&self) -> &Cube {
        &self.reached
    }

    fn slide(&mut self, row: Set) {
        let (board, bits, sets) = (&self.game.board, bits_of(row), self.landing.cubes[0]);
        let slides_from = |from: usize| members(board.neighbours[from] & !row).map(move |to| (from, to));
        let arrive = |(from, to): (usize, usize)| {
            let mut old_bit_at = bits;
            old_bit_at[to] = bits[from];
            (from, to, self.landing.arrive(row & !(1 << from) | 1 << to, &old_bit_at))
        };
        let slides = Vec::from_iter(members(row).flat_map(slides_from).map(arrive));
        let wanted =
            |(_, to, arrival): &(usize, usize, Arrival)| (&sets[arrival.row], holding(board, &arrival.bits, *to, 0));
        fetch(&Vec::from_iter(slides.iter().map(wanted)));

        let takes = self.victims.of(self.game, row, &self.owning);
        for (from, to, arrival) in slides {
            let bit = usize::from(bits[from]);
            self.quiet.copy_from_slice(&self.owning[bit]);
            for spot in members(board.spots_at.of(1 << to) & board.spots_between(row & !(1 << from))) {
                holding(board, &bits, from, 1 << spot).update(&mut self.quiet, takes, |quiet, takes| quiet & !takes);
            }
            let goes_to = &arrival.old_bits[..self.owning.len()];
            let sets = self.shuffler.shuffle_half(&sets[arrival.row], goes_to, Half::Moving(bit));
            note_turn(&mut self.any, &mut self.reached, sets, &self.quiet);
        }
    }

    fn pass(&mut self, row: Set) {
        self.quiet.fill(u64::MAX);
        for (point, owning) in iter::zip(members(row), &self.owning) {
            if self.game.board.neighbours[point] & !row != 0 {
                update(&mut self.quiet, owning, |blocked, owning| blocked & !owning);
            }
        }
        let (arrival, points) = (self.landing.arrive(row, &bits_of(row)), self.owning.len());
        let sets = self.shuffler.shuffle(&self.landing.cubes[0][arrival.row], &arrival.old_bits[..points], points);
        note_turn(&mut self.any, &mut self.reached, sets, &self.quiet);
    }
}

/// Takes note of a turn that is quiet in some cells, given those from which it leads into each of the `sets`.
fn note_turn(any: &mut [u64], reached: &mut Cube, sets: &Cube, quiet: &[u64]) {
    update(any, quiet, |any, quiet| any | quiet);
    for plane in 0..sets.planes() {
        update2(reached.plane_mut(plane), sets.plane(plane), quiet, |reached, set, quiet| reached | set & quiet);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::Index;
    use crate::measure::Measure;
    use crate::position::Position;
    use crate::set::{pack, unpack};

    #[test]
    fn cells_reach_what_their_plain_quiet_turns_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rules, points, mover_hand) in [
            ("six,stones=12,blocked=pass", 12, 0),
            ("six,stones=12,from-mills=never", 11, 0),
            ("six,stones=12,blocked=pass,early-moves=yes", 13, 1),
            ("three,stones=7,blocked=pass,from-mills=never", 5, 0),
        ] {
            let game = Game::new(rules.parse().unwrap()).unwrap();
            let index = Index::new(game.board.clone());
            let table = |mover: u8| Table { mover, waiter: points as u8 - mover, mover_hand, waiter_hand: 0 };
            let mut sets = vec![Cube::lost(points); index.rows(points).len()];
            for set in &mut sets {
                set.words_mut().fill_with(|| random.u64(..) & random.u64(..));
            }
            let has = |plane: &[u64], cell: u32| plane[cell as usize / 64] >> (cell % 64) & 1 == 1;
            let is_in_set = |next: &Position, plane: usize| {
                let occupied = next.mover.stones | next.waiter.stones;
                let (number, symmetry) = index.find(occupied);
                has(sets[number].plane(plane), pack(symmetry.image(next.waiter.stones), symmetry.image(occupied)))
            };

            let subject = Subject { game: &game, index: &index, measure: Measure::Distances };
            let mut slider = Slider::new(subject, table(0), &sets);
            for &row in index.rows(points) {
                let (any, reached) = slider.reach(row);
                for cell in iter::repeat_with(|| random.u32(..1 << points)).take(100) {
                    let stones = unpack(cell, row);
                    let turns = game.turns(Position::new(table(cell.count_ones() as u8), stones, row & !stones));
                    let quiet = Vec::from_iter(turns.iter().filter(|(turn, _)| !turn.resets_clock()));
                    assert_eq!(has(any, cell), !quiet.is_empty(), "{rules}");
                    for plane in 0..reached.planes() {
                        let plainly = quiet.iter().any(|(_, next)| is_in_set(next, plane));
                        assert_eq!(has(reached.plane(plane), cell), plainly, "{rules}");
                    }
                }
            }
        }
    }
}
