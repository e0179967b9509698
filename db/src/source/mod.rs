//! Where the bytes of files come from.

#[cfg(feature = "mmap")]
pub(crate) mod mapped;
pub(crate) mod memory;
pub(crate) mod plain;

use std::borrow::Cow;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

/// The bytes of one file, as it was when it was opened.
pub trait Source: Debug + Send + Sync {
    /// The size of the file.
    fn size(&self) -> u64;

    /// The `length` bytes from `offset` on. They lie within the [size](Self::size).
    ///
    /// # Errors
    ///
    /// If they cannot be had, or if the file is known to have changed. A [`Database`](crate::Database) then opens the
    /// file anew and tries again. Only [`WouldBlock`](io::ErrorKind::WouldBlock) goes straight to its caller and leaves
    /// the file open, for a source that fetches bytes while the caller waits to probe again.
    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>>;
}

/// A place that holds files of tables, under names such as `board24/4-3.results`.
pub trait Backend: Debug + Send + Sync {
    /// What messages call the place.
    fn root(&self) -> &Path;

    /// Opens a file, or gives `None` if there is none of this name.
    ///
    /// Probes ask again each time for a file that is absent, since a solve may be at work. So that should be cheap.
    ///
    /// # Errors
    ///
    /// If there may be such a file, and it cannot be opened.
    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>>;

    /// Whether there is a file of this name.
    ///
    /// # Errors
    ///
    /// If that cannot be found out.
    fn contains(&self, name: &str) -> io::Result<bool> {
        Ok(self.source(name)?.is_some())
    }

    /// What messages call a file.
    fn path(&self, name: &str) -> PathBuf {
        let mut path = self.root().to_owned();
        path.extend(name.split('/'));
        path
    }
}

/// A part of a file whose bytes are all at hand.
fn part_of(bytes: &[u8], offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
    let part = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)?.get(..length));
    part.map(Cow::Borrowed).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}

fn changed() -> io::Error {
    io::Error::other("it has changed while it was being read")
}
