//! Which states of a game its tables are to hold.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// Which states are meant, under rules that have a [bound](crate::Rules::bound).
///
/// It changes no move and no value. So it is no part of the text of rules, and rules that differ only in it are equal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Scope {
    /// Those within the bound, unless a directory holds the game with all its states. This is the default.
    AsStored,
    /// Those within the bound.
    WithinBound,
    /// All, as version 2 of the format stores them.
    All,
}

/// A [`Scope`] that no comparison sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uncompared(pub(crate) Scope);

impl PartialEq for Uncompared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Uncompared {}

impl PartialOrd for Uncompared {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Uncompared {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Uncompared {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
