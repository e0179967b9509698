//! Morris positions in bulk, for training and research: arrays, numbered moves, values, and seeded samples.
//!
//! | For | Begin with |
//! |---|---|
//! | positions as rows of numbers | [`Arrays`] |
//! | one number for each point and move | [`Numbering`] |
//! | the legal moves of many positions | [`Moves`], [`play`] |
//! | the values of many positions, or of all their moves | [`Labels`] |
//! | the positions in a list or a spreadsheet | [`PositionList`] |
//! | all positions of some kind, their number, a sample or puzzles | [`Selection`], [`Condition`], [`Export`] |
//!
//! The work is spread over the current rayon pool, and no answer depends on its size.

mod arrays;
mod chart;
mod count;
mod error;
mod export;
mod import;
mod labels;
mod moves;
mod numbering;
mod puzzles;
mod selection;

pub use arrays::{Arrays, ArraysError};
pub use count::{Count, Grid, TableCount, Tally};
pub use error::ExportError;
pub use export::{Export, Labelled, Population};
pub use import::{Entry, PositionList, Reading, title_lines};
pub use labels::{Labels, LookupError};
pub use moves::{Moves, PlayError, play};
pub use numbering::Numbering;
pub use puzzles::puzzles;
pub use selection::Selection;
pub use selection::condition::{Condition, ConditionError};
