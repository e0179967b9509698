//! A claim's losses, or its wins, as a list for each row. The [common] losses may be set apart.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use super::common;
use super::links::CellMap;
use crate::claim::{BLOCK, Claim, Decided};
use crate::error::{Error, malformed};
use crate::index::Index;
use crate::measure::Measure;
use crate::ranks::combinations;
use crate::set::{Set, members};
use crate::source::{Bulk, Values};
use crate::sweep::cube::Cube;
use crate::sweep::layer::{Place, place};
use crate::sweep::load::{self, Layout, batches, blocks_with, spread};
use crate::table::Table;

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

    pub(super) fn entries(&self) -> &[Entry] {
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

/// What the lists have.
#[derive(Clone, Copy)]
pub(super) enum Listed {
    All(Decided),
    /// The losses that are not common.
    RareLosses,
}

/// What is claimed of each of some rows.
#[derive(Default)]
pub(super) struct Claimed {
    /// The cells of each table in turn.
    pub(super) lists: Vec<List>,
    /// The common losses. There are no cubes unless the lists leave those out.
    pub(super) common: Vec<Cube>,
}

/// Every row of `tables`, which are of one layer.
pub(super) fn load<C: Claim>(source: &Bulk<C>, tables: &[Table], listed: Listed) -> Result<Claimed, Error<C::Error>> {
    let (index, points) = (source.subject.index, tables[0].on_board());
    let cells = Vec::from_iter(tables.iter().map(|table| Vec::from_iter(combinations(points, table.waiter.into()))));
    let layouts = Vec::from_iter(tables.iter().map(|&table| Layout::new(table)));
    let load_batch = |rows: Range<usize>| {
        let (mut lists, mut planes) = (vec![Vec::new(); rows.len()], vec![Vec::new(); tables.len()]);
        for ((&table, cells), planes) in iter::zip(tables, &cells).zip(&mut planes) {
            let numbers = rows.start * cells.len()..rows.end * cells.len();
            let mut reader = Reader { points, cells, lists: &mut lists, numbers };
            for nth in blocks_with(table, &rows) {
                let mut block = source.block(table, nth, Measure::Distances)?;
                let which = match listed {
                    Listed::All(which) => which,
                    Listed::RareLosses => {
                        planes.push(common::take_out(&mut block));
                        Decided::Losses
                    }
                };
                let too_long =
                    || malformed(table, format_args!("block {nth}"), "a distance is too great to be verified");
                reader.read(nth * BLOCK, block.of(which)).ok_or_else(too_long)?;
            }
        }
        let common = match listed {
            Listed::All(_) => Vec::new(),
            Listed::RareLosses => spread(points, rows, &layouts, &planes),
        };
        Ok(Claimed { lists: lists.iter().map(|entries| List::new(points, entries)).collect(), common })
    };
    let mut claimed = Claimed::default();
    for batch in batches(index, points).into_par_iter().map(load_batch).collect::<Vec<_>>() {
        let Claimed { lists, common } = batch?;
        claimed.lists.extend(lists);
        claimed.common.extend(common);
    }
    test_copies(source, tables, &claimed)?;
    Ok(claimed)
}

/// Tests that the copies in each symmetric row have the same distance. Their results have been compared already.
fn test_copies<C: Claim>(source: &Bulk<C>, tables: &[Table], claimed: &Claimed) -> Result<(), Error<C::Error>> {
    let index = source.subject.index;
    let in_cubes = load::unequal_copies(index, tables[0].on_board(), &claimed.common);
    let in_cubes = in_cubes.map(|(row, cells)| cells.map(|cell| place(tables, row, cell as usize)));
    let Some([(table, first), (_, second)]) = in_cubes.or_else(|| unequal_copies(index, tables, &claimed.lists)) else {
        return Ok(());
    };
    let position = index.position(table, first).spell(&source.subject.game.board);
    let copies = [(first as u64, source.usual(table, first)?), (second as u64, source.usual(table, second)?)];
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

/// Two copies in a symmetric row that have different distances.
fn unequal_copies(index: &Index, tables: &[Table], lists: &[List]) -> Option<[Place; 2]> {
    let points = tables[0].on_board();
    let in_row = |map: &mut CellMap, (number, (&row, list)): (usize, (&Set, &List))| {
        index.keeping(row).find_map(|symmetry| {
            let mut distances = vec![0; 1 << points];
            list.iter().for_each(|(cell, distance)| distances[cell] = distance);
            map.copy(row, symmetry);
            let mut copies = list.entries().iter().map(|&entry| [entry.cell(points), map.of(entry)]);
            let cells = copies.find(|&[cell, copy]| distances[cell] != distances[copy])?;
            Some(cells.map(|cell| place(tables, number, cell)))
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
