//! The memory that solving a layer needs.

use morris_db::Metric;
use morris_game::{Rules, Shape};

use super::cycle::rounds::list_bytes;
use super::distances::Distances;
use super::flights::Flights;
use super::key::Layer;
use super::wanted::Wanted;

/// The most grids that a unit with this layer holds at once, one kept for the next unit included.
pub(crate) fn grids_at_once(rules: Rules, layer: Layer, distances: bool) -> usize {
    let cycles = layer.cycles(rules);
    let capture_grids: u8 = layer.motions(rules).map(|motion| layer.most_taken(rules, motion)).sum();
    // The notes of a cycle's search take the place of its captures.
    let notes = if distances { Distances::GRIDS } else { 1 };
    let besides_its_own = usize::from(capture_grids).max(notes);
    let for_quiet_exits = usize::from(layer.mover_hand > 0 || !cycles);
    let for_its_mirror = if cycles && layer.mover_hand != layer.waiter_hand { 1 + notes } else { 0 };
    let for_a_copy = usize::from(cycles && rules.shape() != Shape::ThreeRings);
    1 + besides_its_own + for_quiet_exits + for_its_mirror + for_a_copy
}

/// The bytes that solving a layer needs besides its grids.
pub(crate) fn working_bytes(rules: Rules, wanted: Wanted, metric: Metric) -> usize {
    let flights = wanted.flying(rules).map_or(0, |table| Flights::bytes(rules, table));
    let lists = if wanted.layer.cycles(rules) { list_bytes(rules, wanted.layer, metric == Metric::Plies) } else { 0 };
    let distances = if metric == Metric::Distances { Distances::list_bytes(rules, wanted.layer) } else { 0 };
    flights + lists + distances
}
