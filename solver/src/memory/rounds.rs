//! The search for one side's wins, in a table and the mirror that its quiet moves lead to.
//!
//! Every state begins undecided, and a position is judged again whenever one of its gains has changed. Worths only ever
//! move in the attacker's favour. So the rounds come to an end, and the end does not depend on their order.

use std::convert::Infallible;
use std::mem::{replace, take};

use morris_db::storage::Directory;
use morris_db::{Error, Metric};
use morris_game::{Blocked, PointSet};
use rayon::prelude::*;

use super::columns::Columns;
use super::due::Due;
use super::exits::{self, Search};
use super::gains::GainRow;
use super::judge::{Gains, Judge, Prospects, Verdict, WhenBlocked};
use super::matrix::Worths;
use super::news::{Outbox, Sender, spread};
use super::row::{RowBuilder, WorthRow};
use super::scale::{Role, Scale, WORST};
use super::sides::KINDS;
use super::steps::Kind;
use crate::simd::dispatch::with_bit_instructions;

/// How far a position had been decided when it was last judged. It tells whether a new verdict is news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Progress(u16);

impl Progress {
    const NONE: Self = Self(0);
    /// Every verdict counts as news. The numbers below this one are those of the states that are decided.
    const UNCOUNTED: Self = Self(u16::MAX - 1);
    /// No verdict can change any more.
    const FINAL: Self = Self(u16::MAX);

    #[inline(always)]
    fn of<S: Scale>(verdict: &Verdict<'_, S>, role: Role) -> Self {
        match verdict {
            Verdict::Plain(worth) if *worth == S::undecided(role) => Self::NONE,
            Verdict::Plain(worth) if *worth == S::undecided(role.other()) => Self::FINAL,
            // A length can change without a further state being decided.
            Verdict::Mixed(matrix) if S::BITS == 1 => {
                Self(matrix.differing_bits(S::undecided(role)).min(Self::UNCOUNTED.0.into()) as u16)
            }
            _ => Self::UNCOUNTED,
        }
    }
}

/// One table in a search.
pub(super) struct Member<'a, S> {
    search: Search<'a, S>,
    /// The gains of quiet moves in each row. They are apart from the rest, since the mirror table writes them.
    quiet: Vec<GainRow>,
    rows: Vec<Row>,
}

/// What a row has besides its quiet gains.
struct Row {
    waiter: PointSet,
    exits: Vec<(Kind, GainRow)>,
    /// That of each position.
    progress: Vec<Progress>,
}

impl<'a, S: Scale> Member<'a, S> {
    /// A table with its exits, which are read from `directory`.
    pub(super) fn new(directory: &Directory, metric: Metric, search: Search<'a, S>) -> Result<Self, Error> {
        let steps = search.steps;
        // A table that is no part of a cycle has no rounds, and is judged only once.
        let progress = if steps.is_cycle() { Progress::NONE } else { Progress::UNCOUNTED };
        let new_row = |&waiter| Row { waiter, exits: Vec::new(), progress: vec![progress; steps.index.columns()] };
        let mut rows: Vec<Row> = steps.index.rows().par_iter().map(new_row).collect();
        for kind in steps.exits() {
            for (row, gains) in rows.iter_mut().zip(exits::gains(directory, metric, search, kind)?) {
                row.exits.push((kind, gains));
            }
        }
        Ok(Self { search, quiet: search.undecided_gains(Kind::QUIET), rows })
    }

    /// Judges the positions whose gains have changed, and tells the `mirror`. The `first` round finds the blocked ones too.
    fn round(&mut self, mirror: &mut Self, first: bool) {
        let (search, readers) = (self.search, mirror.search.steps);
        let Search { geometry, steps, .. } = search;
        let rows = self.rows.iter_mut().zip(&mut self.quiet);
        let mut rows: Vec<_> = rows.filter(|(_, quiet)| first || !quiet.changes.is_empty()).collect();
        let send = |(row, quiet): &mut (&mut Row, &mut GainRow), outbox: &mut Outbox| {
            with_bit_instructions!(geometry.isa, {
                let due = row.take_due(search, quiet, first);
                row.judge(search, &quiet.worths, due, readers.columns(Kind::QUIET), outbox);
            });
            Ok::<(), Infallible>(())
        };
        let Ok(()) = spread::<S, _, _>(geometry, &mut rows, steps.index.columns(), &mut mirror.quiet, send);
    }

    /// The worths of all states, row by row. The gains are dropped on the way, to make room.
    pub(super) fn into_worths(self) -> Vec<WorthRow> {
        let Self { search, quiet, rows } = self;
        let rows = rows.into_par_iter().zip(quiet);
        rows.map(|(row, quiet)| with_bit_instructions!(search.geometry.isa, row.worths(search, &quiet.worths)))
            .collect()
    }
}

/// Brings the quiet gains of the two members of a cycle to their final worths.
pub(super) fn settle<'a, S: Scale>(attacker: &mut Member<'a, S>, defender: &mut Member<'a, S>) {
    let mut first = true;
    while first || attacker.quiet.iter().any(|row| !row.changes.is_empty()) {
        attacker.round(defender, first);
        defender.round(attacker, first);
        first = false;
    }
}

impl Row {
    /// The positions whose verdicts may have changed, in order. The changes that say so are forgotten.
    #[inline(always)]
    fn take_due<S>(&mut self, search: Search<'_, S>, quiet: &mut GainRow, first: bool) -> Vec<usize> {
        let mut due = Due::new(search.geometry, search.steps, self.waiter);
        due.add_predecessors(Kind::QUIET, take(&mut quiet.changes));
        for (kind, gains) in &mut self.exits {
            due.add_predecessors(*kind, take(&mut gains.changes));
        }
        if first && search.role == Role::Defender {
            due.add_blocked();
        }
        due.columns().filter(|&column| self.progress[column] != Progress::FINAL).collect()
    }

    /// Judges the positions that are `due`, and sends what is new to rows with these `columns`.
    #[inline(always)]
    fn judge<S: Scale>(
        &mut self,
        search: Search<'_, S>,
        quiet: &WorthRow,
        due: Vec<usize>,
        columns: &Columns,
        outbox: &mut Outbox,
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
            sender.send(mover, &verdict);
        }
    }

    /// Its final worths.
    #[inline(always)]
    fn worths<S: Scale>(&self, search: Search<'_, S>, quiet: &WorthRow) -> WorthRow {
        let Search { geometry, steps, role, .. } = search;
        let (waiter, progress) = (self.waiter, &self.progress);
        let lanes = steps.index.waiter().count(waiter);
        let is_open = |&column: &usize| lanes > 0 && ![Progress::NONE, Progress::FINAL].contains(&progress[column]);
        let open = (0..progress.len()).filter(is_open).collect();
        let movers = steps.movers.in_columns(steps.columns(Kind::QUIET), geometry.all - waiter, open);
        let mut movers = movers.filter(|mover| mover.memories() > 0);
        let mut next = movers.next();

        let mut judge = Judge::<S>::new(prospects(search, waiter, quiet, &self.exits, lanes));
        let (mut worths, mut packed) = (RowBuilder::default(), Vec::new());
        for (column, &progress) in progress.iter().enumerate() {
            let Some(mover) = next.take_if(|mover| mover.column == column) else {
                let worth = S::undecided(if progress == Progress::FINAL { role.other() } else { role });
                worths.push::<S>(Worths::Plain(worth));
                continue;
            };
            next = movers.next();
            match judge.verdict(mover) {
                Verdict::Plain(worth) => worths.push::<S>(Worths::Plain(worth)),
                Verdict::Mixed(matrix) => {
                    packed.clear();
                    matrix.pack(0..mover.memories(), &mut packed);
                    worths.push::<S>(Worths::Mixed(&packed));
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
    quiet: &'a WorthRow,
    exits: &'a [(Kind, GainRow)],
    lanes: usize,
) -> Prospects<'a> {
    let quiet = Gains { row: quiet, columns: steps.columns(Kind::QUIET) };
    let mut gains = [None; KINDS];
    gains[Kind::QUIET.number()] = Some(quiet);
    for (kind, row) in exits {
        gains[kind.number()] = Some(Gains { row: &row.worths, columns: steps.columns(*kind) });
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
