//! What jobs leave in memory for those after them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use morris_db::Metric;
use morris_db::storage::Header;
use morris_game::Rules;

use super::sync::locked;
use crate::kernel::buffer::Buffer;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::layer::Layer;

/// Solved layers that a job is about to read, each with the bits of its cells.
#[derive(Default)]
pub(super) struct KeptGrids(Mutex<BTreeMap<(Layer, usize), Buffer>>);

impl KeptGrids {
    pub(super) fn put<C: Encoding>(&self, layer: Layer, grid: Grid<C>) {
        locked(&self.0).insert((layer, C::BITS), grid.into_buffer());
    }

    pub(super) fn take<C: Encoding>(&self, rules: Rules, layer: Layer) -> Option<Grid<C>> {
        let buffer = locked(&self.0).remove(&(layer, C::BITS))?;
        Some(Grid::from_buffer(rules, layer.stones, buffer))
    }

    /// Drops all but these layers.
    pub(super) fn keep_only(&self, layers: &[Layer]) {
        locked(&self.0).retain(|(layer, _), _| layers.contains(layer));
    }

    /// Drops all that have other cells than `C`.
    pub(super) fn keep_only_cells<C: Encoding>(&self) {
        locked(&self.0).retain(|&(_, bits), _| bits == C::BITS);
    }
}

/// The most plies in each solved layer, which say how wide the cells must be that read it.
#[derive(Default)]
pub(super) struct LongestGames(Mutex<BTreeMap<Layer, u16>>);

impl LongestGames {
    /// Takes note of a file of any metric.
    pub(super) fn note(&self, header: &Header) {
        let mut known = locked(&self.0);
        let longest = known.entry(Layer::of(header.table)).or_default();
        *longest = longest_game(header).max(*longest);
    }

    pub(super) fn of(&self, layer: Layer) -> u16 {
        locked(&self.0).get(&layer).copied().unwrap_or(0)
    }
}

/// The most plies in a file of plies, and 0 for any other.
pub(super) fn longest_game(header: &Header) -> u16 {
    if header.metric == Metric::Plies { header.summary.histogram.len().saturating_sub(1) as u16 } else { 0 }
}
