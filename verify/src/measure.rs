//! How much of each value is claimed and tested.

use crate::value::Value;

/// No greater length is taken, so that a value fits in 16 bits with room to spare.
pub(crate) const LONGEST: u32 = 32_001;

/// What a claim gives of each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Measure {
    /// Win, draw or loss.
    Results,
    /// The result, and the plies to the end of the game.
    Plies,
    /// The result and, in the tables that [have distances](crate::Verifier::has_distances), the plies to the next
    /// capture, placement or end. Under a limit, both are those with the clock at 0.
    Distances,
}

impl Measure {
    /// As much of `value` as counts in this measure.
    pub(crate) fn of(self, value: Value) -> Value {
        if self == Self::Results { value.without_plies() } else { value }
    }

    /// What, if anything, keeps `value` from being one in this measure.
    pub(crate) fn flaw(self, value: Value) -> Option<&'static str> {
        match (self, value) {
            (Self::Results, _) => None,
            (Self::Plies, Value::Win(None) | Value::Loss(None)) => Some("it has no plies"),
            (Self::Distances, Value::Win(None) | Value::Loss(None)) => Some("it has no distance"),
            (Self::Plies, Value::Win(Some(plies))) if plies % 2 == 0 => Some("it is a win in an even number of plies"),
            (Self::Plies, Value::Loss(Some(plies))) if plies % 2 == 1 => Some("it is a loss in an odd number of plies"),
            _ => (value.plies() > Some(LONGEST)).then_some("it has more plies than can be verified"),
        }
    }
}
