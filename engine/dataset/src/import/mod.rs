//! Reading lists of positions: one a line, as the rows of a spreadsheet, or as lines of JSON.
//!
//! ```text
//! line = blank | comment | header | row | object
//! row  = position | position cell... | white black [hand hand] side cell...
//! ```
//!
//! A header names the columns of the rows below it, and an object names its own. Whatever could change the answer is read
//! or refused: see `unread` for the cells that may be passed over.

mod cells;
mod fields;
mod header;
mod json;
mod list;
mod row;
mod unread;

pub use list::{Entry, PositionList, Reading, title_lines};
