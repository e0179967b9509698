//! The work that a request leaves to do, given what its directory holds.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::{Form, Metrics};
use morris_game::Table;

use super::file_id::FileId;
use super::jobs::{Job, Layers};
use super::parts::Part;
use super::request::Request;
use super::reuse;
use super::states::StateJob;
use super::survey::Survey;
use crate::error::Error;

/// The steps of a solve. Copies and jobs write the fast form, which later jobs can load.
#[derive(Debug)]
pub(super) struct Agenda {
    /// The files to [copy](reuse) from the game without a limit.
    pub(super) copies: BTreeSet<FileId>,
    /// Under rules with memory, the jobs that come before all others.
    pub(super) state_jobs: Vec<StateJob>,
    pub(super) jobs: Vec<Job>,
    /// The files to be put in another [form](Self::form).
    pub(super) conversions: BTreeSet<FileId>,
    pub(super) form: Form,
    /// All tables that the request covers, solved already or not.
    pub(super) tables: Vec<Table>,
    pub(super) layers: Layers,
    pub(super) survey: Survey,
}

impl Agenda {
    pub(super) fn new(request: &Request, directory: &Directory) -> Result<Self, Error> {
        let tables = request.covered_tables()?;
        let layers = Layers::new(request.rules, &tables);
        match &request.job {
            Some(name) => Self::of_part(request, directory, layers, name),
            None => Self::of_all(request, directory, layers, tables),
        }
    }

    /// The work on the [`Part`] with this `name`. All that it reads must be there, unless it has nothing to do.
    fn of_part(request: &Request, directory: &Directory, layers: Layers, name: &str) -> Result<Self, Error> {
        let (rules, metrics) = (request.rules, request.metrics());
        if request.form.is_some_and(|form| form != Form::Fast) {
            return Err(Error::JobInCompactForm);
        }
        let parts = Part::all(rules, &layers);
        let part = parts.iter().find(|part| part.name == name).ok_or_else(|| Error::NoJob(rules, name.into()))?;
        let own = Survey::new(request, directory, rules, part.files(rules, metrics))?;
        let to_make: BTreeSet<FileId> =
            part.files(rules, metrics).filter(|&file| request.afresh || !own.is_whole(file)).collect();

        let made = to_make.iter().fold(Metrics::RESULTS, |made, file| made.with(file.metric));
        let inputs: Vec<FileId> = part.inputs(rules, made).filter(|_| !to_make.is_empty()).collect();
        let survey = Survey::new(request, directory, rules, inputs.iter().copied())?;
        if let Some(lacking) = inputs.iter().find(|&&file| !survey.is_whole(file)) {
            let maker = parts.iter().find(|part| part.tables.contains(&lacking.table)).expect("every table has a part");
            return Err(Error::NotReady { job: name.into(), file: lacking.name(rules), needs: maker.name.clone() });
        }
        let mut jobs = Job::making(&layers, &to_make, |file| !to_make.contains(&file));
        let state_jobs = StateJob::take_from(&mut jobs, rules);
        let [copies, conversions] = Default::default();
        Ok(Self {
            copies,
            state_jobs,
            jobs,
            conversions,
            form: Form::Fast,
            tables: part.tables.clone(),
            layers,
            survey,
        })
    }

    fn of_all(request: &Request, directory: &Directory, layers: Layers, tables: Vec<Table>) -> Result<Self, Error> {
        let rules = request.rules;
        let mut survey =
            Survey::new(request, directory, rules, FileId::all(rules, tables.iter().copied(), Metrics::ALL))?;
        let form = request.form.unwrap_or_else(|| survey.usual_form());
        if request.afresh {
            survey.distrust(FileId::all(rules, tables.iter().copied(), Metrics::ALL));
        }

        let asked = FileId::all(rules, tables.iter().copied(), request.metrics());
        let mut to_make: BTreeSet<FileId> = asked.filter(|file| !survey.sound.contains_key(file)).collect();
        to_make.extend(&survey.unsound);
        if request.form.is_some() {
            // A conversion needs all the values of a file.
            let of_another_form = survey.sound.iter().filter(|(_, header)| header.form != form).map(|(&file, _)| file);
            to_make.extend(of_another_form.filter(|&file| !survey.is_whole(file)));
        }
        let mut copies = BTreeSet::new();
        if !request.afresh {
            copies = reuse::copyable(request, directory, &layers, &to_make)?;
        }
        // Lengths are of no use beside results that leave out some of their positions.
        let with_results = |file: FileId| survey.is_whole(file.results()) || copies.contains(&file.results());
        let copies: BTreeSet<FileId> = copies.iter().copied().filter(|&file| with_results(file)).collect();
        let is_whole = |file: FileId| survey.is_whole(file) || copies.contains(&file);
        let mut jobs = Job::making(&layers, &(&to_make - &copies), is_whole);
        let state_jobs = StateJob::take_from(&mut jobs, rules);

        let mut agenda = Self { copies, state_jobs, jobs, conversions: BTreeSet::new(), form, tables, layers, survey };
        agenda.conversions = agenda.files_to_convert(request.form.is_some());
        Ok(agenda)
    }

    /// Whether there is nothing to do.
    pub(super) fn is_empty(&self) -> bool {
        self.new_files().next().is_none() && self.conversions.is_empty()
    }

    /// The files that are copied or solved.
    pub(super) fn new_files(&self) -> impl Iterator<Item = FileId> {
        self.copies.iter().copied().chain(self.solved_files())
    }

    /// The files that are solved.
    pub(super) fn solved_files(&self) -> impl Iterator<Item = FileId> {
        let of_jobs = self.jobs.iter().flat_map(|job| job.files.iter().copied());
        self.state_jobs.iter().flat_map(StateJob::files).chain(of_jobs)
    }

    /// The new files, unless they are to stay fast, and the old ones of another form if a form was `named`.
    fn files_to_convert(&self, named: bool) -> BTreeSet<FileId> {
        let new: BTreeSet<FileId> = self.new_files().collect();
        let mut files = if self.form == Form::Fast { BTreeSet::new() } else { new.clone() };
        for (file, header) in self.survey.sound.iter().filter(|(file, _)| !new.contains(file)) {
            // Lengths must not stay behind when their results come to store less.
            let follows_results = files.contains(&file.results()) && self.survey.is_whole(*file);
            if header.form != self.form && (named || follows_results) {
                files.insert(*file);
            }
        }
        files
    }
}
