//! The JSON objects that the command prints and the server sends.

pub(crate) mod line;
pub(crate) mod probe;
pub(crate) mod review;
