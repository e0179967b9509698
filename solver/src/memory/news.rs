//! Sending verdicts to the rows whose gains they are.
//!
//! In the row that reads a position, the sides have changed places: the row is that of the mover's stones, turned by a
//! symmetry, and the column has the waiter's. The threads first write messages, and then each delivers those for its own
//! range of rows. So no two write to one row, and many misses of the cache overlap.

use rayon::prelude::*;

use super::gains::{GainRow, Gains};
use crate::simd::dispatch::with_bit_instructions;
use crate::simd::isa::Isa;
use crate::simd::prefetch::prefetch;

/// About how many positions a task judges, and how many tasks each thread has, before their news is delivered.
const POSITIONS_IN_A_TASK: usize = 1 << 16;
const TASKS_A_THREAD: usize = 16;
/// The positions whose news may be on its way, for each thread.
pub(super) const POSITIONS_IN_A_BATCH: usize = POSITIONS_IN_A_TASK * TASKS_A_THREAD;
/// With several for each thread, none waits long for the others.
const BUCKETS_A_THREAD: usize = 4;
/// How many messages lie between two steps of fetching ahead.
const AHEAD: usize = 5;

#[derive(Clone)]
struct Message<N> {
    row: u32,
    column: u32,
    /// The number of bytes that are attached.
    attached: u32,
    news: N,
}

/// The messages for some neighbouring rows, and what is attached to them, one after the other.
#[derive(Clone)]
struct Bucket<N> {
    messages: Vec<Message<N>>,
    attached: Vec<u8>,
}

impl<N: Copy> Bucket<N> {
    /// Gives the `rows`, of which the first has this number, their news.
    #[inline(always)]
    fn deliver<G: Gains<News = N>>(&self, rows: &mut [GainRow<G>], first: usize) {
        let mut unread = &self.attached[..];
        for (at, message) in self.messages.iter().enumerate() {
            let upcoming = |ahead: usize| {
                let later = &self.messages[(at + ahead).min(self.messages.len() - 1)];
                (&rows[later.row as usize - first].gains, later.column as usize)
            };
            G::prefetch([upcoming(3 * AHEAD), upcoming(2 * AHEAD), upcoming(AHEAD)]);
            let (attached, rest) = unread.split_at(message.attached as usize);
            unread = rest;
            rows[message.row as usize - first].update(message.column as usize, message.news, attached);
        }
    }
}

/// What one task has to send.
#[derive(Clone)]
pub(super) struct Outbox<N> {
    buckets: Vec<Bucket<N>>,
    /// A bucket is for 2 to this power of rows.
    row_bits: u32,
}

impl<N> Outbox<N> {
    /// Sends to one column the news that `write` gives, with the bytes that it appends.
    #[inline(always)]
    pub(super) fn send(&mut self, row: usize, column: usize, write: impl FnOnce(&mut Vec<u8>) -> N) {
        let Bucket { messages, attached } = &mut self.buckets[row >> self.row_bits];
        prefetch(messages.as_ptr().wrapping_add(messages.len() + 2 * AHEAD));
        let start = attached.len();
        let news = write(attached);
        let attached = (attached.len() - start) as u32;
        messages.push(Message { row: row as u32, column: column as u32, attached, news });
    }
}

/// Carries news from the rows of one table to those of another, a batch at a time.
pub(super) struct Post<N> {
    outboxes: Vec<Outbox<N>>,
    rows_in_a_task: usize,
    rows_in_a_bucket: usize,
}

impl<N: Copy + Send + Sync> Post<N> {
    /// From so many `senders`, which are rows of so many `columns`, to so many `readers`.
    pub(super) fn new(senders: usize, columns: usize, readers: usize) -> Self {
        let (threads, rows_in_a_task) = (rayon::current_num_threads(), POSITIONS_IN_A_TASK.div_ceil(columns));
        let tasks = senders.div_ceil(rows_in_a_task).clamp(1, threads * TASKS_A_THREAD);
        let rows_in_a_bucket = readers.div_ceil(threads * BUCKETS_A_THREAD).next_power_of_two();
        let buckets = vec![Bucket { messages: Vec::new(), attached: Vec::new() }; readers.div_ceil(rows_in_a_bucket)];
        let outboxes = vec![Outbox { buckets, row_bits: rows_in_a_bucket.ilog2() }; tasks];
        Self { outboxes, rows_in_a_task, rows_in_a_bucket }
    }

    /// The most senders in a batch.
    pub(super) fn capacity(&self) -> usize {
        self.outboxes.len() * self.rows_in_a_task
    }

    /// Lets each row of a `batch` `send` its news.
    pub(super) fn collect<T: Send, E: Send>(
        &mut self,
        batch: &mut [T],
        send: impl Fn(&mut T, &mut Outbox<N>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        assert!(batch.len() <= self.capacity(), "every row has an outbox");
        let tasks = batch.par_chunks_mut(self.rows_in_a_task).zip(&mut self.outboxes).with_max_len(1);
        tasks.try_for_each(|(rows, outbox)| rows.iter_mut().try_for_each(|row| send(row, outbox)))
    }

    /// Gives the `readers` all that has been collected.
    pub(super) fn deliver<G: Gains<News = N>>(&mut self, isa: Isa, readers: &mut [GainRow<G>]) {
        readers.par_chunks_mut(self.rows_in_a_bucket).enumerate().with_max_len(1).for_each(|(number, rows)| {
            for bucket in self.outboxes.iter().map(|outbox| &outbox.buckets[number]) {
                with_bit_instructions!(isa, bucket.deliver(rows, number * self.rows_in_a_bucket));
            }
        });
        for bucket in self.outboxes.iter_mut().flat_map(|outbox| &mut outbox.buckets) {
            bucket.messages.clear();
            bucket.attached.clear();
        }
    }
}

/// Lets each of some `senders`, which are rows of so many `columns`, `send` its news, and delivers that to the `readers`.
pub(super) fn spread<G: Gains, T: Send, E: Send>(
    isa: Isa,
    senders: &mut [T],
    columns: usize,
    readers: &mut [GainRow<G>],
    send: impl Fn(&mut T, &mut Outbox<G::News>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let mut post = Post::new(senders.len(), columns, readers.len());
    for batch in senders.chunks_mut(post.capacity()) {
        post.collect(batch, &send)?;
        post.deliver(isa, readers);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::gains::Changes;
    use super::*;

    /// Keeps all that it receives. Only an odd number is a change.
    struct Log(Vec<(usize, u32, Vec<u8>)>);

    impl Gains for Log {
        type News = u32;
        type Change = u32;

        fn most_changes(&self) -> usize {
            3
        }

        fn prefetch(_: [(&Self, usize); 3]) {}

        fn receive(&mut self, column: usize, news: u32, attached: &[u8]) -> Option<u32> {
            self.0.push((column, news, attached.to_vec()));
            (news % 2 == 1).then_some(news)
        }
    }

    #[test]
    fn every_row_gets_its_own_news_in_order_and_lists_few_changes() {
        const READERS: usize = 301;
        let mut rng = fastrand::Rng::with_seed(8);
        let message = |news| (rng.usize(..READERS), (rng.usize(..100), news, vec![rng.u8(..); rng.usize(..4)]));
        let mut messages = Vec::from_iter((0..2000).map(message));
        let mut readers =
            Vec::from_iter((0..READERS).map(|_| GainRow { gains: Log(vec![]), changes: Changes::default() }));
        // Rows as long as a task make several batches.
        let sent =
            spread(Isa::all().next().unwrap(), &mut messages, POSITIONS_IN_A_TASK, &mut readers, |message, outbox| {
                let (row, (column, news, bytes)) = &*message;
                outbox.send(*row, *column, |attached| {
                    attached.extend(bytes);
                    *news
                });
                Ok::<(), ()>(())
            });
        sent.unwrap();

        for (row, reader) in readers.iter().enumerate() {
            let own =
                Vec::from_iter(messages.iter().filter(|message| message.0 == row).map(|message| message.1.clone()));
            let odd = Vec::from_iter(own.iter().map(|message| message.1).filter(|news| news % 2 == 1));
            assert_eq!(reader.gains.0, own);
            assert_eq!(reader.changes, if odd.len() > 3 { Changes::Many } else { Changes::Few(odd) });
        }
    }
}
