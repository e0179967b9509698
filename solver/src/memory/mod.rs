//! Solving the tables of rules with memory, in which a position has a value for each pair of the sides' memories.
//!
//! The vector kernels treat all columns of a row alike, and memories do not allow that: how many a side has depends on
//! where its stones stand. So these tables are solved a position at a time. `docs/memory.md` explains the method.
//!
//! | File | Says |
//! |---|---|
//! | `sets`, `steps`, `renumberings` | what follows from one side's stones alone |
//! | `values`, `gains`, `best`, `judge` | how one position is judged by its turns |
//! | `exits`, `frontier`, `rounds` | how a table is solved: its exits once, and its quiet moves until nothing changes |
//! | `resting` | a faster way to the same results, where the sides remember only their resting stones |
//! | `columns`, `files`, `solve` | how it is read and stored |
//! | `cost` | what that takes |

mod best;
mod columns;
pub(crate) mod cost;
mod exits;
mod files;
mod frontier;
mod gains;
mod judge;
mod renumberings;
mod resting;
mod rounds;
mod sets;
pub(crate) mod solve;
mod steps;
mod values;
