//! Writes a certificate that a game of morris is a draw.
//!
//! The checker is `proof/check.rs`, which shares nothing with this crate. `docs/certificate.md` in the manual gives the
//! argument and the format.
//!
//! ```no_run
//! use morris_certificate::Certificate;
//! use morris_db::Database;
//! use morris_db::storage::Directory;
//! use morris_game::Rules;
//!
//! let certificate = Certificate::of(&Database::open("tables")?, Rules::default())?;
//! let bytes = certificate.write(&Directory::new("tables"), std::io::stdout().lock(), &|_work| {})?;
//! # Ok::<(), morris_certificate::Error>(())
//! ```

mod certificate;
mod error;
mod format;
mod moving;
mod placing;
mod safety;

pub use certificate::Certificate;
pub use error::Error;
pub use format::may_be_certificate;
