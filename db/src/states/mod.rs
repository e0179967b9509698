//! The states of a table under rules with memory: its positions with every memory that they can have.
//!
//! A [`StateIndex`] gives each state an [`Address`], and a [`StateRow`] holds the [`Score`]s of one row of them. A
//! table's files keep these rows after the values of its positions with an empty memory. `docs/memory.md` in the manual
//! specifies both.

pub(crate) mod counts;
pub(crate) mod index;
pub(crate) mod memories;
pub(crate) mod packing;
pub(crate) mod row;
pub(crate) mod score;
pub(crate) mod standing;
