//! Having a directory to oneself.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use morris_db::Error::Io;
use morris_db::Metrics;
use morris_db::storage::TEMPORARY_SUFFIX;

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
            Ok(()) => sweep_up(directory).map_err(morris_db::Error::io("tidy", directory))?,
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

/// Removes half-written tables, and nothing that is not plainly one of ours.
fn sweep_up(directory: &Path) -> std::io::Result<()> {
    for folder in fs::read_dir(directory)? {
        let folder = folder?;
        if !folder.file_name().to_string_lossy().starts_with("board") || !folder.path().is_dir() {
            continue;
        }
        for file in fs::read_dir(folder.path())? {
            let file = file?;
            if is_half_written(&file.file_name().to_string_lossy()) {
                fs::remove_file(file.path())?;
            }
        }
    }
    Ok(())
}

/// Whether a name is like `4-3.results.Xq3bT0c9Lk.partial`.
fn is_half_written(name: &str) -> bool {
    let ending = name.split('.').nth(1);
    name.ends_with(TEMPORARY_SUFFIX) && Metrics::ALL.iter().any(|metric| ending == Some(&metric.to_string()))
}
