//! Loading a layer from its files, and compressing one into them.

use std::collections::BTreeSet;

use morris_db::storage::{BLOCK, Directory, Header, NewFile, StoredTable, Summary, encode_block};
use morris_db::{Index, Metric};
use morris_game::Table;
use rayon::prelude::*;

use crate::Error;
use crate::kernel::geometry::Geometry;
use crate::layer::buffer::Pool;
use crate::layer::grid::Grid;
use crate::layer::pack::{Block, Columns, Packed};
use crate::layer::{Layer, Wanted};
use crate::simd::{Lane, vectorize};

/// The cells in one task: many blocks, since those at its ends are worked on twice, but few enough to stay in cache.
const TASK: usize = 1 << 22;

fn rows_in_a_task(stones: u8) -> usize {
    (TASK >> stones).max(1)
}

fn columns_of(wanted: Wanted, table: Table) -> Columns {
    Columns::new(wanted.filter(|other| other == table))
}

/// A row that has only the games that are over for want of stones. Captures lead to them, and no table holds them.
pub(super) fn finished_games<C: Packed>(layer: Layer) -> Vec<Lane> {
    let mut row = vec![0; C::lanes(layer.stones)];
    let over = Wanted { layer, waiters: (2 << layer.stones) - 1 }.filter(Table::is_lost);
    Columns::new(over).list().into_iter().for_each(|column| C::raise(&mut row, column, C::WON));
    row
}

/// The grid of a layer's stored tables, and of its finished games.
pub(super) fn load<C: Packed>(
    geometry: &Geometry,
    pool: &Pool,
    directory: &Directory,
    wanted: Wanted,
) -> Result<Grid<C>, Error> {
    let (rules, layer) = (geometry.rules, wanted.layer);
    let open =
        |table: Table| Ok((StoredTable::open(directory, rules, table, C::CONTENT.into())?, columns_of(wanted, table)));
    let tables = wanted.tables().map(open).collect::<Result<Vec<_>, Error>>()?;

    let finished = finished_games::<C>(layer);
    let mut grid = Grid::<C>::new(rules, layer.stones, pool)?;
    let (lanes, task) = (grid.lanes(), rows_in_a_task(layer.stones));
    grid.buffer.par_chunks_mut(task * lanes).enumerate().with_max_len(1).try_for_each(|(number, rows)| {
        rows.chunks_mut(lanes).for_each(|row| row.copy_from_slice(&finished));
        for (table, columns) in &tables {
            let first = number * task * columns.count;
            let numbers = first / BLOCK..(first + rows.len() / lanes * columns.count).div_ceil(BLOCK);
            let blocks = numbers.map(|number| table.block(number as u64)).collect::<Result<Vec<Block>, _>>()?;
            vectorize!(geometry.isa, V => C::unpack(rows.chunks_mut(lanes), columns, &blocks, first % BLOCK, geometry.isa.bmi));
        }
        Ok::<(), Error>(())
    })?;
    Ok(grid)
}

/// Some compressed blocks of one table.
#[derive(Default)]
struct Part {
    results: Vec<Vec<u8>>,
    plies: Vec<Vec<u8>>,
    summary: Summary,
}

/// Those of `files` that belong to this grid.
pub(super) fn compress<C: Packed>(
    geometry: &Geometry,
    grid: &Grid<C>,
    wanted: Wanted,
    files: &BTreeSet<(Table, Metric)>,
) -> Vec<NewFile> {
    let (rules, bmi, task) = (geometry.rules, geometry.isa.bmi, rows_in_a_task(grid.stones));
    let to_write =
        wanted.filter(|table| [Metric::Results, Metric::Plies].iter().any(|&metric| files.contains(&(table, metric))));
    let tables: Vec<(Table, Columns)> = to_write.tables().map(|table| (table, columns_of(wanted, table))).collect();

    // A task has the blocks that begin in its rows.
    let part = |number: usize, &(table, ref columns): &(Table, Columns)| {
        let size = grid.rows() * columns.count;
        let [start, end] =
            [number, number + 1].map(|number| (number * task * columns.count).next_multiple_of(BLOCK).min(size));
        let (first_row, mut part) = (start / columns.count, Part::default());
        let rows = (first_row..end.div_ceil(columns.count)).map(|row| grid.row(row));
        let range = start - first_row * columns.count..end - first_row * columns.count;
        for (block, (results, lengths)) in
            (start / BLOCK..).zip(vectorize!(geometry.isa, V => C::pack(rows, columns, range, bmi)))
        {
            let summary = Summary::of_block(&Index::new(rules, table), block as u64, &results, lengths.as_ref());
            part.summary = part.summary.merge(summary);
            for (metric, pieces) in [(Metric::Results, &mut part.results), (Metric::Plies, &mut part.plies)] {
                if files.contains(&(table, metric)) {
                    pieces.extend(encode_block(&Header::new(rules, table, metric), &results, lengths.as_ref()));
                }
            }
        }
        part
    };
    let tasks = (0..grid.rows().div_ceil(task)).into_par_iter().with_max_len(1);
    let mut tasks: Vec<Vec<Part>> =
        tasks.map(|number| tables.iter().map(|table| part(number, table)).collect()).collect();

    let mut done = Vec::new();
    for (i, (table, _)) in tables.iter().enumerate() {
        let whole =
            tasks.iter_mut().map(|parts| std::mem::take(&mut parts[i])).fold(Part::default(), |mut whole, part| {
                whole.results.extend(part.results);
                whole.plies.extend(part.plies);
                Part { summary: whole.summary.merge(part.summary), ..whole }
            });
        let counts = whole.summary.of_results();
        for (metric, summary, blocks) in
            [(Metric::Results, counts, whole.results), (Metric::Plies, whole.summary, whole.plies)]
        {
            let mut header = Header::new(rules, *table, metric);
            header.summary = summary;
            done.extend(files.contains(&(*table, metric)).then_some(NewFile::new(header, blocks)));
        }
    }
    done
}
