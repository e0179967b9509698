//! The scores of all states of one table, and how they count for the moves that lead there.

use morris_db::Metric;
use morris_db::storage::states::{Packing, Score, StateIndex, StateRow};
use morris_game::Rules;

/// A score for every state of a table.
pub(super) struct Values {
    pub(super) index: StateIndex,
    pub(super) rows: Vec<StateRow>,
}

impl Values {
    /// A table of draws.
    pub(super) fn new(index: StateIndex, scale: Scale) -> Self {
        Self { index, rows: vec![StateRow::new(scale.packing, index.columns()); index.rows().len()] }
    }
}

/// What the scores of a solve measure.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) packing: Packing,
    /// What a move adds to a length.
    added: u16,
    /// Whatever takes longer than this is a draw.
    longest: u16,
}

impl Scale {
    pub(super) fn new(rules: Rules, metric: Metric) -> Self {
        if metric == Metric::Results {
            return Self { packing: Packing::Results, added: 0, longest: 0 };
        }
        let longest = rules.no_capture_limit().map_or(Score::LONGEST, |limit| limit.min(Score::LONGEST));
        Self { packing: Packing::Lengths, added: 1, longest }
    }

    /// The score of a move that leads to a state with this score.
    #[inline]
    pub(super) fn before_move(self, score: Score) -> Score {
        score.before_move(self.added, self.longest)
    }

    /// Whether no further round can change this score.
    #[inline]
    pub(super) fn is_final(self, score: Score) -> bool {
        score.length().is_some_and(|length| length <= self.added)
    }

    /// The best score that any move can have.
    pub(super) fn best_move(self) -> Score {
        self.before_move(Score::LOST)
    }
}
