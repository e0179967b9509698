//! The scores of one row of states, in memory.
//!
//! In most positions the memory makes no difference. Such a column is *plain*, and has one score. The others are
//! *mixed*, and have a packed list.

use std::hint::select_unpredictable;
use std::iter::repeat_n;

use super::packing::{MIXED, Packed, Packing};
use super::score::Score;
use super::standing::Standing;

/// The scores of the states of one column.
#[derive(Clone, Copy, Debug)]
pub enum Column<'a> {
    /// All have this score.
    Plain(Score),
    /// They differ.
    Mixed(Packed<'a>),
}

impl Column<'_> {
    /// The score of one state.
    #[inline]
    pub fn get(self, state: usize) -> Score {
        match self {
            Self::Plain(score) => score,
            Self::Mixed(scores) => scores.get(state),
        }
    }
}

/// The scores of all states of one row.
#[derive(Clone, Debug)]
pub struct StateRow {
    packing: Packing,
    /// For a plain column, its score. For a mixed one, [`IN_LISTS`] and where its list begins.
    entries: Vec<u32>,
    /// The packed lists of the mixed columns, in order.
    lists: Vec<u8>,
}

const IN_LISTS: u32 = 1 << 31;

impl StateRow {
    /// A row that has no columns yet.
    pub fn new(packing: Packing) -> Self {
        Self { packing, entries: Vec::new(), lists: Vec::new() }
    }

    /// The row with these `entries`, whose mixed columns have lists of these `sizes`, one after the other in `lists`.
    pub(crate) fn from_lists(packing: Packing, entries: &[Score], sizes: &[usize], lists: Vec<u8>) -> Self {
        let (mut sizes, mut end) = (sizes.iter(), 0);
        let entry = |&score: &Score| {
            if score != MIXED {
                return plain_entry(score);
            }
            let start = end;
            end += sizes.next().expect("each mixed column has a size");
            mixed_entry(start)
        };
        Self { packing, entries: entries.iter().map(entry).collect(), lists }
    }

    /// The row with these `standings`: for each column, one for each of so many memories of the waiter.
    pub fn from_standings(standings: &[Standing], waiters: u8) -> Self {
        let (mut lists, size) = (vec![0; standings.len()], usize::from(waiters));
        let mut used = 0;
        // No branch depends on whether a column is mixed, since that is hard to predict.
        let entry = |column: &[Standing]| {
            let plain = Standing::plain(column[0].usual());
            let is_mixed = column.iter().fold(false, |differs, &standing| differs | (standing != plain));
            lists[used..][..size].copy_from_slice(bytemuck::cast_slice(column));
            let entry = select_unpredictable(is_mixed, mixed_entry(used), plain_entry(plain.usual().into()));
            used += usize::from(is_mixed) * size;
            entry
        };
        let entries = standings.chunks_exact(size).map(entry).collect();
        lists.truncate(used);
        Self { packing: Packing::Standings { waiters }, entries, lists }
    }

    /// The inverse of [`from_standings`](Self::from_standings), or `None` if the row is packed in another way.
    pub fn standings(&self) -> Option<Vec<Standing>> {
        let Packing::Standings { waiters } = self.packing else { return None };
        let size = usize::from(waiters);
        let mut standings = Vec::with_capacity(self.columns() * size);
        for &entry in &self.entries {
            match entry.checked_sub(IN_LISTS) {
                Some(start) => standings.extend_from_slice(bytemuck::cast_slice(&self.lists[start as usize..][..size])),
                None => standings.extend(repeat_n(Standing::plain(Score(entry as i16).outcome()), size)),
            }
        }
        Some(standings)
    }

    /// Adds a column whose states have these `scores`: one for all, or one for each.
    #[inline]
    pub fn push(&mut self, scores: &[Score]) {
        // It goes on after a difference, so that it can compare many scores at once.
        if scores.iter().fold(true, |agree, &score| agree & (score == scores[0])) {
            self.entries.push(plain_entry(scores[0]));
            return;
        }
        let start = self.lists.len();
        self.entries.push(mixed_entry(start));
        self.lists.resize(start + self.packing.bytes(scores.len()), 0);
        self.packing.pack(scores, &mut self.lists[start..]);
    }

    /// The scores of one column.
    #[inline]
    pub fn column(&self, column: usize) -> Column<'_> {
        match self.entries[column].checked_sub(IN_LISTS) {
            Some(start) => Column::Mixed(Packed::new(self.packing, &self.lists[start as usize..])),
            None => Column::Plain(Score(self.entries[column] as i16)),
        }
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.entries.len()
    }

    /// How its lists are packed.
    pub fn packing(&self) -> Packing {
        self.packing
    }

    /// A packed entry for each column, and the packed lists of the mixed ones. Equal rows give equal bytes.
    pub fn to_bytes(&self) -> [Vec<u8>; 2] {
        let entry = |&entry: &u32| if entry < IN_LISTS { Score(entry as i16) } else { MIXED };
        let entries: Vec<Score> = self.entries.iter().map(entry).collect();
        let mut packed = vec![0; self.packing.of_entries().bytes(entries.len())];
        self.packing.of_entries().pack(&entries, &mut packed);
        [packed, self.lists.clone()]
    }

    /// The bytes of memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.lists.len()
    }
}

fn plain_entry(score: Score) -> u32 {
    u32::from(score.0 as u16)
}

fn mixed_entry(start: usize) -> u32 {
    assert!(start < IN_LISTS as usize, "a row of states has less than 2 GiB");
    IN_LISTS | start as u32
}
