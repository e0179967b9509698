//! Solving the tables of rules with memory, in which a position has a value for each pair of the sides' memories.
//!
//! The vector kernels treat all columns of a row alike, and memories do not allow that: how many a side has depends on
//! where its stones stand. So these tables are solved a position at a time, for all memories of the waiter at once.
//! `docs/architecture.md` explains the method. Each file uses only those before it.
//!
//! | File | Says |
//! |---|---|
//! | `scale`, `matrix`, `row` | what states are worth, and how that is held for a position and for a row |
//! | `columns`, `sides`, `steps` | what follows from one side's stones alone. Only `steps` asks the rules about memories. |
//! | `gains`, `judge`, `news` | how a position is judged by its steps, and how the verdict gets to the row that reads it |
//! | `exits`, `due`, `rounds` | how a table is solved: its exits once, and its quiet moves until nothing changes |
//! | `files` | how it is stored |
//! | `resting` | a faster way to the same results, where the sides remember only their resting stones |
//! | `solve`, `cost` | the whole solve, and what it takes |

mod columns;
pub(crate) mod cost;
mod due;
mod exits;
mod files;
mod gains;
mod judge;
mod matrix;
mod news;
mod resting;
mod rounds;
mod row;
mod scale;
mod sides;
pub(crate) mod solve;
mod steps;
