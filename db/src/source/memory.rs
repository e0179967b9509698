//! Files in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::{Backend, Source, part_of};

/// Files that are held in memory.
///
/// ```no_run
/// use morris_db::Database;
/// use morris_db::storage::Memory;
///
/// let mut files = Memory::default();
/// files.insert("board24/3-3.results", std::fs::read("tables/board24/3-3.results")?);
/// let db = Database::over(files, Database::DEFAULT_CACHE);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Memory {
    files: BTreeMap<String, Bytes>,
}

impl Memory {
    /// Adds a file, in place of any that has its name.
    pub fn insert(&mut self, name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) {
        self.files.insert(name.into(), Bytes(bytes.into()));
    }
}

impl Backend for Memory {
    fn root(&self) -> &Path {
        Path::new("memory")
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        Ok(self.files.get(name).map(|bytes| Box::new(bytes.clone()) as _))
    }
}

#[derive(Clone)]
struct Bytes(Arc<[u8]>);

impl Source for Bytes {
    fn size(&self) -> u64 {
        self.0.len() as u64
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        part_of(&self.0, offset, length)
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}
