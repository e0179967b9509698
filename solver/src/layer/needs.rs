//! The memory that solving a layer needs.

use morris_game::{Rules, Shape};

use super::cycle::rounds::list_bytes;
use super::flights::Flights;
use super::key::Layer;
use super::wanted::Wanted;

/// The most grids that a job with this layer holds at once, one kept for the next job included.
pub(crate) fn grids_at_once(rules: Rules, layer: Layer) -> usize {
    let cycles = layer.cycles(rules);
    let capture_grids: u8 = layer.motions(rules).map(|motion| layer.most_taken(rules, motion)).sum();
    // A cycle needs a second grid for its search, where it needed one for its captures before.
    let besides_its_own = usize::from(capture_grids.max(1));
    let for_quiet_exits = usize::from(layer.mover_hand > 0 || !cycles);
    let for_its_mirror = if cycles && layer.mover_hand != layer.waiter_hand { 2 } else { 0 };
    let for_a_copy = usize::from(cycles && rules.shape() != Shape::ThreeRings);
    1 + besides_its_own + for_quiet_exits + for_its_mirror + for_a_copy
}

/// The bytes that solving a layer needs besides its grids and its distances.
pub(crate) fn working_bytes(rules: Rules, wanted: Wanted, plies: bool) -> usize {
    let flights = wanted.flying(rules).map_or(0, |table| Flights::bytes(rules, table));
    let lists = if wanted.layer.cycles(rules) { list_bytes(rules, wanted.layer, plies) } else { 0 };
    flights + lists
}
