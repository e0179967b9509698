//! What a directory holds already.

use std::collections::BTreeMap;
use std::time::SystemTime;

use morris_db::storage::Directory;
use morris_db::{Error, Form, Metric};
use morris_game::{Rules, Table};
use rayon::prelude::*;

/// A sound file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub(crate) form: Form,
    pub(crate) derived: bool,
    /// The most plies of any position, or 0 for results.
    pub(crate) longest: u16,
}

/// The size and the time of a file, if it is there.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn files(tables: &[Table]) -> Vec<(Table, Metric)> {
    tables.iter().flat_map(|&table| [(table, Metric::Results), (table, Metric::Plies)]).collect()
}

fn stamps(directory: &Directory, rules: Rules, tables: &[Table]) -> Vec<Stamp> {
    let found = files(tables).into_iter().map(|(table, metric)| directory.path(rules, table, metric).metadata().ok());
    found.map(|file| file.map(|file| (file.len(), file.modified().ok()))).collect()
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub(crate) sound: BTreeMap<(Table, Metric), Found>,
    /// The files that are there but damaged or foreign, and must be made again.
    pub(crate) unsound: Vec<(Table, Metric)>,
    stamps: Vec<Stamp>,
}

impl Survey {
    /// Tests every checksum in the files of these tables. A file that is too new is an error, so it is never replaced.
    pub(crate) fn new(directory: &Directory, rules: Rules, tables: &[Table]) -> Result<Self, Error> {
        let examine = |(table, metric): (Table, Metric)| {
            let Some(file) = directory.open(rules, table, metric)? else { return Ok(None) };
            file.check()?;
            let header = file.header();
            let longest = header.summary.histogram.len().saturating_sub(1) as u16;
            Ok(Some(Found { form: header.form, derived: header.digest.is_some(), longest }))
        };
        let mut survey = Self { stamps: stamps(directory, rules, tables), ..Self::default() };
        for (key, found) in files(tables).into_par_iter().map(|key| (key, examine(key))).collect::<Vec<_>>() {
            match found {
                Ok(found) => survey.sound.extend(found.map(|found| (key, found))),
                Err(Error::Damaged { .. } | Error::Foreign { .. }) => survey.unsound.push(key),
                Err(error) => return Err(error),
            }
        }
        // Stored plies are read through the blocks of their results.
        let derived = |table: Table, metric: Metric| survey.sound.get(&(table, metric)).map(|found| found.derived);
        let orphans = tables.iter().filter(|&&table| {
            (derived(table, Metric::Results), derived(table, Metric::Plies)) == (Some(true), Some(false))
        });
        for file in orphans.map(|&table| (table, Metric::Plies)).collect::<Vec<_>>() {
            survey.sound.remove(&file);
            survey.unsound.push(file);
        }
        Ok(survey)
    }

    /// Whether no file has come, gone or changed since the survey began.
    pub(crate) fn is_current(&self, directory: &Directory, rules: Rules, tables: &[Table]) -> bool {
        self.stamps == stamps(directory, rules, tables)
    }
}
