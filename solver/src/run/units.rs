//! Work units: which layers must be solved, in which order, and which files each is to write.

use std::collections::{BTreeMap, BTreeSet};

use morris_db::storage::states::StateIndex;
use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};

use super::file_id::FileId;
use crate::kernel::hop::Motion;
use crate::layer::{Layer, Wanted};

/// About how much [work](WorkUnit::work) one core of a server does in a second.
pub(super) const WORK_A_SECOND: f64 = 1e9;

/// The tables that a request covers, by layer.
#[derive(Debug)]
pub(super) struct Layers {
    rules: Rules,
    waiters: BTreeMap<Layer, u32>,
}

impl Layers {
    pub(super) fn new(rules: Rules, tables: &[Table]) -> Self {
        let mut waiters = BTreeMap::new();
        for &table in tables {
            *waiters.entry(Layer::of(table)).or_default() |= 1 << table.waiter;
        }
        Self { rules, waiters }
    }

    pub(super) fn wanted(&self, layer: Layer) -> Wanted {
        Wanted { layer, waiters: self.waiters.get(&layer).copied().unwrap_or(0) }
    }

    /// The layers that are solved together, one or two at a time. Each group comes after all that it leads to.
    ///
    /// Layers with the same hands come in the order of their stones. Each then reads the layer that its captures reach
    /// while that is still in memory, as the one that the quiet moves of the group before it reached.
    pub(super) fn groups(&self) -> Vec<Vec<Wanted>> {
        let mut firsts: Vec<Layer> = self.waiters.keys().copied().collect();
        firsts.retain(|&layer| self.mirror(layer).is_none_or(|mirror| mirror < layer));
        firsts.sort_by_key(|layer| (layer.mover_hand + layer.waiter_hand, layer.waiter_hand, layer.stones));
        let group = |first: Layer| [first].into_iter().chain(self.mirror(first)).map(|layer| self.wanted(layer));
        firsts.into_iter().map(|first| group(first).collect()).collect()
    }

    /// The other layer that slides lead back and forth to, if there is one.
    fn mirror(&self, layer: Layer) -> Option<Layer> {
        let other = layer.after(Motion::Slide);
        (layer.cycles(self.rules) && other != layer).then_some(other)
    }
}

/// One layer to solve, or a pair that must be solved together.
#[derive(Debug)]
pub(super) struct WorkUnit {
    pub(super) layers: Vec<Wanted>,
    /// What it computes. The results come along with either kind of length.
    pub(super) metric: Metric,
    /// The files that it writes.
    pub(super) files: BTreeSet<FileId>,
    /// Whether its files of distances have the [wins' entries](super::wins) even where they could spare them.
    pub(super) keeps_wins: bool,
}

impl WorkUnit {
    /// The units that make `files`, in order. `is_whole` tells which other files can be loaded. Where a work unit needs one
    /// that cannot, that is made too.
    pub(super) fn making(layers: &Layers, files: &BTreeSet<FileId>, is_whole: impl Fn(FileId) -> bool) -> Vec<Self> {
        // Plies are solved from plies, in a pass of their own, which gives the results as well.
        let comes_with_plies = |file: &FileId| match file.metric {
            Metric::Results => files.contains(&FileId { metric: Metric::Plies, ..*file }),
            metric => metric == Metric::Plies,
        };
        let (mut second, first): (BTreeSet<FileId>, _) = files.iter().copied().partition(comes_with_plies);
        let mut units = Self::one_pass(layers, first, &is_whole);

        let made: BTreeSet<FileId> = units.iter().flat_map(|unit| unit.files.iter().copied()).collect();
        second.retain(|file| !made.contains(file));
        units.extend(Self::one_pass(layers, second, &|file| is_whole(file) || made.contains(&file)));
        units
    }

    /// Goes from the start of the game to its end, so that each unit can add what it lacks to the files still to make.
    fn one_pass(layers: &Layers, mut files: BTreeSet<FileId>, is_whole: &dyn Fn(FileId) -> bool) -> Vec<Self> {
        let rules = layers.rules;
        let mut units = Vec::new();
        for group in layers.groups().into_iter().rev() {
            let tables = group.iter().flat_map(|wanted| wanted.tables());
            let own: Vec<FileId> =
                FileId::all(rules, tables, Metrics::ALL).filter(|file| files.contains(file)).collect();
            let Some(asked) = own.iter().map(|file| file.metric).max() else { continue };
            // Under a limit it takes the distances to tell the results.
            let timed = rules.no_capture_limit().is_some() && group[0].layer.cycles(rules);
            let metric = if timed { Metric::Distances } else { asked };
            let results = own.iter().map(|file| file.results()).filter(|&results| !is_whole(results));
            let written = own.iter().copied().chain(results).collect();
            let unit = Self { layers: group, metric, files: written, keeps_wins: false };

            let loaded = if metric == Metric::Plies { Metrics::RESULTS.with(metric) } else { Metrics::RESULTS };
            let tables_read = unit.reads(rules).flat_map(|layer| layers.wanted(layer).tables());
            files.extend(FileId::all(rules, tables_read, loaded).filter(|&file| !is_whole(file)));
            units.push(unit);
        }
        units.reverse();
        units
    }

    /// Whether its tables have [states](super::states), and so are solved by a method of their own.
    pub(super) fn has_states(&self, rules: Rules) -> bool {
        self.files.iter().any(|file| StateIndex::new(rules, file.table).is_some())
    }

    /// The solved layers that this unit reads.
    pub(super) fn reads(&self, rules: Rules) -> impl Iterator<Item = Layer> {
        self.layers.iter().flat_map(move |wanted| wanted.layer.exits(rules))
    }

    /// The layers that it solves.
    pub(super) fn solves(&self) -> impl Iterator<Item = Layer> {
        self.layers.iter().map(|wanted| wanted.layer)
    }

    /// The layers that it has a grid for at some time.
    pub(super) fn touches(&self, rules: Rules) -> impl Iterator<Item = Layer> {
        self.reads(rules).chain(self.solves())
    }

    /// A guess at its time, in cells of one pass.
    pub(super) fn work(&self, rules: Rules) -> u64 {
        let cost_of_a_pass = match self.metric {
            Metric::Plies => 4,
            Metric::Distances => 2,
            _ => 1,
        };
        let passes = |layer: Layer| if layer.cycles(rules) { 5 } else { 1 };
        self.solves().map(|layer| cost_of_a_pass * passes(layer) * layer.effort(rules)).sum()
    }
}
