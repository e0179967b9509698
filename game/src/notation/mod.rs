//! Positions and games as text, in our own forms and in those of other programs.
//!
//! Every reader tells the forms apart by itself; the manual lists them in `docs/notation.md`. No text ever changes the
//! rules in force. Where it suggests others, or where part of it is skipped, the reader hands back a note for the user.
//! Whatever could change the answer is read or refused, and never skipped.
//!
//! ```
//! use morris_game::Rules;
//! use morris_game::notation::{Games, read_position, sanmill_fen};
//!
//! let rules = Rules::default();
//! let (position, _notes) = read_position(rules, "position startpos moves d6 f4")?;
//! assert_eq!(position.to_string(), "d6 f4 8 8 w");
//! assert_eq!(read_position(rules, &sanmill_fen(&position).unwrap())?.0, position);
//!
//! for draft in Games::new("1. d6 f4 1-0\n1. 5 14 0-1".as_bytes()) {
//!     let (record, _notes) = draft?.read(rules)?;
//!     assert_eq!(record.end(), position);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The modules are in four layers, and none imports from a later one.

// Text, whatever it is about.
mod error;
mod limits;
mod lines;
mod typography;
mod words;

// Positions, and what other programs call points and rules.
mod diagram;
mod orders;
mod settings;
mod variants;

// Legal games, and the PGN that we write for them.
mod pgn;
mod record;
mod tag;

// From text to legal games.
mod reader;

pub use diagram::{omits_hands, sanmill_fen};
pub use error::Error;
pub use limits::{DEEPEST_NESTING, LONGEST_LINE, MOST_TAGS, MOST_WORDS};
pub use lines::{Decoded, Line, Lines};
pub use pgn::Annotation;
pub use reader::{Draft, Games, read_position, read_record};
pub use record::Record;
pub use settings::{Setting, Settings};
pub use typography::{plain, printable};
pub use words::{could_be_count, could_be_move};
