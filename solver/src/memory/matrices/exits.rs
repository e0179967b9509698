//! The gains of the steps that lead to tables that are solved already.
//!
//! A row of such a table has the mover's stones after the step, and its columns are what the waiter has left. So the best
//! capture is found there, one row at a time, and is then sent like any other verdict.

use morris_db::storage::states::{Column, MemoryCounts, Score, StateIndex, StateRow};
use morris_db::storage::{Directory, TableFile};
use morris_db::{Error, Metric};
use morris_game::PointSet;
use morris_sets::Rows;
use rayon::prelude::*;

use super::judge::{Judge, Prospects, StepGains, Verdict, WhenBlocked};
use super::matrix::{HEADER, Worths};
use super::row::{News, RowBuilder, WorthRow};
use super::scale::{Role, Scale, WORST};
use super::sender::Sender;
use super::sides::KINDS;
use super::steps::{Kind, Steps};
use crate::kernel::geometry::Geometry;
use crate::memory::columns::Columns;
use crate::memory::gains::{Changes, GainRow};
use crate::memory::news::{Outbox, spread};
use crate::simd::dispatch::with_bit_instructions;

/// One search on one table.
#[derive(Clone, Copy)]
pub(super) struct Search<'a, S> {
    pub(super) geometry: &'a Geometry,
    pub(super) steps: &'a Steps,
    pub(super) scale: S,
    /// That of the table's mover.
    pub(super) role: Role,
}

impl<S: Scale> Search<'_, S> {
    /// The gains of one kind of step in every row, before any is decided.
    pub(super) fn undecided_gains(self, kind: Kind) -> Vec<GainRow<WorthRow<S>>> {
        let gains = WorthRow::plain(self.steps.columns(kind).count(), S::undecided(self.role));
        let new_row = |_| GainRow { gains: gains.clone(), changes: Changes::default() };
        self.steps.index.rows().par_iter().map(new_row).collect()
    }
}

/// The scores of a table that an exit leads to.
enum Scores {
    /// All its states have this one.
    Constant(Score),
    /// Its file, and the counts of its mover's memories.
    Stored(Box<TableFile>, MemoryCounts),
}

/// A table that an exit leads to, once so many stones are taken.
struct Target {
    taken: u8,
    scores: Scores,
    columns: Columns,
}

/// The metric in which a solve of `metric` reads the tables beyond its exits. A distance ends with the exit.
fn metric_beyond(metric: Metric) -> Metric {
    if metric == Metric::Plies { Metric::Plies } else { Metric::Results }
}

/// The gains of one of a table's exits, in every row.
pub(super) fn gains<S: Scale>(
    directory: &Directory,
    metric: Metric,
    search: Search<'_, S>,
    kind: Kind,
) -> Result<Vec<GainRow<WorthRow<S>>>, Error> {
    let Search { geometry, steps, .. } = search;
    let (table, arrival) = (steps.index.table(), kind.arrival(steps.index));
    let possible = (0..=kind.earned).filter(|&taken| steps.waiters(kind).has(taken.into()));
    let targets = possible.map(|taken| Target::open(directory, metric_beyond(metric), search, kind, taken));
    let exit = Exit {
        search,
        kind,
        targets: targets.collect::<Result<_, Error>>()?,
        waiters: Columns::new(geometry.all.len() - arrival.stones, table.waiter, geometry.isa.bmi),
    };

    let mills = |stones: PointSet| geometry.rules.board().mills(stones).count();
    let can_arrive = |&(_, stones): &(usize, PointSet)| mills(stones) >= kind.earned && arrival.count(stones) > 0;
    let rows = Rows::of(geometry.rules, arrival.stones).sets().iter().copied().enumerate();
    let mut gains = search.undecided_gains(kind);
    let send =
        |&mut (row, stones): &mut (usize, PointSet), outbox: &mut Outbox<News>| exit.send_row(row, stones, outbox);
    let mut senders = Vec::from_iter(rows.filter(can_arrive));
    spread(geometry.isa, &mut senders, exit.waiters.count(), &mut gains, send)?;
    Ok(gains)
}

struct Exit<'a, S> {
    search: Search<'a, S>,
    kind: Kind,
    targets: Vec<Target>,
    /// The columns of the waiter's stones before the capture, in a row of the targets.
    waiters: Columns,
}

impl<S: Scale> Exit<'_, S> {
    /// Sends the gains of arriving at these `stones`, which are this `row` of the targets.
    fn send_row(&self, row: usize, stones: PointSet, outbox: &mut Outbox<News>) -> Result<(), Error> {
        let Search { geometry, steps, role, .. } = self.search;
        let memories = self.kind.arrival(steps.index).memories(stones);
        let (free, lanes) = (geometry.all - stones, memories.list().len());
        let rows = self.targets.iter().map(|target| target.gains(self.search, row, free, lanes));
        let rows: Vec<WorthRow<S>> = rows.collect::<Result<_, Error>>()?;
        let mut gains = [None; KINDS];
        for (target, row) in self.targets.iter().zip(&rows) {
            gains[usize::from(target.taken)] = Some(StepGains { row, columns: &target.columns });
        }

        let mut judge = Judge::<S>::new(Prospects { free, lanes, gains, when_blocked: WhenBlocked::Worth(WORST) });
        let mut sender = Sender::new(geometry, stones, &memories, steps.columns(self.kind), outbox);
        with_bit_instructions!(geometry.isa, {
            for waiter in steps.waiters(self.kind).in_columns(&self.waiters, free, (0..self.waiters.count()).collect())
            {
                if waiter.memories() == 0 {
                    continue;
                }
                match judge.verdict(waiter) {
                    Verdict::Plain(worth) if worth == S::undecided(role) => {}
                    verdict => sender.send(waiter, verdict),
                }
            }
        });
        Ok(())
    }
}

impl Target {
    fn open<S>(
        directory: &Directory,
        metric: Metric,
        search: Search<'_, S>,
        kind: Kind,
        taken: u8,
    ) -> Result<Self, Error> {
        let Search { geometry, steps, .. } = search;
        let (rules, table) = (geometry.rules, kind.leads_to(steps.index.table(), taken));
        let scores = match StateIndex::new(rules, table) {
            _ if kind == Kind::QUIET && rules.no_capture_limit() == Some(1) => Scores::Constant(Score::DRAW),
            _ if table.is_lost() => Scores::Constant(Score::LOST),
            None => Scores::Constant(rules.full_board().into()),
            Some(index) => {
                Scores::Stored(directory.require(rules, table, metric)?.into(), MemoryCounts::new(index.mover()))
            }
        };
        Ok(Self {
            taken,
            scores,
            columns: Columns::new(geometry.all.len() - table.waiter, table.mover, geometry.isa.bmi),
        })
    }

    /// What it is worth to lead to each state of a `row`, which has these `free` points and so many memories as `lanes`.
    fn gains<S: Scale>(
        &self,
        search: Search<'_, S>,
        row: usize,
        free: PointSet,
        lanes: usize,
    ) -> Result<WorthRow<S>, Error> {
        let gain = move |score: Score| S::worth(search.scale.before_move(score), search.role);
        let mut gains = RowBuilder::new();
        let (file, memories) = match &self.scores {
            Scores::Stored(file, memories) => (file, |stones: PointSet| memories.of(stones)),
            Scores::Constant(score) => {
                (0..self.columns.count()).for_each(|_| gains.push(Worths::Plain(gain(*score))));
                return Ok(gains.finish());
            }
        };
        let scores: StateRow = file.state_row_with(row, memories)?;
        let (mut unpacked, mut worths, mut packed) = (Vec::new(), vec![0; HEADER], Vec::new());
        with_bit_instructions!(search.geometry.isa, {
            for column in 0..self.columns.count() {
                worths.truncate(HEADER);
                match scores.column(column) {
                    Column::Plain(score) => worths.push(gain(score)),
                    Column::Mixed(list) => {
                        let states = memories(self.columns.stones(column, free)) * lanes;
                        worths.extend(list.unpack(states, &mut unpacked).iter().map(|&score| gain(score)));
                    }
                }
                // What is mixed for one side's wins is often plain for the other's.
                if worths[HEADER..].iter().fold(true, |agree, &worth| agree & (worth == worths[HEADER])) {
                    gains.push(Worths::Plain(worths[HEADER]));
                } else {
                    packed.clear();
                    S::pack(&worths, &mut packed);
                    gains.push(Worths::Mixed(&packed));
                }
            }
        });
        Ok(gains.finish())
    }
}
