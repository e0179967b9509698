//! A limit on the time for thinking.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Gives the time since some fixed moment.
pub type Timer = fn() -> Duration;

/// The system's own timer. WebAssembly has none, and must be given one.
pub fn system_timer() -> Duration {
    static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_USE.elapsed()
}

/// The moment at which a search is to settle for what it has, if there is one. Without one no timer is read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<(Duration, Timer)>);

impl Deadline {
    pub(crate) fn after(limit: Option<Duration>, timer: Timer) -> Self {
        Self(limit.map(|limit| (timer().saturating_add(limit), timer)))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|(moment, timer)| timer() >= moment)
    }
}
