//! One module for each subcommand, with its `Args` and its `run`.

pub(crate) mod bench;
pub(crate) mod certify;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod export;
pub(crate) mod line;
pub(crate) mod list;
pub(crate) mod openings;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod probe;
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod rules;
#[cfg(feature = "serve")]
pub(crate) mod serve;
#[cfg(feature = "serve")]
pub(crate) mod site;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod uci;
pub(crate) mod verify;
