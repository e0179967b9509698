//! Writing a game's record to files, without harm to anything that is in them already.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use morris_api::Failure;
use morris_upkeep::output;

/// The files that this game has written, each with what it wrote last. No other file is ever replaced, nor one of
/// these that someone has changed since.
#[derive(Default)]
pub(super) struct Files {
    written: HashMap<PathBuf, String>,
}

impl Files {
    pub(super) fn save(&mut self, path: &Path, record: &str) -> Result<(), Failure> {
        let last = self.written.get(path);
        let is_ours = |file: &Path| last.is_some_and(|last| fs::read(file).is_ok_and(|now| now == last.as_bytes()));
        output::write_file(path, is_ours, |file| {
            file.write_all(record.as_bytes()).map_err(|error| Failure::from(morris_db::Error::io("write", path)(error)))
        })?;
        self.written.insert(path.into(), record.into());
        Ok(())
    }
}
