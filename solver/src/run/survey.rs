//! What a directory holds already.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use morris_db::storage::{Coverage, Directory, Header};
use morris_db::{Error, Form};
use morris_game::Rules;
use rayon::prelude::*;

use super::file_id::FileId;
use super::request::Request;

/// The size and the time of a file, if it is there.
type Stamp = Option<(u64, Option<SystemTime>)>;

/// The state of some files of one game.
#[derive(Debug)]
pub(super) struct Survey {
    rules: Rules,
    /// The headers of the files that can be used.
    pub(super) sound: BTreeMap<FileId, Header>,
    /// The files that are there and must be made again.
    pub(super) unsound: BTreeSet<FileId>,
    stamps: Vec<(FileId, Stamp)>,
}

impl Survey {
    /// Tests every checksum in these files. One that is too new is an error, so it is never replaced.
    pub(super) fn new(
        request: &Request,
        directory: &Directory,
        rules: Rules,
        files: impl Iterator<Item = FileId>,
    ) -> Result<Self, crate::Error> {
        let files: Vec<FileId> = files.collect();
        let stamps = files.iter().map(|&file| (file, stamp(directory, rules, file))).collect();
        let mut survey = Self { rules, sound: BTreeMap::new(), unsound: BTreeSet::new(), stamps };

        let unless_stopped = |&file: &FileId| request.go_on().map(|()| examine(directory, rules, file));
        let examined: Vec<_> = files.par_iter().map(unless_stopped).collect::<Result<_, _>>()?;
        for (file, found) in files.into_iter().zip(examined) {
            match found {
                Ok(header) => survey.sound.extend(header.map(|header| (file, header))),
                Err(Error::Damaged { .. } | Error::Foreign { .. }) => survey.unsound.extend([file]),
                Err(error) => return Err(error.into()),
            }
        }
        let misfits: Vec<FileId> = survey.sound.keys().flat_map(|&file| survey.misfits(file)).collect();
        survey.distrust(misfits);
        Ok(survey)
    }

    /// Has these files made again, if they are there.
    pub(super) fn distrust(&mut self, files: impl IntoIterator<Item = FileId>) {
        for file in files {
            if self.sound.remove(&file).is_some() {
                self.unsound.insert(file);
            }
        }
    }

    /// Whether a file is there, sound or not.
    pub(super) fn has(&self, file: FileId) -> bool {
        self.sound.contains_key(&file) || self.unsound.contains(&file)
    }

    /// The form of a file, if it is sound.
    pub(super) fn form(&self, file: FileId) -> Option<Form> {
        self.sound.get(&file).map(|header| header.form)
    }

    /// Whether a file is sound and stores all its values, so that a job can load it.
    pub(super) fn is_whole(&self, file: FileId) -> bool {
        self.sound.get(&file).is_some_and(|header| header.coverage == Coverage::All)
    }

    /// The form that new files take unless one is asked for: the smallest that any file has.
    pub(super) fn usual_form(&self) -> Form {
        let is_present = |&form: &Form| self.sound.values().any(|header| header.form == form);
        [Form::Tiny, Form::Small].into_iter().find(is_present).unwrap_or(Form::Fast)
    }

    /// Whether no file has come, gone or changed since the survey began.
    pub(super) fn is_current(&self, directory: &Directory) -> bool {
        self.stamps.iter().all(|&(file, then)| stamp(directory, self.rules, file) == then)
    }

    /// The files to make again if a file of lengths does not fit the files that it is read through.
    fn misfits(&self, file: FileId) -> Vec<FileId> {
        let own = &self.sound[&file];
        let Some(results) = self.sound.get(&file.results()).filter(|_| file.has_lengths()) else { return Vec::new() };
        if own.summary.of_results() != results.summary.of_results() {
            // One of the two is wrong, and nothing tells which.
            vec![file, file.results()]
        } else if own.coverage > results.coverage || (own.losses_only && self.has_derived_mirror(file)) {
            vec![file]
        } else {
            Vec::new()
        }
    }

    /// Whether the table that the quiet moves of a file's table lead to leaves some of its lengths to a search.
    fn has_derived_mirror(&self, file: FileId) -> bool {
        let mirror = FileId { table: file.table.mirror(), ..file };
        [mirror, mirror.results()].into_iter().any(|file| self.sound.contains_key(&file) && !self.is_whole(file))
    }
}

fn stamp(directory: &Directory, rules: Rules, file: FileId) -> Stamp {
    let metadata = directory.path(rules, file.table, file.metric).metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

fn examine(directory: &Directory, rules: Rules, file: FileId) -> Result<Option<Header>, Error> {
    let Some(file) = directory.open(rules, file.table, file.metric)? else { return Ok(None) };
    file.check()?;
    Ok(Some(file.header().clone()))
}
