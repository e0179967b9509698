//! Solving one layer: all positions with the same two hands and the same number of stones on the board.
//!
//! Every turn exchanges the hands, a placement adds a stone and a capture removes one. So play can return to a
//! position only by *quiet* moves, which take nothing, within one layer or a pair. Every other turn is an *exit*, to a
//! layer that is solved already.
//!
//! [`solve`] is the way in. It first finds what the [`exits`] are worth, from the [`captures`], [`turns`] and
//! [`flights`] of each row. Where quiet moves can go round and round, [`cycle`] then settles those.

mod blocked;
mod captures;
mod cycle;
pub(crate) mod distances;
pub(crate) mod environment;
mod exits;
mod flights;
mod key;
pub(crate) mod needs;
pub(crate) mod pack;
mod scratch;
pub(crate) mod solve;
#[cfg(test)]
mod tests;
mod turns;
mod wanted;
#[cfg(feature = "workload")]
pub(crate) mod workload;

pub(crate) use key::Layer;
pub(crate) use wanted::Wanted;
