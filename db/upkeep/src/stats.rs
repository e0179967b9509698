//! The counts that the headers of the files hold.

use morris_db::storage::{Backend, Summary, TableFile};
use morris_db::{Error, Index, Metric, Metrics};
use morris_game::{Outcome, Rules, Table};
use serde::Serialize;

/// The counts of some tables of one game.
///
/// ```no_run
/// use morris_db::storage::Directory;
/// use morris_upkeep::stats::{Stats, TableStats};
///
/// let rules = "nine".parse()?;
/// let table = TableStats::new(&Directory::new("tables"), rules, "4-3".parse()?)?;
/// println!("{} wins", Stats::new(rules, vec![table]).total.wins);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The game.
    pub rules: String,
    /// Each table's counts.
    pub tables: Vec<TableStats>,
    /// Their total. It has plies, or distances, only if all tables that can have them do.
    pub total: Counts,
}

/// The counts of one table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableStats {
    /// The table.
    #[serde(serialize_with = "as_text")]
    pub table: Table,
    /// Its counts.
    #[serde(flatten)]
    pub counts: Counts,
}

/// Counts of positions, each symmetric image on its own. Under a limit they are those with the clock at 0.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All positions, but these up to symmetry.
    pub positions: u64,
    /// The size of the files.
    pub bytes: u64,
    /// Those won by the side to move.
    pub wins: u64,
    /// The drawn ones.
    pub draws: u64,
    /// Those lost by the side to move.
    pub losses: u64,
    /// The most plies of a win. This and the next four are `None` unless plies are stored.
    pub longest_win: Option<u16>,
    /// The most plies of a loss.
    pub longest_loss: Option<u16>,
    /// The plies of all wins and losses, added up.
    pub sum_of_plies: Option<u128>,
    /// A position with the longest win.
    pub example: Option<String>,
    /// A position with the longest loss, once it has been looked for.
    pub loss_example: Option<String>,
    /// The positions that end after 0, 1, 2, ... plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<u64>>,
    /// The same for distances, if they are stored.
    pub distances: Option<Distances>,
}

/// The counts of distances.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distances {
    /// The greatest distance of a win.
    pub longest_win: Option<u16>,
    /// The greatest distance of a loss.
    pub longest_loss: Option<u16>,
    /// The distances of all wins and losses, added up.
    pub sum: u128,
    /// A position with the longest win.
    pub example: Option<String>,
    /// A position with the longest loss, once it has been looked for.
    pub loss_example: Option<String>,
    /// The losses and the wins at distance 0, 1, 2, ...
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<[u64; 2]>>,
}

/// The lengths in one metric of some tables.
#[derive(Clone, Default)]
struct Lengths {
    /// As in a [`Summary`].
    histogram: Vec<u64>,
    example: Option<String>,
}

impl TableStats {
    /// What the headers of a table's files say. No block is read.
    ///
    /// # Errors
    ///
    /// If its results are missing, or a file cannot be opened.
    pub fn new(backend: &dyn Backend, rules: Rules, table: Table) -> Result<Self, Error> {
        let results = TableFile::require(backend, rules, table, Metric::Results)?;
        let Summary { wins, draws, losses, .. } = results.header().summary;
        let (positions, bytes) = (Index::classes(rules, table), results.bytes());
        let mut counts = Counts { positions, bytes, wins, draws, losses, ..Counts::default() };
        for metric in Metrics::ALL.files(rules, table).skip(1) {
            if let Some(file) = TableFile::open(backend, rules, table, metric)? {
                counts.bytes += file.bytes();
                if metric != Metric::Finishing {
                    counts.set_lengths(metric, Lengths::of_file(&file)?);
                }
            }
        }
        Ok(Self { table, counts })
    }
}

impl Stats {
    /// These tables and their total.
    pub fn new(rules: Rules, tables: Vec<TableStats>) -> Self {
        let mut total = Counts::default();
        for TableStats { counts, .. } in &tables {
            total.positions += counts.positions;
            total.bytes += counts.bytes;
            total.wins += counts.wins;
            total.draws += counts.draws;
            total.losses += counts.losses;
        }
        for metric in [Metric::Plies, Metric::Distances] {
            let able = tables.iter().filter(|stats| metric.has_file(rules, stats.table));
            let all: Option<Vec<Lengths>> = able.map(|stats| stats.counts.lengths(metric)).collect();
            if let Some(lengths) = all.into_iter().flatten().reduce(Lengths::merge) {
                total.set_lengths(metric, lengths);
            }
        }
        Self { rules: rules.to_string(), tables, total }
    }

    /// Leaves out the histograms, which are most of its size.
    pub fn drop_histograms(&mut self) {
        for counts in self.tables.iter_mut().map(|table| &mut table.counts).chain([&mut self.total]) {
            counts.histogram = None;
            if let Some(distances) = &mut counts.distances {
                distances.histogram = None;
            }
        }
    }
}

impl Counts {
    /// Each result and length in `metric` that some positions have, and how many have it, from the shortest.
    pub fn by_length(&self, metric: Metric) -> Vec<(Outcome, u16, u64)> {
        self.lengths(metric).map_or_else(Vec::new, |lengths| lengths.summary().lengths(metric).collect())
    }

    /// The length of the longest loss in `metric`, if that is stored and there is one.
    pub fn longest_loss_in(&self, metric: Metric) -> Option<u16> {
        if metric == Metric::Plies { self.longest_loss } else { self.distances.as_ref()?.longest_loss }
    }

    #[cfg(feature = "solver")]
    pub(crate) fn set_loss_example(&mut self, metric: Metric, example: String) {
        match &mut self.distances {
            Some(distances) if metric == Metric::Distances => distances.loss_example = Some(example),
            _ => self.loss_example = Some(example),
        }
    }

    fn lengths(&self, metric: Metric) -> Option<Lengths> {
        if metric == Metric::Plies {
            return Some(Lengths { histogram: self.histogram.clone()?, example: self.example.clone() });
        }
        let Distances { histogram, example, .. } = self.distances.clone()?;
        Some(Lengths { histogram: histogram?.into_flattened(), example })
    }

    fn set_lengths(&mut self, metric: Metric, lengths: Lengths) {
        let summary = lengths.summary();
        let [longest_win, longest_loss] = [Outcome::Win, Outcome::Loss].map(|outcome| summary.longest(metric, outcome));
        let Lengths { histogram, example } = lengths;
        if metric == Metric::Plies {
            self.longest_win = longest_win;
            self.longest_loss = longest_loss;
            self.sum_of_plies = Some(summary.sum(metric));
            self.example = example;
            self.histogram = Some(histogram);
        } else {
            let pairs = histogram.chunks(2).map(|pair| [pair[0], pair.get(1).copied().unwrap_or(0)]);
            let (sum, histogram) = (summary.sum(metric), Some(pairs.collect()));
            self.distances = Some(Distances { longest_win, longest_loss, sum, example, loss_example: None, histogram });
        }
    }
}

impl Lengths {
    fn of_file(file: &TableFile) -> Result<Self, Error> {
        let summary = &file.header().summary;
        let find = |(_, number): (u16, u64)| {
            let reason = "its header's example is no position".into();
            file.index().position(number).ok_or(Error::Inconsistent { path: file.path().into(), reason })
        };
        let example = summary.longest_win.map(find).transpose()?;
        Ok(Self { histogram: summary.histogram.clone(), example: example.map(|position| position.to_string()) })
    }

    fn summary(&self) -> Summary {
        Summary { histogram: self.histogram.clone(), ..Summary::default() }
    }

    /// Of two examples that are equally long, it keeps the first.
    fn merge(self, other: Self) -> Self {
        // Either metric orders the wins alike.
        let longest_win = |lengths: &Self| lengths.summary().longest(Metric::Plies, Outcome::Win);
        let histogram = self.summary().merge(other.summary()).histogram;
        Self { histogram, example: if longest_win(&other) > longest_win(&self) { other.example } else { self.example } }
    }
}

fn as_text<S: serde::Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(table)
}
