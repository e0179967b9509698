//! What a solve tells its caller, as it goes and at the end.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::sync::locked;
use crate::layer::environment::Phase;

/// A step of a running solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Work has begun on this part.
    Begun(&'a str),
    /// So much more of [`Plan::work`](crate::Plan::work) is done.
    Done(u64),
}

/// Whom a solve tells of its steps.
pub(super) type OnProgress<'a> = dyn Fn(Progress<'_>) + Sync + 'a;

/// What a finished solve has done.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The time spent in each phase of the work, by name. Small layers are solved side by side, and count each.
    pub phases: Vec<(String, Duration)>,
}

/// Adds up the time of each phase.
#[derive(Default)]
pub(super) struct Stopwatch(Mutex<BTreeMap<Phase, Duration>>);

impl Stopwatch {
    pub(super) fn timed<R>(&self, phase: Phase, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        *locked(&self.0).entry(phase).or_default() += start.elapsed();
        result
    }

    pub(super) fn report(self) -> Report {
        let times = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        Report { phases: times.into_iter().map(|(phase, time)| (format!("{phase:?}").to_lowercase(), time)).collect() }
    }
}
