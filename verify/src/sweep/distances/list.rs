//! A claim's losses, or its wins, as a list for each row.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use super::links::CellMap;
use crate::claim::{BLOCK, Claim, Decided};
use crate::error::{Error, malformed};
use crate::index::Index;
use crate::measure::Measure;
use crate::ranks::combinations;
use crate::set::{Set, members};
use crate::source::Bulk;
use crate::sweep::layer::{Place, place};
use crate::table::Table;

/// The cells whose rows a thread loads at a time.
const BATCH: usize = 1 << 23;

/// A cell of a row in the low bits, which are as many as its points but at least eight, and a distance above them.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u32);

impl Entry {
    fn cell_bits(points: usize) -> usize {
        points.max(8)
    }

    fn new(points: usize, cell: u32, distance: u16) -> Self {
        Self(u32::from(distance) << Self::cell_bits(points) | cell)
    }

    fn cell(self, points: usize) -> usize {
        self.0 as usize & ((1 << points) - 1)
    }

    pub(super) fn distance(self, points: usize) -> u16 {
        (self.0 >> Self::cell_bits(points)) as u16
    }

    /// The bits from `first` on. Those beyond the cell's are the distance's.
    pub(super) fn bits_from(self, first: usize) -> u32 {
        self.0 >> first
    }
}

/// Some cells of a row, each with its distance.
pub(super) struct List {
    points: usize,
    len: usize,
    words: Box<[[Entry; 64]]>,
}

impl List {
    fn new(points: usize, entries: &[Entry]) -> Self {
        let mut words = vec![[Entry::default(); 64]; entries.len().div_ceil(64)];
        words.as_flattened_mut()[..entries.len()].copy_from_slice(entries);
        Self { points, len: entries.len(), words: words.into() }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The entries, in the groups that a word of a set stands for. The last is filled up with some that mean nothing.
    pub(super) fn words(&self) -> &[[Entry; 64]] {
        &self.words
    }

    fn entries(&self) -> &[Entry] {
        &self.words.as_flattened()[..self.len]
    }

    /// Each cell with its distance.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, u16)> {
        self.entries().iter().map(|entry| (entry.cell(self.points), entry.distance(self.points)))
    }

    /// Where the cells of one table are. The tables must have been loaded in the order of their waiters' stones.
    pub(super) fn range_of(&self, table: Table) -> Range<usize> {
        let waiters = |entry: &Entry| entry.cell(self.points).count_ones();
        let with_fewer = |count: u8| self.entries().partition_point(|entry| waiters(entry) < count.into());
        with_fewer(table.waiter)..with_fewer(table.waiter + 1)
    }
}

/// For each row of `tables`, which are of one layer, the wins or the losses of each table in turn.
pub(super) fn load<C: Claim>(source: &Bulk<C>, tables: &[Table], which: Decided) -> Result<Vec<List>, Error<C::Error>> {
    let points = tables[0].on_board();
    let (rows, batch) = (source.subject.index.rows(points).len(), BATCH.div_ceil(1 << points));
    let cells = Vec::from_iter(tables.iter().map(|table| Vec::from_iter(combinations(points, table.waiter.into()))));
    let load_batch = |first: usize| {
        let mut lists = vec![Vec::new(); batch.min(rows - first)];
        for (&table, cells) in tables.iter().zip(&cells) {
            let numbers = first * cells.len()..(first + lists.len()) * cells.len();
            let mut reader = Reader { points, cells, lists: &mut lists, numbers: numbers.clone() };
            for nth in numbers.start / BLOCK..numbers.end.div_ceil(BLOCK) {
                let block = source.block(table, nth, Measure::Distances)?;
                let too_long =
                    || malformed(table, format_args!("block {nth}"), "a distance is too great to be verified");
                reader.read(nth * BLOCK, block.of(which)).ok_or_else(too_long)?;
            }
        }
        Ok(Vec::from_iter(lists.iter().map(|entries| List::new(points, entries))))
    };
    let batches: Vec<_> = (0..rows.div_ceil(batch)).into_par_iter().map(|nth| load_batch(nth * batch)).collect();
    let mut lists = Vec::with_capacity(rows);
    for batch in batches {
        lists.extend(batch?);
    }

    // The results of the copies in a symmetric row have been compared already.
    let index = source.subject.index;
    let Some(copies @ [((table, number), _), _]) = unequal_copies(index, tables, &lists) else { return Ok(lists) };
    let position = index.position(table, number).spell(&source.subject.game.board);
    let copies = copies.map(|((_, number), distance)| (number as u64, which.with_length(distance.into())));
    Err(Error::UnequalCopies { table, position, copies })
}

/// Adds the entries of some rows of one table to their lists.
struct Reader<'a> {
    points: usize,
    /// The cell of each column.
    cells: &'a [u32],
    lists: &'a mut [Vec<Entry>],
    /// The numbers in those rows.
    numbers: Range<usize>,
}

impl Reader<'_> {
    /// Reads the wins or the losses of the block that begins at `first`. `None` if a distance does not fit in an entry.
    fn read(&mut self, first: usize, (plane, distances): (&[u64], &[u16])) -> Option<()> {
        let bits_in_use = u32::from(distances.iter().fold(0, |all, distance| all | distance));
        if (bits_in_use.leading_zeros() as usize) < Entry::cell_bits(self.points) {
            return None;
        }
        let mut places: Vec<u16> = Vec::with_capacity(distances.len());
        for (word, &bits) in plane.iter().enumerate() {
            members(bits).for_each(|bit| places.push((64 * word + bit) as u16));
        }

        let (points, cells) = (self.points, self.cells);
        let before = |number: usize| places.partition_point(|&place| first + usize::from(place) < number);
        let rows = self.numbers.clone().step_by(cells.len()).zip(self.lists.iter_mut());
        let rows_before = first.saturating_sub(self.numbers.start) / cells.len();
        for (start, list) in rows.skip(rows_before).take_while(|&(start, _)| start < first + BLOCK) {
            let in_row = before(start)..before(start + cells.len());
            let entry = |(&place, &distance)| Entry::new(points, cells[first + usize::from(place) - start], distance);
            list.extend(iter::zip(&places[in_row.clone()], &distances[in_row]).map(entry));
        }
        Some(())
    }
}

/// Two copies in a symmetric row that have different distances, with those.
fn unequal_copies(index: &Index, tables: &[Table], lists: &[List]) -> Option<[(Place, u16); 2]> {
    let points = tables[0].on_board();
    let in_row = |map: &mut CellMap, (number, (&row, list)): (usize, (&Set, &List))| {
        index.keeping(row).find_map(|symmetry| {
            let mut distances = vec![0; 1 << points];
            list.iter().for_each(|(cell, distance)| distances[cell] = distance);
            map.copy(row, symmetry);
            let mut copies = list.entries().iter().map(|&entry| [entry.cell(points), map.of(entry)]);
            let cells = copies.find(|&[cell, copy]| distances[cell] != distances[copy])?;
            Some(cells.map(|cell| (place(tables, number, cell), distances[cell])))
        })
    };
    let rows = index.rows(points).par_iter().zip(lists).enumerate();
    rows.map_init(|| CellMap::new(points), in_row).find_map_first(|unequal| unequal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distance_that_does_not_fit_beside_its_cell_is_refused() {
        let read = |distance: u16| {
            let mut lists = [Vec::new()];
            let mut reader = Reader { points: 23, cells: &[1 << 22], lists: &mut lists, numbers: 0..1 };
            reader.read(0, (&[1], &[distance])).map(|()| List::new(23, &lists[0]).iter().collect::<Vec<_>>())
        };
        assert_eq!([511, 512].map(read), [Some(vec![(1 << 22, 511)]), None]);
    }
}
