//! Files that are read with plain system calls.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Source, changed};

/// A file that is opened for each read, and closed again.
///
/// So a process may know thousands of files without a descriptor for each, and it keeps none from being deleted or
/// replaced. Nothing that is done to the file can harm the reader.
#[derive(Debug)]
pub(crate) struct PlainFile {
    path: PathBuf,
    stamp: Stamp,
}

/// What differs after a file has been written to or replaced.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self { size: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl PlainFile {
    pub(crate) fn open(path: PathBuf) -> io::Result<Self> {
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Self { path, stamp: Stamp::of(&metadata) })
    }
}

impl Source for PlainFile {
    fn size(&self) -> u64 {
        self.stamp.size
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let file = File::open(&self.path)?;
        let mut bytes = vec![0; length];
        let read = read_exact_at(&file, &mut bytes, offset);
        // The test comes last, so that it also sees a change in the middle of the read.
        if Stamp::of(&file.metadata()?) != self.stamp {
            return Err(changed());
        }
        read.map(|()| bytes.into())
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    io::Read::read_exact(&mut file, bytes)
}
