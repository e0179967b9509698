//! Boards, rules, positions, moves and notation of Nine Men's Morris and its relatives.
//!
//! A [`Board`] is data and [`Rules`] are a value. A [`Position`] carries its rules and is checked once, when it is
//! made; from then on only legal [`Move`]s change it.
//!
//! ```
//! use morris_game::{Position, Rules};
//!
//! let rules: Rules = "nine,flying=no".parse()?;
//! let start = Position::start(rules);
//! let next = start.play(start.parse_move("d6")?)?;
//! assert_eq!(next.to_string(), "d6 - 8 9 b");
//! assert_eq!(next.moves().len(), 23);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod end;
mod legality;
mod lines;
mod marks;
mod memory;
mod memory_text;
mod movegen;
mod moves;
pub mod notation;
mod options;
mod point;
mod position;
mod possible;
mod rules;
mod rules_text;
mod scope;
mod setup;
mod side;
mod table;
mod validity;
mod value;

pub use board::{Board, Shape, Symmetry};
pub use end::End;
pub use legality::MoveError;
pub use lines::Lines;
pub use marks::{Mark, Marks};
pub use memory::MoveMemory;
pub use moves::Move;
pub use options::Options;
pub use options::{Blocked, FromMills, Reclosing};
pub use point::{Point, PointSet};
pub use position::Position;
pub use rules::Rules;
pub use rules_text::RulesError;
pub use scope::Scope;
pub use setup::Setup;
pub use side::Side;
pub use table::{Table, TableError};
pub use validity::SetupError;
pub use value::{Outcome, Value};
