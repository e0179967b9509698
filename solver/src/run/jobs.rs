//! Which layers must be solved, in which order, and which files each is to write.

use std::collections::{BTreeMap, BTreeSet};

use morris_db::Metric;
use morris_game::{Rules, Table};

use super::survey::Survey;
use crate::kernel::hop::Motion;
use crate::layer::{Layer, Wanted};

/// The tables that a request covers, by layer.
#[derive(Debug)]
pub(crate) struct Layers(BTreeMap<Layer, u32>);

impl Layers {
    pub(crate) fn new(tables: &[Table]) -> Self {
        let mut layers = BTreeMap::new();
        tables.iter().for_each(|&table| *layers.entry(Layer::of(table)).or_default() |= 1 << table.waiter);
        Self(layers)
    }

    pub(crate) fn wanted(&self, layer: Layer) -> Wanted {
        Wanted { layer, waiters: self.0.get(&layer).copied().unwrap_or(0) }
    }

    /// Every job, each after all that it needs, with nothing to write yet.
    ///
    /// Layers with the same hands come in the order of their stones. Each then reads the layer that its captures reach
    /// while that is still in memory, as the one that the quiet moves of the job before it reached.
    fn jobs(&self, rules: Rules) -> Vec<Job> {
        let mirror =
            |layer: Layer| Some(layer.after(Motion::Slide)).filter(|&other| layer.cycles(rules) && other != layer);
        let mut firsts: Vec<Layer> =
            self.0.keys().copied().filter(|&layer| mirror(layer).is_none_or(|other| other < layer)).collect();
        firsts.sort_by_key(|layer| (layer.mover_hand + layer.waiter_hand, layer.waiter_hand, layer.stones));
        let sides = |layer: Layer| [layer].into_iter().chain(mirror(layer)).map(|layer| self.wanted(layer)).collect();
        firsts
            .into_iter()
            .map(|layer| Job { sides: sides(layer), metric: Metric::Results, files: BTreeSet::new() })
            .collect()
    }
}

/// One layer, or a pair that must be solved together.
#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) sides: Vec<Wanted>,
    pub(crate) metric: Metric,
    pub(crate) files: BTreeSet<(Table, Metric)>,
}

impl Job {
    /// The jobs that make `files`. Where one needs the values of a derived table, that is solved and stored again.
    pub(crate) fn making(
        rules: Rules,
        layers: &Layers,
        survey: &Survey,
        mut files: BTreeSet<(Table, Metric)>,
    ) -> Vec<Self> {
        let unreadable = |file: &(Table, Metric)| survey.sound.get(file).is_none_or(|found| found.derived);
        let mut jobs = layers.jobs(rules);
        for job in jobs.iter_mut().rev() {
            let tables = job.sides.iter().flat_map(|side| side.tables());
            job.files = tables
                .flat_map(|table| contents(Metric::Plies).map(move |metric| (table, metric)))
                .filter(|file| files.contains(file))
                .collect();
            let Some(metric) = job.files.iter().map(|&(_, metric)| metric).max() else { continue };
            job.metric = metric;
            // Plies are read through the blocks of their results.
            let results: Vec<_> =
                job.files.iter().map(|&(table, _)| (table, Metric::Results)).filter(unreadable).collect();
            job.files.extend(results);
            let needed = job.reads(rules).flat_map(|layer| layers.wanted(layer).tables());
            let needed = needed.flat_map(|table| contents(metric).map(move |metric| (table, metric)));
            files.extend(needed.filter(unreadable));
        }
        jobs.retain(|job| !job.files.is_empty());
        jobs
    }

    /// The solved layers that this job reads.
    pub(crate) fn reads(&self, rules: Rules) -> impl Iterator<Item = Layer> {
        self.sides.iter().flat_map(move |side| side.layer.exits(rules))
    }

    /// The layers that it has a grid for at some time.
    pub(crate) fn touches(&self, rules: Rules) -> impl Iterator<Item = Layer> {
        self.reads(rules).chain(self.sides.iter().map(|side| side.layer))
    }

    /// A guess at its time, in cells of one pass.
    pub(crate) fn work(&self, rules: Rules) -> u64 {
        let passes =
            |layer: Layer| if layer.cycles(rules) { 5 } else { 1 } * if self.metric == Metric::Plies { 4 } else { 1 };
        self.sides.iter().map(|side| passes(side.layer) * side.layer.effort(rules)).sum()
    }
}

/// The files that go to make up a metric: plies are of no use without results.
pub(crate) fn contents(metric: Metric) -> impl Iterator<Item = Metric> {
    [Metric::Results, Metric::Plies].into_iter().filter(move |&part| part <= metric)
}
