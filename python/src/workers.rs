//! The threads that work for Python: they leave the interpreter free, stop at Ctrl-C, and allow for `fork`.
//!
//! A forked child has only the thread that forked. A pool from the parent would take work and never do it, and a lock
//! that another thread held would stay locked. So a fork waits until no work is running, and the child then makes a
//! pool of its own. Nothing may run on rayon's global pool, which cannot be replaced.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a waiting caller goes without looking for a signal.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// It is locked only by a thread that holds the interpreter's lock throughout, so never at the moment of a fork.
static PROCESS: Mutex<Process> = Mutex::new(Process { threads: 0, pool: None, lock: None });

struct Process {
    /// The size of the next pool, or 0 for all cores.
    threads: usize,
    pool: Option<Arc<ThreadPool>>,
    lock: Option<Arc<ForkLock>>,
}

/// Keeps work and forks apart.
#[derive(Default)]
struct ForkLock {
    state: Mutex<LockState>,
    changed: Condvar,
}

#[derive(Default)]
struct LockState {
    jobs: usize,
    forks: usize,
}

/// A job that keeps forks waiting until this is dropped.
struct ForkGuard<'a>(&'a ForkLock);

/// Runs `job` on the process's pool. The job is given a flag, which is set if a signal's handler raises an exception.
pub(crate) fn run<T: Send>(py: Python<'_>, job: impl FnOnce(Arc<AtomicBool>) -> T + Send) -> PyResult<T> {
    let pool = shared_pool(py)?;
    run_on(py, &pool, job, |_| Ok(()))
}

/// Like [`run`] on any pool, and calls `watch` now and then. An exception from it stops the job too.
pub(crate) fn run_on<T: Send>(
    py: Python<'_>,
    pool: &ThreadPool,
    job: impl FnOnce(Arc<AtomicBool>) -> T + Send,
    mut watch: impl FnMut(Python<'_>) -> PyResult<()> + Send,
) -> PyResult<T> {
    let lock = lock(py);
    let stop = Arc::new(AtomicBool::new(false));
    let done = py.detach(|| {
        let guard = lock.enter();
        let (sender, receiver) = mpsc::channel();
        let flag = Arc::clone(&stop);
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                // The caller listens until the job is done, unless it has stopped the job.
                let _ = sender.send(job(flag));
                drop(guard);
            });
            loop {
                match receiver.recv_timeout(BETWEEN_CHECKS) {
                    Err(RecvTimeoutError::Timeout) => {}
                    received => return Ok(received.ok()),
                }
                if let Err(exception) = Python::attach(|py| py.check_signals().and_then(|()| watch(py))) {
                    stop.store(true, Ordering::Relaxed);
                    return Err(exception);
                }
            }
        })
    })?;
    Ok(done.expect("a job that sends nothing has panicked, and the scope has passed that on"))
}

/// A pool of the size that [`set_threads`] has chosen.
pub(crate) fn new_pool(py: Python<'_>) -> PyResult<ThreadPool> {
    let threads = process(py).threads;
    let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(|number| format!("morris-{number}"));
    builder.build().map_err(|error| PyOSError::new_err(format!("cannot start threads: {error}")))
}

/// Sets the threads of later calls. 0 is all cores.
#[pyfunction]
pub(crate) fn set_threads(py: Python<'_>, threads: usize) {
    let mut process = process(py);
    process.threads = threads;
    process.pool = None;
}

/// Waits for the work that is running, and holds back any that is new.
#[pyfunction]
pub(crate) fn before_fork(py: Python<'_>) {
    let lock = lock(py);
    py.detach(|| lock.close());
}

/// Lets work go on.
#[pyfunction]
pub(crate) fn after_fork_in_parent(py: Python<'_>) {
    lock(py).change(|state| state.forks -= 1);
}

/// Abandons the parent's pool and lock. To drop them would be to wake threads that are not there.
#[pyfunction]
pub(crate) fn after_fork_in_child(py: Python<'_>) {
    let mut process = process(py);
    std::mem::forget(process.pool.take());
    std::mem::forget(process.lock.take());
}

fn process(_held: Python<'_>) -> MutexGuard<'static, Process> {
    PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lock(py: Python<'_>) -> Arc<ForkLock> {
    Arc::clone(process(py).lock.get_or_insert_default())
}

fn shared_pool(py: Python<'_>) -> PyResult<Arc<ThreadPool>> {
    if let Some(pool) = &process(py).pool {
        return Ok(Arc::clone(pool));
    }
    let pool = Arc::new(new_pool(py)?);
    process(py).pool = Some(Arc::clone(&pool));
    Ok(pool)
}

impl ForkLock {
    fn enter(&self) -> ForkGuard<'_> {
        self.wait_while(|state| state.forks > 0).jobs += 1;
        ForkGuard(self)
    }

    fn close(&self) {
        self.change(|state| state.forks += 1);
        drop(self.wait_while(|state| state.jobs > 0));
    }

    fn change(&self, change: impl FnOnce(&mut LockState)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }

    fn wait_while(&self, condition: impl FnMut(&mut LockState) -> bool) -> MutexGuard<'_, LockState> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed.wait_while(state, condition).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for ForkGuard<'_> {
    fn drop(&mut self) {
        self.0.change(|state| state.jobs -= 1);
    }
}
