//! Locks between the threads of a solve.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics ends the solve anyway, so a poisoned lock tells nothing new.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
