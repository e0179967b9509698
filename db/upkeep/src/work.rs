//! What long work may use, and how it reports.

use std::fmt;

use morris_solver::{Error, Plan, Progress, Request};

/// A step of long work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage has begun, such as `checking`, which has so much work. The one before it is over.
    Stage(&'a str, u64),
    /// Work has begun on this part of the stage.
    At(&'a str),
    /// So much more of the stage's work is done.
    Done(u64),
}

/// The surroundings of long work, which runs on the current rayon thread pool. The default has no limit and is silent.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    /// The bytes of memory that a solve may use.
    pub memory: Option<u64>,
    /// Any thread may call it.
    pub progress: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Work<'_> {
    /// Runs a solve in a scratch directory as one stage.
    pub(crate) fn solve(&self, stage: &str, mut request: Request) -> Result<(), Error> {
        request.memory = self.memory;
        request.is_throwaway = true;
        let plan = Plan::new(request)?;
        (self.progress)(Event::Stage(stage, plan.work()));
        let pass_on = |step: Progress<'_>| match step {
            Progress::Begun(part) => (self.progress)(Event::At(part)),
            Progress::Done(work) => (self.progress)(Event::Done(work)),
            _ => {}
        };
        plan.run(&pass_on).map(drop)
    }
}

impl Default for Work<'_> {
    fn default() -> Self {
        Self { memory: None, progress: &|_| {} }
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("memory", &self.memory).finish_non_exhaustive()
    }
}
