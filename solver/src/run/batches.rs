//! Which units run at the same time: large ones go one at a time on all threads, and small ones side by side.

use morris_db::Metric;
use morris_game::Rules;

use super::units::WorkUnit;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::pool::LARGE;

/// The bytes of a work unit's largest grid, with one byte for plies.
pub(super) fn grid_bytes(rules: Rules, unit: &WorkUnit) -> usize {
    let bytes = if unit.metric == Metric::Plies { Grid::<u8>::bytes } else { Grid::<Planes>::bytes };
    unit.touches(rules).map(|layer| bytes(rules, layer.stones)).max().unwrap_or(0)
}

/// The bytes of the largest grid of any unit.
pub(super) fn largest_grid(rules: Rules, units: &[WorkUnit]) -> usize {
    units.iter().map(|unit| grid_bytes(rules, unit)).max().unwrap_or(0)
}

/// Whether a work unit has the machine to itself.
pub(super) fn is_large(rules: Rules, unit: &WorkUnit) -> bool {
    grid_bytes(rules, unit) >= LARGE
}

/// Cuts the units into runs that can be done side by side.
pub(super) fn batches(rules: Rules, mut units: &[WorkUnit]) -> Vec<&[WorkUnit]> {
    let mut batches = Vec::new();
    while !units.is_empty() {
        let fitting = (0..units.len()).take_while(|&next| may_join(rules, &units[..next], &units[next])).count();
        let (batch, rest) = units.split_at(fitting.max(1));
        batches.push(batch);
        units = rest;
    }
    batches
}

/// Whether a work unit is small, of the same kind as those in `batch`, and needs nothing that they solve.
fn may_join(rules: Rules, batch: &[WorkUnit], unit: &WorkUnit) -> bool {
    let is_being_solved = |layer| batch.iter().flat_map(WorkUnit::solves).any(|other| other == layer);
    let same_kind = batch.iter().all(|other| (other.metric == Metric::Plies) == (unit.metric == Metric::Plies));
    !is_large(rules, unit) && same_kind && !unit.reads(rules).any(is_being_solved)
}
