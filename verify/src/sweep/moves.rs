//! The comparison of a layer's values with the best of their moves.
//!
//! The bits of a cell stand for the waiter's stones, and after a turn the waiter is the side that has moved. So in this
//! file, until the comparison itself, a set bit stands for a stone of the side that makes the turn.

use rayon::prelude::*;

use super::captures::with_takeable_stone;
use super::cube::{Cube, NOT_LOST, WORD_BITS, cells_with_bit, cells_with_count, update, update2, width};
use super::layer::{Arrival, Landing, Place, bits_of, place};
use super::shuffle::Shuffler;
use crate::board::{Board, Spots};
use crate::game::Blocked;
use crate::index::columns;
use crate::measure::Measure;
use crate::set::{Set, members};
use crate::subject::Subject;
use crate::table::Table;

/// The rows that a thread takes at a time.
const BATCH: usize = 256;

/// For each row, the cells in which a placement or a capture wins. Their set bits stand for the mover's stones.
pub(super) type Sudden = Vec<Vec<u64>>;

/// The turns from some tables of one layer.
pub(super) struct Turns<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) tables: &'a [Table],
    /// Where placements land, if there are any.
    pub(super) placed: Option<Landing<'a>>,
    /// Where moves and passes land, if there are any.
    pub(super) moved: Option<Landing<'a>>,
    /// Whether sudden wins are wanted. Without this none are found.
    pub(super) notes_sudden_wins: bool,
}

impl Turns<'_> {
    /// Compares each row with what its turns give, and so finds its sudden wins if `notes_sudden_wins`.
    ///
    /// # Errors
    ///
    /// The table and number of the first value that is not the best of its moves' values.
    pub(super) fn test(&self, stored: &[Cube], progress: &(dyn Fn(Table, u64) + Sync)) -> Result<Sudden, Place> {
        let points = self.tables[0].on_board();
        let cells = Cells::new(self, points);
        let test_batch = |(batch, rows): (usize, &[Set])| {
            let (mut mover, mut sudden) = (Mover::new(self, &cells, points), Vec::new());
            for (number, &row) in (batch * BATCH..).zip(rows) {
                if let Some(cell) = mover.expected(row).first_difference(&stored[number], &cells.tested) {
                    return Err(place(self.tables, number, cell as usize));
                }
                sudden.extend(self.notes_sudden_wins.then(|| mover.sudden_wins()));
            }
            self.tables.iter().for_each(|&table| progress(table, (rows.len() * columns(table)) as u64));
            Ok(sudden)
        };
        let batches: Vec<_> = self.subject.index.rows(points).par_chunks(BATCH).enumerate().map(test_batch).collect();
        Ok(batches.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// The sudden wins, without any comparison.
    pub(super) fn sudden_wins(&self) -> Sudden {
        let points = self.tables[0].on_board();
        let cells = Cells::new(self, points);
        let of_row = |mover: &mut Mover, &row: &Set| {
            mover.expected(row);
            mover.sudden_wins()
        };
        self.subject.index.rows(points).par_iter().map_init(|| Mover::new(self, &cells, points), of_row).collect()
    }
}

/// Sets of cells that are the same in every row.
struct Cells {
    every: Vec<u64>,
    /// Those of the tables under test, as they are stored.
    tested: Vec<u64>,
    /// For each bit, those in which the mover has that stone. The row after a placement has one bit more.
    owning: Vec<Vec<u64>>,
    owning_after_placement: Vec<Vec<u64>>,
    /// For each bit, those in which the mover has that stone and flies. It is empty if no tested table has flights.
    flying: Vec<Vec<u64>>,
}

impl Cells {
    fn new(turns: &Turns, points: usize) -> Self {
        let game = turns.subject.game;
        let owning = cells_with_bit(points);
        let mut flying = Vec::new();
        if let Some(table) = turns.tables.iter().find(|&&table| game.flies(table)) {
            let in_table = cells_with_count(points, [table.mover]);
            flying.clone_from(&owning);
            flying.iter_mut().for_each(|owning| update(owning, &in_table, |owning, in_table| owning & in_table));
        }
        let mut tested = cells_with_count(points, turns.tables.iter().map(|table| table.waiter));
        if points < WORD_BITS {
            // A placement gives a meaning to one more bit of the word, which spoils the repeats.
            tested[0] &= (1 << (1 << points)) - 1;
        }
        Self {
            every: vec![u64::MAX; width(points)],
            tested,
            owning,
            owning_after_placement: if turns.placed.is_some() { cells_with_bit(points + 1) } else { Vec::new() },
            flying,
        }
    }
}

/// A placement or a move, made in all of a row's cells at once.
struct Step<'a> {
    to: usize,
    /// The points that are occupied afterwards.
    occupied: Set,
    /// The spots at `to` of the lines that those points fill.
    lines: Spots,
    /// The bit that the stone had before.
    old_bit: u8,
    /// The cells in which the mover may make it.
    legal: &'a [u64],
}

impl<'a> Step<'a> {
    fn new(board: &Board, staying: Set, to: usize, old_bit: usize, legal: &'a [u64]) -> Self {
        let lines = board.spots_at.of(1 << to) & board.spots_between(staying);
        Self { to, occupied: staying | 1 << to, lines, old_bit: old_bit as u8, legal }
    }
}

/// Makes every turn from a row, for one thread.
struct Mover<'a> {
    turns: &'a Turns<'a>,
    cells: &'a Cells,
    points: usize,
    /// The least value that a turn leaves to the other side. The best turn is the one that leaves it.
    least: Cube,
    /// The cells that have no placement or move so far.
    blocked: Vec<u64>,
    /// The cells in which a placement or a capture wins.
    sudden: Vec<u64>,
    /// The cells in which a move that closes a mill wins.
    won_by_mill: Vec<u64>,
    /// The row that a step lands in, with its captures made.
    landed: Cube,
    shuffler: Shuffler,
    room: Vec<u64>,
}

impl<'a> Mover<'a> {
    fn new(turns: &'a Turns<'a>, cells: &'a Cells, points: usize) -> Self {
        let (least, blocked) = (Cube::lost(points), cells.every.clone());
        let (landed, shuffler, room) = Default::default();
        let [sudden, won_by_mill] = [(); 2].map(|()| vec![0; width(points)]);
        Self { turns, cells, points, least, blocked, sudden, won_by_mill, landed, shuffler, room }
    }

    /// The values that follow for a row from the rules and its successors' values.
    fn expected(&mut self, row: Set) -> &Cube {
        let Turns { subject, tables, placed, moved, .. } = self.turns;
        let game = subject.game;
        self.least.fill_with_wins();
        self.blocked.fill(u64::MAX);
        if let Some(placed) = placed {
            self.place(row, placed);
        }
        update(&mut self.sudden, self.least.plane(NOT_LOST), |_, not_lost| !not_lost);
        self.won_by_mill.fill(0);
        if let Some(moved) = moved {
            self.slide_or_fly(row, moved);
        }
        if self.turns.notes_sudden_wins {
            self.note_sudden_wins(row);
        }

        let ending = game.ending(tables[0]).map_or(game.blocked, Blocked::Ends);
        if let (Blocked::Passes, Some(moved)) = (ending, moved) {
            self.pass(row, moved);
        }
        self.least.step_back(subject.measure, game.limit);
        if let Blocked::Ends(value) = ending {
            self.least.end(&self.blocked, value);
        }
        if subject.stored(tables[0]) == Measure::Results {
            self.least.drop_lengths();
        }
        self.least.exchange_sides();
        &self.least
    }

    /// The sudden wins of the row that was last expected.
    fn sudden_wins(&self) -> Vec<u64> {
        // With fewer than 64 cells, a placement leaves their values only at the top of the word.
        let spoilt = 64_usize.saturating_sub(1 << self.points);
        self.sudden.iter().map(|sudden| sudden >> spoilt).collect()
    }

    /// Finds the sudden wins of a row whose placements and moves have just been made.
    fn note_sudden_wins(&mut self, row: Set) {
        let (game, owning, bits) = (self.turns.subject.game, &self.cells.owning, bits_of(row));
        for (word, (sudden, &won_by_mill)) in self.sudden.iter_mut().zip(&self.won_by_mill).enumerate() {
            // A mill that can take nothing is a quiet turn.
            if won_by_mill != 0 {
                *sudden |=
                    won_by_mill & with_takeable_stone(game, row, |point| !owning[usize::from(bits[point])][word]);
            }
        }
    }

    fn place(&mut self, row: Set, landing: &Landing) {
        let (board, cells) = (&self.turns.subject.game.board, self.cells);
        // The new stone is the mover's in every cell, like a further bit that is always set.
        let placement = |to: usize| Step::new(board, row, to, self.points, &cells.every);
        let steps: Vec<Step> = members(board.all() & !row).map(placement).collect();
        self.make(row, &steps, landing, &cells.owning_after_placement);
    }

    fn slide_or_fly(&mut self, row: Set, landing: &Landing) {
        let (board, cells) = (&self.turns.subject.game.board, self.cells);
        let mut steps = Vec::with_capacity(32);
        for (bit, from) in members(row).enumerate() {
            let reach = if cells.flying.is_empty() { board.neighbours[from] } else { board.all() };
            for to in members(reach & !row) {
                let is_slide = board.neighbours[from] & 1 << to != 0;
                let legal = if is_slide { &cells.owning[bit] } else { &cells.flying[bit] };
                steps.push(Step::new(board, row & !(1 << from), to, bit, legal));
            }
        }
        self.make(row, &steps, landing, &cells.owning);
    }

    fn pass(&mut self, row: Set, landing: &Landing) {
        let arrival = landing.arrive(row, &bits_of(row));
        let values =
            self.shuffler.shuffle(&landing.cubes[0][arrival.row], &arrival.old_bits[..self.points], self.points);
        self.least.lower(values, &self.blocked, &mut self.room);
    }

    /// Makes steps that land in one layer. `owning` has the cells of each bit of that layer's rows.
    fn make(&mut self, row: Set, steps: &[Step], landing: &Landing, owning: &[Vec<u64>]) {
        landing.fetch(steps.iter().map(|step| (step.occupied, 1 + step.lines.count_ones() as usize)));
        let (board, bits) = (&self.turns.subject.game.board, bits_of(row));
        let mut old_bit_at = bits;
        for step in steps {
            old_bit_at[step.to] = step.old_bit;
            let arrival = landing.arrive(step.occupied, &old_bit_at);
            let landed = if step.lines == 0 {
                &landing.cubes[0][arrival.row]
            } else {
                self.close_mills(step.lines, landing, &arrival, owning);
                &self.landed
            };
            let values = self.shuffler.shuffle(landed, &arrival.old_bits[..owning.len()], self.points);
            self.least.lower(values, step.legal, &mut self.room);
            update(&mut self.blocked, step.legal, |blocked, legal| blocked & !legal);

            let is_move = usize::from(step.old_bit) < self.points;
            if self.turns.notes_sudden_wins && is_move {
                for spot in members(step.lines).map(|spot| board.spots[spot]) {
                    let [first, second] = spot.other_points().map(|point| &owning[usize::from(bits[point])]);
                    self.room.clear();
                    self.room.extend_from_slice(step.legal);
                    update2(&mut self.room, first, second, |legal, first, second| legal & first & second);
                    let not_lost = values.plane(NOT_LOST);
                    update2(&mut self.won_by_mill, &self.room, not_lost, |won, closing, not_lost| {
                        won | closing & !not_lost
                    });
                }
            }
        }
    }

    /// Sets `landed` to the row of `arrival`, with a stone taken for each of `lines` that the mover owns.
    fn close_mills(&mut self, lines: Spots, landing: &Landing, arrival: &Arrival, owning: &[Vec<u64>]) {
        let board = &self.turns.subject.game.board;
        self.landed.copy_from(&landing.cubes[0][arrival.row]);
        for (count, captured) in landing.cubes.iter().enumerate().skip(1) {
            for mills in subsets(lines).filter(|mills| mills.count_ones() as usize == count) {
                let closing = &mut self.room;
                closing.clear();
                closing.resize(self.landed.width(), u64::MAX);
                for spot in members(mills).map(|spot| board.spots[spot]) {
                    let [first, second] = spot.other_points().map(|point| &owning[usize::from(arrival.bits[point])]);
                    update2(closing, first, second, |closing, first, second| closing & first & second);
                }
                self.landed.overlay(&captured[arrival.row], closing);
            }
        }
    }
}

/// The subsets of a set, but for the empty one.
fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |subset| Some((subset - 1) & set).filter(|&next| next != 0))
}
