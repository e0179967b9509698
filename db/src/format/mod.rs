//! The files of tables, as `docs/format.md` specifies them.
//!
//! A file is a [header], a model that most forms leave empty, a [list] of its pieces, and the pieces. Each piece holds
//! a run of positions under a checksum. Its [codec] turns their values into two [streams](stream) of bytes. In a
//! file with a model, the [tiny] codec takes its place.

pub(crate) mod block;
#[cfg(feature = "write")]
pub(crate) mod block_digits;
pub(crate) mod codec;
#[cfg(feature = "write")]
pub(crate) mod digest;
#[cfg(feature = "write")]
pub(crate) mod draft;
pub(crate) mod family;
pub(crate) mod file;
pub(crate) mod halving;
pub(crate) mod header;
mod layout;
mod list;
#[cfg(feature = "write")]
pub(crate) mod new_file;
pub(crate) mod rounding;
pub(crate) mod state_codec;
mod stream;
pub(crate) mod summary;
pub(crate) mod tiny;
