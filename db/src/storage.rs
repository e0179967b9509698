//! Whole tables: where their bytes come from, and how their files are read and written.
//!
//! From the bottom up:
//!
//! - A [`Source`] is the bytes of one file, and a [`Backend`] finds sources by name. [`Directory`] and [`Memory`] are
//!   back ends. Write another to read tables from an archive or by HTTP ranges, and give it to
//!   [`Database::over`](crate::Database::over).
//! - A [`Family`] is the key of the rules: all that can change a table's values. With a table and a
//!   [`Metric`](crate::Metric) it names a file.
//! - A [`TableFile`] is one such file. It tests every checksum on its way.
//! - A [`StoredTable`] is the handle of a table. It owns the files that one metric needs, says what they
//!   [cover](Coverage), and decodes them a [block](BLOCK) at a time.
//!
//! ```no_run
//! use morris_db::Metric;
//! use morris_db::storage::{Directory, StoredTable};
//! use morris_game::{Outcome, Rules};
//!
//! let table = StoredTable::open(&Directory::new("tables"), Rules::default(), "4-3".parse()?, Metric::Results)?;
//! let mut wins = 0;
//! for number in 0..table.index().blocks() {
//!     let (results, _) = table.block(number)?;
//!     wins += results.count(Outcome::Win, 0..results.size());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::directory::Directory;
pub use crate::format::block::{Block, Lengths, Results};
#[cfg(feature = "write")]
pub use crate::format::block_digits::Digits;
#[cfg(feature = "write")]
pub use crate::format::digest::{block_digest, combine_digests};
pub use crate::format::family::Family;
pub use crate::format::file::TableFile;
pub use crate::format::halving::halve;
pub use crate::format::header::{Coverage, Digest, Header};
#[cfg(feature = "write")]
pub use crate::format::new_file::{NewFile, encode_block, encode_digits};
pub use crate::format::rounding::Rounding;
pub use crate::format::summary::Summary;
pub use crate::index::BLOCK;
#[cfg(feature = "write")]
pub use crate::rewrite::rewrite;
pub use crate::scope::{as_solved, as_stored};
pub use crate::source::memory::Memory;
pub use crate::source::{Backend, Source};
pub use crate::table::StoredTable;

/// The states of tables under rules with memory: their numbers, and their values a row at a time.
pub mod states {
    #[cfg(feature = "write")]
    pub use crate::format::digest::state_row_digest;
    #[cfg(feature = "write")]
    pub use crate::format::state_codec::encode_state_row;
    pub use crate::states::counts::MemoryCounts;
    pub use crate::states::index::{Address, StateIndex};
    pub use crate::states::memories::{Memories, Party};
    pub use crate::states::packing::{Packed, Packing};
    pub use crate::states::row::{Column, StateRow};
    pub use crate::states::score::Score;
    pub use crate::states::standing::Standing;
}
