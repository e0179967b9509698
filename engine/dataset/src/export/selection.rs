//! Which positions an export wants.

use std::ops::RangeInclusive;

use morris_db::storage::{Lengths, Results, Summary};
use morris_engine::phase::Phase;
use morris_game::{Outcome, Rules, Table, Value};

use super::error::ExportError;

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Draw, Outcome::Loss];

/// A kind of position. Make one with [`new`](Self::new), and then set the fields that are to narrow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The game.
    pub rules: Rules,
    /// Only these tables. Empty means all.
    pub tables: Vec<Table>,
    /// Only positions in which the side to move is in this phase.
    pub phase: Option<Phase>,
    /// Only this result for the side to move.
    pub outcome: Option<Outcome>,
    /// Only wins and losses that end in so many plies.
    pub plies: Option<RangeInclusive<u16>>,
    /// Only positions in which some legal move throws away the result.
    pub choice_matters: bool,
}

impl Selection {
    /// Every position of a game.
    pub fn new(rules: Rules) -> Self {
        Self { rules, tables: Vec::new(), phase: None, outcome: None, plies: None, choice_matters: false }
    }

    /// The tables that it takes positions from, sorted.
    pub(super) fn chosen_tables(&self) -> Result<Vec<Table>, ExportError> {
        let rules = self.rules;
        if let Some(&table) = self.tables.iter().find(|&&table| !rules.has_table(table)) {
            return Err(ExportError::NoTable(rules, table));
        }
        let mut tables = rules.tables().to_vec();
        tables.retain(|table| self.tables.is_empty() || self.tables.contains(table));
        tables.retain(|&table| self.phase.is_none_or(|phase| phase == Phase::of_table(rules, table)));
        match self.phase {
            Some(phase) if tables.is_empty() => Err(ExportError::NoPhase(rules, phase)),
            _ => Ok(tables),
        }
    }

    /// Whether a position of this value is wanted, as far as its value tells.
    pub(super) fn accepts(&self, value: Value) -> bool {
        let is_in_range = |range: &RangeInclusive<u16>| value.plies().is_some_and(|plies| range.contains(&plies));
        self.accepts_outcome(value.outcome()) && self.plies.as_ref().is_none_or(is_in_range)
    }

    /// How many positions of a table are [accepted](Self::accepts), each symmetric image on its own.
    pub(super) fn count(&self, summary: &Summary) -> u64 {
        let by_outcome = OUTCOMES.map(Value::from).into_iter().zip([summary.wins, summary.draws, summary.losses]);
        let by_plies = (0..=u16::MAX).map(Value::in_plies).zip(summary.histogram.iter().copied());
        let accepted = |(value, count): (Value, u64)| if self.accepts(value) { count } else { 0 };
        if self.plies.is_some() { by_plies.map(accepted).sum() } else { by_outcome.map(accepted).sum() }
    }

    /// False only if nothing in a block is accepted. This is far quicker than going through its positions.
    pub(super) fn may_accept(&self, results: &Results, plies: Option<&Lengths>) -> bool {
        let mut wanted = OUTCOMES.into_iter().filter(|&outcome| self.accepts_outcome(outcome));
        wanted.any(|outcome| match self.plies.as_ref().zip(plies) {
            Some((range, plies)) => {
                let halves = range.start() / 2..=range.end() / 2;
                plies.of(outcome).iter().fold(false, |any, half| any | halves.contains(half))
            }
            None => results.count(outcome, 0..results.size()) > 0,
        })
    }

    fn accepts_outcome(&self, outcome: Outcome) -> bool {
        let is_beyond_harm = self.choice_matters && outcome == Outcome::Loss;
        !is_beyond_harm && self.outcome.is_none_or(|wanted| wanted == outcome)
    }
}
