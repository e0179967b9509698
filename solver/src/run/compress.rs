//! Compressing a solved layer into its files.

use std::ops::Range;

use morris_db::storage::{BLOCK, Digits, Directory, Header, NewFile, Summary, TableFile, encode_block, encode_digits};
use morris_db::{Index, Metric};
use morris_game::{Rules, Table};
use rayon::prelude::*;

use super::file_id::FileId;
use super::units::WorkUnit;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::layer::Wanted;
use crate::layer::distances::Distances;
use crate::layer::pack::{self, Block, Columns, Packed, rows_in_a_task};

/// What a work unit writes of one table.
struct Output {
    index: Index,
    columns: Columns,
    results: Header,
    lengths: Option<Header>,
    /// The stored results, if only lengths were asked for. The lengths will be read through them, so they are
    /// compared with the new ones, and replaced if they differ.
    old_results: Option<TableFile>,
}

/// Some blocks of an [`Output`], compressed.
#[derive(Default)]
struct Compressed {
    results: Vec<Vec<u8>>,
    lengths: Vec<Vec<u8>>,
    summary: Summary,
    results_are_new: bool,
}

/// The files of `unit` that belong to this grid, and to its distances if it has them.
pub(super) fn compress<C: Packed>(
    geometry: &Geometry,
    directory: &Directory,
    unit: &WorkUnit,
    wanted: Wanted,
    grid: &Grid<C>,
    distances: Option<&Distances>,
) -> Vec<NewFile> {
    let outputs: Vec<Output> =
        wanted.tables().filter_map(|table| Output::new(geometry.rules, directory, unit, table)).collect();
    // A task takes all tables through its rows, while those are in cache.
    let run_task = |task: usize| -> Vec<Compressed> {
        let compress_table = |output: &Output| {
            let positions = positions_of_task(grid, &output.columns, task);
            let blocks = pack::blocks(geometry, grid, &output.columns, positions.clone());
            let results = blocks.iter().map(|(results, _)| results);
            let digits = distances
                .map(|distances| pack::digits(geometry, distances, &output.columns, positions.clone(), results));
            output.compress((positions.start / BLOCK) as u64, &blocks, digits.as_deref())
        };
        outputs.iter().map(compress_table).collect()
    };
    let tasks = grid.sets().len().div_ceil(rows_in_a_task(grid.stones()));
    let by_task: Vec<Vec<Compressed>> = (0..tasks).into_par_iter().with_max_len(1).map(run_task).collect();

    let mut by_table: Vec<Compressed> = outputs.iter().map(|_| Compressed::default()).collect();
    for parts in by_task {
        by_table.iter_mut().zip(parts).for_each(|(whole, part)| whole.append(part));
    }
    outputs.into_iter().zip(by_table).flat_map(|(output, compressed)| output.into_files(compressed)).collect()
}

/// The positions of a table's blocks that begin in the rows of a task.
fn positions_of_task<C: Packed>(grid: &Grid<C>, columns: &Columns, task: usize) -> Range<usize> {
    let task_size = rows_in_a_task(grid.stones()) * columns.count();
    let first_block_from = |position: usize| position.next_multiple_of(BLOCK).min(grid.sets().len() * columns.count());
    first_block_from(task * task_size)..first_block_from((task + 1) * task_size)
}

impl Output {
    /// `None` if the unit writes no file of this table.
    fn new(rules: Rules, directory: &Directory, unit: &WorkUnit, table: Table) -> Option<Self> {
        let writes = |metric: Metric| unit.files.contains(&FileId { table, metric });
        let writes_lengths = unit.metric != Metric::Results && writes(unit.metric);
        let old_results = match (writes(Metric::Results), writes_lengths) {
            (true, _) => None,
            // Results that cannot be opened any more are as good as different.
            (false, true) => directory.require(rules, table, Metric::Results).ok(),
            (false, false) => return None,
        };
        let mut lengths = Header::new(rules, table, unit.metric);
        lengths.losses_only &= !unit.keeps_wins;
        Some(Self {
            index: Index::new(rules, table),
            columns: Columns::of(table),
            results: Header::new(rules, table, Metric::Results),
            lengths: writes_lengths.then_some(lengths),
            old_results,
        })
    }

    /// Compresses the blocks from number `first` on. Their lengths are their own plies, or else these `digits`.
    fn compress(&self, first: u64, blocks: &[Block], digits: Option<&[Digits]>) -> Compressed {
        let mut compressed = Compressed::default();
        for (place, (results, plies)) in blocks.iter().enumerate() {
            let number = first + place as u64;
            let digits = digits.map(|digits| &digits[place]);
            let encode_lengths = |header: &Header| match digits {
                Some(digits) => encode_digits(header, results, digits),
                None => encode_block(header, results, plies.as_ref()),
            };
            let summary = match digits {
                Some(digits) => Summary::of_digits(&self.index, number, results, digits),
                None => Summary::of_block(&self.index, number, results, plies.as_ref()),
            };
            let is_stored = |old: &TableFile| old.results(number).is_ok_and(|old| old == *results);
            compressed.append(Compressed {
                results: encode_block(&self.results, results, None),
                lengths: self.lengths.iter().flat_map(encode_lengths).collect(),
                summary,
                results_are_new: !self.old_results.as_ref().is_some_and(is_stored),
            });
        }
        compressed
    }

    /// The results come first, since the lengths are read through them.
    fn into_files(self, compressed: Compressed) -> Vec<NewFile> {
        let mut files = Vec::new();
        let mut header = self.results;
        header.summary = compressed.summary.of_results();
        if compressed.results_are_new || self.old_results.is_some_and(|old| old.header().summary != header.summary) {
            files.push(NewFile::new(header, compressed.results));
        }
        if let Some(mut header) = self.lengths {
            header.summary = compressed.summary;
            files.push(NewFile::new(header, compressed.lengths));
        }
        files
    }
}

impl Compressed {
    fn append(&mut self, next: Self) {
        self.results.extend(next.results);
        self.lengths.extend(next.lengths);
        self.summary = std::mem::take(&mut self.summary).merge(next.summary);
        self.results_are_new |= next.results_are_new;
    }
}
