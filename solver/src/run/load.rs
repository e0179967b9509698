//! Loading a layer from its files.

use morris_db::storage::{BLOCK, Directory, StoredTable};
use morris_game::Table;
use rayon::prelude::*;

use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::layer::buffer::Pool;
use crate::layer::grid::Grid;
use crate::layer::pack::{Block, Columns, Packed};
use crate::layer::{Layer, Wanted};
use crate::simd::{Lane, vectorize};

/// How many rows make a task between a grid and its blocks.
///
/// A task has many blocks, since those at its ends are worked on twice, but few enough to stay in cache.
pub(super) fn rows_in_a_task(stones: u8) -> usize {
    const CELLS: usize = 1 << 22;
    (CELLS >> stones).max(1)
}

/// The columns of one of the `wanted` tables.
pub(super) fn columns_of(wanted: Wanted, table: Table) -> Columns {
    Columns::new(wanted.filter(|other| other == table))
}

/// A row that has only the games that are over for want of stones. Captures lead to them, and no table holds them.
pub(super) fn finished_games<C: Packed>(layer: Layer) -> Vec<Lane> {
    let mut row = vec![0; C::lanes(layer.stones)];
    let over = Wanted { layer, waiters: (2 << layer.stones) - 1 }.filter(Table::is_lost);
    Columns::new(over).list().into_iter().for_each(|column| C::raise(&mut row, column, C::WON));
    row
}

/// The grid of a layer's stored tables, and of its finished games. It fails if a file does not store all its values.
pub(super) fn load<C: Packed>(
    geometry: &Geometry,
    pool: &Pool,
    directory: &Directory,
    wanted: Wanted,
) -> Result<Grid<C>, Error> {
    let (rules, layer) = (geometry.rules, wanted.layer);
    let mut tables = Vec::new();
    for table in wanted.tables() {
        tables.push((StoredTable::open(directory, rules, table, C::CONTENT.into())?, columns_of(wanted, table)));
    }
    let finished = finished_games::<C>(layer);
    let mut grid = Grid::<C>::new(rules, layer.stones, pool)?;
    let (lanes, task_rows) = (grid.lanes(), rows_in_a_task(layer.stones));

    let fill = |(task, rows): (usize, &mut [Lane])| {
        rows.chunks_mut(lanes).for_each(|row| row.copy_from_slice(&finished));
        for (stored, columns) in &tables {
            let first = task * task_rows * columns.count;
            let end = first + rows.len() / lanes * columns.count;
            let numbers = first / BLOCK..end.div_ceil(BLOCK);
            let blocks = numbers.map(|number| stored.block(number as u64)).collect::<Result<Vec<Block>, _>>()?;
            vectorize!(geometry.isa, V => C::unpack(rows.chunks_mut(lanes), columns, &blocks, first % BLOCK, geometry.isa.bmi));
        }
        Ok::<(), Error>(())
    };
    grid.buffer.par_chunks_mut(task_rows * lanes).enumerate().with_max_len(1).try_for_each(fill)?;
    Ok(grid)
}
