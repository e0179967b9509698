//! Handing a directory's tables to the independent verifier, `morris-verify`.
//!
//! ```no_run
//! use morris_db::storage::Directory;
//! use morris_upkeep::verify::Request;
//!
//! let report = Request::new("six".parse()?).run(&Directory::new("tables"), Default::default())?;
//! println!("{}", report.conclusions().join("\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod error;
mod fingerprints;
mod jobs;
mod passes;
mod report;

use std::num::NonZeroU64;

use morris_db::storage::{Directory, as_stored};
use morris_db::{Metric, Metrics, SolveCommand};
use morris_game::{Rules, Table};
use morris_verify::{Value, Verifier};

use self::claims::{Stored, theirs};
pub use self::error::Error;
use self::fingerprints::Fingerprints;
pub use self::jobs::Job;
use self::passes::Pass;
pub use self::report::Report;
use crate::inventory::roots;
use crate::unpack::Unpacked;
use crate::work::{Event, Work};

/// What to verify. Make one with [`new`](Self::new), then set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The game.
    pub rules: Rules,
    /// The tables to test. Empty, the default, means the whole game.
    pub tables: Vec<Table>,
    /// The name of the one [job](Self::jobs) whose tables are to be tested.
    pub job: Option<String>,
    /// Whether to leave out the plies and the distances, even where they are stored.
    pub results_only: bool,
    /// About how many positions to test. By default all are, and only that is a proof.
    pub sample: Option<NonZeroU64>,
    /// Which sample to draw.
    pub seed: u64,
}

impl Request {
    /// A proof of all that is stored of a game.
    pub fn new(rules: Rules) -> Self {
        Self { rules, tables: Vec::new(), job: None, results_only: false, sample: None, seed: 0 }
    }

    /// The jobs into which the proof can be split, once the tables have these `metrics`.
    ///
    /// # Errors
    ///
    /// If the request does not fit its game.
    pub fn jobs(&self, metrics: Metrics) -> Result<Vec<Job>, Error> {
        let (verifier, tables) = self.verifier_and_tables()?;
        Ok(jobs::list(self.rules, &verifier, &tables, metrics))
    }

    /// Tests the tables in `directory`.
    ///
    /// # Errors
    ///
    /// If a value is wrong, if the request does not fit its game, or if a file is missing or cannot be read.
    pub fn run(&self, directory: &Directory, work: Work<'_>) -> Result<Report, Error> {
        Self { rules: as_stored(directory, self.rules), ..self.clone() }.run_in_scope(directory, work)
    }

    fn run_in_scope(&self, directory: &Directory, work: Work<'_>) -> Result<Report, Error> {
        let (verifier, tables) = self.verifier_and_tables()?;
        let passes = passes::plan(directory, self.rules, &verifier, &tables, self.metrics())?;
        let mut report = Report::new(self.rules, &verifier, &tables, &passes, self.sample.map(|_| self.seed));
        let positions: u64 = passes.iter().map(|pass| verifier.size(&pass.tables)).sum();
        let test = Test { rules: self.rules, directory, verifier: &verifier, seen: Fingerprints::default(), work };
        for pass in &passes {
            match self.sample {
                None => report.add_start(test.prove(pass)?, pass.metric),
                Some(count) => {
                    let share =
                        u128::from(count.get()) * u128::from(verifier.size(&pass.tables)) / u128::from(positions);
                    report.add_sampled(test.sample(pass, share as u64, self.seed)?);
                }
            }
        }
        Ok(report)
    }

    /// The metrics that are tested where they are stored. A sample goes by probes, which report no finishing distances.
    fn metrics(&self) -> Metrics {
        match self.sample {
            _ if self.results_only => Metrics::RESULTS,
            Some(_) => Metrics::EXACT,
            None => Metrics::ALL,
        }
    }

    fn verifier_and_tables(&self) -> Result<(Verifier, Vec<morris_verify::Table>), Error> {
        let rules = self.rules;
        let verifier = Verifier::new(rules).ok_or(Error::UnknownRules(rules))?;
        if self.results_only && rules.no_capture_limit().is_some() {
            return Err(Error::ResultsOnlyUnderALimit);
        }
        if let Some(&table) = self.tables.iter().find(|&&table| !rules.has_table(table)) {
            return Err(Error::NoTable(rules, table));
        }
        // What the whole game consists of is for the verifier to say.
        let mut tables = match self.tables.as_slice() {
            [] => verifier.tables().to_vec(),
            named => rules.tables().iter().copied().filter(|table| named.contains(table)).map(theirs).collect(),
        };
        if let Some(job) = &self.job {
            tables.retain(|&table| jobs::name(table) == *job);
            if tables.is_empty() {
                return Err(Error::NoJob(rules, job.clone()));
            }
        }
        Ok((verifier, tables))
    }
}

/// What the passes of one verification share.
struct Test<'a> {
    rules: Rules,
    directory: &'a Directory,
    verifier: &'a Verifier,
    seen: Fingerprints,
    work: Work<'a>,
}

impl Test<'_> {
    /// Tests every position of a pass, and gives the value of the start if that is among them.
    fn prove(&self, pass: &Pass) -> Result<Option<Value>, Error> {
        let unpacked = Unpacked::of_files(self.directory, self.rules, &pass.files, self.work)?;
        let claim = Stored::open(&unpacked.directory, self.rules, &pass.reads, pass.metric, &self.seen)?;
        // A position with states takes far longer than any other, so each kind has its own stage and estimate of time.
        let (with_states, without): (Vec<_>, Vec<_>) =
            pass.tables.iter().partition(|&&table| self.verifier.has_states(table));
        let stages = [("verifying states", with_states), ("verifying", without)];
        let mut start = None;
        for (stage, tables) in stages.iter().filter(|(_, tables)| !tables.is_empty()) {
            (self.work.progress)(Event::Stage(stage, self.verifier.size(tables)));
            let proved = self.verifier.prove(&claim, tables, |table, positions| self.advance(table, positions));
            start = start.or(proved.map_err(|reason| self.refusal(reason))?);
        }
        Ok(start)
    }

    /// Tests about `count` positions of a pass, and gives their number. It probes, and so needs no table unpacked.
    fn sample(&self, pass: &Pass, count: u64, seed: u64) -> Result<u64, Error> {
        let claim = Stored::open(self.directory, self.rules, &pass.reads, pass.metric, &self.seen)?;
        let expected = count.clamp(pass.tables.len() as u64, self.verifier.size(&pass.tables));
        (self.work.progress)(Event::Stage("verifying", expected));
        let advance = |table, positions| self.advance(table, positions);
        self.verifier.sample(&claim, &pass.tables, count, seed, advance).map_err(|reason| self.refusal(reason))
    }

    fn advance(&self, table: morris_verify::Table, positions: u64) {
        (self.work.progress)(Event::At(&table.to_string()));
        (self.work.progress)(Event::Done(positions));
    }

    fn refusal(&self, reason: morris_verify::Error<Error>) -> Error {
        if let morris_verify::Error::Unreadable(error) = reason {
            return error;
        }
        let mut stored = self.rules.tables().to_vec();
        stored.retain(|&table| self.directory.path(self.rules, table, Metric::Results).exists());
        let solve = SolveCommand::new(self.rules, &roots(self.rules, &stored), Metrics::RESULTS, self.directory.root());
        Error::Refuted { reason: reason.into(), solve }
    }
}
