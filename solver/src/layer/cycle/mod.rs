//! Retrograde analysis within a *cycle*: a layer, or a pair, in which quiet moves can go round and round.
//!
//! The search works on results. Each layer has a *state*, a grid of two bits a position in which an open position is
//! a draw. It goes in [`rounds`]. While much changes, a round [sweeps](sweep) every row. When little does, it follows
//! the [`tail`] from what the last round decided. Values only ever go from open to decided, so the end depends neither
//! on the order of the work nor on the threads. What is still open then is a draw.
//!
//! When a position may be decided, and what is noted of that, is up to a [`judge`]. There is one for each thing that
//! can be asked for: [`results`], [`distances`] and [`plies`].

mod decided;
pub(super) mod distances;
mod judge;
mod late_exits;
mod ledger;
mod member;
pub(super) mod plies;
mod quiet;
pub(super) mod results;
pub(super) mod rounds;
mod shortening;
mod sweep;
mod sweeper;
mod tail;
