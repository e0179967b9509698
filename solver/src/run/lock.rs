//! Having a directory to oneself.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
use std::path::Path;

use morris_db::Error::Io;
use morris_db::Metrics;
use morris_db::storage::TEMPORARY_SUFFIX;

use crate::Error;

/// Keeps other solves out of a directory until it is dropped, or the process ends in any way.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Makes the directory if need be, locks it, and sweeps up what a killed solve has left.
    pub(crate) fn take(directory: &Path) -> Result<Self, Error> {
        fs::create_dir_all(directory).map_err(morris_db::Error::io("create", directory))?;
        let path = directory.join("lock");
        let file =
            File::options().create(true).append(true).open(&path).map_err(morris_db::Error::io("write", &path))?;
        match file.try_lock() {
            Ok(()) => sweep_up(directory).map_err(morris_db::Error::io("tidy", directory))?,
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(directory.into())),
            Err(TryLockError::Error(source)) => return Err(Io { action: "lock", path, source }.into()),
        }
        Ok(Self { _file: file })
    }

    /// Takes the lock for a moment, unless the directory is not for writing.
    pub(crate) fn tidy_if_possible(directory: &Path) -> Result<(), Error> {
        match Self::take(directory) {
            Err(Error::Tables(Io { source, .. })) if matches!(source.kind(), PermissionDenied | ReadOnlyFilesystem) => {
                Ok(())
            }
            taken => taken.map(drop),
        }
    }
}

/// Removes half-written tables, and nothing that is not plainly one of ours.
fn sweep_up(directory: &Path) -> std::io::Result<()> {
    for folder in fs::read_dir(directory)? {
        let folder = folder?;
        if folder.file_name().to_string_lossy().starts_with("board") && folder.path().is_dir() {
            for file in fs::read_dir(folder.path())? {
                let path = file?.path();
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if name
                    .strip_suffix(TEMPORARY_SUFFIX)
                    .is_some_and(|name| Metrics::ALL.iter().any(|metric| name.contains(&format!(".{metric}"))))
                {
                    fs::remove_file(&path)?;
                }
            }
        }
    }
    Ok(())
}
