//! Sending what a position is worth to the row whose moves lead to it.
//!
//! In that row the sides have changed roles, and the board is turned. Threads first write letters, and then each
//! delivers those for its own range of rows. So no two threads write to one row, and many misses of the cache overlap.

use std::ops::Range;

use morris_db::storage::states::Standing;
use morris_game::PointSet;
use rayon::prelude::*;

use super::gains::{Gains, Notes, WideGain};
use super::layout::{Layout, MOST_SLOTS};
use super::verdict::Results;
use crate::kernel::classes::Class;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Points;
use crate::simd::prefetch::prefetch;

/// The ranges of rows that letters are sorted into.
const DISTRICTS: usize = 128;
/// About how many positions fill one outbox before it is emptied.
const POSITIONS_TO_AN_OUTBOX: usize = 1 << 17;
/// With several for each thread, none waits long for the others.
const OUTBOXES_TO_A_THREAD: usize = 8;
/// How many letters ahead a place is asked for.
const AHEAD: usize = 12;

/// In a letter, this leaves a slot as it is.
const KEEP: Standing = Standing::from_bits(0xfe);

/// New gains for one column.
#[derive(Clone, Copy)]
struct Letter {
    row: u32,
    column: u32,
    gains: [Standing; MOST_SLOTS],
}

/// The letters for one range of rows.
#[derive(Default)]
struct Bag {
    letters: Vec<Letter>,
    /// Each with its row.
    wide: Vec<(u32, WideGain)>,
}

/// The letters of one task.
pub(super) struct Outbox([Bag; DISTRICTS]);

/// A letter that is being written. Its points are those of the position that sends it.
pub(super) struct Draft<'a> {
    /// For the index of each point, the points that come before its image.
    before_image: &'a [PointSet; 32],
    /// The images of the sender's two sides.
    mover: PointSet,
    waiter: PointSet,
    letter: &'a mut Letter,
    wide: &'a mut Vec<(u32, WideGain)>,
}

impl Draft<'_> {
    /// The number of the memory in which the stone with this index rests, for the reader's waiter.
    #[inline(always)]
    pub(super) fn memory(&self, index: usize) -> u8 {
        1 + (self.mover & self.before_image[index % 32]).len()
    }

    /// Gives the gain of arriving on the point with this index.
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, gain: Standing) {
        self.letter.gains[self.slot(index)] = gain;
    }

    /// Encloses the results of a wide gain for that point.
    #[inline(always)]
    pub(super) fn enclose(&mut self, index: usize, results: Results) {
        let place = self.letter.column * u32::from(self.waiter.len()) + self.slot(index) as u32;
        self.wide.push((self.letter.row, WideGain { place, results }));
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> usize {
        (self.waiter & self.before_image[index % 32]).len().into()
    }
}

impl Outbox {
    /// Has `write` fill in a letter about one position, whose `mover` has this `class`, to the table of its `readers`.
    /// A symmetric row gets one for each of its copies.
    #[inline(always)]
    pub(super) fn send(
        &mut self,
        geometry: &Geometry,
        readers: &Layout,
        class: Class,
        [mover, waiter]: [PointSet; 2],
        write: impl Fn(&mut Draft<'_>),
    ) {
        let row = class.row();
        let image = geometry.image(class, mover);
        let bag = &mut self.0[row.index() >> district_bits(readers)];
        let symmetries = geometry.symmetries;
        let mut ways = PointSet::from_bits(1 << class.symmetry());
        if class.is_symmetric() {
            let numbers = (0..symmetries.len()).filter(|&number| symmetries[number].apply(mover) == image);
            ways = PointSet::from_bits(numbers.map(|number| 1 << number).sum());
        }
        for way in ways.singles().map(Points::first_index) {
            let waiter = symmetries[way].apply(waiter);
            let column = readers.columns.of(waiter, geometry.all - image) as u32;
            prefetch(bag.letters.as_ptr().wrapping_add(bag.letters.len() + AHEAD));
            let letter = bag.letters.push_mut(Letter { row: row.0, column, gains: [KEEP; MOST_SLOTS] });
            let before_image = geometry.before_image_under(way);
            write(&mut Draft { before_image, mover: image, waiter, letter, wide: &mut bag.wide });
        }
    }
}

/// A district has two to this power of rows.
#[inline(always)]
fn district_bits(layout: &Layout) -> u32 {
    (layout.index.rows().len() / DISTRICTS + 1).next_power_of_two().ilog2()
}

/// The outboxes of all tasks, which are kept for their memory.
pub(super) struct Post {
    pub(super) outboxes: Vec<Outbox>,
}

impl Post {
    pub(super) fn new() -> Self {
        let count = OUTBOXES_TO_A_THREAD * rayon::current_num_threads();
        Self { outboxes: (0..count).map(|_| Outbox(std::array::from_fn(|_| Bag::default()))).collect() }
    }

    /// How many rows with so many `columns` go to one outbox, and the batches of `rows` that fill all outboxes once.
    pub(super) fn batches(&self, rows: usize, columns: usize) -> (usize, impl Iterator<Item = Range<usize>> + use<>) {
        let in_a_task = POSITIONS_TO_AN_OUTBOX.div_ceil(columns);
        let in_a_batch = in_a_task * self.outboxes.len();
        (in_a_task, (0..rows).step_by(in_a_batch).map(move |start| start..rows.min(start + in_a_batch)))
    }

    /// Empties the outboxes into the table of the `readers`, and returns whether there was any letter.
    pub(super) fn deliver(&mut self, readers: &mut Gains<'_>) -> bool {
        if self.outboxes.iter().flat_map(|outbox| &outbox.0).all(|bag| bag.letters.is_empty()) {
            return false;
        }
        let layout = readers.layout;
        let (bytes, notes) = readers.parts_mut();
        let rows = 1 << district_bits(layout);
        let districts = bytes.par_chunks_mut(rows * layout.row_bytes()).zip(notes.par_chunks_mut(rows));
        districts.enumerate().for_each(|(district, (bytes, notes))| {
            for outbox in &self.outboxes {
                deliver_bag(layout, &outbox.0[district], district * rows, bytes, notes);
            }
        });
        for bag in self.outboxes.iter_mut().flat_map(|outbox| &mut outbox.0) {
            bag.letters.clear();
            bag.wide.clear();
        }
        true
    }
}

/// Writes the letters of one bag to the rows from `first_row` on, and notes what they change.
fn deliver_bag(layout: &Layout, bag: &Bag, first_row: usize, bytes: &mut [Standing], notes: &mut [Notes]) {
    let (columns, slots) = (layout.columns.count(), layout.slots);
    let start = |letter: &Letter| ((letter.row as usize - first_row) * columns + letter.column as usize) * slots;
    for letter in bag.letters.iter().take(AHEAD) {
        prefetch(bytes.as_ptr().wrapping_add(start(letter)));
    }
    for (number, letter) in bag.letters.iter().enumerate() {
        if let Some(ahead) = bag.letters.get(number + AHEAD) {
            prefetch(bytes.as_ptr().wrapping_add(start(ahead)));
            prefetch(bytes.as_ptr().wrapping_add(start(ahead) + slots - 1));
        }
        let mut changed = 0;
        for (slot, (old, &new)) in bytes[start(letter)..][..slots].iter_mut().zip(&letter.gains).enumerate() {
            let new = std::hint::select_unpredictable(new == KEEP, *old, new);
            changed |= u32::from(new != *old) << slot;
            *old = new;
        }
        if changed != 0 {
            notes[letter.row as usize - first_row].news.add(letter.column as usize, changed, columns);
        }
    }
    for &(row, gain) in &bag.wide {
        notes[row as usize - first_row].wide.push(gain);
    }
}
