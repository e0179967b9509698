//! From a request to the work that it leaves to do, and what that needs.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::{Form, Index, Metric};
use morris_game::{FromMills, Table};

use super::jobs::{Job, Layers, contents};
use super::lock::Lock;
use super::report::{Progress, Report};
use super::request::Request;
use super::survey::Survey;
use super::{schedule, small};
use crate::Error;
use crate::simd::Isa;

/// The hundredths of a bit that a position takes on disk: a little over the mean of the standard game.
fn centibits(metric: Metric) -> u64 {
    if metric == Metric::Results { 80 } else { 330 }
}

/// The work that a [`Request`] leaves to do, given what its directory holds.
#[derive(Debug)]
pub struct Plan {
    pub(super) request: Request,
    pub(super) isa: Isa,
    pub(super) directory: Directory,
    pub(super) layers: Layers,
    pub(super) survey: Survey,
    pub(super) jobs: Vec<Job>,
    tables: Vec<Table>,
    /// The files to be put in another form once the jobs are done, and that form.
    conversions: Vec<(Table, Metric)>,
    form: Form,
}

impl Plan {
    /// Looks at the directory, and tests the checksums of the tables that are there. It changes nothing.
    pub fn new(request: Request) -> Result<Self, Error> {
        let (rules, directory) = (request.rules, Directory::new(&request.directory));
        let isa = Isa::new(request.kernel).ok_or(Error::Unsupported(request.kernel))?;
        if rules.has_memory() || rules.no_capture_limit().is_some() || rules.blocked() != morris_game::Blocked::Loss {
            return Err(Error::Unsolvable(rules));
        }
        if let Some(&table) = request.tables.iter().find(|&&table| !rules.has_table(table)) {
            return Err(Error::NoTable(rules, table));
        }
        let tables = if request.tables.is_empty() {
            rules.tables().to_vec()
        } else {
            rules.closure(request.tables.iter().copied())
        };
        let (layers, survey) = (Layers::new(&tables), Survey::new(&directory, rules, &tables)?);
        let any_small = survey.sound.values().any(|found| found.form == Form::Small);
        let form = request.form.unwrap_or(if any_small { Form::Small } else { Form::Fast });

        let asked =
            tables.iter().flat_map(|&table| contents(request.content.into()).map(move |metric| (table, metric)));
        let mut files: BTreeSet<(Table, Metric)> = asked.filter(|file| !survey.sound.contains_key(file)).collect();
        files.extend(&survey.unsound);
        files
            .extend(survey.sound.iter().filter(|(_, found)| found.derived && form == Form::Fast).map(|(file, _)| file));
        let jobs = Job::making(rules, &layers, &survey, files);

        // Jobs write the fast form, which later jobs can read.
        let written: BTreeSet<(Table, Metric)> = jobs.iter().flat_map(|job| job.files.iter().copied()).collect();
        let others = survey
            .sound
            .iter()
            .filter(|(file, found)| request.form.is_some() && found.form != form && !written.contains(file));
        let mut conversions: Vec<(Table, Metric)> = others.map(|(&file, _)| file).collect();
        conversions.extend(written.into_iter().filter(|_| form == Form::Small));
        Ok(Self { request, isa, directory, layers, survey, jobs, tables, conversions, form })
    }

    /// All tables that the request covers, solved already or not.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// Those of them that are to be solved and stored.
    pub fn tables_to_solve(&self) -> Vec<Table> {
        self.files().map(|(table, _)| table).collect::<BTreeSet<Table>>().into_iter().collect()
    }

    /// The bytes of memory that the work needs at its peak.
    ///
    /// A layer in which a game lasts over 251 plies needs twice the room for them. That is planned for where stored
    /// tables show such games, and under `from-mills=never`; elsewhere it is checked when it happens.
    pub fn memory(&self) -> u64 {
        let long = self.survey.sound.values().any(|found| found.longest >= self.request.longest_narrow);
        schedule::memory(self, long || self.request.rules.from_mills() == FromMills::Never)
    }

    /// An estimate of the bytes that the new files take. The small form is made from the fast one, and needs as much.
    pub fn disk(&self) -> u64 {
        const LEAST: u64 = 4096;
        self.files().map(|(table, metric)| LEAST + self.file_bytes(table, metric)).sum()
    }

    /// The amount of work, in the units of [`Progress::Done`].
    pub fn work(&self) -> u64 {
        let rules = self.request.rules;
        self.jobs
            .iter()
            .map(|job| job.work(rules))
            .chain(self.conversions.iter().map(|&file| small::work(rules, file)))
            .sum()
    }

    /// Tests that the memory and the disk suffice.
    pub fn check(&self) -> Result<(), Error> {
        self.allow_memory(self.memory())?;
        let path = std::path::absolute(&self.request.directory)
            .map_err(morris_db::Error::io("find", &self.request.directory))?;
        let existing = path.ancestors().find(|path| path.exists()).unwrap_or(&path);
        let (needed, free) =
            (self.disk(), fs4::available_space(existing).map_err(morris_db::Error::io("measure", existing))?);
        if needed > free { Err(Error::Disk { needed, free }) } else { Ok(()) }
    }

    /// Does the work, on the current rayon thread pool. Each table is stored as soon as it is finished.
    pub fn run(mut self, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<Report, Error> {
        let rules = self.request.rules;
        if self.jobs.is_empty() && self.conversions.is_empty() && self.directory.games()?.contains(&rules) {
            // With nothing to write, the directory may as well be read-only.
            return Lock::tidy_if_possible(&self.request.directory).map(|()| Report::default());
        }
        self.check()?;
        let _lock = Lock::take(&self.request.directory)?;
        if !self.survey.is_current(&self.directory, rules, &self.tables) {
            // Another solve has been at work between the planning and the lock.
            self = Self::new(self.request)?;
        }
        self.directory.add_game(rules)?;
        let report = schedule::run(&self, progress)?;
        small::convert(&self.directory, rules, &self.conversions, self.form, progress)?;
        Ok(report)
    }

    pub(super) fn allow_memory(&self, needed: u64) -> Result<(), Error> {
        self.request
            .memory
            .filter(|&allowed| needed > allowed)
            .map_or(Ok(()), |allowed| Err(Error::Memory { needed, allowed }))
    }

    pub(super) fn file_bytes(&self, table: Table, metric: Metric) -> u64 {
        Index::new(self.request.rules, table).size() * centibits(metric) / 800
    }

    fn files(&self) -> impl Iterator<Item = (Table, Metric)> {
        self.jobs.iter().flat_map(|job| job.files.iter().copied())
    }
}
