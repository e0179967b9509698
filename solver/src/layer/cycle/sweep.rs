//! A dense pass: every row of one section of a cycle is judged by all its quiet moves.
//!
//! The state is written in place, while the moves read it. [`Reading`] says how each section keeps the two apart.

use bytemuck::cast_slice_mut;
use morris_game::Blocked;
use rayon::prelude::*;

use super::decision_list::DecisionList;
use super::judge::{Judge, OpenRun, RowNotes};
use super::member::{Member, mirror};
use super::verdict::{Rounds, Verdict};
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::{Grid, Parity, ReadableRows, RowMut};
use crate::kernel::hop::Motion;
use crate::kernel::hop_list::HopList;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::kernel::relabel::ahead::Span;
use crate::kernel::values::{Mover, RunResults, Values, Waiter};
use crate::layer::blocked;
use crate::layer::flights::Flights;
use crate::layer::scratch::{ThreadScratch, no_turns, with_scratch};
use crate::layer::turns::Turns;
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Strip, Vector};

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
    reading: Reading,
}

impl Section {
    pub(super) fn new(member: usize, wanted: Wanted, reading: Reading) -> Self {
        Self { member, wanted, masks: wanted.masks(), reading }
    }

    /// Does the round of each list. They are one round, or two in a row.
    pub(super) fn sweep<J: Judge>(
        &mut self,
        geometry: &Geometry,
        pool: &Pool,
        members: &mut [Member<J>],
        decision_lists: &[&DecisionList],
    ) -> Result<(), Error> {
        let other = mirror(self.member, members.len());
        if let Reading::Drops(flights) = &mut self.reading {
            flights.find_drops(geometry, Some(members[other].state.source()), None);
        }
        let section = &*self;
        let rounds =
            decision_lists.iter().fold(Rounds::default(), |rounds, decision_list| rounds.with(decision_list.round));
        let sweep = Sweep { geometry, section, rounds, decision_lists };
        match &section.reading {
            Reading::OtherLayer => {
                let [own, other] = members.get_disjoint_mut([section.member, other]).expect("a pair of layers");
                sweep.run(Moves::Slides(other.state.source()), own.state.rows_mut().map(Some), &mut own.judge);
            }
            &Reading::OtherParity(parity) => {
                let own = &mut members[section.member];
                let (rows, other_rows) = own.state.split(parity);
                sweep.run(Moves::Slides(other_rows), rows, &mut own.judge);
            }
            Reading::Copy => {
                let own = &mut members[section.member];
                let mut copy = Grid::<Planes>::new(geometry.rules, own.state.stones(), pool)?;
                copy.rows_mut().for_each(|row| row.values.strips.copy_from_slice(&own.state.row(row.row).strips));
                sweep.run(Moves::Slides(copy.source()), own.state.rows_mut().map(Some), &mut own.judge);
            }
            Reading::Drops(flights) => {
                let own = &mut members[section.member];
                sweep.run(Moves::Flights(flights), own.state.rows_mut().map(Some), &mut own.judge);
            }
        }
        Ok(())
    }
}

/// The quiet moves of a section.
#[derive(Clone, Copy)]
enum Moves<'a> {
    /// Slides into this grid, and passes.
    Slides(ReadableRows<'a, Planes>),
    Flights(&'a Flights),
}

/// One pass over one section.
struct Sweep<'a> {
    geometry: &'a Geometry,
    section: &'a Section,
    rounds: Rounds,
    decision_lists: &'a [&'a DecisionList],
}

impl Sweep<'_> {
    /// The rows that are not in the section come as `None`.
    fn run<'r>(
        &self,
        moves: Moves<'_>,
        rows: impl IndexedParallelIterator<Item = Option<RowMut<'r, Planes>>>,
        judge: &mut impl Judge,
    ) {
        rows.zip(judge.rows_mut()).for_each(|(row, notes)| {
            if let Some(row) = row.filter(|row| self.has_open(row.values)) {
                with_scratch(|buffers| self.row(buffers, moves, row, notes));
            }
        });
    }

    fn has_open(&self, state: &Values<Planes, Waiter>) -> bool {
        state.runs().zip(&self.section.masks).any(|(results, wanted)| results.draws() & wanted != 0)
    }

    fn row(&self, buffers: &mut ThreadScratch, moves: Moves<'_>, row: RowMut<'_, Planes>, mut notes: impl RowNotes) {
        buffers.hop_list.needed_later.push(Span::all(&row.values.strips));
        notes.add_spans(self.rounds, &mut buffers.hop_list.needed_later);
        let stones = self.section.wanted.layer.stones;
        let best = no_turns(&mut buffers.best, stones);
        self.offer(&mut buffers.hop_list, moves, &row, best);
        buffers.hop_list.needed_later.clear();
        let quiet = Values::of_mut(buffers.turned.strips(best.strips.len()));
        vectorize!(self.geometry.isa, V => {
            best.turn::<<V as Vector>::Half>(stones, quiet);
            // The best moves are not needed any more, and the decisions take their place.
            let (won, lost) = cast_slice_mut::<Strip, Lane>(&mut best.strips).split_at_mut(quiet.strips.len());
            self.decide::<<V as Vector>::Half>(row.values, &notes, quiet, won, lost);
            for decision_list in self.decision_lists {
                let decided = if Verdict::of_round(decision_list.round) == Verdict::Won { &*won } else { &*lost };
                notes.record(decision_list.round, decided);
                decision_list.add_row(self.section.member, row.row, decided);
            }
        });
    }

    /// Raises `best` to the value of each quiet move.
    fn offer(
        &self,
        hop_list: &mut HopList,
        moves: Moves<'_>,
        row: &RowMut<'_, Planes>,
        best: &mut Values<Planes, Mover>,
    ) {
        let (geometry, wanted) = (self.geometry, self.section.wanted);
        let source = match moves {
            Moves::Flights(flights) => return flights.offer(geometry, hop_list, row.occupied, best),
            Moves::Slides(source) => source,
        };
        let slides =
            Turns { motion: Motion::Slide, wanted, quiet: Some(source), one_capture: None, two_captures: None };
        slides.offer(geometry, hop_list, row.occupied, best);
        if geometry.rules.blocked() == Blocked::Pass {
            // A pass keeps the occupied points, and with them the parity. It then leads into this very row.
            let into_this_row = matches!(self.section.reading, Reading::OtherParity(_));
            let after_pass = if into_this_row { &*row.values } else { source.row(row.row) };
            blocked::offer_passes(geometry, wanted, row.occupied, after_pass, best);
        }
    }

    /// Decides what can be decided of a row whose quiet moves alone would give it the results `quiet`.
    #[inline(always)]
    fn decide<H: Half>(
        &self,
        state: &mut Values<Planes, Waiter>,
        notes: &impl RowNotes,
        quiet: &Values<Planes, Waiter>,
        won: &mut [Lane],
        lost: &mut [Lane],
    ) {
        let rounds = self.rounds;
        let runs = state.strips.iter_mut().zip(&quiet.strips).zip(&self.section.masks).zip(won.iter_mut().zip(lost));
        for (run, (((strip, &quiet), wanted), (won, lost))) in runs.enumerate() {
            let mut state = RunResults::of(*strip);
            let open = OpenRun { run, open: state.draws() & wanted };
            let new = notes.decide::<H>(open, RunResults::of(quiet), rounds);
            state.mover_loses |= new.lost;
            state.mover_does_not_win &= !new.won;
            *strip = state.strip();
            (*won, *lost) = (new.won, new.lost);
        }
    }
}
