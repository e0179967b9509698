//! The worths of all states of one row.
//!
//! Most columns are plainly the worst or the best, and take only a few bits. The others have their bytes in the *page*
//! that they share with their neighbours.

use std::marker::PhantomData;
use std::mem::take;
use std::ops::Range;

use bytemuck::{cast, cast_slice};

use super::matrix::{OVERRUN, Worths};
use super::scale::{Scale, WORST, Worth};
use crate::memory::gains::Gains;
use crate::simd::prefetch::{CACHE_LINE, prefetch, prefetch_start};

/// The columns of a page.
const PAGE: usize = u64::BITS as usize;
/// The bytes of an offset within a page.
const OFFSET: usize = size_of::<u32>();

/// It fills half a cache line.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Page {
    /// The columns that are plainly the best.
    best: u64,
    /// The columns that have bytes. Those that are in neither set are plainly the worst.
    with_bytes: u64,
    /// The offset of each such column's bytes and of their end, then those bytes, an [`OVERRUN`] and room to grow. It is
    /// empty while no column has any.
    bytes: Box<[u8]>,
}

impl Page {
    /// How many columns before the one with this `bit` have bytes.
    #[inline(always)]
    fn place(&self, bit: u64) -> usize {
        (self.with_bytes & (bit - 1)).count_ones() as usize
    }

    #[inline(always)]
    fn offset(&self, place: usize) -> usize {
        u32::from_le_bytes(self.bytes.as_chunks().0[place]) as usize
    }

    /// Where the bytes of the column with this `bit` are. It must have some.
    #[inline(always)]
    fn range(&self, bit: u64) -> Range<usize> {
        let place = self.place(bit);
        self.offset(place)..self.offset(place + 1)
    }

    /// Gives some bytes to the column with this `bit`, which has none.
    #[inline(always)]
    fn insert(&mut self, bit: u64, new: &[u8]) {
        if self.bytes.is_empty() {
            self.bytes = (OFFSET as u32).to_le_bytes().into();
        }
        let (place, count) = (self.place(bit), self.with_bytes.count_ones() as usize);
        let (start, end, growth) = (self.offset(place), self.offset(count), OFFSET + new.len());
        if end + growth + OVERRUN > self.bytes.len() {
            self.make_room(end + growth);
        }
        self.bytes.copy_within(start..end, start + growth);
        self.bytes.copy_within(OFFSET * place..start, OFFSET * (place + 1));
        self.bytes[start + OFFSET..][..new.len()].copy_from_slice(new);
        self.add_to_offsets(0..place + 1, OFFSET as i32);
        self.add_to_offsets(place + 1..count + 2, growth as i32);
        self.with_bytes |= bit;
    }

    /// The inverse of [`insert`](Self::insert).
    #[inline(always)]
    fn remove(&mut self, bit: u64) {
        let (place, count, old) = (self.place(bit), self.with_bytes.count_ones() as usize, self.range(bit));
        let (end, loss) = (self.offset(count), OFFSET + old.len());
        self.bytes.copy_within(OFFSET * (place + 1)..old.start, OFFSET * place);
        self.bytes.copy_within(old.end..end, old.end - loss);
        self.add_to_offsets(0..place, -(OFFSET as i32));
        self.add_to_offsets(place..count, -(loss as i32));
        self.with_bytes &= !bit;
        if self.with_bytes == 0 {
            self.bytes = Box::default();
        } else if 2 * room_for(end - loss) < self.bytes.len() {
            self.make_room(end - loss);
        }
    }

    #[inline(always)]
    fn add_to_offsets(&mut self, places: Range<usize>, added: i32) {
        for offset in &mut self.bytes.as_chunks_mut().0[places] {
            *offset = u32::from_le_bytes(*offset).wrapping_add_signed(added).to_le_bytes();
        }
    }

    /// Grows or shrinks to suit so many `used` bytes.
    fn make_room(&mut self, used: usize) {
        let mut bytes = take(&mut self.bytes).into_vec();
        bytes.reserve_exact(room_for(used).saturating_sub(bytes.len()));
        bytes.resize(room_for(used), 0);
        self.bytes = bytes.into();
    }
}

fn room_for(used: usize) -> usize {
    const LEAST_TO_SPARE: usize = 24;
    used + OVERRUN + (used / 8).max(LEAST_TO_SPARE)
}

/// The [`Worths`] of each column of a row.
#[derive(Clone)]
pub(super) struct WorthRow<S> {
    pages: Vec<Page>,
    scale: PhantomData<S>,
}

impl<S: Scale> WorthRow<S> {
    /// A row whose `columns` all have a `worth` that is the worst or the best.
    pub(super) fn plain(columns: usize, worth: Worth) -> Self {
        let page = Page { best: if worth == WORST { 0 } else { u64::MAX }, ..Page::default() };
        Self { pages: vec![page; columns.div_ceil(PAGE)], scale: PhantomData }
    }

    /// The worth of a column, if it is plainly the worst or the best. That is quicker to tell than any other.
    #[inline(always)]
    pub(super) fn extreme(&self, column: usize) -> Option<Worth> {
        let (page, bit) = (&self.pages[column / PAGE], 1 << (column % PAGE));
        (page.with_bytes & bit == 0).then_some(if page.best & bit == 0 { WORST } else { S::BEST })
    }

    /// The worths of a column. Mixed ones are followed by other bytes, which make an [`OVERRUN`] at least.
    #[inline(always)]
    pub(super) fn get(&self, column: usize) -> Worths<'_> {
        if let Some(worth) = self.extreme(column) {
            return Worths::Plain(worth);
        }
        let page = &self.pages[column / PAGE];
        let range = page.range(1 << (column % PAGE));
        match page.bytes[range.start..] {
            [low, high, ..] if S::BITS > 1 && range.len() == size_of::<Worth>() => {
                Worths::Plain(Worth::from_le_bytes([low, high]))
            }
            ref packed => Worths::Mixed(packed),
        }
    }

    /// Gives a column these `worths`, and tells whether they are new.
    #[inline(always)]
    fn set(&mut self, column: usize, worths: Worths<'_>) -> bool {
        let (page, bit) = (&mut self.pages[column / PAGE], 1 << (column % PAGE));
        let mut single = [0; _];
        let new = bytes_of::<S>(worths, &mut single);
        let best = if worths == Worths::Plain(S::BEST) { page.best | bit } else { page.best & !bit };
        let mut is_new = std::mem::replace(&mut page.best, best) != best;
        if page.with_bytes & bit != 0 {
            let old = page.range(bit);
            if old.len() == new.len() {
                is_new = page.bytes[old.clone()] != *new;
                page.bytes[old].copy_from_slice(new);
                return is_new;
            }
            page.remove(bit);
            is_new = true;
        }
        if !new.is_empty() {
            page.insert(bit, new);
            is_new = true;
        }
        is_new
    }

    /// For each page its two sets of columns, the number of its bytes, and those.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for page in &self.pages {
            bytes.extend(cast_slice::<u64, u8>(&[page.best, page.with_bytes, page.bytes.len() as u64]));
            bytes.extend(&page.bytes);
        }
        bytes
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub(super) fn from_bytes(mut bytes: &[u8]) -> Self {
        let mut pages = Vec::new();
        while let Some((words, rest)) = bytes.split_first_chunk::<{ size_of::<[u64; 3]>() }>() {
            let [best, with_bytes, count]: [u64; 3] = cast(*words);
            let (own, later) = rest.split_at(count as usize);
            pages.push(Page { best, with_bytes, bytes: own.into() });
            bytes = later;
        }
        Self { pages, scale: PhantomData }
    }

    /// Asks for all pages to be brought near.
    #[inline(always)]
    pub(super) fn prefetch_pages(&self) {
        prefetch_start(&self.pages, usize::MAX);
    }

    /// The same for the page of one column.
    #[inline(always)]
    fn prefetch_page(&self, column: usize) {
        prefetch(self.pages.as_ptr().wrapping_add(column / PAGE));
    }

    /// The same for its offset, once the page is near.
    #[inline(always)]
    pub(super) fn prefetch_offset(&self, column: usize) {
        let page = &self.pages[column / PAGE];
        prefetch(page.bytes.as_ptr().wrapping_add(OFFSET * page.place(1 << (column % PAGE))));
    }

    /// The same for its bytes, or the place where they would go, once the offset is near.
    #[inline(always)]
    pub(super) fn prefetch_bytes(&self, column: usize) {
        let page = &self.pages[column / PAGE];
        if page.with_bytes != 0 {
            let start = page.offset(page.place(1 << (column % PAGE)));
            prefetch_start(&page.bytes[start..], 2 * CACHE_LINE);
        }
    }
}

/// The worth of all states of a column, unless they are mixed. Then their matrix is attached.
pub(super) type News = Option<Worth>;

impl<S: Scale> Gains for WorthRow<S> {
    type News = News;
    /// The column.
    type Change = u32;

    #[inline(always)]
    fn most_changes(&self) -> usize {
        const COLUMNS_TO_A_CHANGE: usize = 8;
        self.pages.len() * PAGE / COLUMNS_TO_A_CHANGE
    }

    #[inline(always)]
    fn prefetch([(far, far_column), (middle, middle_column), (near, near_column)]: [(&Self, usize); 3]) {
        far.prefetch_page(far_column);
        middle.prefetch_offset(middle_column);
        near.prefetch_bytes(near_column);
    }

    #[inline(always)]
    fn receive(&mut self, column: usize, news: News, attached: &[u8]) -> Option<u32> {
        self.set(column, news.map_or(Worths::Mixed(attached), Worths::Plain)).then_some(column as u32)
    }
}

/// The bytes that a page keeps for some `worths`. Those of a plain length are put in `single`.
#[inline(always)]
fn bytes_of<'a, S: Scale>(worths: Worths<'a>, single: &'a mut [u8; size_of::<Worth>()]) -> &'a [u8] {
    match worths {
        Worths::Plain(worth) if worth == WORST || worth == S::BEST => &[],
        Worths::Plain(worth) => {
            *single = worth.to_le_bytes();
            single
        }
        Worths::Mixed(packed) => packed,
    }
}

/// Makes a row from its columns in order. That is quicker than to set each.
pub(super) struct RowBuilder<S> {
    row: WorthRow<S>,
    columns: usize,
    /// The last page, with its bytes apart, and where those of each column begin.
    page: Page,
    starts: Vec<usize>,
    bytes: Vec<u8>,
}

impl<S: Scale> RowBuilder<S> {
    pub(super) fn new() -> Self {
        Self {
            row: WorthRow::plain(0, WORST),
            columns: 0,
            page: Page::default(),
            starts: Vec::new(),
            bytes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, worths: Worths<'_>) {
        let bit = 1 << (self.columns % PAGE);
        let mut single = [0; _];
        let new = bytes_of::<S>(worths, &mut single);
        if !new.is_empty() {
            self.starts.push(self.bytes.len());
            self.bytes.extend_from_slice(new);
            self.page.with_bytes |= bit;
        } else if worths == Worths::Plain(S::BEST) {
            self.page.best |= bit;
        }
        self.columns += 1;
        if self.columns.is_multiple_of(PAGE) {
            self.end_page();
        }
    }

    fn end_page(&mut self) {
        if self.page.with_bytes != 0 {
            self.starts.push(self.bytes.len());
            let first = OFFSET * self.starts.len();
            let mut bytes = Vec::with_capacity(first + self.bytes.len() + OVERRUN);
            bytes.extend(self.starts.iter().flat_map(|start| ((first + start) as u32).to_le_bytes()));
            bytes.extend(&self.bytes);
            bytes.extend([0; OVERRUN]);
            self.page.bytes = bytes.into();
        }
        self.row.pages.push(take(&mut self.page));
        self.starts.clear();
        self.bytes.clear();
    }

    pub(super) fn finish(mut self) -> WorthRow<S> {
        if !self.columns.is_multiple_of(PAGE) {
            self.end_page();
        }
        self.row
    }
}

#[cfg(test)]
mod tests {
    use super::super::scale::{Lengths, Results};
    use super::*;
    use crate::memory::gains::{Changes, GainRow};

    const COLUMNS: usize = 2 * PAGE + 5;

    fn assert_holds(row: &WorthRow<Lengths>, expected: &[Worths<'_>]) {
        for (column, &expected) in expected.iter().enumerate() {
            match (row.get(column), expected) {
                (Worths::Mixed(found), Worths::Mixed(bytes)) => {
                    assert!(found.starts_with(bytes) && found.len() >= bytes.len() + OVERRUN, "{column}");
                }
                (found, _) => assert_eq!(found, expected, "{column}"),
            }
        }
    }

    #[test]
    fn only_new_gains_are_changes_and_only_few_are_listed() {
        let mut row = GainRow { gains: WorthRow::<Results>::plain(1000, WORST), changes: Changes::default() };
        for (column, news, attached) in [(3, Some(WORST), &[][..]), (7, None, &[5]), (7, None, &[5]), (2, Some(1), &[])]
        {
            row.update(column, news, attached);
        }
        assert_eq!(row.changes, Changes::Few(vec![7, 2]));
        (0..500).for_each(|column| row.update(column, Some(1), &[]));
        assert_eq!(row.changes, Changes::Many);
    }

    #[test]
    fn a_row_holds_what_was_last_set_and_knows_what_changed() {
        let plain = [WORST, Lengths::BEST, 7, 8].map(Worths::Plain);
        let choices = [&plain[..], &[&[1, 2, 3, 4][..], &[5, 6, 7, 8], &[9; 30]].map(Worths::Mixed)].concat();
        let mut rng = fastrand::Rng::with_seed(5);
        let (mut row, mut expected) = (WorthRow::plain(COLUMNS, Lengths::BEST), [plain[1]; COLUMNS]);
        for round in 0..40 {
            for column in (0..COLUMNS).map(|step| step * 100 % COLUMNS) {
                // Some rounds take all bytes away.
                let worths = choices[rng.usize(..if round % 4 == 3 { 2 } else { choices.len() })];
                assert_eq!(row.set(column, worths), worths != expected[column]);
                expected[column] = worths;
            }
            assert_holds(&row, &expected);

            let mut builder = RowBuilder::new();
            expected.iter().for_each(|&worths| builder.push(worths));
            assert_holds(&builder.finish(), &expected);
            assert_holds(&WorthRow::from_bytes(&row.to_bytes()), &expected);
        }
    }
}
