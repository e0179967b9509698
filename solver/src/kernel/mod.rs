//! One kind of move, applied to every position of a row at once.
//!
//! A row is a set of `m` occupied points. Each point is a *variable*, and a *column* gives each variable a bit that
//! says whose stone stands there. So a row of values is a truth table. A move takes every column of one row to the
//! same other row, with the variables in another order: it is a [relabelling](relabel) of that row's truth table.
//!
//! - Where a value is: [`points`], [`cell`], [`address`].
//! - What a value is: [`encoding`], [`planes`], [`ply_codes`], [`values`].
//! - The board: [`links`], [`lines`], [`locator`], and all of them in [`geometry`].
//! - Memory: [`buffer`], [`pool`], [`matrix`], [`grid`].
//! - Moves: [`hop`], [`guard`], [`relabel`], and all three in [`hop_list`].

pub(crate) mod address;
pub(crate) mod buffer;
pub(crate) mod cell;
pub(crate) mod encoding;
pub(crate) mod geometry;
pub(crate) mod grid;
pub(crate) mod guard;
pub(crate) mod hop;
pub(crate) mod hop_list;
pub(crate) mod lines;
pub(crate) mod links;
pub(crate) mod locator;
pub(crate) mod matrix;
pub(crate) mod planes;
pub(crate) mod ply_codes;
pub(crate) mod points;
pub(crate) mod pool;
pub(crate) mod relabel;
pub(crate) mod values;
