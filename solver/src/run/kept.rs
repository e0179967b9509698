//! What units leave in memory for those after them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use morris_db::Metric;
use morris_db::storage::Header;
use morris_game::Rules;

use super::sync::locked;
use super::units::WorkUnit;
use crate::kernel::buffer::Buffer;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::layer::Layer;

/// For each layer, the numbers of the batches that read it, in order.
pub(super) struct Readers(BTreeMap<Layer, Vec<usize>>);

impl Readers {
    pub(super) fn new(rules: Rules, batches: &[&[WorkUnit]]) -> Self {
        let mut readers = BTreeMap::<Layer, Vec<usize>>::new();
        for (number, batch) in batches.iter().enumerate() {
            for layer in batch.iter().flat_map(|unit| unit.reads(rules)) {
                readers.entry(layer).or_default().push(number);
            }
        }
        Self(readers)
    }

    /// The first batch after this one that reads a layer.
    pub(super) fn next(&self, layer: Layer, batch: usize) -> Option<usize> {
        self.0.get(&layer)?.iter().copied().find(|&reader| reader > batch)
    }
}

/// Solved layers that a later unit reads, each with the bits of its cells. Any of them can be loaded again.
#[derive(Default)]
pub(super) struct KeptGrids(Mutex<BTreeMap<(Layer, usize), Kept>>);

struct Kept {
    buffer: Buffer,
    /// The batch that reads it next.
    reader: usize,
}

impl KeptGrids {
    pub(super) fn put<C: Encoding>(&self, layer: Layer, grid: Grid<C>, reader: usize) {
        locked(&self.0).insert((layer, C::BITS), Kept { buffer: grid.into_buffer(), reader });
    }

    pub(super) fn take<C: Encoding>(&self, rules: Rules, layer: Layer) -> Option<Grid<C>> {
        let kept = locked(&self.0).remove(&(layer, C::BITS))?;
        Some(Grid::from_buffer(rules, layer.stones, kept.buffer))
    }

    /// Drops the grid of the pool that is read last, and tells whether there was one.
    pub(super) fn evict(&self) -> bool {
        let mut grids = locked(&self.0);
        let pooled = grids.iter().filter(|(_, kept)| kept.buffer.is_pooled());
        let last = pooled.max_by_key(|(_, kept)| kept.reader).map(|(&key, _)| key);
        last.is_some_and(|key| grids.remove(&key).is_some())
    }

    /// Drops the grids whose reader has come and gone.
    pub(super) fn drop_before(&self, batch: usize) {
        locked(&self.0).retain(|_, kept| kept.reader >= batch);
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
