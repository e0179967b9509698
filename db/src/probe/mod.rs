//! From a position to its value: through open tables and decoded pieces, and by a search where nothing is stored.

mod lazy;
pub(crate) mod many;
mod pieces;
pub(crate) mod search;
pub(crate) mod store;
mod tables;
