//! From a position to its value: through open tables and decoded pieces, and by a search where nothing is stored.

mod cache;
pub(crate) mod finishing;
mod lazy;
pub(crate) mod many;
mod order;
mod pieces;
pub(crate) mod search;
mod segments;
pub(crate) mod store;
mod tables;
mod wins;
