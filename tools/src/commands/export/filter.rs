//! Which values an export wants.

use std::ops::RangeInclusive;

use morris_db::storage::{Lengths, Results, Summary};
use morris_game::{Outcome, Value};

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Draw, Outcome::Loss];

/// A value must have this result, if one is given, and plies in this range, if one is given.
pub(super) struct Filter {
    pub(super) outcome: Option<Outcome>,
    pub(super) plies: Option<RangeInclusive<u16>>,
}

impl Filter {
    pub(super) fn accepts(&self, value: Value) -> bool {
        self.outcome.is_none_or(|outcome| outcome == value.outcome())
            && self.plies.as_ref().is_none_or(|range| value.plies().is_some_and(|plies| range.contains(&plies)))
    }

    /// How many positions of a table are accepted, each symmetric image on its own.
    pub(super) fn count(&self, summary: &Summary) -> u64 {
        let by_outcome = OUTCOMES.map(Value::from).into_iter().zip([summary.wins, summary.draws, summary.losses]);
        let by_plies = (0..=u16::MAX).map(Value::in_plies).zip(summary.histogram.iter().copied());
        let accepted = |(value, count): (Value, u64)| if self.accepts(value) { count } else { 0 };
        if self.plies.is_some() { by_plies.map(accepted).sum() } else { by_outcome.map(accepted).sum() }
    }

    /// False only if nothing in a block is accepted. This is far quicker than going through its positions.
    pub(super) fn may_accept(&self, results: &Results, lengths: Option<&Lengths>) -> bool {
        let mut wanted = OUTCOMES.into_iter().filter(|&outcome| self.outcome.is_none_or(|wanted| wanted == outcome));
        wanted.any(|outcome| match self.plies.as_ref().zip(lengths) {
            Some((range, lengths)) => {
                let halves = range.start() / 2..=range.end() / 2;
                lengths.of(outcome).iter().fold(false, |any, half| any | halves.contains(half))
            }
            None => results.count(outcome, 0..results.size()) > 0,
        })
    }
}

pub(super) fn parse_outcome(text: &str) -> Result<Outcome, &'static str> {
    OUTCOMES.into_iter().find(|outcome| outcome.to_string() == text).ok_or("the results are win, draw and loss")
}
