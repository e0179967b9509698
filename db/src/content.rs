//! What a solve is asked to store.

use morris_game::Rules;

use crate::format::header::Form;
use crate::metric::{Metric, Metrics};

/// What a solve is asked to store. The results are part of each, and so are the distances under a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// What it takes to finish every win: the distances, or in a compact form the finishing distances. Under rules with
    /// memory those cost far more, and are left out.
    #[default]
    Usual,
    /// The results alone. They do not hold under a limit.
    Results,
    /// The distances, whatever they cost.
    Distances,
    /// The plies to the end. They do not exist under a limit.
    Plies,
    /// Both kinds of length.
    DistancesAndPlies,
}

impl Content {
    /// The content with the kinds of length that are asked for, or the usual one if neither is.
    pub fn with_lengths(distances: bool, plies: bool) -> Self {
        match (distances, plies) {
            (false, false) => Self::Usual,
            (true, false) => Self::Distances,
            (false, true) => Self::Plies,
            (true, true) => Self::DistancesAndPlies,
        }
    }

    /// The metrics that it comes to in a form.
    pub fn metrics(self, rules: Rules, form: Form) -> Metrics {
        let needed = Metrics::needed(rules);
        match self {
            Self::Usual if Metric::Finishing.exists_under(rules) => {
                needed.with(if form == Form::Fast { Metric::Distances } else { Metric::Finishing })
            }
            Self::Usual | Self::Results => needed,
            Self::Distances => needed.with(Metric::Distances),
            Self::Plies => needed.with(Metric::Plies),
            Self::DistancesAndPlies => Metrics::EXACT,
        }
    }

    /// The content with just these metrics, and those that `rules` need.
    pub fn exactly(rules: Rules, metrics: Metrics) -> Self {
        let distances = metrics.contains(Metric::Distances) || Metrics::needed(rules).contains(Metric::Distances);
        match Self::with_lengths(distances, metrics.contains(Metric::Plies)) {
            Self::Usual => Self::Results,
            lengths => lengths,
        }
    }
}
