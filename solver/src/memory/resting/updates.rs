//! Sending what a position is worth to the row whose moves lead to it.
//!
//! In that row the sides have changed roles, and the board is turned. Threads first write updates, and then each
//! applies those for its own range of rows. So no two threads write to one row, and many misses of the cache overlap.

use std::ops::Range;

use morris_db::storage::states::Standing;
use morris_game::PointSet;
use morris_sets::Class;
use rayon::prelude::*;

use super::gains::{Gains, RowState, WideGain};
use super::layout::{Layout, MOST_SLOTS};
use super::verdict::Results;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Points;
use crate::simd::prefetch::prefetch;

/// The ranges of rows that updates are sorted into.
const PARTITIONS: usize = 128;
/// About how many positions fill one buffer before it is emptied.
const POSITIONS_TO_A_BUFFER: usize = 1 << 17;
/// With several for each thread, none waits long for the others.
const BUFFERS_TO_A_THREAD: usize = 8;
/// How many updates ahead a place is asked for.
const AHEAD: usize = 12;

/// In an update, this leaves a slot as it is.
const KEEP: Standing = Standing::from_bits(0xfe);

/// New gains for one column.
#[derive(Clone, Copy)]
struct Update {
    row: u32,
    column: u32,
    gains: [Standing; MOST_SLOTS],
}

/// The updates for one range of rows.
#[derive(Default)]
struct Bucket {
    updates: Vec<Update>,
    /// Each with its row.
    wide: Vec<(u32, WideGain)>,
}

/// The updates of one task.
pub(super) struct UpdateBuffer([Bucket; PARTITIONS]);

/// An update that is being written. Its points are those of the position that sends it.
pub(super) struct UpdateWriter<'a> {
    /// For the index of each point, the points that come before its image.
    before_image: &'a [PointSet; 32],
    /// The images of the sender's two sides.
    mover: PointSet,
    waiter: PointSet,
    update: &'a mut Update,
    wide: &'a mut Vec<(u32, WideGain)>,
}

impl UpdateWriter<'_> {
    /// The number of the memory in which the stone with this index rests, for the reader's waiter.
    #[inline(always)]
    pub(super) fn memory(&self, index: usize) -> u8 {
        1 + (self.mover & self.before_image[index % 32]).len()
    }

    /// Gives the gain of arriving on the point with this index.
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, gain: Standing) {
        self.update.gains[self.slot(index)] = gain;
    }

    /// Adds the results of a wide gain for that point.
    #[inline(always)]
    pub(super) fn add_wide(&mut self, index: usize, results: Results) {
        let place = self.update.column * u32::from(self.waiter.len()) + self.slot(index) as u32;
        self.wide.push((self.update.row, WideGain { place, results }));
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> usize {
        (self.waiter & self.before_image[index % 32]).len().into()
    }
}

impl UpdateBuffer {
    /// Has `write` fill in an update about one position, whose `mover` has this `class`, to the table of its `readers`.
    /// A symmetric row gets one for each of its copies.
    #[inline(always)]
    pub(super) fn send(
        &mut self,
        geometry: &Geometry,
        readers: &Layout,
        class: Class,
        [mover, waiter]: [PointSet; 2],
        write: impl Fn(&mut UpdateWriter<'_>),
    ) {
        let row = class.row();
        let image = geometry.image(class, mover);
        let bucket = &mut self.0[row.index() >> partition_bits(readers)];
        let symmetries = geometry.symmetries;
        let mut ways = PointSet::from_bits(1 << class.symmetry());
        if class.is_symmetric() {
            let numbers = (0..symmetries.len()).filter(|&number| symmetries[number].apply(mover) == image);
            ways = PointSet::from_bits(numbers.map(|number| 1 << number).sum());
        }
        for way in ways.singles().map(Points::first_index) {
            let waiter = symmetries[way].apply(waiter);
            let column = readers.columns.of(waiter, geometry.all - image) as u32;
            prefetch(bucket.updates.as_ptr().wrapping_add(bucket.updates.len() + AHEAD));
            let update = bucket.updates.push_mut(Update { row: row.0, column, gains: [KEEP; MOST_SLOTS] });
            let before_image = geometry.before_image_under(way);
            write(&mut UpdateWriter { before_image, mover: image, waiter, update, wide: &mut bucket.wide });
        }
    }
}

/// A partition has two to this power of rows.
#[inline(always)]
fn partition_bits(layout: &Layout) -> u32 {
    (layout.index.rows().len() / PARTITIONS + 1).next_power_of_two().ilog2()
}

/// The buffers of all tasks, which are kept for their memory.
pub(super) struct UpdateBuffers {
    pub(super) of_tasks: Vec<UpdateBuffer>,
}

impl UpdateBuffers {
    pub(super) fn new() -> Self {
        let count = BUFFERS_TO_A_THREAD * rayon::current_num_threads();
        Self { of_tasks: (0..count).map(|_| UpdateBuffer(std::array::from_fn(|_| Bucket::default()))).collect() }
    }

    /// How many rows with so many `columns` go to one buffer, and the batches of `rows` that fill all buffers once.
    pub(super) fn batches(&self, rows: usize, columns: usize) -> (usize, impl Iterator<Item = Range<usize>> + use<>) {
        let in_a_task = POSITIONS_TO_A_BUFFER.div_ceil(columns);
        let in_a_batch = in_a_task * self.of_tasks.len();
        (in_a_task, (0..rows).step_by(in_a_batch).map(move |start| start..rows.min(start + in_a_batch)))
    }

    /// Empties the buffers into the table of the `readers`, and returns whether there was any update.
    pub(super) fn apply(&mut self, readers: &mut Gains<'_>) -> bool {
        if self.of_tasks.iter().flat_map(|buffer| &buffer.0).all(|bucket| bucket.updates.is_empty()) {
            return false;
        }
        let layout = readers.layout;
        let (bytes, row_states) = readers.parts_mut();
        let rows = 1 << partition_bits(layout);
        let partitions = bytes.par_chunks_mut(rows * layout.row_bytes()).zip(row_states.par_chunks_mut(rows));
        partitions.enumerate().for_each(|(partition, (bytes, row_states))| {
            for buffer in &self.of_tasks {
                apply_bucket(layout, &buffer.0[partition], partition * rows, bytes, row_states);
            }
        });
        for bucket in self.of_tasks.iter_mut().flat_map(|buffer| &mut buffer.0) {
            bucket.updates.clear();
            bucket.wide.clear();
        }
        true
    }
}

/// Writes the updates of one bucket to the rows from `first_row` on, and notes what they change.
fn apply_bucket(
    layout: &Layout,
    bucket: &Bucket,
    first_row: usize,
    bytes: &mut [Standing],
    row_states: &mut [RowState],
) {
    let (columns, slots) = (layout.columns.count(), layout.slots);
    let start = |update: &Update| ((update.row as usize - first_row) * columns + update.column as usize) * slots;
    for update in bucket.updates.iter().take(AHEAD) {
        prefetch(bytes.as_ptr().wrapping_add(start(update)));
    }
    for (number, update) in bucket.updates.iter().enumerate() {
        if let Some(ahead) = bucket.updates.get(number + AHEAD) {
            prefetch(bytes.as_ptr().wrapping_add(start(ahead)));
            prefetch(bytes.as_ptr().wrapping_add(start(ahead) + slots - 1));
        }
        let mut changed = 0;
        for (slot, (old, &new)) in bytes[start(update)..][..slots].iter_mut().zip(&update.gains).enumerate() {
            let new = std::hint::select_unpredictable(new == KEEP, *old, new);
            changed |= u32::from(new != *old) << slot;
            *old = new;
        }
        if changed != 0 {
            row_states[update.row as usize - first_row].frontier.add(update.column as usize, changed, columns);
        }
    }
    for &(row, gain) in &bucket.wide {
        row_states[row as usize - first_row].wide.push(gain);
    }
}
