//! Loading a layer from its files.

use std::collections::BTreeMap;

use morris_db::storage::{Directory, StoredTable};

use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::pool::Pool;
use crate::layer::Wanted;
use crate::layer::pack::{self, Packed};

/// The grid of a layer's stored tables, and of its finished games. It fails if a file does not store all its values.
pub(super) fn load<C: Packed>(
    geometry: &Geometry,
    pool: &Pool,
    directory: &Directory,
    wanted: Wanted,
) -> Result<Grid<C>, Error> {
    let mut stored = BTreeMap::new();
    for table in wanted.tables() {
        stored.insert(table, StoredTable::open(directory, geometry.rules, table, C::METRIC)?);
    }
    pack::load(geometry, pool, wanted, |table, number| Ok(stored[&table].block(number)?))
}
