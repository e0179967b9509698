//! Between a grid and the blocks of its tables.
//!
//! A table's positions, in the order of its index, are a grid's columns with one number of set bits, row after row.

mod columns;
mod distances;
mod packed;
mod planes;
mod ply_codes;
mod transfer;

pub(crate) use columns::Columns;
pub(crate) use distances::digits;
pub(crate) use packed::{Block, Packed};
pub(crate) use transfer::{add_finished_games, blocks, load, rows_in_a_task};
