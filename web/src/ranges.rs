//! Tables of which only some ranges are at hand. A read of any other is noted, and fails with `WouldBlock`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use morris_db::storage::{Backend, Source};
use serde::Serialize;

use crate::host;

/// A part of a file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Range {
    name: String,
    offset: u64,
    length: usize,
}

/// The files by their names. Its clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Ranges(BTreeMap<String, File>);

#[derive(Clone, Debug)]
struct File {
    name: String,
    size: u64,
    parts: Arc<Mutex<Parts>>,
}

#[derive(Debug, Default)]
struct Parts {
    /// By their offsets. They may overlap.
    held: BTreeMap<u64, Vec<u8>>,
    /// Each as its offset and length.
    wanted: BTreeSet<(u64, usize)>,
}

impl Ranges {
    pub(crate) fn new(sizes: BTreeMap<String, u64>) -> Self {
        Self(sizes.into_iter().map(|(name, size)| (name.clone(), File { name, size, parts: Arc::default() })).collect())
    }

    pub(crate) fn supply(&self, name: &str, offset: u64, bytes: &[u8]) {
        let Some(file) = self.0.get(name) else { return };
        let mut parts = file.parts();
        if parts.find(offset, bytes.len()).is_none() {
            parts.held.insert(offset, bytes.to_vec());
        }
    }

    /// The ranges that reads have lacked since the last call.
    pub(crate) fn take_wanted(&self) -> Vec<Range> {
        let mut ranges = Vec::new();
        for (name, file) in &self.0 {
            let wanted = std::mem::take(&mut file.parts().wanted);
            ranges.extend(wanted.into_iter().map(|(offset, length)| Range { name: name.clone(), offset, length }));
        }
        ranges
    }
}

impl Backend for Ranges {
    fn root(&self) -> &Path {
        Path::new("tables")
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        Ok(self.0.get(name).map(|file| Box::new(file.clone()) as _))
    }
}

impl File {
    fn parts(&self) -> MutexGuard<'_, Parts> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for File {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let mut parts = self.parts();
        if let Some(bytes) = parts.find(offset, length) {
            return Ok(bytes.to_vec().into());
        }
        if let Some(bytes) = host::read_now(&self.name, offset, length) {
            return Ok(bytes.into());
        }
        parts.wanted.insert((offset, length));
        Err(io::ErrorKind::WouldBlock.into())
    }
}

impl Parts {
    fn find(&self, offset: u64, length: usize) -> Option<&[u8]> {
        let mut earlier = self.held.range(..=offset).rev();
        earlier.find_map(|(start, bytes)| bytes.get(usize::try_from(offset - start).ok()?..)?.get(..length))
    }
}
