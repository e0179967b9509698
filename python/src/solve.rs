//! The solver, for `morris/solving.py`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use morris_db::{Content, Form};
use morris_solver::{Error, Plan, Progress, Request};
use pyo3::prelude::*;

use crate::{errors, names, workers};

/// Solves a game. `progress` is called on this thread, each time that the share of the work that is done has changed.
#[pyfunction]
#[pyo3(signature = (*, rules, directory, tables, depth, distance, results_only, compression, memory, progress))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub(crate) fn solve(
    py: Python<'_>,
    rules: &str,
    directory: PathBuf,
    tables: Vec<String>,
    depth: bool,
    distance: bool,
    results_only: bool,
    compression: Option<&str>,
    memory: Option<u64>,
    progress: Py<PyAny>,
) -> PyResult<()> {
    let mut request = Request::new(names::parse(rules)?, directory);
    request.tables = names::parse_all(&tables)?;
    request.content = match Content::with_lengths(distance, depth) {
        Content::Usual if results_only => Content::Results,
        _ if results_only => {
            return Err(errors::input("a solve of results only cannot store plies or distances as well"));
        }
        content => content,
    };
    request.form = compression
        .map(|text| names::choose("compression", text, [Form::Fast, Form::Small, Form::Tiny]))
        .transpose()?;
    request.memory = memory.or_else(morris_solver::free_memory);

    let plan = |stop| {
        request.stop = Some(stop);
        Plan::new(request)
    };
    let work = Work::default();
    let mut shown = None;
    let mut show = |py: Python<'_>, share: f64| {
        if shown.replace(share) != Some(share) {
            progress.call1(py, (share,))?;
        }
        Ok(())
    };
    // A pool of its own keeps the calls of other threads from waiting behind the solver's tasks.
    let pool = workers::new_pool(py)?;
    show(py, 0.0)?;
    let solved = workers::run_on(py, &pool, |stop| work.run(plan(stop)?), |py| show(py, work.share()))?;
    solved.map_err(errors::exception)?;
    show(py, 1.0)
}

/// How far a solve has come, for another thread to read.
#[derive(Default)]
struct Work {
    total: AtomicU64,
    done: AtomicU64,
}

impl Work {
    fn run(&self, plan: Plan) -> Result<(), Error> {
        self.total.store(plan.work(), Ordering::Relaxed);
        plan.run(&|step| {
            if let Progress::Done(work) = step {
                self.done.fetch_add(work, Ordering::Relaxed);
            }
        })?;
        Ok(())
    }

    fn share(&self) -> f64 {
        let total = self.total.load(Ordering::Relaxed);
        self.done.load(Ordering::Relaxed).min(total) as f64 / total.max(1) as f64
    }
}
