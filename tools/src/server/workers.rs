//! The threads that answer. A probe may wait for the disk, so none runs where connections are served.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use morris_api::Effort;
use morris_json::{Failure, Kind};
use tokio::sync::Semaphore;

/// Runs a few jobs of each effort at a time, in the order that they came, so that no cheap job waits for a dear one.
pub(super) struct Workers {
    slight: Arc<Semaphore>,
    search: Arc<Semaphore>,
    bulk: Arc<Semaphore>,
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
        Self { slight: lane(), search: lane(), bulk: lane() }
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
        let work = tokio::task::spawn_blocking(move || {
            // Held by the job and not by the request, as the job takes a moment to stop.
            let _turn = turn;
            job(stop)
        });
        work.await.map_err(|error| Failure::new(Kind::Io, format!("the server failed: {error}")))
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use tokio::sync::oneshot;

    use super::*;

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
