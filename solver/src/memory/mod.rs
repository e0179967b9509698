//! Solving the tables of rules with memory, in which a position has a value for each pair of the sides' memories.
//!
//! The vector kernels treat all columns of a row alike, and memories do not allow that: how many a side has depends on
//! where its stones stand. So these tables are solved a position at a time, for all memories of the waiter at once.
//! `docs/architecture.md` explains the method. Each module uses only those before it.
//!
//! | Module | Says |
//! |---|---|
//! | `task` | what is to be solved |
//! | `columns`, `due` | how the positions of a row are numbered, and which of them have to be judged |
//! | `gains`, `news` | what a row knows of the moves that it can make, and how a verdict gets there |
//! | `rounds`, `files` | how tables are judged until nothing changes, and how they are stored |
//! | `matrices` | how gains are held and judged under any rules, and in any metric |
//! | `standings` | the same, but faster, for the results under resting stones alone |
//! | `solve`, `cost` | the whole solve, and what it takes |

mod columns;
pub(crate) mod cost;
mod due;
mod files;
mod gains;
mod matrices;
mod news;
mod rounds;
pub(crate) mod solve;
mod standings;
pub(crate) mod task;
