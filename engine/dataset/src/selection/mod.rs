//! Kinds of position: the choices that counts, exports and puzzles share.
//!
//! A [`condition`] on the stones is tested on whole [`rows`], or on the [`stones`] of one position. Those that are
//! [`probed`] come last, on what is left.

pub(crate) mod condition;
pub(crate) mod mask;
mod plane;
pub(crate) mod probed;
pub(crate) mod rows;
pub(crate) mod stones;

use std::ops::RangeInclusive;

use morris_db::storage::{Backend, Summary, as_stored};
use morris_engine::phase::Phase;
use morris_game::{Outcome, Rules, Table, Value};

use self::condition::{Condition, Test};
use crate::error::ExportError;

pub(crate) const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Draw, Outcome::Loss];

/// A kind of position. Make one with [`new`](Self::new), and then set the fields that are to narrow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The game.
    pub rules: Rules,
    /// Only these tables. Empty means all.
    pub tables: Vec<Table>,
    /// Only positions in which the side to move is in one of these phases. Empty means any.
    pub phases: Vec<Phase>,
    /// Only this result for the side to move.
    pub outcome: Option<Outcome>,
    /// Only wins and losses that end in so many plies.
    pub plies: Option<RangeInclusive<u16>>,
    /// Only wins and losses with such a distance.
    pub distance: Option<RangeInclusive<u16>>,
    /// Only positions in which some legal move throws away the result.
    pub choice_matters: bool,
    /// Only positions that meet all of these.
    pub conditions: Vec<Condition>,
}

impl Selection {
    /// Every position of a game.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            tables: Vec::new(),
            phases: Vec::new(),
            outcome: None,
            plies: None,
            distance: None,
            choice_matters: false,
            conditions: Vec::new(),
        }
    }

    /// The tables that it takes positions from, sorted.
    pub(crate) fn chosen_tables(&self) -> Result<Vec<Table>, ExportError> {
        let rules = self.rules;
        if let Some(&table) = self.tables.iter().find(|&&table| !rules.has_table(table)) {
            return Err(ExportError::NoTable(rules, table));
        }
        let mut tables = rules.tables().to_vec();
        tables.retain(|table| self.tables.is_empty() || self.tables.contains(table));
        tables.retain(|&table| self.phases.is_empty() || self.phases.contains(&Phase::of_table(rules, table)));
        match self.phases.first() {
            Some(&phase) if tables.is_empty() => Err(ExportError::NoPhase(rules, phase)),
            _ => Ok(tables),
        }
    }

    /// Whether a position of this value is wanted, as far as its value tells.
    pub(crate) fn accepts(&self, value: Value) -> bool {
        let is_in_range = |range: &RangeInclusive<u16>| value.plies().is_some_and(|plies| range.contains(&plies));
        self.accepts_outcome(value.outcome()) && self.plies.as_ref().is_none_or(is_in_range)
    }

    /// How many positions of a table are [accepted](Self::accepts), each symmetric image on its own.
    pub(crate) fn count(&self, summary: &Summary) -> u64 {
        let by_outcome = OUTCOMES.map(Value::from).into_iter().zip([summary.wins, summary.draws, summary.losses]);
        let by_plies = (0..=u16::MAX).map(Value::in_plies).zip(summary.histogram.iter().copied());
        let accepted = |(value, count): (Value, u64)| if self.accepts(value) { count } else { 0 };
        if self.plies.is_some() { by_plies.map(accepted).sum() } else { by_outcome.map(accepted).sum() }
    }

    pub(crate) fn accepts_outcome(&self, outcome: Outcome) -> bool {
        let is_beyond_harm = self.choice_matters && outcome == Outcome::Loss;
        let lacks_a_length = outcome == Outcome::Draw && (self.plies.is_some() || self.distance.is_some());
        !is_beyond_harm && !lacks_a_length && self.outcome.is_none_or(|wanted| wanted == outcome)
    }

    fn tests(&self) -> impl Iterator<Item = Test> {
        self.conditions.iter().map(|condition| condition.0)
    }

    pub(crate) fn has_swapped(&self) -> bool {
        self.tests().any(|test| matches!(test, Test::Swapped(_)))
    }

    /// Whether a position is wanted in which the other side would have this result, if it were to move.
    pub(crate) fn accepts_swapped(&self, outcome: Outcome) -> bool {
        self.tests().all(|test| !matches!(test, Test::Swapped(wanted) if !wanted.holds_for(outcome)))
    }

    /// Whether it takes the values of a position's moves to tell if it is wanted.
    pub(crate) fn needs_moves(&self) -> bool {
        self.choice_matters || self.tests().any(|test| matches!(test, Test::GoodMoves(_)))
    }

    /// This selection with only positions that the tables in `backend` hold.
    pub(crate) fn held_by(mut self, backend: &dyn Backend) -> Result<Self, ExportError> {
        self.rules = as_stored(backend, self.rules);
        if self.rules.bound().is_some() {
            if self.tests().any(|test| test == Test::Possible(Some(false))) {
                return Err(ExportError::OnlyPossible(self.rules));
            }
            self.conditions.push(Condition::HELD);
        }
        Ok(self)
    }

    /// This selection with only positions whose mills and captures fit, unless it has a condition on `possible`.
    pub(crate) fn possible_by_default(&self) -> Self {
        let mut selection = self.clone();
        if !self.tests().any(|test| matches!(test, Test::Possible(_))) {
            selection.conditions.extend(Condition::OF_A_SAMPLE);
        }
        selection
    }
}
