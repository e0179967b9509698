//! The kinds of value that a table can have.

use std::fmt;

use morris_game::{Outcome, Rules, Table};

/// A kind of value. Each has a file of its own.
///
/// All but the results are *lengths*. Only wins and losses have one, so their files are read through the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Win, draw or loss.
    Results,
    /// The plies to the next capture, placement or end.
    Distances,
    /// The plies to the end.
    Plies,
    /// The distances, [rounded up](crate::storage::Rounding) so far that they take little room. The compact forms have
    /// them in place of the exact ones. No probe reports them, but they [finish](crate::Database::quickest_win) every win.
    Finishing,
}

impl Metric {
    /// Whether a game can have this metric at all.
    ///
    /// Plies do not exist under a limit on moves without a capture. Finishing distances do not either, nor under rules
    /// with memory.
    pub fn exists_under(self, rules: Rules) -> bool {
        match self {
            Self::Results | Self::Distances => true,
            Self::Plies => rules.no_capture_limit().is_none(),
            Self::Finishing => rules.no_capture_limit().is_none() && !rules.has_memory(),
        }
    }

    /// Whether `table` has a file of this metric once it is solved for it.
    ///
    /// Distances are stored only where play can go round in circles: elsewhere a placement comes within two plies.
    pub fn has_file(self, rules: Rules, table: Table) -> bool {
        match self {
            _ if !self.exists_under(rules) => false,
            Self::Results | Self::Plies => true,
            Self::Distances | Self::Finishing => {
                let partly_filled = 1..rules.board().points().len();
                table.both_may_move(rules) && partly_filled.contains(&table.on_board().into())
            }
        }
    }

    /// The metric that a solve gives for this one: the distances for finishing distances, and else itself.
    pub fn made_from(self) -> Self {
        if self == Self::Finishing { Self::Distances } else { self }
    }

    /// The length that an entry of [`Lengths`](crate::storage::Lengths) stands for, in a position with this result.
    ///
    /// A win ends after an odd number of plies and a loss after an even one, so plies are stored halved.
    pub fn length(self, outcome: Outcome, entry: u16) -> u16 {
        match self {
            Self::Plies => 2 * entry + u16::from(outcome == Outcome::Win),
            Self::Results | Self::Distances | Self::Finishing => entry,
        }
    }
}

impl fmt::Display for Metric {
    /// The ending of its files' names: `results`, `distances`, `plies` or `finishing`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Results => "results",
            Self::Distances => "distances",
            Self::Plies => "plies",
            Self::Finishing => "finishing",
        })
    }
}

/// A set of metrics.
///
/// ```
/// use morris_db::{Metric, Metrics};
///
/// let metrics = Metrics::RESULTS.with(Metric::Plies);
/// assert!(metrics.contains(Metric::Plies) && !metrics.contains(Metric::Distances));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Metrics(u8);

impl Metrics {
    /// No metric.
    pub const NONE: Self = Self(0);
    /// The results alone.
    pub const RESULTS: Self = Self::NONE.with(Metric::Results);
    /// The metrics that a probe can report.
    pub const EXACT: Self = Self::RESULTS.with(Metric::Distances).with(Metric::Plies);
    /// Every metric.
    pub const ALL: Self = Self::EXACT.with(Metric::Finishing);

    /// This set and one more metric.
    #[must_use]
    pub const fn with(self, metric: Metric) -> Self {
        Self(self.0 | 1 << metric as u8)
    }

    /// The results, and whatever else a probe under `rules` cannot do without: under a limit, the distances.
    pub fn needed(rules: Rules) -> Self {
        if rules.no_capture_limit().is_some() { Self::RESULTS.with(Metric::Distances) } else { Self::RESULTS }
    }

    /// Whether `metric` is in the set.
    pub fn contains(self, metric: Metric) -> bool {
        self.with(metric) == self
    }

    /// The metrics, the results first.
    pub fn iter(self) -> impl Iterator<Item = Metric> + Clone {
        let all = [Metric::Results, Metric::Distances, Metric::Plies, Metric::Finishing];
        all.into_iter().filter(move |&metric| self.contains(metric))
    }

    /// Those of the metrics that `table` [has a file](Metric::has_file) for.
    pub fn files(self, rules: Rules, table: Table) -> impl Iterator<Item = Metric> + Clone {
        self.iter().filter(move |metric| metric.has_file(rules, table))
    }
}

impl From<Metric> for Metrics {
    fn from(metric: Metric) -> Self {
        Self::NONE.with(metric)
    }
}

impl FromIterator<Metric> for Metrics {
    fn from_iter<I: IntoIterator<Item = Metric>>(metrics: I) -> Self {
        metrics.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
