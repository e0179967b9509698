//! A solve as its caller sees it: what it will do and need, and doing it.

use std::collections::BTreeSet;
use std::time::Duration;

use morris_db::storage::{Directory, as_solved};
use morris_db::{Form, Metric, Metrics};
use morris_game::{FromMills, Table};

use super::agenda::Agenda;
use super::convert::{self, convert};
use super::estimates::{self, Estimate};
use super::execute::run_units;
use super::file_id::FileId;
use super::jobs::Job;
use super::kept::longest_game;
use super::lock::Lock;
use super::needs::{self, Width};
use super::report::{Progress, Report};
use super::request::Request;
use super::states;
use super::units::WORK_A_SECOND;
use super::wins;
use crate::error::Error;
use crate::simd::isa::Isa;

/// The work that a [`Request`] leaves to do, given what its directory holds.
///
/// ```
/// use morris_solver::{Plan, Request};
///
/// let directory = tempfile::tempdir()?;
/// let request = Request::new("three".parse()?, directory.path());
/// let plan = Plan::new(request.clone())?;
/// assert_eq!(plan.tables_to_solve().len(), 7);
/// plan.run(&|_| {})?;
/// assert_eq!(Plan::new(request)?.tables_to_solve(), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Plan {
    request: Request,
    isa: Isa,
    directory: Directory,
    agenda: Agenda,
}

impl Plan {
    /// Looks at the directory, and tests the checksums of the tables that are there. It changes nothing.
    ///
    /// # Errors
    ///
    /// If the request names a table that its game has not, a kernel that this processor has not, or content that cannot
    /// go with its rules. Also if a file cannot be read, or is from a later release, and if a job is
    /// asked for that is unknown or lacks a file that it reads.
    pub fn new(mut request: Request) -> Result<Self, Error> {
        let isa = Isa::new(request.kernel).ok_or(Error::Unsupported(request.kernel))?;
        request.check_content()?;
        let open = if request.is_throwaway { Directory::throwaway } else { Directory::new };
        let directory = open(request.directory.clone());
        request.rules = as_solved(&directory, request.rules, &request.covered_tables()?);
        let mut agenda = Agenda::new(&request, &directory)?;
        wins::provide(&request, &mut agenda);
        Ok(Self { request, isa, directory, agenda })
    }

    /// All tables that the request covers, solved already or not.
    pub fn tables(&self) -> &[Table] {
        &self.agenda.tables
    }

    /// Those of them that are to be solved and stored.
    pub fn tables_to_solve(&self) -> Vec<Table> {
        let tables: BTreeSet<Table> = self.agenda.solved_files().map(|file| file.table).collect();
        tables.into_iter().collect()
    }

    /// The metrics that all its tables are to have.
    pub fn metrics(&self) -> Metrics {
        self.request.metrics_in(self.agenda.form)
    }

    /// The form that new files end in.
    pub fn form(&self) -> Form {
        self.agenda.form
    }

    /// The bytes of memory that the work needs at its peak.
    ///
    /// A layer in which a game lasts over 251 plies needs twice the room for them. That is planned for where stored
    /// tables show such games, and under `from-mills=never`; elsewhere it is checked when it happens.
    pub fn memory(&self) -> u64 {
        let Agenda { units, state_units, conversions, .. } = &self.agenda;
        let (rules, threads) = (self.request.rules, rayon::current_num_threads());
        needs::memory(rules, units, self.width(), threads)
            .max(needs::memory_for_states(rules, state_units, threads))
            .max(needs::memory_to_convert(rules, conversions, threads))
    }

    /// The same work as jobs, which other processes can do. Each comes after those that it needs.
    ///
    /// They leave the tables in the fast form. A plan that is made after them does any conversion.
    pub fn jobs(&self) -> Vec<(Job, Estimate)> {
        estimates::list(&self.request, &self.agenda, self.width())
    }

    fn width(&self) -> Width {
        let Request { rules, longest_narrow, .. } = self.request;
        let has_long_games = self.agenda.survey.sound.values().any(|header| longest_game(header) >= longest_narrow);
        if has_long_games || rules.from_mills() == FromMills::Never { Width::Two } else { Width::One }
    }

    /// An estimate of the bytes that the new files take. A compact form is made from the fast one, and needs as much.
    pub fn disk(&self) -> u64 {
        needs::disk(self.request.rules, self.agenda.new_files(), Form::Fast)
    }

    /// An estimate of the bytes that all files of [the tables](Self::tables) take once the work is done.
    pub fn disk_when_done(&self) -> u64 {
        let (rules, agenda) = (self.request.rules, &self.agenda);
        let mut written: BTreeSet<FileId> = agenda.new_files().chain(agenda.conversions.iter().copied()).collect();
        written.retain(|file| !agenda.superseded.contains(file));
        let all = FileId::all(rules, agenda.tables.iter().copied(), Metrics::ALL);
        let untouched = all.filter(|file| !written.contains(file) && !agenda.superseded.contains(file));
        let sizes = untouched.flat_map(|file| self.directory.path(rules, file.table, file.metric).metadata());
        sizes.map(|metadata| metadata.len()).sum::<u64>() + needs::disk(rules, written.iter().copied(), agenda.form)
    }

    /// The amount of work, in the units of [`Progress::Done`].
    pub fn work(&self) -> u64 {
        let Agenda { copies, state_units, units, conversions, form, .. } = &self.agenda;
        let rules = self.request.rules;
        let of_states = state_units.iter().map(|unit| states::work(rules, unit));
        let solving: u64 = units.iter().map(|unit| unit.work(rules)).chain(of_states).fold(0, u64::saturating_add);
        let copying: u64 = copies.iter().map(|&file| convert::work(rules, file, Form::Fast)).sum();
        let converting: u64 = conversions.iter().map(|&file| convert::work(rules, file, *form)).sum();
        solving.saturating_add(copying + converting)
    }

    /// A rough guess at the time that the work takes on the current rayon pool. Machines differ by a factor of two.
    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.work() as f64 / WORK_A_SECOND / rayon::current_num_threads() as f64)
    }

    /// Tests that the memory and the disk suffice.
    ///
    /// # Errors
    ///
    /// [`Error::Memory`] or [`Error::Disk`] if they do not, or if the free space cannot be measured.
    pub fn check(&self) -> Result<(), Error> {
        self.request.allow_memory(self.memory())?;
        let root = self.directory.root();
        let absolute = std::path::absolute(root).map_err(morris_db::Error::io("find", root))?;
        let existing = absolute.ancestors().find(|path| path.exists()).unwrap_or(&absolute);
        let free = fs4::available_space(existing).map_err(morris_db::Error::io("measure", existing))?;
        let needed = self.disk();
        if needed > free { Err(Error::Disk { needed, free }) } else { Ok(()) }
    }

    /// Does the work, on the current rayon thread pool. Each table is stored as soon as it is finished.
    ///
    /// # Errors
    ///
    /// If the [check](Self::check) fails, another solve has locked the directory, a file cannot be read or written, or
    /// the caller [stops](Request::stop) it. Finished tables are kept, and a new plan goes on from them.
    pub fn run(mut self, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<Report, Error> {
        let rules = self.request.rules;
        if self.request.job.is_some() {
            return self.run_as_a_job(progress);
        }
        if self.agenda.is_empty() && self.directory.games()?.contains(&rules) {
            Lock::tidy_if_possible(self.directory.root())?;
            return Ok(Report::default());
        }
        self.check()?;
        let _lock = Lock::take(self.directory.root())?;
        if !self.agenda.survey.is_current(&self.directory) {
            // Another solve has been at work between the planning and the lock.
            self = Self::new(self.request)?;
        }
        let Self { request, isa, directory, agenda } = &self;
        directory.add_game(rules)?;
        convert(request, directory, rules.with_no_capture_limit(None), &agenda.copies, Form::Fast, progress)?;
        let change_form = |files| convert(request, directory, rules, files, agenda.form, progress);
        // Work units load the fast form best, and a compact form not always at all. They load no distances, which must keep
        // their wins until the tables that those lead to are whole.
        let comes_first = |file: &FileId| agenda.form == Form::Fast && file.metric != Metric::Distances;
        let (before, after): (BTreeSet<FileId>, _) = agenda.conversions.iter().copied().partition(comes_first);
        change_form(&before)?;
        let report = run_units(request, agenda, directory, *isa, progress)?;
        // Lengths are read through their results, and must never store more than those do.
        let (lengths, results): (BTreeSet<FileId>, _) = after.into_iter().partition(|file| file.has_lengths());
        change_form(&lengths)?;
        for file in &agenda.superseded {
            directory.remove(rules, file.table, file.metric)?;
        }
        change_form(&results)?;
        Ok(report)
    }

    /// Other jobs may be at work in the directory, so this takes no lock and tidies nothing.
    fn run_as_a_job(&self, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<Report, Error> {
        let Self { request, isa, directory, agenda } = self;
        self.check()?;
        std::fs::create_dir_all(directory.root()).map_err(morris_db::Error::io("create", directory.root()))?;
        directory.add_game(request.rules)?;
        run_units(request, agenda, directory, *isa, progress)
    }
}
