//! The one primitive: reading a row with its variables in another order.
//!
//! The row that is read is the *source*, and the row whose columns are raised is the *target*. Each variable has one
//! [address](super::address) bit in each. To reorder the bits that pick a lane is mere addressing, and the bits within
//! a lane can be reordered in registers. So a [`permutation`] takes two steps:
//!
//! 1. Each variable that is within a lane in one row and outside it in the other changes places with one that must go
//!    the other way. That is an [`exchange`], a pass from the source to a scratch row.
//! 2. One last pass [gathers](gather) each strip of the target from its place, [reorders](reorder) its lanes, and
//!    raises the columns that the guard accepts.
//!
//! A [`shift`] is the common case that needs only the addressing. All passes work on [groups](group) of four strips,
//! and fetch the next sources [`ahead`] as they go.

pub(crate) mod ahead;
mod exchange;
pub(super) mod gather;
mod group;
pub(super) mod permutation;
mod reorder;
pub(super) mod shift;
