//! The list of a solve's jobs, for whoever schedules them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use morris_game::Table;

use super::agenda::Agenda;
use super::file_id::FileId;
use super::jobs::{Job, WORK_A_SECOND};
use super::needs::{self, Width};
use super::parts::Part;
use super::request::Request;
use super::states::StateJob;

/// A job gets a thread for so much of its work, since less would not pay for the wait at each of its steps.
const WORK_A_THREAD: Duration = Duration::from_secs(5);
const MOST_THREADS: usize = 32;

/// A part of a solve that a process of its own can do, on any machine that sees the directory.
///
/// ```
/// use morris_solver::{Plan, Request};
///
/// let directory = tempfile::tempdir()?;
/// let whole = Request::new("three".parse()?, directory.path());
/// for job in Plan::new(whole.clone())?.jobs() {
///     let mut request = whole.clone();
///     request.job = Some(job.name);
///     Plan::new(request)?.run(&|_| {})?;
/// }
/// assert_eq!(Plan::new(whole)?.tables_to_solve(), []);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlannedJob {
    /// What [`Request::job`] takes. It depends only on the game.
    pub name: String,
    /// The other jobs of the list that must be done first.
    pub needs: Vec<String>,
    /// The files that it writes, as paths within the directory.
    pub files: Vec<String>,
    /// The bytes of memory that it needs with its [`threads`](Self::threads).
    pub memory: u64,
    /// How many threads are worth giving it. Any number gives the same files.
    pub threads: usize,
    /// A rough guess at its time on one core.
    pub time: Duration,
}

/// The jobs that make the new files of an agenda. Each comes after those that it needs.
pub(super) fn list(request: &Request, agenda: &Agenda, width: Width) -> Vec<PlannedJob> {
    let rules = request.rules;
    let new_files: BTreeSet<FileId> = agenda.new_files().collect();
    let mut makers: BTreeMap<Table, String> = BTreeMap::new();
    let mut list = Vec::new();
    for part in Part::all(rules, &agenda.layers) {
        let own: BTreeSet<FileId> =
            part.files(rules, request.metrics()).filter(|file| new_files.contains(file)).collect();
        if own.is_empty() {
            continue;
        }
        let mut jobs = Job::making(&agenda.layers, &own, |file| !own.contains(&file));
        let state_jobs = StateJob::take_from(&mut jobs, rules);
        let work: u64 = jobs.iter().map(|job| job.work(rules)).chain(state_jobs.iter().map(StateJob::work)).sum();
        let time = Duration::from_secs_f64(work as f64 / WORK_A_SECOND);
        let threads = (time.div_duration_f64(WORK_A_THREAD).ceil() as usize).clamp(1, MOST_THREADS);
        let needed: BTreeSet<&String> = part.reads.iter().filter_map(|table| makers.get(table)).collect();
        list.push(PlannedJob {
            name: part.name.clone(),
            needs: needed.into_iter().cloned().collect(),
            files: own.iter().map(|file| file.name(rules)).collect(),
            memory: needs::memory(rules, &jobs, width, threads).max(needs::memory_for_states(&state_jobs, threads)),
            threads,
            time,
        });
        makers.extend(part.tables.iter().map(|&table| (table, part.name.clone())));
    }
    list
}
