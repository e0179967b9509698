//! The comparison of a layer's values with the best of their moves.
//!
//! The bits of a cell stand for the waiter's stones, and after a turn the waiter is the side that has moved. So in this
//! file, until the comparison itself, a set bit stands for a stone of the side that makes the turn.

use std::iter;

use rayon::prelude::*;

use super::captures::Victims;
use super::cube::{Cube, NOT_LOST, WORD_BITS, cells_with_bit, cells_with_count, update, update2, width};
use super::flights;
use super::layer::{Arrival, Landing, Place, bits_of, fetch, holding, place};
use super::shuffle::{Half, Shuffler};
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
pub(super) type ImmediateWins = Vec<Vec<u64>>;

/// The turns from some tables of one layer.
pub(super) struct Turns<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) tables: &'a [Table],
    /// Where placements land, if there are any.
    pub(super) placed: Option<Landing<'a>>,
    /// Where moves and passes land, if there are any.
    pub(super) moved: Option<Landing<'a>>,
    /// Whether immediate wins are wanted. Without this none are found.
    pub(super) notes_sudden_wins: bool,
}

impl Turns<'_> {
    /// Compares each row with what its turns give, and so finds its immediate wins if `notes_sudden_wins`.
    ///
    /// # Errors
    ///
    /// The table and number of the first value that is not the best of its moves' values.
    pub(super) fn test(&self, stored: &[Cube], progress: &(dyn Fn(Table, u64) + Sync)) -> Result<ImmediateWins, Place> {
        let points = self.tables[0].on_board();
        let cells = Cells::new(self, points);
        let test_batch = |(batch, rows): (usize, &[Set])| {
            let (mut mover, mut immediate) = (Mover::new(self, &cells, points), Vec::new());
            for (number, &row) in (batch * BATCH..).zip(rows) {
                if let Some(cell) = mover.expected(row).first_difference(&stored[number], &cells.tested) {
                    return Err((number, cell as usize));
                }
                immediate.extend(self.notes_sudden_wins.then(|| mover.immediate_wins(row)));
            }
            self.tables.iter().for_each(|&table| progress(table, (rows.len() * columns(table)) as u64));
            Ok(immediate)
        };
        let batches: Vec<_> = self.subject.index.rows(points).par_chunks(BATCH).enumerate().map(test_batch).collect();
        let immediate = batches.into_iter().collect::<Result<Vec<_>, _>>();

        let in_flights = |(table, landing)| flights::first_wrong_result(self.subject, table, landing, stored);
        let wrong_flight = self.flights_apart().and_then(in_flights);
        match immediate.as_ref().err().copied().into_iter().chain(wrong_flight).min() {
            Some((number, cell)) => Err(place(self.tables, number, cell)),
            None => Ok(immediate.into_iter().flatten().flatten().collect()),
        }
    }

    /// The table that is left to [`flights`], if there is one, and where its flights land.
    fn flights_apart(&self) -> Option<(Table, &Landing<'_>)> {
        let table = flights::flying_table(self.subject.game, self.tables);
        table.filter(|_| self.subject.measure == Measure::Results).zip(self.moved.as_ref())
    }

    /// The immediate wins, without any comparison.
    pub(super) fn immediate_wins(&self) -> ImmediateWins {
        let points = self.tables[0].on_board();
        let cells = Cells::new(self, points);
        let of_row = |mover: &mut Mover, &row: &Set| {
            mover.expected(row);
            mover.immediate_wins(row)
        };
        self.subject.index.rows(points).par_iter().map_init(|| Mover::new(self, &cells, points), of_row).collect()
    }
}

/// Sets of cells that are the same in every row.
struct Cells {
    every: Vec<u64>,
    /// Those of the tables under test, as they are stored.
    tested: Vec<u64>,
    /// For each bit, those in which the mover has that stone.
    owning: Vec<Vec<u64>>,
    /// For each bit, those in which the mover has that stone and flies. It is empty if no tested table has flights.
    flying: Vec<Vec<u64>>,
}

impl Cells {
    fn new(turns: &Turns, points: usize) -> Self {
        let game = turns.subject.game;
        let owning = cells_with_bit(points);
        let mut tables = turns.tables.to_vec();
        tables.retain(|&table| turns.flights_apart().is_none_or(|(apart, _)| table != apart));
        let mut flying = Vec::new();
        if let Some(table) = tables.iter().find(|&&table| game.flies(table)) {
            let in_table = cells_with_count(points, [table.mover]);
            flying.clone_from(&owning);
            flying.iter_mut().for_each(|owning| update(owning, &in_table, |owning, in_table| owning & in_table));
        }
        let mut tested = cells_with_count(points, tables.iter().map(|table| table.waiter));
        if points < WORD_BITS {
            // A placement gives a meaning to one more bit of the word, which spoils the repeats.
            tested[0] &= (1 << (1 << points)) - 1;
        }
        Self { every: vec![u64::MAX; width(points)], tested, owning, flying }
    }
}

/// A placement or a move, made in all of a row's cells at once.
struct RowStep<'a> {
    to: usize,
    /// The points that are occupied afterwards.
    occupied: Set,
    /// The spots at `to` of the lines that those points fill.
    lines: Spots,
    /// The point that the stone leaves, unless it is placed.
    from: Option<usize>,
    /// The cells in which the mover may make it.
    legal: &'a [u64],
}

impl<'a> RowStep<'a> {
    fn new(board: &Board, row: Set, from: Option<usize>, to: usize, legal: &'a [u64]) -> Self {
        let staying = from.map_or(row, |from| row & !(1 << from));
        let lines = board.spots_at.of(1 << to) & board.spots_between(staying);
        Self { to, occupied: staying | 1 << to, lines, from, legal }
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
    immediate: Vec<u64>,
    /// The cells in which a move that closes a mill wins.
    won_by_mill: Vec<u64>,
    /// The row that a step lands in, with its captures made.
    landed: Cube,
    victims: Victims,
    shuffler: Shuffler,
    room: Vec<u64>,
}

impl<'a> Mover<'a> {
    fn new(turns: &'a Turns<'a>, cells: &'a Cells, points: usize) -> Self {
        let (least, blocked) = (Cube::lost(points), cells.every.clone());
        let (landed, victims, shuffler, room) = Default::default();
        let [immediate, won_by_mill] = [(); 2].map(|()| vec![0; width(points)]);
        Self { turns, cells, points, least, blocked, immediate, won_by_mill, landed, victims, shuffler, room }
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
        update(&mut self.immediate, self.least.plane(NOT_LOST), |_, not_lost| !not_lost);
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

    /// The immediate wins of the row that was last expected.
    fn immediate_wins(&self, row: Set) -> Vec<u64> {
        // With fewer than 64 cells, a placement leaves their values only at the top of the word.
        let spoilt = 64_usize.saturating_sub(1 << self.points);
        let mut immediate = Vec::from_iter(self.immediate.iter().map(|immediate| immediate >> spoilt));
        if let Some((_, landing)) = self.turns.flights_apart() {
            flights::add_sudden_wins(self.turns.subject, landing, row, &mut immediate);
        }
        immediate
    }

    /// Finds the immediate wins of a row whose placements and moves have just been made.
    fn note_sudden_wins(&mut self, row: Set) {
        // A mill that can take nothing is a quiet turn.
        let takes = self.victims.of(self.turns.subject.game, row, &self.cells.owning);
        update2(&mut self.immediate, &self.won_by_mill, takes, |immediate, won_by_mill, takes| {
            immediate | won_by_mill & takes
        });
    }

    fn place(&mut self, row: Set, landing: &Landing) {
        let (board, cells) = (&self.turns.subject.game.board, self.cells);
        let placement = |to: usize| RowStep::new(board, row, None, to, &cells.every);
        let steps: Vec<RowStep> = members(board.all() & !row).map(placement).collect();
        self.make(row, &steps, landing);
        // The board is not full.
        self.blocked.fill(0);
    }

    fn slide_or_fly(&mut self, row: Set, landing: &Landing) {
        let (board, cells) = (&self.turns.subject.game.board, self.cells);
        let mut steps = Vec::with_capacity(32);
        for (bit, from) in members(row).enumerate() {
            let reach = if cells.flying.is_empty() { board.neighbours[from] } else { board.all() };
            for to in members(reach & !row) {
                let is_slide = board.neighbours[from] & 1 << to != 0;
                let legal = if is_slide { &cells.owning[bit] } else { &cells.flying[bit] };
                steps.push(RowStep::new(board, row, Some(from), to, legal));
                update(&mut self.blocked, legal, |blocked, legal| blocked & !legal);
            }
        }
        self.make(row, &steps, landing);
    }

    fn pass(&mut self, row: Set, landing: &Landing) {
        let arrival = landing.arrive(row, &bits_of(row));
        let values =
            self.shuffler.shuffle(&landing.cubes[0][arrival.row], &arrival.old_bits[..self.points], self.points);
        self.least.lower(values, &self.blocked, &mut self.room);
    }

    /// Makes steps that land in one layer.
    fn make(&mut self, row: Set, steps: &[RowStep], landing: &Landing) {
        let (board, bits, points) = (&self.turns.subject.game.board, bits_of(row), self.points);
        let mut old_bit_at = bits;
        let arrive = |step: &RowStep| {
            // A new stone is the mover's in every cell, like a further bit that is always set.
            old_bit_at[step.to] = step.from.map_or(points as u8, |from| bits[from]);
            landing.arrive(step.occupied, &old_bit_at)
        };
        let arrivals: Vec<Arrival> = steps.iter().map(arrive).collect();
        fetch_landed(board, steps, &arrivals, landing);

        for (step, arrival) in iter::zip(steps, &arrivals) {
            let landed = if step.lines == 0 {
                &landing.cubes[0][arrival.row]
            } else {
                close_mills(&mut self.landed, board, step, arrival, landing);
                &self.landed
            };
            let values = match step.from {
                None => self.shuffler.shuffle(landed, &arrival.old_bits[..=points], points),
                Some(from) => {
                    self.shuffler.shuffle_half(landed, &arrival.old_bits[..points], Half::Moving(bits[from].into()))
                }
            };
            self.least.lower(values, step.legal, &mut self.room);

            if let Some(from) = step.from.filter(|_| self.turns.notes_sudden_wins && step.lines != 0) {
                let winning = &mut self.room;
                winning.clear();
                winning
                    .extend(iter::zip(step.legal, values.plane(NOT_LOST)).map(|(legal, not_lost)| legal & !not_lost));
                for spot in members(step.lines) {
                    let closing = holding(board, &bits, from, 1 << spot);
                    closing.update(&mut self.won_by_mill, winning, |won, winning| won | winning);
                }
            }
        }
    }
}

/// Fetches what these steps will read of the rows that they land in.
fn fetch_landed(board: &Board, steps: &[RowStep], arrivals: &[Arrival], landing: &Landing) {
    let mut wanted = Vec::with_capacity(2 * steps.len());
    for (step, arrival) in iter::zip(steps, arrivals) {
        let owning = |lines: Spots| holding(board, &arrival.bits, step.to, lines);
        wanted.push((&landing.cubes[0][arrival.row], owning(0)));
        wanted.extend(members(step.lines).map(|spot| (&landing.cubes[1][arrival.row], owning(1 << spot))));
    }
    fetch(&wanted);
}

/// Sets `landed` to the row that a step arrives in, with a stone taken for each of its lines that the mover owns. The
/// cells in which the stone that arrives is not the mover's may have any values.
fn close_mills(landed: &mut Cube, board: &Board, step: &RowStep, arrival: &Arrival, landing: &Landing) {
    let owning = |lines: Spots| holding(board, &arrival.bits, step.to, lines);
    landed.copy_face(&landing.cubes[0][arrival.row], owning(0));
    for (count, captured) in landing.cubes.iter().enumerate().skip(1) {
        for mills in subsets(step.lines).filter(|mills| mills.count_ones() as usize == count) {
            landed.overlay_face(&captured[arrival.row], owning(mills));
        }
    }
}

/// The subsets of a set, but for the empty one.
fn subsets(set: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(set), move |subset| Some((subset - 1) & set).filter(|&next| next != 0))
}
