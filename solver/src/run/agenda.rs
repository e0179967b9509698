//! The work that a request leaves to do, given what its directory holds.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::{Form, Metric, Metrics};
use morris_game::Table;

use super::file_id::FileId;
use super::finishing::Changes;
use super::jobs::Job;
use super::request::Request;
use super::reuse;
use super::states;
use super::survey::Survey;
use super::units::{Layers, WorkUnit};
use crate::error::Error;

/// The steps of a solve. Copies and units write the fast form, which later units can load.
#[derive(Debug)]
pub(super) struct Agenda {
    /// The files to [copy](reuse) from the game without a limit.
    pub(super) copies: BTreeSet<FileId>,
    /// Under rules with memory, the units that come before all others.
    pub(super) state_units: Vec<WorkUnit>,
    pub(super) units: Vec<WorkUnit>,
    /// The files to be put in another [form](Self::form).
    pub(super) conversions: BTreeSet<FileId>,
    /// The files of distances that go once the other kind of distance is stored.
    pub(super) superseded: BTreeSet<FileId>,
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
            Some(name) => Self::of_job(request, directory, layers, name),
            None => Self::of_all(request, directory, layers, tables),
        }
    }

    /// The work on the [`Job`] with this `name`. All that it reads must be there, unless it has nothing to do.
    fn of_job(request: &Request, directory: &Directory, layers: Layers, name: &str) -> Result<Self, Error> {
        let (rules, metrics) = (request.rules, request.metrics());
        if request.form.is_some_and(|form| form != Form::Fast) {
            return Err(Error::JobInCompactForm);
        }
        let jobs = Job::all(rules, &layers);
        let job = jobs.iter().find(|job| job.name == name).ok_or_else(|| Error::NoJob(rules, name.into()))?;
        let own = Survey::new(request, directory, rules, job.own_files(rules, metrics))?;
        let to_make: BTreeSet<FileId> =
            job.own_files(rules, metrics).filter(|&file| request.afresh || !own.is_whole(file)).collect();

        let made = to_make.iter().fold(Metrics::RESULTS, |made, file| made.with(file.metric));
        let inputs: Vec<FileId> = job.inputs(rules, made).filter(|_| !to_make.is_empty()).collect();
        let survey = Survey::new(request, directory, rules, inputs.iter().copied())?;
        if let Some(lacking) = inputs.iter().find(|&&file| !survey.is_whole(file)) {
            let maker = jobs.iter().find(|job| job.tables.contains(&lacking.table)).expect("every table has a job");
            return Err(Error::NotReady { job: name.into(), file: lacking.name(rules), needs: maker.name.clone() });
        }
        let mut units = WorkUnit::making(&layers, &to_make, |file| !to_make.contains(&file));
        let state_units = states::take_from(&mut units, rules);
        let [copies, conversions, superseded] = Default::default();
        Ok(Self {
            copies,
            state_units,
            units,
            conversions,
            superseded,
            form: Form::Fast,
            tables: job.tables.clone(),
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

        let Changes { rounded, exact, superseded } = Changes::new(request, &survey, &tables, form);
        let asked = FileId::all(rules, tables.iter().copied(), request.metrics_in(form)).chain(exact);
        let mut to_make: BTreeSet<FileId> = asked.filter(|file| !survey.sound.contains_key(file)).collect();
        to_make.extend(&survey.unsound);
        if request.form.is_some() {
            // A conversion needs all the values of a file.
            let of_another_form = survey.sound.iter().filter(|(_, header)| header.form != form).map(|(&file, _)| file);
            to_make.extend(of_another_form.filter(|&file| !survey.is_whole(file)));
        }
        let is_rounded = |file: &FileId| rounded.contains(&FileId { metric: Metric::Finishing, ..*file });
        to_make.retain(|file| file.metric != Metric::Finishing && (!superseded.contains(file) || is_rounded(file)));
        // Distances are read through whole results.
        to_make.extend(rounded.iter().map(|file| file.results()).filter(|&results| !survey.is_whole(results)));
        let mut copies = BTreeSet::new();
        if !request.afresh {
            copies = reuse::copyable(request, directory, &layers, &to_make)?;
        }
        // Lengths are of no use beside results that leave out some of their positions.
        let with_results = |file: FileId| survey.is_whole(file.results()) || copies.contains(&file.results());
        let copies: BTreeSet<FileId> = copies.iter().copied().filter(|&file| with_results(file)).collect();
        let is_whole = |file: FileId| survey.is_whole(file) || copies.contains(&file);
        let mut units = WorkUnit::making(&layers, &(&to_make - &copies), is_whole);
        let state_units = states::take_from(&mut units, rules);

        let mut agenda =
            Self { copies, state_units, units, conversions: rounded, superseded, form, tables, layers, survey };
        agenda.convert_also(agenda.files_to_convert(request.form.is_some()));
        Ok(agenda)
    }

    /// Whether there is nothing to do.
    pub(super) fn is_empty(&self) -> bool {
        self.new_files().next().is_none() && self.conversions.is_empty() && self.superseded.is_empty()
    }

    /// The files that are copied or solved.
    pub(super) fn new_files(&self) -> impl Iterator<Item = FileId> {
        self.copies.iter().copied().chain(self.solved_files())
    }

    /// The files that are solved.
    pub(super) fn solved_files(&self) -> impl Iterator<Item = FileId> {
        self.state_units.iter().chain(&self.units).flat_map(|unit| unit.files.iter().copied())
    }

    /// Adds those of `files` to the conversions that are neither to be rounded nor to be removed.
    pub(super) fn convert_also(&mut self, files: impl IntoIterator<Item = FileId>) {
        let stays = |file: &FileId| file.metric != Metric::Finishing && !self.superseded.contains(file);
        self.conversions.extend(files.into_iter().filter(stays));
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
