//! The directory of tables as clients get to know it: what it holds, and what it would take to fill it.
//!
//! A proxy on this machine looks like its own user. So no client learns the directory's path, or the free memory and
//! disk, unless the server is told to show them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use morris_api::routes::{no_parameters, rules_parameter};
use morris_api::{Failure, Kind};
use morris_db::storage::{Backend, Directory, Source};
use morris_db::{Metric, SolveCommand};
use morris_game::Rules;
use morris_solver::{Plan, Request};
use morris_upkeep::list::List;
use serde::Serialize;

use crate::units;

/// What stands for a path that is not shown.
pub(crate) const PLACEHOLDER: &str = "DIR";

/// A directory under the name that clients see.
#[derive(Clone, Debug)]
pub(super) struct Served {
    directory: Directory,
    /// What stands for its path, unless that is shown. It is empty for the default directory, which needs no `--db`.
    alias: Option<PathBuf>,
}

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

impl Served {
    pub(super) fn new(directory: Directory, shows_machine: bool) -> Self {
        // A command may be run in another shell, where this variable is not set.
        let is_named = std::env::var_os("MORRIS_DB").is_some();
        let is_default = !is_named && morris_db::default_directory().is_ok_and(|default| default == directory.root());
        let alias = if is_default { "" } else { PLACEHOLDER };
        Self { directory, alias: (!shows_machine).then(|| alias.into()) }
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.alias.as_deref() == Some(Path::new(PLACEHOLDER))
    }

    pub(super) fn list(&self, query: &str) -> Result<List, Failure> {
        no_parameters(query)?;
        let mut list = List::new(&self.directory).map_err(|error| self.for_client(error.into()))?;
        list.directory = self.root().display().to_string();
        for path in &mut list.unreadable {
            let within = Path::new(path).strip_prefix(self.directory.root()).unwrap_or(Path::new(""));
            *path = self.root().join(within).display().to_string();
        }
        Ok(list)
    }

    pub(super) fn plan(&self, default: Rules, query: &str, stop: Arc<AtomicBool>) -> Result<Remedy, Failure> {
        let rules = rules_parameter(query, default)?;
        let mut request = Request::new(rules, self.directory.root());
        request.memory = morris_solver::free_memory();
        request.stop = Some(stop);
        let plan = Plan::new(request).map_err(|error| self.for_client(error.into()))?;
        let (memory, disk, time) = (plan.memory(), plan.disk(), plan.time());
        Ok(Remedy {
            rules: rules.to_string(),
            command: SolveCommand::new(rules, &[], Metric::Results, self.root()).to_string(),
            memory,
            disk,
            seconds: time.as_secs_f64(),
            cost: units::cost(time, memory, disk),
            refusal: plan.check().err().map(|error| self.refusal(error)),
        })
    }

    fn refusal(&self, error: morris_solver::Error) -> String {
        match error {
            _ if self.alias.is_none() => Failure::from(error).to_string(),
            morris_solver::Error::Memory { .. } => "this machine has too little memory".into(),
            morris_solver::Error::Disk { .. } => "this machine has too little disk".into(),
            _ => self.for_client(error.into()).to_string(),
        }
    }

    /// Whatever goes wrong in the directory itself names its true path.
    fn for_client(&self, failure: Failure) -> Failure {
        if self.alias.is_none() || failure.kind == Kind::Input {
            return failure;
        }
        Failure::new(failure.kind, "the tables cannot be read: `morris check` on the server's machine says why")
    }
}

impl Backend for Served {
    fn root(&self) -> &Path {
        self.alias.as_deref().unwrap_or(self.directory.root())
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        self.directory.source(name)
    }

    fn contains(&self, name: &str) -> io::Result<bool> {
        self.directory.contains(name)
    }
}
