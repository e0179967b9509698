//! Writing files on a thread of its own, so that the cores need not wait for the disk.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};

use morris_db::Error;
use morris_db::storage::{Directory, NewFile};

use crate::layer::Layer;

#[derive(Default)]
struct State {
    /// The layers whose files are not on the disk yet.
    pending: BTreeSet<Layer>,
    failure: Option<Error>,
}

pub(super) struct Writer<'a> {
    queue: mpsc::Sender<(Layer, Vec<NewFile>)>,
    state: &'a (Mutex<State>, Condvar),
}

impl Writer<'_> {
    /// Runs `work` with a writer, and waits until all that it was given is on the disk.
    pub(super) fn with<R>(
        directory: &Directory,
        work: impl FnOnce(&Writer<'_>) -> Result<R, crate::Error>,
    ) -> Result<R, crate::Error> {
        let (state, (queue, files)) = (&<(Mutex<State>, Condvar)>::default(), mpsc::channel::<(Layer, Vec<NewFile>)>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                for (layer, files) in files {
                    let written = files.into_iter().try_for_each(|file| directory.store(&file));
                    let mut locked = lock(&state.0);
                    locked.pending.remove(&layer);
                    locked.failure = locked.failure.take().or(written.err());
                    state.1.notify_all();
                }
            });
            let writer = Writer { queue, state };
            let result = work(&writer);
            // A failed write is the cause, if the work has stopped for want of its file.
            writer.wait(|_| true)?;
            result
        })
    }

    pub(super) fn write(&self, layer: Layer, files: Vec<NewFile>) {
        lock(&self.state.0).pending.insert(layer);
        self.queue.send((layer, files)).expect("the thread runs as long as the queue is open");
    }

    /// Waits until these layers' files are on the disk. Fails, once, if any write has.
    pub(super) fn wait(&self, needed: impl Fn(Layer) -> bool) -> Result<(), Error> {
        let waiting =
            self.state.1.wait_while(lock(&self.state.0), |state| state.pending.iter().any(|&layer| needed(layer)));
        waiting.unwrap_or_else(PoisonError::into_inner).failure.take().map_or(Ok(()), Err)
    }
}

/// A thread that panics ends the solve anyway, so a poisoned lock tells nothing new.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
