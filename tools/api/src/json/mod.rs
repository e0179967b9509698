//! The JSON objects that the `morris` command prints, its server sends and its bindings return.
//!
//! ```no_run
//! use morris_game::{Position, Rules};
//!
//! let db = morris_db::Database::open("tables")?;
//! let probe = morris_api::json::Probe::new(&db, &Position::start(Rules::default()))?;
//! println!("{}", serde_json::to_string(&probe)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;
mod plies;
mod probe;
mod puzzle;
mod review;
mod standing;
mod traps;

pub use line::Line;
pub use plies::parse_plies;
pub use probe::{Probe, Reply};
pub use puzzle::Puzzle;
pub use review::Review;
pub use standing::{Standing, side_name, winner};
pub use traps::Traps;
