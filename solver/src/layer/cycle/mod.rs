//! Retrograde analysis within a *cycle*: a layer, or a pair, in which quiet moves can go round and round.
//!
//! The search works on results. Each layer has a *state*, a grid of two bits a position in which an open position is
//! a draw. It goes in [`rounds`], which decide wins and losses in turn. While much changes, a round [sweeps](sweep)
//! every row. When little does, it follows the [`tail`] from what the last round decided. Neither the order of the
//! work nor the threads change what a round decides. What is still open at the end is a draw.
//!
//! When an exit counts, and what is noted of a decision, is up to a [`judge`]. There is one for each thing that can be
//! asked for: [`results`], [`distances`] and [`plies`].

mod access;
mod decision_list;
pub(super) mod distances;
mod judge;
mod late_exits;
mod member;
pub(super) mod plies;
mod quiet;
pub(super) mod results;
pub(super) mod rounds;
mod shortening;
mod sweep;
mod sweeper;
mod tail;
mod verdict;
