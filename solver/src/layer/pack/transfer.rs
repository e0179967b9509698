//! Filling a grid from blocks, and cutting blocks out of one.

use std::ops::Range;

use morris_db::storage::BLOCK;
use morris_game::{Rules, Side, Table};
use rayon::prelude::*;

use super::columns::Columns;
use super::packed::{Block, Packed};
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::pool::Pool;
use crate::layer::key::Layer;
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::with_bit_instructions;
use crate::simd::ops::Strip;

/// The cells in one task: many blocks, since those at its ends are worked on twice, but few enough to stay in cache.
const TASK: usize = 1 << 22;

/// The rows with this many stones that one thread should pack or unpack at a time.
pub(crate) fn rows_in_a_task(stones: u8) -> usize {
    (TASK >> stones).max(1)
}

/// The blocks that hold some `positions` of the table with these columns. The first must begin a block.
pub(crate) fn blocks<E: Packed>(
    geometry: &Geometry,
    grid: &Grid<E>,
    columns: &Columns,
    positions: Range<usize>,
) -> Vec<Block> {
    let (rows, within_rows) = columns.rows_of(&positions);
    let rows = rows.map(|row| &grid.row(row).strips);
    with_bit_instructions!(geometry.isa, E::pack(rows, columns, within_rows, geometry.isa.bmi))
}

/// The grid of a layer's wanted tables, and of its finished games. `read` gives a table's block by its number.
pub(crate) fn load<E: Packed>(
    geometry: &Geometry,
    pool: &Pool,
    wanted: Wanted,
    read: impl Fn(Table, u64) -> Result<Block, Error> + Sync,
) -> Result<Grid<E>, Error> {
    let layer = wanted.layer;
    let tables: Vec<(Table, Columns)> = wanted.tables().map(|table| (table, Columns::of(table))).collect();
    let finished = finished_games::<E>(geometry.rules, layer);
    let width = finished.len();
    let task = rows_in_a_task(layer.stones);
    let mut grid = Grid::<E>::new(geometry.rules, layer.stones, pool)?;
    grid.row_runs_mut(task).enumerate().with_max_len(1).try_for_each(|(number, rows)| {
        for row in rows.chunks_mut(width) {
            row.copy_from_slice(&finished);
        }
        for (table, columns) in &tables {
            let first = number * task * columns.count();
            let end = first + rows.len() / width * columns.count();
            let numbers = first / BLOCK..end.div_ceil(BLOCK);
            let blocks: Vec<Block> = numbers.map(|number| read(*table, number as u64)).collect::<Result<_, _>>()?;
            let bmi = geometry.isa.bmi;
            with_bit_instructions!(
                geometry.isa,
                E::unpack(rows.chunks_mut(width), columns, &blocks, first % BLOCK, bmi)
            );
        }
        Ok::<(), Error>(())
    })?;
    Ok(grid)
}

/// Makes a grid that has just been solved fit to be read, like one that has been [loaded](load).
pub(crate) fn add_finished_games<E: Encoding>(rules: Rules, layer: Layer, grid: &mut Grid<E>) {
    let finished = finished_games::<E>(rules, layer);
    if finished.iter().all(|&strip| strip == [0; 2]) {
        return;
    }
    grid.rows_mut().for_each(|row| {
        // The best code has every bit set, so an OR replaces whatever was there.
        for (lane, finished) in row.values.strips.as_flattened_mut().iter_mut().zip(finished.as_flattened()) {
            *lane |= finished;
        }
    });
}

/// A row that has only the games that are over for want of stones. Captures lead to them, and no table holds them.
fn finished_games<E: Encoding>(rules: Rules, layer: Layer) -> Vec<Strip> {
    let most_stones = rules.stones(Side::White).max(rules.stones(Side::Black));
    let over = Wanted::all(layer).filter(|table| table.is_lost() && table.waiter + table.waiter_hand <= most_stones);
    let mut row = vec![[0; 2]; E::strips(layer.stones)];
    for column in over.columns() {
        E::raise(&mut row, column, E::WON);
    }
    row
}
