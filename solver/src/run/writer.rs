//! Writing files on threads of their own, so that the cores need not wait for the disk.

use std::panic::resume_unwind;
use std::sync::{Condvar, Mutex, PoisonError, mpsc};

use morris_db::storage::{Directory, NewFile};

use super::sync::locked;
use crate::error::Error;
use crate::layer::Layer;

/// What the units and the thread share.
#[derive(Default)]
struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The layers whose files are not on the disk yet, in the order in which they are written.
    pending: Vec<Layer>,
    /// The first write that has failed.
    failure: Option<morris_db::Error>,
}

pub(super) struct Writer<'a> {
    queue: mpsc::Sender<Vec<NewFile>>,
    backlog: &'a Backlog,
}

impl Writer<'_> {
    /// Runs `work` with a writer, and waits until all that it was given is on the disk.
    ///
    /// If a write has failed, that is the error, whatever has become of the work for want of its file.
    pub(super) fn with<R>(
        directory: &Directory,
        work: impl FnOnce(&Writer<'_>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let backlog = Backlog::default();
        let result = std::thread::scope(|scope| {
            let (queue, layers) = mpsc::channel();
            scope.spawn(|| write_all(directory, layers, &backlog));
            work(&Writer { queue, backlog: &backlog })
        });
        let failure = locked(&backlog.state).failure.take();
        failure.map_or(result, |failure| Err(failure.into()))
    }

    pub(super) fn write(&self, layer: Layer, files: Vec<NewFile>) {
        let mut state = locked(&self.backlog.state);
        state.pending.push(layer);
        self.queue.send(files).expect("the thread runs as long as the queue is open");
    }

    /// Waits until the files of the layers that are `needed` are on the disk. It stops every caller once a write fails.
    pub(super) fn wait(&self, needed: impl Fn(Layer) -> bool) -> Result<(), Error> {
        let is_pending = |state: &mut State| state.pending.iter().any(|&layer| needed(layer));
        let state = self.backlog.changed.wait_while(locked(&self.backlog.state), is_pending);
        if state.unwrap_or_else(PoisonError::into_inner).failure.is_some() { Err(Error::Stopped) } else { Ok(()) }
    }
}

fn write_all(directory: &Directory, layers: mpsc::Receiver<Vec<NewFile>>, backlog: &Backlog) {
    for files in layers {
        let written = write_layer(directory, files);
        let mut state = locked(&backlog.state);
        state.pending.remove(0);
        state.failure = state.failure.take().or(written.err());
        backlog.changed.notify_all();
    }
}

/// The tables are written side by side, and the files of each in their order.
fn write_layer(directory: &Directory, files: Vec<NewFile>) -> Result<(), morris_db::Error> {
    let write_table = |files: &[NewFile]| files.iter().try_for_each(|file| directory.store(file));
    std::thread::scope(|scope| {
        let tables = files.chunk_by(|one, next| one.header.table == next.header.table);
        let threads: Vec<_> = tables.map(|files| scope.spawn(move || write_table(files))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

#[cfg(test)]
mod tests {
    use morris_db::Metric;
    use morris_db::storage::Header;

    use super::*;

    #[test]
    fn a_failed_write_stops_every_job_and_is_the_error_of_the_solve() {
        let not_a_directory = tempfile::NamedTempFile::new().unwrap();
        let (rules, table) = ("three".parse().unwrap(), "3-3".parse().unwrap());
        let result = Writer::with(&Directory::new(not_a_directory.path()), |writer| {
            writer.write(Layer::of(table), vec![NewFile::new(Header::new(rules, table, Metric::Results), Vec::new())]);
            assert!(writer.wait(|_| true).is_err() && writer.wait(|_| true).is_err());
            Err::<(), _>(morris_db::Error::missing(rules, table, Metric::Results, not_a_directory.path()).into())
        });
        assert!(matches!(result, Err(Error::Tables(morris_db::Error::Io { action: "write", .. }))), "{result:?}");
    }
}
