//! What each job of a solve needs, for whoever schedules them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use morris_db::Form;
use morris_game::Table;

use super::agenda::Agenda;
use super::file_id::FileId;
use super::jobs::Job;
use super::needs::{self, Width};
use super::request::Request;
use super::states;
use super::units::{WORK_A_SECOND, WorkUnit};

/// A job gets a thread for so much of its work, since less would not pay for the wait at each of its steps.
const WORK_A_THREAD: Duration = Duration::from_secs(5);
const MOST_THREADS: usize = 32;

/// What is left to do of a [`Job`], and what that takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The other jobs of the plan that must be done first.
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
pub(super) fn list(request: &Request, agenda: &Agenda, width: Width) -> Vec<(Job, Estimate)> {
    let rules = request.rules;
    let new_files: BTreeSet<FileId> = agenda.new_files().collect();
    let mut makers: BTreeMap<Table, String> = BTreeMap::new();
    let mut list = Vec::new();
    for job in Job::all(rules, &agenda.layers) {
        let own: BTreeSet<FileId> =
            job.own_files(rules, request.metrics_in(Form::Fast)).filter(|file| new_files.contains(file)).collect();
        if own.is_empty() {
            continue;
        }
        let mut units = WorkUnit::making(&agenda.layers, &own, |file| !own.contains(&file));
        let state_units = states::take_from(&mut units, rules);
        let of_states = state_units.iter().map(|unit| states::work(rules, unit));
        let work: u64 = units.iter().map(|unit| unit.work(rules)).chain(of_states).fold(0, u64::saturating_add);
        let time = Duration::from_secs_f64(work as f64 / WORK_A_SECOND);
        let threads = (time.div_duration_f64(WORK_A_THREAD).ceil() as usize).clamp(1, MOST_THREADS);
        let needed: BTreeSet<&String> = job.reads.iter().filter_map(|table| makers.get(table)).collect();
        let estimate = Estimate {
            needs: needed.into_iter().cloned().collect(),
            files: own.iter().map(|file| file.name(rules)).collect(),
            memory: needs::memory(rules, &units, width, threads).max(needs::memory_for_states(
                rules,
                &state_units,
                threads,
            )),
            threads,
            time,
        };
        makers.extend(job.tables.iter().map(|&table| (table, job.name.clone())));
        list.push((job, estimate));
    }
    list
}
