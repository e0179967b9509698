//! The one way in which a file gets to a place that the user names: it is built beside that place, and swapped in when
//! it is whole. Only a file that we wrote before is ever replaced.
//!
//! A failure, a full disk or a kill therefore leaves what was there.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use morris_db::shown;
use tempfile::TempPath;

use crate::scratch::Scratch;

/// Why an output was not written. What was in its place is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that is not ours, or that has been changed since we wrote it, is in the place.
    #[error("{} is in the way, and is not as morris wrote it: move it away, or choose another name", shown(.0))]
    InTheWay(PathBuf),
    /// The system refused to read or write.
    #[error(transparent)]
    Io(#[from] morris_db::Error),
}

/// What is in an output's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Free,
    Ours,
}

impl Place {
    /// Fails if there is a file at `path` and it is not ours.
    pub(crate) fn of(path: &Path, is_ours: impl FnOnce(&Path) -> bool) -> Result<Self, Error> {
        match path.symlink_metadata() {
            Err(_) => Ok(Self::Free),
            Ok(_) if is_ours(path) => Ok(Self::Ours),
            Ok(_) => Err(Error::InTheWay(path.into())),
        }
    }

    /// Moves the whole file `built` to `path`, on the same file system.
    pub(crate) fn fill(self, path: &Path, built: &Path) -> Result<(), Error> {
        let swap = || -> io::Result<()> {
            File::options().write(true).open(built)?.sync_all()?;
            match self {
                Self::Free => Ok(TempPath::try_from_path(built)?.persist_noclobber(path)?),
                Self::Ours => {
                    fs::set_permissions(built, path.metadata()?.permissions())?;
                    fs::rename(built, path)
                }
            }
        };
        swap().map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::InTheWay(path.into()),
            _ => morris_db::Error::io("write", path)(error).into(),
        })
    }
}

/// Has `write` make the file at `path`. One that is there already is replaced only if it `is_ours`.
///
/// # Errors
///
/// If another file is in the way, which is found before `write` is called, or if the writing fails.
pub fn write_file<T, E: From<Error>>(
    path: &Path,
    is_ours: impl Fn(&Path) -> bool,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    Place::of(path, &is_ours)?;
    // A link stays a link, and what it leads to is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let scratch = Scratch::within(folder).map_err(Error::from)?;
    let built = scratch.path().join("output");
    let mut file = File::create_new(&built).map_err(morris_db::Error::io("write", &path)).map_err(Error::from)?;
    let written = write(&mut file)?;
    drop(file);
    Place::of(&path, is_ours)?.fill(&path, &built)?;
    Ok(written)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn write(path: &Path, text: &str, succeeds: bool) -> Result<(), Error> {
        let is_ours = |path: &Path| fs::read(path).unwrap().starts_with(b"ours");
        write_file(path, is_ours, |file| {
            file.write_all(text.as_bytes()).unwrap();
            if succeeds { Ok(()) } else { Err(morris_db::Error::Stopped.into()) }
        })
    }

    #[test]
    fn only_a_whole_file_replaces_only_our_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        assert!(write(&path, "ours, cut", false).is_err() && !path.exists());
        write(&path, "ours, first", true).unwrap();
        assert!(write(&path, "ours, cut", false).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"ours, first");
        write(&path, "theirs", true).unwrap();
        assert!(matches!(write(&path, "ours", true), Err(Error::InTheWay(_))));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
