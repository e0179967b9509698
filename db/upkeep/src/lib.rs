//! Keeping a directory of morris tables: what it holds, what its values add up to, and whether they are sound and true.
//!
//! Each report serializes as the JSON of the command of the same name.
//!
//! ```no_run
//! use morris_db::storage::Directory;
//! use morris_upkeep::list::List;
//!
//! for game in List::new(&Directory::new("tables"))?.games {
//!     println!("{}: {} of {} tables", game.rules, game.tables_solved, game.tables);
//! }
//! # Ok::<(), morris_db::Error>(())
//! ```
//!
//! Listing and counting read only headers. Checking, verifying, unpacking and publishing may solve tables again, and need the feature
//! `solver`, which is on by default.

#[cfg(feature = "solver")]
pub mod check;
#[cfg(feature = "solver")]
pub mod decode;
pub mod inventory;
pub mod list;
#[cfg(feature = "solver")]
mod longest_loss;
#[cfg(feature = "solver")]
pub mod output;
#[cfg(feature = "solver")]
pub mod publish;
#[cfg(feature = "solver")]
pub mod scratch;
#[cfg(feature = "solver")]
pub mod site;
pub mod stats;
#[cfg(feature = "solver")]
pub mod unpack;
#[cfg(feature = "solver")]
pub mod verify;
#[cfg(feature = "solver")]
pub mod work;
