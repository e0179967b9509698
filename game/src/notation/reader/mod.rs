//! From text to legal games.
//!
//! `line` has the grammar. `scanner` cuts a line into `tokens`, `splitter` gathers those of one game in a `draft`, and
//! `replay` plays them. Only that last step knows the rules, so it alone need be spread over threads.

mod advice;
mod draft;
mod games;
mod line;
mod numbering;
mod opening;
mod read;
mod replay;
mod scanner;
mod skipped;
mod spelling;
mod splitter;
mod step;
mod tokens;

pub use draft::Draft;
pub use games::Games;
pub use read::{read_position, read_record};
