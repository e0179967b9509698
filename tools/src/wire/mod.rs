//! The JSON objects that tell of a directory of tables. Those of positions and games are in `morris-json`.

pub(crate) mod check;
pub(crate) mod list;
pub(crate) mod stats;
