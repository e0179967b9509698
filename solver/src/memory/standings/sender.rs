//! Making gains of what a position is worth, in the slots and memories of the row that reads it.

use bytemuck::bytes_of;
use morris_db::storage::states::Standing;
use morris_game::PointSet;
use morris_sets::Class;

use super::layout::Layout;
use super::row::{KEEP, News, WIDE, WideGain};
use super::verdict::Results;
use crate::kernel::points::Points;
use crate::memory::news::Outbox;

/// Writes the news of one position. It is given points by their index, as that position has them.
pub(super) struct Writer<'a> {
    /// For the index of each point, the points that come before its image.
    before_image: &'a [PointSet; 32],
    /// The images of the position's two sides.
    mover: PointSet,
    waiter: PointSet,
    column: usize,
    news: News,
    attached: &'a mut Vec<u8>,
}

impl Writer<'_> {
    /// The number of the memory in which the stone with this index rests, for the reader's waiter.
    #[inline(always)]
    pub(super) fn memory(&self, index: usize) -> u8 {
        1 + (self.mover & self.before_image[index % 32]).len()
    }

    /// Gives the gain of arriving on the point with this index.
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, gain: Standing) {
        self.news[self.slot(index)] = gain;
    }

    /// The same for a wide gain.
    #[inline(always)]
    pub(super) fn set_wide(&mut self, index: usize, results: Results) {
        let place = (self.column * usize::from(self.waiter.len()) + self.slot(index)) as u32;
        self.attached.extend(bytes_of(&WideGain { place, results }));
        self.set(index, WIDE);
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> usize {
        (self.waiter & self.before_image[index % 32]).len().into()
    }
}

/// Has `write` fill in the news of one position, whose `mover` has this `class`, for the table of its `readers`. Each copy
/// in a symmetric row gets its own.
#[inline(always)]
pub(super) fn send(
    outbox: &mut Outbox<News>,
    readers: &Layout<'_>,
    class: Class,
    [mover, waiter]: [PointSet; 2],
    write: impl Fn(&mut Writer<'_>),
) {
    let (geometry, symmetries) = (readers.geometry, readers.geometry.symmetries);
    let image = geometry.image(class, mover);
    let mut ways = PointSet::from_bits(1 << class.symmetry());
    if class.is_symmetric() {
        let numbers = (0..symmetries.len()).filter(|&number| symmetries[number].apply(mover) == image);
        ways = PointSet::from_bits(numbers.map(|number| 1 << number).sum());
    }
    for way in ways.singles().map(Points::first_index) {
        let (before_image, waiter) = (geometry.before_image_under(way), symmetries[way].apply(waiter));
        let column = readers.columns.of(waiter, geometry.all - image);
        outbox.send(
            class.row().index(),
            column,
            #[inline(always)]
            |attached| {
                let mut writer = Writer { before_image, mover: image, waiter, column, news: [KEEP; _], attached };
                write(&mut writer);
                writer.news
            },
        );
    }
}
