//! Are a game's files all there, whole, and in agreement with each other and with the known digests?
//!
//! Where files disagree, and no known digest says which is wrong, the tables are solved again from nothing in a scratch
//! directory. So the files that a check blames are the wrong ones, and all of them.

mod examine;
mod fault;
mod strays;

use std::collections::{BTreeMap, BTreeSet};

use morris_db::storage::{Coverage, Digest, Directory, as_stored};
use morris_db::{Error, Index, Metric, Metrics, SolveCommand};
use morris_game::{Rules, Table};
use rayon::prelude::*;
use serde::Serialize;

use self::examine::{Finding, Passed, examine};
pub use self::fault::{Fault, Problem};
use crate::inventory::{Inventory, borrowed, roots};
use crate::unpack::{FileId, Unpacked, wrong_among};
use crate::work::{Event, Work};

/// What to check. Make one with [`new`](Self::new), then set its fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The game.
    pub rules: Rules,
    /// The metrics that every table must have, besides those that the rules need. Other files are checked where they
    /// are found, and are missing only from tables that such a file's table leads to.
    pub metrics: Metrics,
    /// Whether to compare digests with the known ones, as by default.
    pub compare_digests: bool,
}

impl Request {
    /// A check of the results of a game, and of whatever else is stored for it.
    pub fn new(rules: Rules) -> Self {
        Self { rules, metrics: Metrics::RESULTS, compare_digests: true }
    }
}

/// What a check of one game has found.
///
/// ```no_run
/// use morris_db::storage::Directory;
/// use morris_upkeep::check::{Check, Request};
///
/// let check = Check::new(&Directory::new("tables"), Request::new("nine".parse()?), Default::default())?;
/// for fault in &check.faults {
///     println!("{fault}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The game.
    pub rules: String,
    /// The directory's path.
    pub directory: String,
    /// The files that are sound.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// How many of them have a known digest, and so are known to hold the right values.
    pub digests_compared: usize,
    /// The files that are not sound.
    pub faults: Vec<Fault>,
    /// The commands that make the directory sound, once the files that must be deleted are gone.
    pub commands: Vec<String>,
    /// The directory's other games, which were not checked.
    pub other_games: Vec<String>,
    /// The digests of the sound files.
    #[serde(skip)]
    pub digests: BTreeMap<(Table, Metric), Digest>,
}

impl Check {
    /// Reads every file of a game.
    ///
    /// # Errors
    ///
    /// If the check itself fails: the directory cannot be read, plies are asked for under a limit, or a solve in the
    /// scratch directory has too little memory or disk. Bad files are no error, but [faults](Self::faults).
    pub fn new(directory: &Directory, request: Request, work: Work<'_>) -> Result<Self, morris_solver::Error> {
        let rules = as_stored(directory, request.rules);
        let request = Request { rules, ..request };
        if request.metrics.contains(Metric::Plies) && rules.no_capture_limit().is_some() {
            return Err(Error::NoPlies(rules).into());
        }
        let mut others = Inventory::new(directory)?.games;
        others.retain(|&other| other != rules);

        let mut findings = Findings::new(directory, request, work);
        findings.leave_out_borrowed()?;
        findings.mark_missing();
        findings.test_against_a_solve(work)?;

        let passed = || findings.by_file.iter().filter_map(|(&file, finding)| Some((file, finding.passed()?)));
        let mut faults: Vec<Fault> = findings.faults().map(|(_, fault)| fault.clone()).collect();
        faults.extend(strays::find(directory, rules, &others)?);
        Ok(Self {
            rules: rules.to_string(),
            directory: directory.root().display().to_string(),
            files: passed().count(),
            bytes: passed().map(|(_, file)| file.bytes).sum(),
            digests_compared: passed().filter(|(_, file)| file.compared).count(),
            commands: if faults.is_empty() { Vec::new() } else { findings.commands() },
            faults,
            other_games: others.iter().map(Rules::to_string).collect(),
            digests: passed().filter_map(|(id, file)| Some((id, file.digest?))).collect(),
        })
    }
}

impl Finding {
    fn passed(&self) -> Option<Passed> {
        if let Self::Passed(passed) = self { Some(*passed) } else { None }
    }

    /// Whether it shows that some values are wrong under sound checksums.
    fn shows_wrong_values(&self) -> bool {
        matches!(self, Self::Misfit | Self::Faulty(Fault { problem: Problem::Wrong, .. }))
    }

    /// Whether its file may hold wrong values, although it has no fault of its own.
    fn is_in_doubt(&self) -> bool {
        match self {
            Self::Absent | Self::Faulty(_) => false,
            Self::Misfit => true,
            // The digest of a derived file is only what its header states.
            Self::Passed(passed) => !passed.compared || passed.coverage != Coverage::All,
        }
    }
}

/// What is known of each file that a game can have.
struct Findings<'a> {
    directory: &'a Directory,
    request: Request,
    by_file: BTreeMap<FileId, Finding>,
}

impl<'a> Findings<'a> {
    fn new(directory: &'a Directory, request: Request, work: Work<'_>) -> Self {
        let rules = request.rules;
        let size = |table: Table| Index::new(rules, table).size();
        (work.progress)(Event::Stage("checking", rules.tables().iter().copied().map(size).sum()));
        let examine_table = |&table: &Table| {
            (work.progress)(Event::At(&table.to_string()));
            let findings = examine(directory, rules, table, request.compare_digests);
            (work.progress)(Event::Done(size(table)));
            findings.into_iter().map(move |(metric, finding)| ((table, metric), finding))
        };
        Self { directory, request, by_file: rules.tables().par_iter().flat_map_iter(examine_table).collect() }
    }

    fn faults(&self) -> impl Iterator<Item = (FileId, &Fault)> {
        self.by_file.iter().filter_map(|(&file, finding)| match finding {
            Finding::Faulty(fault) => Some((file, fault)),
            _ => None,
        })
    }

    fn files_where(&self, test: impl Fn(&Finding) -> bool) -> BTreeSet<FileId> {
        self.by_file.iter().filter(|(_, finding)| test(finding)).map(|(&file, _)| file).collect()
    }

    fn blame(&mut self, (table, metric): FileId, problem: Problem, reason: &str) {
        let fault = Fault::new(&self.directory.path(self.request.rules, table, metric), problem, reason);
        self.by_file.insert((table, metric), Finding::Faulty(fault));
    }

    /// The tables that should have `metric`. A solve stores it in all tables that one with it leads to.
    fn expected(&self, metric: Metric) -> Vec<Table> {
        let rules = self.request.rules;
        if self.request.metrics.contains(metric) || Metrics::needed(rules).contains(metric) {
            return rules.tables().to_vec();
        }
        let present = self.files_where(|finding| !matches!(finding, Finding::Absent));
        rules.closure(present.into_iter().filter(|file| file.1 == metric).map(|file| file.0))
    }

    /// Files that are there for another game are checked with that, unless this one is asked to have them too.
    fn leave_out_borrowed(&mut self) -> Result<(), Error> {
        for metric in Metrics::ALL.iter().filter(|&metric| !self.request.metrics.contains(metric)) {
            let tables = borrowed(self.directory, self.request.rules, metric)?;
            self.by_file.extend(tables.into_iter().map(|table| ((table, metric), Finding::Absent)));
        }
        Ok(())
    }

    fn is_absent(&self, file: FileId) -> bool {
        matches!(self.by_file.get(&file), Some(Finding::Absent))
    }

    /// Whether a table has the one kind of distance in place of the other, which is not asked for.
    fn has_other_distances(&self, (table, metric): FileId) -> bool {
        let other = match metric {
            Metric::Distances => Metric::Finishing,
            Metric::Finishing => Metric::Distances,
            _ => return false,
        };
        let has_other = self.by_file.contains_key(&(table, other)) && !self.is_absent((table, other));
        has_other && !self.request.metrics.contains(metric)
    }

    fn mark_missing(&mut self) {
        for metric in Metrics::ALL.iter() {
            for table in self.expected(metric) {
                if self.is_absent((table, metric)) && !self.has_other_distances((table, metric)) {
                    self.blame((table, metric), Problem::Missing, &format!("{} needs it", self.request.rules));
                }
            }
        }
    }

    /// Holds derived files to the values that follow for them, and finds all wrong files if there are any.
    fn test_against_a_solve(&mut self, work: Work<'_>) -> Result<(), morris_solver::Error> {
        let (directory, rules) = (self.directory, self.request.rules);
        if !self.by_file.values().any(Finding::shows_wrong_values) {
            if self.faults().next().is_some() {
                return Ok(());
            }
            match Unpacked::of_files(directory, rules, &self.files_where(|finding| finding.passed().is_some()), work) {
                Err(morris_solver::Error::Tables(Error::Inconsistent { .. })) => {}
                unpacked => return unpacked.map(drop),
            }
        }
        for file in wrong_among(directory, rules, &self.files_where(Finding::is_in_doubt), work)? {
            self.blame(file, Problem::Wrong, "its values are not those that a new solve gives");
        }
        // The other misfits were right, beside wrong results.
        for (table, metric) in self.files_where(|finding| matches!(finding, Finding::Misfit)) {
            let file = directory.require(rules, table, metric)?;
            let passed =
                Passed { bytes: file.bytes(), digest: None, compared: false, coverage: file.header().coverage };
            self.by_file.insert((table, metric), Finding::Passed(passed));
        }
        Ok(())
    }

    /// One solve for all that the whole game should have, and one for each faulty metric that only a part of it has.
    fn commands(&self) -> Vec<String> {
        let (rules, root) = (self.request.rules, self.directory.root());
        let mut of_all = Metrics::NONE;
        let mut of_parts = Vec::new();
        for metric in Metrics::ALL.iter() {
            let expected = self.expected(metric);
            let is_expected = |table: &Table| expected.binary_search(table).is_ok();
            let mut able = rules.tables().iter().filter(|&&table| metric.has_file(rules, table));
            if !expected.is_empty() && able.all(is_expected) {
                of_all = of_all.with(metric);
            } else if self.faults().any(|(file, _)| file.1 == metric) {
                of_parts.push(SolveCommand::new(rules, &roots(rules, &expected), metric, root));
            }
        }
        let is_needed = of_parts.is_empty() || self.faults().any(|(file, _)| of_all.contains(file.1));
        let of_all = is_needed.then(|| SolveCommand::new(rules, &[], of_all, root));
        of_all.iter().chain(&of_parts).map(SolveCommand::to_string).collect()
    }
}
