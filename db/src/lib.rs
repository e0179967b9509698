//! Compressed tables of solved morris games, and probes into them.
//!
//! Open a directory that `morris solve` has filled, and ask for any position:
//!
//! ```no_run
//! use morris_db::Database;
//! use morris_db::game::{Position, Rules};
//!
//! let db = Database::open("tables")?;
//! let start = Position::start(Rules::default());
//! println!("the game is a {}", db.value(&start)?);
//! for (mv, value) in db.moves(&start)? {
//!     println!("{mv}: {value}");
//! }
//! # Ok::<(), morris_db::Error>(())
//! ```
//!
//! The [`storage`] module reads and writes whole tables, and takes them from other places than a directory. The index
//! and the files are specified in the manual, in `docs/format.md`.
//!
//! # Features
//!
//! All are on by default. Without them the crate is pure Rust, starts no thread, and builds for WebAssembly.
//!
//! | Feature | Adds |
//! |---|---|
//! | `home` | the directory that the command uses by default |
//! | `mmap` | files that are mapped into memory |
//! | `parallel` | all cores for the calls that take many positions |
//! | `zstd` | the Zstandard library, which is written in C and decodes several times faster |
//! | `write` | writing tables, and their digests |

mod answer;
mod batch;
mod bits;
mod content;
mod database;
mod directory;
mod error;
mod format;
#[cfg(feature = "home")]
mod home;
mod index;
mod metric;
mod probe;
#[cfg(feature = "write")]
mod rewrite;
mod scope;
mod shell;
mod solve_command;
mod source;
mod states;
pub mod storage;
mod table;
#[cfg(feature = "write")]
mod training;

pub use answer::Answer;
pub use batch::Batch;
pub use content::Content;
pub use database::Database;
pub use error::Error;
pub use format::header::Form;
#[cfg(feature = "home")]
pub use home::{NoDirectory, default_directory};
pub use index::Index;
pub use metric::{Metric, Metrics};
pub use morris_game as game;
pub use probe::finishing::QuickestWin;
pub use shell::shown;
pub use solve_command::SolveCommand;
