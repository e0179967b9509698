//! The routes that are about the directory of tables: what it holds, and what it would take to fill it.

use std::path::Path;

use morris_api::{no_parameters, rules_parameter};
use morris_db::storage::Directory;
use morris_db::{Error, Metric};
use morris_game::Rules;
use morris_solver::{Plan, Request};
use morris_upkeep::list::List;
use serde::Serialize;

use crate::failure::Failure;
use crate::units;

/// The solve that makes all that the page needs for a game.
#[derive(Serialize)]
pub(super) struct Remedy {
    rules: String,
    command: String,
    memory: u64,
    disk: u64,
    seconds: f64,
    /// The time, the memory and the disk, in words.
    cost: String,
    /// Why this machine could not do it.
    refusal: Option<String>,
}

pub(super) fn list(directory: &Path, query: &str) -> Result<List, Failure> {
    no_parameters(query)?;
    Ok(List::new(&Directory::new(directory))?)
}

pub(super) fn plan(directory: &Path, default: Rules, query: &str) -> Result<Remedy, Failure> {
    let rules = rules_parameter(query, default)?;
    let mut request = Request::new(rules, directory);
    request.memory = morris_solver::free_memory();
    let plan = Plan::new(request)?;
    let (memory, disk) = (plan.memory(), plan.disk());
    let [time_words, memory_words, disk_words] = [units::time(plan.time()), units::memory(memory), units::disk(disk)];
    Ok(Remedy {
        rules: rules.to_string(),
        command: Error::solve_command(rules, &[], Metric::Results, directory),
        memory,
        disk,
        seconds: plan.time().as_secs_f64(),
        cost: format!("roughly {time_words}, {memory_words} of memory and about {disk_words} of disk"),
        refusal: plan.check().err().map(|error| error.to_string()),
    })
}
