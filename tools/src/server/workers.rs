//! The threads that answer.
//!
//! A probe may wait for the disk, so jobs have threads of their own, apart from those that serve connections. But to hand
//! a job over and back takes longer than a probe of tables that are in memory. So slight jobs stay where they are, for as
//! long as they prove quick.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use morris_api::routes::Effort;
use morris_api::{Failure, Kind};
use tokio::sync::Semaphore;

/// A job that takes no longer than this does not hold up other connections noticeably.
const QUICK: Duration = Duration::from_millis(2);

/// Runs a few jobs of each effort at a time, in the order that they came, so that no cheap job waits for a dear one.
pub(super) struct Workers {
    slight: Arc<Semaphore>,
    search: Arc<Semaphore>,
    bulk: Arc<Semaphore>,
    /// Whether the last slight job was [`QUICK`].
    are_quick: AtomicBool,
}

/// Sets a flag when it is dropped.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    /// `count` jobs of each effort may run at once.
    pub(super) fn new(count: usize) -> Self {
        let lane = || Arc::new(Semaphore::new(count));
        Self { slight: lane(), search: lane(), bulk: lane(), are_quick: AtomicBool::new(false) }
    }

    /// Runs `job`. If this future is dropped, a job that is waiting never runs, and one that is running sees its flag set.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        effort: Effort,
        job: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let lane = match effort {
            Effort::Slight => &self.slight,
            Effort::Search => &self.search,
            Effort::Bulk => &self.bulk,
        };
        let turn = Arc::clone(lane).acquire_owned().await.expect("the semaphore is never closed");
        let stop = Arc::new(AtomicBool::new(false));
        let _stopper = StopOnDrop(Arc::clone(&stop));
        let timed_job = move || {
            // Held by the job and not by the request, as the job takes a moment to stop.
            let _turn = turn;
            let start = Instant::now();
            (job(stop), start.elapsed())
        };
        let failed = |cause: &dyn Display| Failure::new(Kind::Io, format!("the server failed: {cause}"));
        let (answer, time) = if effort == Effort::Slight && self.are_quick.load(Ordering::Relaxed) {
            catch_unwind(AssertUnwindSafe(timed_job)).map_err(|_| failed(&"a job panicked"))?
        } else {
            tokio::task::spawn_blocking(timed_job).await.map_err(|error| failed(&error))?
        };
        if effort == Effort::Slight {
            self.are_quick.store(time <= QUICK, Ordering::Relaxed);
        }
        Ok(answer)
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tokio::sync::oneshot;

    use super::*;

    #[test]
    fn a_slow_job_sends_the_next_to_another_thread() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async {
            let workers = Workers::new(1);
            workers.are_quick.store(true, Ordering::Relaxed);
            let slow = |_| {
                thread::sleep(2 * QUICK);
                thread::current().id()
            };
            assert_eq!(workers.run(Effort::Slight, slow).await.unwrap(), thread::current().id());
            assert_ne!(workers.run(Effort::Slight, slow).await.unwrap(), thread::current().id());
        });
    }

    #[test]
    fn a_dear_job_holds_up_no_cheap_one_and_stops_when_its_request_is_dropped() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async {
            let workers = Arc::new(Workers::new(1));
            let (begun, beginning) = oneshot::channel();
            let endless = |stop: Arc<AtomicBool>| {
                begun.send(()).unwrap();
                while !stop.load(Ordering::Relaxed) {
                    thread::sleep(Duration::from_millis(1));
                }
            };
            let theirs = Arc::clone(&workers);
            let request = tokio::spawn(async move { theirs.run(Effort::Bulk, endless).await });
            beginning.await.unwrap();

            assert_eq!(workers.run(Effort::Slight, |_| "probe").await.unwrap(), "probe");
            assert_eq!(workers.run(Effort::Search, |_| "move").await.unwrap(), "move");
            assert!(!request.is_finished());
            request.abort();
            assert_eq!(workers.run(Effort::Bulk, |_| "review").await.unwrap(), "review");
        });
    }
}
