//! Work on a stream with all cores, in bounded memory, and with the answers in the order of the input.
//!
//! One thread reads, and sends on chunks of items. Each chunk is a task of the pool, with a slot in a queue that its
//! work will come to. The calling thread empties the slots and prints. The queue is bounded, so a slow consumer holds
//! up the reader.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use morris_api::{Failure, Kind};
use morris_game::notation::printable;

/// Slots in the queue: enough to keep each thread busy behind a slow chunk, and few enough on the largest machine.
const SLOTS_A_THREAD: usize = 8;
const MOST_SLOTS: usize = 256;
/// How long a bulk waits for more: this long in all for each item that it has, which is less than a larger bulk saves.
const PATIENCE_AN_ITEM: Duration = Duration::from_micros(5);
/// After a longer pause, the writer is likely to be waiting for its answers.
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// What one item prints.
#[derive(Debug, Default)]
pub(crate) struct Answer {
    /// Whole lines for standard output.
    pub(crate) out: String,
    /// Whole lines for standard error.
    pub(crate) err: String,
    /// A failure that one of those tells of.
    pub(crate) failure: Option<Failure>,
}

impl Answer {
    pub(crate) fn text(out: String) -> Self {
        Self { out, ..Self::default() }
    }

    /// One line of JSON. Control characters that JSON allows raw are escaped too, for the sake of terminals.
    pub(crate) fn json(value: &impl serde::Serialize) -> Self {
        let mut out = serde_json::to_string(value).expect("our JSON has only strings for keys");
        if printable(&out).len() > out.len() {
            let harmless = |c: char| printable(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8();
            out = out.chars().map(|c| if harmless(c) { c.into() } else { format!("\\u{:04x}", c as u32) }).collect();
        }
        Self::text(out + "\n")
    }

    pub(crate) fn failed(self, failure: Failure) -> Self {
        Self { failure: Some(failure), ..self }
    }
}

/// Where the reading thread puts its items.
pub(crate) struct Feed<T> {
    chunk: RefCell<Vec<T>>,
    chunk_size: usize,
    /// Sends a chunk on, and tells whether anybody still takes them.
    send: Box<dyn Fn(Vec<T>) -> bool>,
}

impl<T: Send + 'static> Feed<T> {
    /// Adds an item. This fails only if nobody prints any more.
    pub(crate) fn push(&self, item: T) -> io::Result<()> {
        self.chunk.borrow_mut().push(item);
        if self.chunk.borrow().len() < self.chunk_size { Ok(()) } else { self.dispatch() }
    }

    /// `input`, made to send off the items so far before each read.
    ///
    /// A read may wait, and whoever writes the input may be waiting for those answers. Each read sends a chunk even
    /// without items, so the queue bounds the bytes under way as well as the items.
    pub(crate) fn paced(&self, input: impl Read) -> impl Read {
        Paced { feed: self, input }
    }

    fn dispatch(&self) -> io::Result<()> {
        if (self.send)(self.chunk.take()) { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }
}

struct Paced<'a, T, R> {
    feed: &'a Feed<T>,
    input: R,
}

impl<T: Send + 'static, R: Read> Read for Paced<'_, T, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.feed.dispatch()?;
        self.input.read(buffer)
    }
}

/// Prints what `work` makes of each item that `read` feeds it, up to `chunk_size` items to a task.
///
/// Failures of single items do not stop the rest. The first of them is the result, as one that has been reported.
pub(crate) fn run<T: Send + 'static>(
    chunk_size: usize,
    read: impl FnOnce(&Feed<T>) -> Result<(), Failure> + Send + 'static,
    work: impl Fn(T) -> Answer + Send + Sync + 'static,
) -> Result<(), Failure> {
    let (queue, reader) = start(chunk_size, read, work)?;
    let mut printer = Printer::new();
    while let Some(slot) = wait(&queue, &mut printer.out)? {
        let answers = wait(&slot, &mut printer.out)?;
        printer.print(answers.unwrap_or_default())?;
    }
    printer.finish(reader)
}

/// Items that are gathered to be answered together.
pub(crate) trait Bulk {
    type Item;

    fn push(&mut self, item: Self::Item);

    fn is_full(&self) -> bool;

    /// One answer for each item, in their order.
    fn answers(self) -> impl Iterator<Item = Answer>;
}

/// As [`run`], for work that costs less an item the more it gets at once. The tasks only `prepare` the items.
///
/// A bulk grows for as long as the items come quickly. So a file is answered in large bulks, and a dialogue line by
/// line.
pub(crate) fn run_in_bulk<T: Send + 'static, B: Bulk<Item: Send + 'static>>(
    chunk_size: usize,
    read: impl FnOnce(&Feed<T>) -> Result<(), Failure> + Send + 'static,
    prepare: impl Fn(&T) -> B::Item + Send + Sync + 'static,
    new_bulk: impl Fn() -> B,
) -> Result<(), Failure> {
    // Tasks that freed what the reader has allocated would spend half their time on the allocator's locks.
    let (queue, reader) = start(chunk_size, read, move |item| (prepare(&item), item))?;
    let mut printer = Printer::new();
    while let Ok(first) = queue.recv() {
        let mut bulk = new_bulk();
        let mut deadline = Instant::now();
        let mut next = Some(first);
        while let Some(slot) = next {
            for (prepared, _spent) in slot.recv().unwrap_or_default() {
                bulk.push(prepared);
                deadline += PATIENCE_AN_ITEM;
            }
            let patience = deadline.saturating_duration_since(Instant::now()).min(LONGEST_PAUSE);
            next = if bulk.is_full() { None } else { queue.recv_timeout(patience).ok() };
        }
        printer.print(bulk.answers())?;
        printer.out.flush()?;
    }
    printer.finish(reader)
}

type Reader = JoinHandle<Result<(), Failure>>;
/// Where the work on one chunk will come to.
type Slot<R> = Receiver<Vec<R>>;

/// Starts the thread that reads, and gives the queue in which it puts a slot for each chunk.
///
/// The thread is not scoped: when the output closes, nothing must wait for a reader that is itself waiting for input.
fn start<T: Send + 'static, R: Send + 'static>(
    chunk_size: usize,
    read: impl FnOnce(&Feed<T>) -> Result<(), Failure> + Send + 'static,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> io::Result<(Receiver<Slot<R>>, Reader)> {
    let (slots, queue) = sync_channel((SLOTS_A_THREAD * rayon::current_num_threads()).min(MOST_SLOTS));
    let work = Arc::new(work);
    let send = move |chunk: Vec<T>| {
        let (done, slot) = sync_channel(1);
        let work = Arc::clone(&work);
        rayon::spawn_fifo(move || {
            // The slot is gone if printing has stopped.
            let _ = done.send(chunk.into_iter().map(&*work).collect());
        });
        slots.send(slot).is_ok()
    };
    let reader = std::thread::Builder::new().spawn(move || {
        let feed = Feed { chunk: RefCell::default(), chunk_size, send: Box::new(send) };
        let read = read(&feed);
        feed.dispatch()?;
        read
    })?;
    Ok((queue, reader))
}

struct Printer {
    out: BufWriter<io::StdoutLock<'static>>,
    first_failure: Option<Failure>,
}

impl Printer {
    fn new() -> Self {
        Self { out: BufWriter::with_capacity(64 << 10, io::stdout().lock()), first_failure: None }
    }

    fn print(&mut self, answers: impl IntoIterator<Item = Answer>) -> io::Result<()> {
        for answer in answers {
            self.out.write_all(answer.out.as_bytes())?;
            if !answer.err.is_empty() {
                self.out.flush()?;
                // If not even this can be written, the exit status still tells.
                let _ = io::stderr().write_all(answer.err.as_bytes());
            }
            self.first_failure = self.first_failure.take().or(answer.failure);
        }
        Ok(())
    }

    fn finish(self, reader: Reader) -> Result<(), Failure> {
        reader.join().unwrap_or_else(|_| Err(Failure::new(Kind::Io, "the input could not be read to its end")))?;
        self.first_failure.map_or(Ok(()), |failure| Err(failure.reported()))
    }
}

/// The next message, or `None` at the end. Nothing stays in the buffer while this waits.
fn wait<T>(channel: &Receiver<T>, out: &mut impl Write) -> io::Result<Option<T>> {
    match channel.try_recv() {
        Ok(message) => Ok(Some(message)),
        Err(_) => out.flush().map(|()| channel.recv().ok()),
    }
}
