//! Writing a game's record to files, without harm to anything that is in them already.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use morris_db::shown;

use crate::failure::{Failure, Kind};

/// The files that this game has written, each with what it wrote last. No other file is ever replaced, nor one of
/// these that someone has changed since.
#[derive(Default)]
pub(super) struct Files {
    written: HashMap<PathBuf, String>,
}

impl Files {
    pub(super) fn save(&mut self, path: &Path, record: &str) -> Result<(), Failure> {
        let is_ours = self.written.get(path).is_some_and(|last| fs::read(path).is_ok_and(|now| now == last.as_bytes()));
        match if is_ours { replace(path, record) } else { create(path, record) } {
            Ok(()) => {
                self.written.insert(path.into(), record.into());
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let reason = if self.written.contains_key(path) { "has been changed" } else { "exists already" };
                Err(Failure::input(format!("{} {reason}, and is left as it is: choose another name", shown(path))))
            }
            Err(error) => Err(Failure::new(Kind::Io, format!("cannot write {}: {error}", shown(path)))),
        }
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| {
        // Half a record is of no use, and would block the next attempt. The first error is the one to report.
        let _ = fs::remove_file(path);
    })
}

/// An interruption leaves either the old record or the new one.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    file.persist(path)?;
    Ok(())
}
