//! Sending verdicts to the rows whose gains they are.
//!
//! In the row that reads a position, the sides have changed places: the row is that of the mover's stones, turned by a
//! symmetry, and the column has the waiter's. So the matrix is transposed, and the memories of both are renumbered.
//! That is done once for each change, and a position is then judged from its own row alone.

use std::cell::OnceCell;

use morris_db::storage::states::Memories;
use morris_game::PointSet;
use morris_sets::MOST_SYMMETRIES;
use rayon::prelude::*;

use super::columns::Columns;
use super::gains::GainRow;
use super::judge::Verdict;
use super::matrix::{Matrix, Worths};
use super::scale::{Scale, Worth};
use super::sides::{Side, order_of_images};
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// About how many positions a task judges, and how many tasks each thread has, before their news is delivered.
const POSITIONS_IN_A_TASK: usize = 1 << 16;
const TASKS_A_THREAD: usize = 16;
/// The positions whose news may be on its way, for each thread.
pub(super) const POSITIONS_IN_A_BATCH: usize = POSITIONS_IN_A_TASK * TASKS_A_THREAD;

/// The new gains of one column.
#[derive(Clone, Copy)]
struct Message {
    row: u32,
    column: u32,
    /// The size of its packed matrix, or 0 if all its states have this `worth`.
    bytes: u32,
    worth: Worth,
}

/// The messages for some neighbouring rows, and their matrices one after the other.
#[derive(Clone, Default)]
struct Bucket {
    messages: Vec<Message>,
    matrices: Vec<u8>,
}

impl Bucket {
    /// Gives the `rows`, of which the first has this number, their new gains.
    #[inline(always)]
    fn deliver<S: Scale>(&self, rows: &mut [GainRow], first: usize) {
        const AHEAD: usize = 5;
        let mut unread = &self.matrices[..];
        for (at, message) in self.messages.iter().enumerate() {
            let place = |ahead: usize| {
                let later = &self.messages[(at + ahead).min(self.messages.len() - 1)];
                (&rows[later.row as usize - first].worths, later.column as usize)
            };
            let [(far, far_column), (middle, middle_column), (near, near_column)] =
                [place(3 * AHEAD), place(2 * AHEAD), place(AHEAD)];
            far.prefetch_page(far_column);
            middle.prefetch_offset(middle_column);
            near.prefetch_bytes(near_column);

            let (packed, rest) = unread.split_at(message.bytes as usize);
            unread = rest;
            let gains = if packed.is_empty() { Worths::Plain(message.worth) } else { Worths::Mixed(packed) };
            rows[message.row as usize - first].update::<S>(message.column as usize, gains);
        }
    }
}

/// What one task has to send. Its buckets let the threads deliver without locks.
#[derive(Clone)]
pub(super) struct Outbox {
    buckets: Vec<Bucket>,
    /// A bucket is for 2 to this power of rows.
    row_bits: u32,
}

/// Sends the verdicts of one row.
pub(super) struct Sender<'a, S> {
    geometry: &'a Geometry,
    /// The stones of that row, and their memories.
    stones: PointSet,
    memories: &'a Memories,
    /// For each symmetry, the order of the images of those memories.
    orders: [OnceCell<Vec<u32>>; MOST_SYMMETRIES],
    /// The columns of the rows that read.
    columns: &'a Columns,
    transposed: Matrix<S>,
    outbox: &'a mut Outbox,
}

impl<'a, S: Scale> Sender<'a, S> {
    pub(super) fn new(
        geometry: &'a Geometry,
        stones: PointSet,
        memories: &'a Memories,
        columns: &'a Columns,
        outbox: &'a mut Outbox,
    ) -> Self {
        Self { geometry, stones, memories, orders: Default::default(), columns, transposed: Matrix::new(), outbox }
    }

    /// Sends the `verdict` on a `side`: to each copy, if the row that reads it is symmetric.
    #[inline(always)]
    pub(super) fn send(&mut self, side: Side<'_>, verdict: &Verdict<'_, S>) {
        let bucket = &mut self.outbox.buckets[side.row() >> self.outbox.row_bits];
        for (number, order) in side.images() {
            let symmetry = &self.geometry.symmetries[number];
            let column = self.columns.of(symmetry.apply(self.stones), self.geometry.all - symmetry.apply(side.stones));
            let mut message = Message { row: side.row() as u32, column: column as u32, bytes: 0, worth: 0 };
            match verdict {
                Verdict::Plain(worth) => message.worth = *worth,
                Verdict::Mixed(matrix) => {
                    let lists = self.orders[number]
                        .get_or_init(|| order_of_images(self.geometry.rules, self.memories, symmetry));
                    let start = bucket.matrices.len();
                    self.transposed.transpose_from(matrix, order);
                    self.transposed.pack(lists.iter().map(|&list| list as usize), &mut bucket.matrices);
                    message.bytes = (bucket.matrices.len() - start) as u32;
                }
            }
            bucket.messages.push(message);
        }
    }
}

/// Lets each of some `senders`, which are rows of so many `columns`, `send` its news, and delivers that to the `readers`.
pub(super) fn spread<S: Scale, T: Send, E: Send>(
    geometry: &Geometry,
    senders: &mut [T],
    columns: usize,
    readers: &mut [GainRow],
    send: impl Fn(&mut T, &mut Outbox) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (threads, rows_in_a_task) = (rayon::current_num_threads(), POSITIONS_IN_A_TASK.div_ceil(columns));
    let rows_in_a_bucket = readers.len().div_ceil(4 * threads).next_power_of_two();
    let buckets = vec![Bucket::default(); readers.len().div_ceil(rows_in_a_bucket)];
    let tasks = (threads * TASKS_A_THREAD).min(senders.len().div_ceil(rows_in_a_task)).max(1);
    let mut outboxes = vec![Outbox { buckets, row_bits: rows_in_a_bucket.ilog2() }; tasks];
    for batch in senders.chunks_mut(tasks * rows_in_a_task) {
        let tasks = batch.par_chunks_mut(rows_in_a_task).zip(&mut outboxes).with_max_len(1);
        tasks.try_for_each(|(rows, outbox)| rows.iter_mut().try_for_each(|row| send(row, outbox)))?;
        readers.par_chunks_mut(rows_in_a_bucket).enumerate().with_max_len(1).for_each(|(number, rows)| {
            for bucket in outboxes.iter().map(|outbox| &outbox.buckets[number]) {
                with_bit_instructions!(geometry.isa, bucket.deliver::<S>(rows, number * rows_in_a_bucket));
            }
        });
        for bucket in outboxes.iter_mut().flat_map(|outbox| &mut outbox.buckets) {
            bucket.messages.clear();
            bucket.matrices.clear();
        }
    }
    Ok(())
}
