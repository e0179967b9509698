//! Work on a stream with all cores, in bounded memory, and with the answers in the order of the input.
//!
//! One thread reads, and sends on chunks of items. In [`run`] each chunk is a task of the pool, with a slot in a queue
//! that its answers will come to. In [`run_in_bulk`] the chunks themselves queue up, and all that have come are worked
//! on together. Either way the calling thread prints, and the queue is bounded, so a slow consumer holds up the reader.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use morris_game::notation::printable;

use crate::failure::{Failure, Kind};

/// Slots in the queue: enough to keep each thread busy behind a slow chunk, and few enough on the largest machine.
const SLOTS_A_THREAD: usize = 8;
const MOST_SLOTS: usize = 256;
/// The most chunks in a bulk.
const BULK: usize = 1024;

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
    let (slots, queue) = sync_channel((SLOTS_A_THREAD * rayon::current_num_threads()).min(MOST_SLOTS));
    let work = Arc::new(work);
    let reader = spawn_reader(chunk_size, read, slots, move |chunk| {
        let (answers, slot) = sync_channel(1);
        let work = Arc::clone(&work);
        rayon::spawn_fifo(move || {
            // The slot is gone if printing has stopped.
            let _ = answers.send(chunk.into_iter().map(&*work).collect::<Vec<Answer>>());
        });
        slot
    })?;
    let mut printer = Printer::new();
    while let Some(slot) = wait(&queue, &mut printer.out)? {
        let answers = wait(&slot, &mut printer.out)?;
        printer.print(answers.unwrap_or_default())?;
    }
    printer.finish(reader)
}

/// As [`run`], for work that costs less an item the more it gets at once.
///
/// `work` gets all that has been read meanwhile. So a file comes in large bulks, and a dialogue line by line.
pub(crate) fn run_in_bulk<T: Send + 'static>(
    chunk_size: usize,
    read: impl FnOnce(&Feed<T>) -> Result<(), Failure> + Send + 'static,
    work: impl Fn(Vec<T>) -> Vec<Answer>,
) -> Result<(), Failure> {
    let (chunks, queue) = sync_channel(BULK);
    let reader = spawn_reader(chunk_size, read, chunks, |chunk| chunk)?;
    let mut printer = Printer::new();
    while let Some(mut bulk) = wait(&queue, &mut printer.out)? {
        bulk.extend(queue.try_iter().take(BULK - 1).flatten());
        printer.print(work(bulk))?;
    }
    printer.finish(reader)
}

type Reader = JoinHandle<Result<(), Failure>>;

/// Starts the thread that reads, and queues a `message` for each chunk.
///
/// It is not scoped: when the output closes, nothing must wait for a reader that is itself waiting for input.
fn spawn_reader<T: Send + 'static, M: Send + 'static>(
    chunk_size: usize,
    read: impl FnOnce(&Feed<T>) -> Result<(), Failure> + Send + 'static,
    queue: SyncSender<M>,
    message: impl Fn(Vec<T>) -> M + Send + 'static,
) -> io::Result<Reader> {
    std::thread::Builder::new().spawn(move || {
        let send = Box::new(move |chunk| queue.send(message(chunk)).is_ok());
        let feed = Feed { chunk: RefCell::default(), chunk_size, send };
        let read = read(&feed);
        feed.dispatch()?;
        read
    })
}

struct Printer {
    out: BufWriter<io::StdoutLock<'static>>,
    first_failure: Option<Failure>,
}

impl Printer {
    fn new() -> Self {
        Self { out: BufWriter::with_capacity(64 << 10, io::stdout().lock()), first_failure: None }
    }

    fn print(&mut self, answers: Vec<Answer>) -> io::Result<()> {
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
