//! Having a directory to oneself.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use morris_db::Error::Io;
use morris_db::storage::Directory;

use crate::error::Error;

/// Keeps other solves out of a directory until it is dropped, or the process ends in any way.
pub(super) struct Lock {
    _file: File,
}

impl Lock {
    /// Makes the directory if need be, locks it, and sweeps up what a killed solve has left.
    pub(super) fn take(directory: &Path) -> Result<Self, Error> {
        fs::create_dir_all(directory).map_err(morris_db::Error::io("create", directory))?;
        let path = directory.join("lock");
        // Windows does not lock a file that is open only for appending.
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = opened.map_err(morris_db::Error::io("write", &path))?;
        match file.try_lock() {
            Ok(()) => Directory::new(directory).remove_unfinished_files()?,
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(directory.into())),
            Err(TryLockError::Error(source)) => return Err(Io { action: "lock", path, source }.into()),
        }
        Ok(Self { _file: file })
    }

    /// Takes the lock for a moment, unless the directory is not for writing or its file system has no locks.
    pub(super) fn tidy_if_possible(directory: &Path) -> Result<(), Error> {
        match Self::take(directory) {
            Err(Error::Tables(Io { .. })) => Ok(()),
            taken => taken.map(drop),
        }
    }
}
