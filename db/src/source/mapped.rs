//! Files that are mapped into memory.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::Mmap;

use super::{Source, changed, part_of};

/// So much of the start of a file tells which table it holds, and in which form.
const TELLING: usize = 128;

/// A mapped file. It stays as it is when another is renamed over it.
#[derive(Debug)]
pub(crate) struct MappedFile {
    map: Mmap,
    /// A copy of its start, which shows if another file has been copied over it.
    start: Vec<u8>,
}

impl MappedFile {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        #[allow(unsafe_code)] // A map saves a copy and four system calls for each block.
        // SAFETY: a solve never changes a file in place: it writes a new one and renames that over the old. Whoever
        // asks for `Directory::mapped` vouches that nothing else does so either.
        let map = unsafe { Mmap::map(&file) }?;
        let start = map[..map.len().min(TELLING)].to_vec();
        Ok(Self { map, start })
    }
}

impl Source for MappedFile {
    fn size(&self) -> u64 {
        self.map.len() as u64
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        if self.map.starts_with(&self.start) { part_of(&self.map, offset, length) } else { Err(changed()) }
    }
}
