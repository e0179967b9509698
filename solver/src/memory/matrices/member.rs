//! One table in the search for one side's wins. Its worths only ever move in the attacker's favour.

use std::mem::{replace, take};

use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_db::{Error, Metric};
use morris_game::{Blocked, PointSet};
use rayon::prelude::*;

use super::exits::{self, Search};
use super::judge::{Judge, Prospects, StepGains, Verdict, WhenBlocked};
use super::matrix::Worths;
use super::row::{News, RowBuilder, WorthRow};
use super::scale::{Role, Scale, WORST};
use super::sender::Sender;
use super::sides::KINDS;
use super::steps::Kind;
use crate::kernel::points::Points;
use crate::memory::columns::Columns;
use crate::memory::due::Due;
use crate::memory::gains::{Changes, GainRow};
use crate::memory::news::Outbox;
use crate::memory::rounds::{Member, Method};
use crate::simd::dispatch::with_bit_instructions;

/// How far a position had been decided when it was last judged. It tells whether a new verdict is news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Progress(u8);

impl Progress {
    const NONE: Self = Self(0);
    /// Every verdict counts as news. The numbers below this one are those of the states that are decided.
    const UNCOUNTED: Self = Self(u8::MAX - 1);
    /// No verdict can change any more.
    const FINAL: Self = Self(u8::MAX);

    #[inline(always)]
    fn of<S: Scale>(verdict: &Verdict<'_, S>, role: Role) -> Self {
        match verdict {
            Verdict::Plain(worth) if *worth == S::undecided(role) => Self::NONE,
            Verdict::Plain(worth) if *worth == S::undecided(role.other()) => Self::FINAL,
            // A length can change without a further state being decided.
            Verdict::Mixed(matrix) if S::BITS == 1 => {
                Self(matrix.differing_bits(S::undecided(role)).min(Self::UNCOUNTED.0.into()) as u8)
            }
            _ => Self::UNCOUNTED,
        }
    }
}

/// What a row has besides its quiet gains.
pub(super) struct Row<S: Scale> {
    waiter: PointSet,
    exits: Vec<(Kind, GainRow<WorthRow<S>>)>,
    /// That of each position.
    progress: Vec<Progress>,
    /// Whether the positions that may be blocked have still to be judged.
    blocked_are_due: bool,
}

impl<'a, S: Scale> Member<Search<'a, S>> {
    /// A table with its exits, which are read from `directory`.
    pub(super) fn new(directory: &Directory, metric: Metric, search: Search<'a, S>) -> Result<Self, Error> {
        let steps = search.steps;
        // A table that is no part of a cycle has no rounds, and is judged only once.
        let progress = if steps.is_cycle() { Progress::NONE } else { Progress::UNCOUNTED };
        let new_row = |&waiter| Row {
            waiter,
            exits: Vec::new(),
            progress: vec![progress; steps.index.columns()],
            blocked_are_due: search.role == Role::Defender,
        };
        let mut rows: Vec<Row<S>> = steps.index.rows().par_iter().map(new_row).collect();
        for kind in steps.exits() {
            for (row, gains) in rows.iter_mut().zip(exits::gains(directory, metric, search, kind)?) {
                row.exits.push((kind, gains));
            }
        }
        Ok(Self { method: search, quiet: search.undecided_gains(Kind::QUIET), rows })
    }

    /// The worths of all states, row by row.
    pub(super) fn into_worths(self) -> impl IndexedParallelIterator<Item = WorthRow<S>> {
        let Self { method: search, quiet, rows } = self;
        let rows = rows.into_par_iter().zip(quiet);
        rows.map(move |(row, quiet)| with_bit_instructions!(search.geometry.isa, row.worths(search, &quiet.gains)))
    }
}

impl<S: Scale> Method for Search<'_, S> {
    type Gains = WorthRow<S>;
    type Row = Row<S>;

    fn index(self) -> StateIndex {
        self.steps.index
    }

    fn judge(
        self,
        row: &mut Row<S>,
        quiet: &WorthRow<S>,
        changes: Changes<u32>,
        mirror: Self,
        outbox: &mut Outbox<News>,
    ) {
        with_bit_instructions!(self.geometry.isa, {
            let due = row.take_due(self, changes);
            row.judge(self, quiet, due, mirror.steps.columns(Kind::QUIET), outbox);
        });
    }
}

impl<S: Scale> Row<S> {
    /// The positions whose verdicts may have changed, in order, given the changes of its `quiet` gains.
    #[inline(always)]
    fn take_due(&mut self, search: Search<'_, S>, quiet: Changes<u32>) -> Vec<usize> {
        let Search { geometry, steps, .. } = search;
        let mut due = Due::new(geometry, steps.index, steps.columns(Kind::QUIET), self.waiter);
        let exits = self.exits.iter_mut().map(|(kind, gains)| (*kind, take(&mut gains.changes)));
        for (kind, changes) in exits.chain([(Kind::QUIET, quiet)]) {
            let Changes::Few(columns) = changes else {
                due.add_all();
                continue;
            };
            for column in columns {
                let stones = steps.columns(kind).stones(column as usize, geometry.all - self.waiter);
                let arrivals = if kind.earned > 0 { geometry.lines.in_mills(stones) } else { stones };
                if kind.places {
                    arrivals.singles().for_each(|placed| due.add(stones - placed));
                } else {
                    due.add_before_moves(stones, arrivals);
                }
                if kind == Kind::QUIET && geometry.rules.blocked() == Blocked::Pass {
                    due.add(stones);
                }
            }
        }
        if take(&mut self.blocked_are_due) {
            due.add_blocked(steps.index.mover().most_held_back());
        }
        due.columns().filter(|&column| self.progress[column] != Progress::FINAL).collect()
    }

    /// Judges the positions that are `due`, and sends what is new to rows with these `columns`.
    #[inline(always)]
    fn judge(
        &mut self,
        search: Search<'_, S>,
        quiet: &WorthRow<S>,
        due: Vec<usize>,
        columns: &Columns,
        outbox: &mut Outbox<News>,
    ) {
        /// With so many positions to judge, most pages will be needed.
        const MANY: usize = 16;
        let Search { geometry, steps, scale, role } = search;
        let memories = steps.index.waiter().memories(self.waiter);
        if memories.list().is_empty() {
            return;
        }
        if due.len() >= MANY {
            quiet.prefetch_pages();
        }
        let movers = steps.movers.in_columns(steps.columns(Kind::QUIET), geometry.all - self.waiter, due);
        let mut judge = Judge::<S>::new(prospects(search, self.waiter, quiet, &self.exits, memories.list().len()));
        let mut sender = Sender::new(geometry, self.waiter, &memories, columns, outbox);
        for mover in movers {
            if mover.memories() == 0 {
                continue;
            }
            let mut verdict = judge.verdict(mover);
            let new = Progress::of(&verdict, role);
            if new == replace(&mut self.progress[mover.column], new) && new != Progress::UNCOUNTED {
                continue;
            }
            match &mut verdict {
                Verdict::Plain(worth) => *worth = S::first(scale.turned(S::splat(*worth), role)),
                Verdict::Mixed(matrix) => matrix.map(|worths| scale.turned(worths, role)),
            }
            sender.send(mover, verdict);
        }
    }

    /// Its final worths.
    #[inline(always)]
    fn worths(&self, search: Search<'_, S>, quiet: &WorthRow<S>) -> WorthRow<S> {
        let Search { geometry, steps, role, .. } = search;
        let (waiter, progress) = (self.waiter, &self.progress);
        let lanes = steps.index.waiter().count(waiter);
        let is_open = |&column: &usize| lanes > 0 && ![Progress::NONE, Progress::FINAL].contains(&progress[column]);
        let open = (0..progress.len()).filter(is_open).collect();
        let movers = steps.movers.in_columns(steps.columns(Kind::QUIET), geometry.all - waiter, open);
        let mut movers = movers.filter(|mover| mover.memories() > 0);
        let mut next = movers.next();

        let mut judge = Judge::<S>::new(prospects(search, waiter, quiet, &self.exits, lanes));
        let (mut worths, mut packed) = (RowBuilder::new(), Vec::new());
        for (column, &progress) in progress.iter().enumerate() {
            let Some(mover) = next.take_if(|mover| mover.column == column) else {
                let worth = S::undecided(if progress == Progress::FINAL { role.other() } else { role });
                worths.push(Worths::Plain(worth));
                continue;
            };
            next = movers.next();
            match judge.verdict(mover) {
                Verdict::Plain(worth) => worths.push(Worths::Plain(worth)),
                Verdict::Mixed(matrix) => {
                    packed.clear();
                    matrix.collapse();
                    matrix.pack(0..matrix.size()[0], &mut packed);
                    worths.push(Worths::Mixed(&packed));
                }
            }
        }
        worths.finish()
    }
}

/// What the positions in the row of this `waiter`, which has so many memories as `lanes`, are judged by.
fn prospects<'a, S: Scale>(
    Search { geometry, steps, role, .. }: Search<'a, S>,
    waiter: PointSet,
    quiet: &'a WorthRow<S>,
    exits: &'a [(Kind, GainRow<WorthRow<S>>)],
    lanes: usize,
) -> Prospects<'a, S> {
    let quiet = StepGains { row: quiet, columns: steps.columns(Kind::QUIET) };
    let mut gains = [None; KINDS];
    gains[Kind::QUIET.number()] = Some(quiet);
    for (kind, row) in exits {
        gains[kind.number()] = Some(StepGains { row: &row.gains, columns: steps.columns(*kind) });
    }
    if geometry.rules.takeable(waiter).is_empty() {
        Kind::all().for_each(|kind| gains[kind.number()] = gains[kind.without_captures().number()]);
    }
    let when_blocked = match geometry.rules.blocked() {
        Blocked::Draw => WhenBlocked::Worth(S::undecided(role)),
        Blocked::Pass => WhenBlocked::Pass(gains[Kind::QUIET.number()].unwrap_or(quiet)),
        _ => WhenBlocked::Worth(WORST),
    };
    Prospects { free: geometry.all - waiter, lanes, gains, when_blocked }
}
