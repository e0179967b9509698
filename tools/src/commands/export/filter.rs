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

pub(super) fn parse_plies(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let end = |text: &str, open: u16| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match end(first, 0).zip(end(last, u16::MAX)).filter(|_| !text.is_empty()) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err("the range ends before it begins"),
        None => Err("write plies as 5..9, 5.., ..9 or 7, each up to 65535"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(["5..9", "5..", "..9", "7"].map(parse_plies), [5..=9, 5..=u16::MAX, 0..=9, 7..=7].map(Ok));
        assert_eq!(parse_plies("9..5"), Err("the range ends before it begins"));
        for bad in ["", "a..b", "1...3", "5-9", "70000"] {
            assert!(parse_plies(bad).unwrap_err().starts_with("write plies as"), "{bad}");
        }
    }
}
