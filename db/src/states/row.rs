//! The scores of one row of states, in memory.
//!
//! In most positions the memory makes no difference. Such a column is *plain*, and has one score. The others are
//! *mixed*, and have a packed list. The lists of a row repeat a great deal, so columns with equal ones share them.

use std::collections::HashMap;
use std::hint::select_unpredictable;
use std::iter::repeat_n;

use foldhash::fast::FixedState;
use morris_game::Outcome;

use super::index::StateIndex;
use super::packing::{MIXED, Packed, Packing};
use super::score::Score;
use super::standing::Standing;
use crate::metric::Metric;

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
    /// For a plain column, its score. For a mixed one, [`IN_POOL`] and where its list begins.
    entries: Vec<u32>,
    /// The packed lists. Each comes after its size in four bytes, unless the packing fixes that. None is ever changed.
    pool: Vec<u8>,
    /// How long the pool may grow before it is worth [tidying](Self::tidy).
    room: usize,
}

const IN_POOL: u32 = 1 << 31;

impl StateRow {
    /// A row in which every state is a draw.
    pub fn new(packing: Packing, columns: usize) -> Self {
        Self { packing, entries: vec![plain_entry(Outcome::Draw.into()); columns], pool: Vec::new(), room: 0 }
    }

    /// The scores of one column.
    #[inline]
    pub fn column(&self, column: usize) -> Column<'_> {
        match self.start(column) {
            Some(start) => Column::Mixed(Packed::new(self.packing, &self.pool[start..])),
            None => Column::Plain(Score(self.entries[column] as i16)),
        }
    }

    /// Gives the states of a column their `scores`: one for all, or one for each.
    pub fn set(&mut self, column: usize, scores: &[Score]) {
        if scores.iter().all(|&score| score == scores[0]) {
            self.entries[column] = plain_entry(scores[0]);
            return;
        }
        let start = self.allot(column, self.packing.bytes(scores.len()));
        self.packing.pack(scores, &mut self.pool[start..]);
    }

    /// Keeps one copy of each list that is still in use, if many have been added since the last time.
    pub fn tidy(&mut self) {
        if self.pool.len() <= self.room {
            return;
        }
        let old = self.clone();
        let mut kept: HashMap<&[u8], u32, FixedState> = HashMap::default();
        self.pool.clear();
        for column in 0..old.columns() {
            let Some(list) = old.list(column) else { continue };
            self.entries[column] = *kept.entry(list).or_insert_with(|| {
                self.adopt(column, list);
                self.entries[column]
            });
        }
        // A pool that shrank in place would leave a hole of an odd size, and many such holes slow the allocator.
        self.room = round_size(self.pool.len() + (size_of_val(&self.entries[..]) + self.pool.len()) / 8);
        let mut pool = Vec::with_capacity(self.room);
        pool.extend_from_slice(&self.pool);
        self.pool = pool;
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.entries.len()
    }

    /// How its lists are packed.
    pub fn packing(&self) -> Packing {
        self.packing
    }

    /// The same row with its results alone, as the file of results holds the row with this `number`.
    #[must_use]
    pub fn results(&self, index: StateIndex, number: usize) -> Self {
        let packing = Packing::of(index, Metric::Results);
        if self.packing == packing {
            return self.clone();
        }
        let waiter = index.rows()[number];
        let mut results = Self::new(packing, self.columns());
        let mut scores = Vec::new();
        for (column, mover) in index.movers(waiter).enumerate() {
            let states = self.list(column).map_or(1, |_| index.states(waiter, mover));
            scores.clear();
            scores.extend((0..states).map(|state| Score::from(self.column(column).get(state).outcome())));
            results.set(column, &scores);
        }
        results
    }

    /// The row with these `standings`: for each column, one for each of the waiter's memories.
    ///
    /// # Panics
    ///
    /// If the `packing` is not of standings.
    pub fn from_standings(packing: Packing, standings: &[Standing]) -> Self {
        let waiters = packing.fixed_bytes().expect("the packing is of standings");
        let mut pool = vec![0; standings.len()];
        let mut used = 0;
        // No branch depends on whether a column is mixed, since that is hard to predict.
        let entry = |column: &[Standing]| {
            let plain = Standing::plain(column[0].usual());
            let is_mixed = column.iter().fold(false, |differs, &standing| differs | (standing != plain));
            pool[used..][..waiters].copy_from_slice(bytemuck::cast_slice(column));
            let entry = select_unpredictable(is_mixed, IN_POOL | used as u32, plain_entry(plain.usual().into()));
            used += usize::from(is_mixed) * waiters;
            entry
        };
        let entries = standings.chunks_exact(waiters).map(entry).collect();
        pool.truncate(used);
        Self { packing, entries, pool, room: 0 }
    }

    /// The inverse of [`from_standings`](Self::from_standings), or `None` if the row is packed in another way.
    pub fn standings(&self) -> Option<Vec<Standing>> {
        let waiters = self.packing.fixed_bytes()?;
        let mut standings = Vec::with_capacity(self.columns() * waiters);
        for column in 0..self.columns() {
            match self.list(column) {
                Some(list) => standings.extend_from_slice(bytemuck::cast_slice(list)),
                None => standings.extend(repeat_n(Standing::plain(self.column(column).get(0).outcome()), waiters)),
            }
        }
        Some(standings)
    }

    /// The row with these `entries`, whose `lists` all have the `size` that the packing fixes.
    pub(crate) fn from_fixed_lists(packing: Packing, entries: &[Score], lists: Vec<u8>, size: usize) -> Self {
        let mut used = 0;
        let entry = |&score: &Score| {
            let entry = select_unpredictable(score == MIXED, IN_POOL | used as u32, plain_entry(score));
            used += usize::from(score == MIXED) * size;
            entry
        };
        Self { packing, entries: entries.iter().map(entry).collect(), pool: lists, room: 0 }
    }

    /// A packed entry for each column, and the packed lists of the mixed ones. Equal rows give equal bytes.
    pub fn to_bytes(&self) -> [Vec<u8>; 2] {
        let entry = |column: usize| match self.column(column) {
            Column::Plain(score) => score,
            Column::Mixed(_) => MIXED,
        };
        let entries: Vec<Score> = (0..self.columns()).map(entry).collect();
        let mut packed = vec![0; self.packing.of_entries().bytes(entries.len())];
        self.packing.of_entries().pack(&entries, &mut packed);
        let lists: Vec<&[u8]> = (0..self.columns()).filter_map(|column| self.list(column)).collect();
        [packed, lists.concat()]
    }

    /// The bytes of memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.pool.len().max(self.room)
    }

    /// The packed list of a column, if it is mixed.
    fn list(&self, column: usize) -> Option<&[u8]> {
        let start = self.start(column)?;
        let stated_size = || self.pool[..start].last_chunk().map(|&size| u32::from_le_bytes(size) as usize);
        Some(&self.pool[start..][..self.packing.fixed_bytes().or_else(stated_size)?])
    }

    /// Makes a column mixed, with this packed list.
    pub(crate) fn adopt(&mut self, column: usize, list: &[u8]) {
        let start = self.allot(column, list.len());
        self.pool[start..].copy_from_slice(list);
    }

    /// Makes a column mixed, and returns where its list of `size` bytes begins.
    fn allot(&mut self, column: usize, size: usize) -> usize {
        if self.packing.fixed_bytes().is_none() {
            self.pool.extend((size as u32).to_le_bytes());
        }
        let start = self.pool.len();
        assert!(start < IN_POOL as usize, "a row of states has less than 2 GiB");
        self.pool.resize(start + size, 0);
        self.entries[column] = IN_POOL | start as u32;
        start
    }

    #[inline]
    fn start(&self, column: usize) -> Option<usize> {
        self.entries[column].checked_sub(IN_POOL).map(|start| start as usize)
    }
}

fn plain_entry(score: Score) -> u32 {
    u32::from(score.0 as u16)
}

/// Rounds `bytes` up to one of four sizes between each power of two and the next.
fn round_size(bytes: usize) -> usize {
    bytes.next_multiple_of(bytes.next_power_of_two().div_ceil(8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_share_equal_lists_and_change_singly() {
        const COLUMNS: usize = 1000;
        let list =
            |won: usize| Vec::from_iter((0..400).map(|state| if state == won { Score::WON } else { Score::DRAW }));
        let mut row = StateRow::new(Packing::Results, COLUMNS);
        for won in 0..20 {
            (0..COLUMNS).for_each(|column| row.set(column, &list(won)));
            row.tidy();
            assert!(row.bytes() < 6 * COLUMNS, "{} bytes", row.bytes());
        }

        row.set(1, &list(0));
        let won_in = |column: usize| (0..400).position(|state| row.column(column).get(state) == Score::WON);
        assert_eq!([0, 1, 2].map(won_in), [Some(19), Some(0), Some(19)]);
    }
}
