//! Judging the positions of one row by their steps.

use morris_game::PointSet;

use super::matrix::{FORBIDDEN, Matrix, Worths};
use super::row::WorthRow;
use super::scale::{Scale, WORST, Worth};
use super::sides::{KINDS, Side, Step};
use super::steps::PASS;
use crate::kernel::points::Points;
use crate::memory::columns::Columns;
use crate::simd::prefetch::prefetch;

/// The gains of one kind of step.
#[derive(Clone, Copy)]
pub(super) struct StepGains<'a, S> {
    pub(super) row: &'a WorthRow<S>,
    pub(super) columns: &'a Columns,
}

/// What a side gets if it has no step.
#[derive(Clone, Copy)]
pub(super) enum WhenBlocked<'a, S> {
    Worth(Worth),
    /// It passes, and arrives at these gains.
    Pass(StepGains<'a, S>),
}

/// The worth of the best step in each state of a position.
pub(super) enum Verdict<'a, S> {
    Plain(Worth),
    Mixed(&'a mut Matrix<S>),
}

/// What the positions of one row are judged by.
#[derive(Clone, Copy)]
pub(super) struct Prospects<'a, S> {
    /// The points that the row's stones leave free, and the number of its memories.
    pub(super) free: PointSet,
    pub(super) lanes: usize,
    /// By the kind of step.
    pub(super) gains: [Option<StepGains<'a, S>>; KINDS],
    pub(super) when_blocked: WhenBlocked<'a, S>,
}

pub(super) struct Judge<'a, S> {
    prospects: Prospects<'a, S>,
    /// Room for the steps that the row's stones leave free.
    free_steps: Vec<Step>,
    /// Those that are worth something, and where their gains are.
    open: Vec<(Step, &'a WorthRow<S>, usize)>,
    matrix: Matrix<S>,
}

impl<'a, S: Scale> Judge<'a, S> {
    pub(super) fn new(prospects: Prospects<'a, S>) -> Self {
        Self { prospects, free_steps: Vec::new(), open: Vec::new(), matrix: Matrix::new() }
    }

    /// The verdict on a `side`, which must have some memory.
    #[inline(always)]
    pub(super) fn verdict(&mut self, side: Side<'a>) -> Verdict<'_, S> {
        let count = self.find_free_steps(side);
        // The groups of memories that may still be without the best gain.
        let mut without_best = u32::MAX;
        self.open.clear();
        for &step in &self.free_steps[..count] {
            let Some(gains) = self.prospects.gains[step.kind()] else { continue };
            let column = gains.columns.of(side.stones.toggled(step.changed()), self.prospects.free);
            match gains.row.extreme(column) {
                Some(WORST) => continue,
                Some(_) => without_best &= step.exclusions(),
                None => gains.row.prefetch_offset(column),
            }
            if without_best == 0 {
                return Verdict::Plain(S::BEST);
            }
            prefetch(side.transition(step).as_ptr());
            self.open.push((step, gains.row, column));
        }

        let when_blocked = self.when_blocked(side, count);
        if self.open.is_empty() && when_blocked.is_none() {
            return Verdict::Plain(WORST);
        }
        self.open.iter().for_each(|&(_, row, column)| row.prefetch_bytes(column));
        self.matrix.reset(side.memories(), self.prospects.lanes, WORST);
        for &(step, row, column) in &self.open {
            self.matrix.raise(side.transition(step), row.get(column));
        }
        if let Some((transition, gain)) = when_blocked {
            self.matrix.raise(&transition, gain);
        }
        match self.matrix.plain() {
            Some(worth) => Verdict::Plain(worth),
            None => Verdict::Mixed(&mut self.matrix),
        }
    }

    /// Fills in the free steps, and gives their number. No branch depends on which they are, since that is hard to predict.
    #[inline(always)]
    fn find_free_steps(&mut self, side: Side<'a>) -> usize {
        let steps = side.steps();
        if self.free_steps.len() < steps.len() {
            self.free_steps.resize(steps.len(), Step::default());
        }
        let mut count = 0;
        for &step in steps {
            self.free_steps[count] = step;
            count += usize::from(self.prospects.free.contains(step.changed()));
        }
        count
    }

    /// What a side gains under those memories that forbid all its `count` free steps, unless that cannot matter.
    #[inline(always)]
    fn when_blocked(&self, side: Side<'a>, count: usize) -> Option<(Vec<u32>, Worths<'a>)> {
        let free_steps = &self.free_steps[..count];
        let moves = || free_steps.iter().filter(|step| step.kind() != PASS);
        let may_be_blocked = || moves().fold(u32::MAX, |groups, step| groups & step.exclusions()) != 0;
        let (mut transition, gain) = match self.prospects.when_blocked {
            WhenBlocked::Worth(WORST) => return None,
            _ if !may_be_blocked() => return None,
            WhenBlocked::Worth(worth) => (vec![0; side.memories()], Worths::Plain(worth)),
            WhenBlocked::Pass(gains) => {
                let pass = free_steps.iter().find(|step| step.kind() == PASS).expect("every side has a pass");
                (side.transition(*pass).to_vec(), gains.row.get(side.column))
            }
        };
        for (memory, after) in transition.iter_mut().enumerate() {
            if moves().any(|&step| side.transition(step)[memory] != FORBIDDEN) {
                *after = FORBIDDEN;
            }
        }
        Some((transition, gain))
    }
}
