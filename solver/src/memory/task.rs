//! What a solve of states is asked to do.

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_db::storage::Directory;
use morris_db::storage::states::StateIndex;
use morris_game::Table;

use crate::error::Error;

/// The solve of one table with states, or of two that are each other's mirrors.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    /// It has all that the exits lead to, and gets the new files.
    pub(crate) directory: &'a Directory,
    pub(crate) group: &'a [StateIndex],
    /// Those of the group's files that are among these are made.
    pub(crate) files: &'a BTreeSet<(Table, Metric)>,
    /// It is asked often, and its error ends the solve.
    pub(crate) go_on: &'a (dyn Fn() -> Result<(), Error> + Sync),
}
