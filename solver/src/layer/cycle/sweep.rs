//! A dense pass: every row of one section of a cycle is judged by all its quiet moves.
//!
//! The state is written in place, while the moves read it. [`Reading`] says how each section keeps the two apart.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use morris_game::Blocked;
use rayon::prelude::*;

use super::decided::{Decided, Verdict};
use super::judge::{Judge, OpenRun};
use super::member::{Member, mirror};
use crate::error::Error;
use crate::kernel::buffer::Pool;
use crate::kernel::cell::{Cell, Column};
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::{Grid, Parity, RowMut, Source};
use crate::kernel::hop::Motion;
use crate::kernel::planes::Planes;
use crate::kernel::values::{Mover, RunResults, Values, Waiter};
use crate::kernel::workbench::Workbench;
use crate::layer::blocked;
use crate::layer::flights::Flights;
use crate::layer::tools::{Tools, no_turns, with_tools};
use crate::layer::turns::Turns;
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Strip, Vector};
use crate::simd::prefetch::prefetch_start;

/// How much of a row's notes is asked for while its moves are followed.
const PREFETCHED_NOTES: usize = 4096;

/// What the quiet moves of a section read while it is written.
pub(super) enum Reading {
    /// Slides, into the other layer of a pair.
    OtherLayer,
    /// Slides from the rows of this parity, into the other rows of the same layer. Only on 24 points.
    OtherParity(Parity),
    /// Slides, into a copy of the layer. The smaller boards have no parity, and their layers are small.
    Copy,
    /// Flights, which may lead to any row. Their drops are all read off before anything is written.
    Drops(Flights),
}

/// Some tables of one member, in all rows or in those of one parity.
pub(super) struct Section {
    member: usize,
    wanted: Wanted,
    masks: Vec<Lane>,
    pub(super) reading: Reading,
}

/// The rounds that one sweep does.
#[derive(Clone, Copy)]
pub(super) struct Rounds {
    /// A round that is done first, and whose decisions are not listed.
    pub(super) unlisted: Option<u16>,
    pub(super) listed: u16,
}

/// The decisions of a round, as long as they are few.
pub(super) struct Harvest {
    pieces: Vec<Vec<Decided>>,
    count: AtomicUsize,
    most: usize,
}

impl Harvest {
    pub(super) fn new(most: usize) -> Self {
        Self { pieces: Vec::new(), count: AtomicUsize::new(0), most }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.count.load(Relaxed) <= self.most
    }

    /// All the decisions, unless they were too many.
    pub(super) fn into_list(self) -> Option<Vec<Decided>> {
        self.is_complete().then(|| self.pieces.concat())
    }
}

impl Section {
    pub(super) fn new(member: usize, wanted: Wanted, reading: Reading) -> Self {
        Self { member, wanted, masks: wanted.masks(), reading }
    }

    pub(super) fn sweep<J: Judge>(
        &mut self,
        geometry: &Geometry,
        pool: &Pool,
        members: &mut [Member<J>],
        rounds: Rounds,
        harvest: &mut Harvest,
    ) -> Result<(), Error> {
        let other = mirror(self.member, members.len());
        if let Reading::Drops(flights) = &mut self.reading {
            flights.find_drops(geometry, Some(members[other].state.source()), None);
        }
        let section = &*self;
        match &section.reading {
            Reading::OtherLayer => {
                let [own, other] = members.get_disjoint_mut([section.member, other]).expect("a pair of layers");
                let moves = Moves::Slides(other.state.source());
                let sweep = Sweep { geometry, section, judge: &own.judge, moves, rounds };
                sweep.run(own.state.rows_mut().map(Some), own.notes.rows_mut(), harvest);
            }
            &Reading::OtherParity(parity) => {
                let own = &mut members[section.member];
                let (rows, other_rows) = own.state.split(parity);
                let sweep = Sweep { geometry, section, judge: &own.judge, moves: Moves::Slides(other_rows), rounds };
                sweep.run(rows, own.notes.rows_mut(), harvest);
            }
            Reading::Copy => {
                let own = &mut members[section.member];
                let mut copy = Grid::<Planes>::new(geometry.rules, own.state.stones(), pool)?;
                copy.rows_mut().for_each(|row| row.values.strips.copy_from_slice(&own.state.row(row.row).strips));
                let sweep = Sweep { geometry, section, judge: &own.judge, moves: Moves::Slides(copy.source()), rounds };
                sweep.run(own.state.rows_mut().map(Some), own.notes.rows_mut(), harvest);
            }
            Reading::Drops(flights) => {
                let own = &mut members[section.member];
                let sweep = Sweep { geometry, section, judge: &own.judge, moves: Moves::Flights(flights), rounds };
                sweep.run(own.state.rows_mut().map(Some), own.notes.rows_mut(), harvest);
            }
        }
        Ok(())
    }
}

/// The quiet moves of a section.
#[derive(Clone, Copy)]
enum Moves<'a> {
    /// Slides into this grid, and passes.
    Slides(Source<'a, Planes>),
    Flights(&'a Flights),
}

/// One pass over one section.
struct Sweep<'a, J> {
    geometry: &'a Geometry,
    section: &'a Section,
    judge: &'a J,
    moves: Moves<'a>,
    rounds: Rounds,
}

impl<J: Judge> Sweep<'_, J> {
    /// The rows that are not in the section come as `None`.
    fn run<'r>(
        &self,
        rows: impl IndexedParallelIterator<Item = Option<RowMut<'r, Planes>>>,
        notes: impl IndexedParallelIterator<Item = &'r mut [Strip]>,
        harvest: &mut Harvest,
    ) {
        let pieces = rows.zip(notes).fold(Vec::new, |mut piece, (row, notes)| {
            let Some(row) = row.filter(|row| self.has_open(row.values)) else { return piece };
            let before = piece.len();
            let list = harvest.is_complete().then_some(&mut piece);
            with_tools(|tools| self.row(tools, row, notes, list));
            if piece.len() > before {
                harvest.count.fetch_add(piece.len() - before, Relaxed);
            }
            piece
        });
        let pieces: Vec<Vec<Decided>> = pieces.collect();
        harvest.pieces.extend(pieces);
    }

    fn has_open(&self, state: &Values<Planes, Waiter>) -> bool {
        state.runs().zip(&self.section.masks).any(|(results, wanted)| results.draws() & wanted != 0)
    }

    fn row(
        &self,
        tools: &mut Tools,
        mut row: RowMut<'_, Planes>,
        notes: &mut [Strip],
        list: Option<&mut Vec<Decided>>,
    ) {
        prefetch_start(notes, PREFETCHED_NOTES);
        let stones = self.section.wanted.layer.stones;
        let best = no_turns(&mut tools.best, stones);
        self.offer(&mut tools.bench, &row, best);
        let quiet = Values::of_mut(tools.turned.strips(best.strips.len()));
        vectorize!(self.geometry.isa, V => {
            best.turn::<<V as Vector>::Half>(stones, quiet);
            if let Some(round) = self.rounds.unlisted {
                self.judge_row::<<V as Vector>::Half>(&mut row, notes, quiet, round, None);
            }
            self.judge_row::<<V as Vector>::Half>(&mut row, notes, quiet, self.rounds.listed, list);
        });
    }

    /// Raises `best` to the value of each quiet move.
    fn offer(&self, bench: &mut Workbench, row: &RowMut<'_, Planes>, best: &mut Values<Planes, Mover>) {
        let (geometry, wanted) = (self.geometry, self.section.wanted);
        let source = match self.moves {
            Moves::Flights(flights) => return flights.offer(geometry, bench, row.occupied, best),
            Moves::Slides(source) => source,
        };
        let slides =
            Turns { motion: Motion::Slide, wanted, quiet: Some(source), one_capture: None, two_captures: None };
        slides.offer(geometry, bench, row.occupied, best);
        if geometry.rules.blocked() == Blocked::Pass {
            // A pass keeps the occupied points, and with them the parity. It then leads into this very row.
            let into_this_row = matches!(self.section.reading, Reading::OtherParity(_));
            let after_pass = if into_this_row { &*row.values } else { source.row(row.row) };
            blocked::offer_passes(geometry, wanted, row.occupied, after_pass, best);
        }
    }

    /// Does one round for a row whose quiet moves alone would give it the results `quiet`.
    #[inline(always)]
    fn judge_row<H: Half>(
        &self,
        row: &mut RowMut<'_, Planes>,
        notes: &mut [Strip],
        quiet: &Values<Planes, Waiter>,
        round: u16,
        mut list: Option<&mut Vec<Decided>>,
    ) {
        let runs = row.values.strips.iter_mut().zip(&quiet.strips).zip(&self.section.masks);
        for (run, ((strip, &quiet), wanted)) in runs.enumerate() {
            let mut state = RunResults::of(*strip);
            let open = OpenRun { row: row.row, run, open: state.draws() & wanted };
            let decisions = self.judge.decide::<H>(notes, open, RunResults::of(quiet), round);
            state.mover_loses |= decisions.lost;
            state.mover_does_not_win &= !decisions.won;
            *strip = state.strip();

            let Some(list) = list.as_mut().filter(|_| decisions.won | decisions.lost != 0) else { continue };
            for (columns, verdict) in [(decisions.won, Verdict::Won), (decisions.lost, Verdict::Lost)] {
                let decided = |column| Decided::new(self.section.member, verdict, Cell { row: row.row, column });
                Column::each_in_run(run, columns, |column| list.push(decided(column)));
            }
        }
    }
}
