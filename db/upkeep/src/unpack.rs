//! Tables that store all their values, from a directory in any form.

use std::collections::BTreeSet;
use std::fs;

use morris_db::storage::{Coverage, Directory, StoredTable, as_stored};
use morris_db::{Content, Error, Form, Metric, Metrics};
use morris_game::{Rules, Table};
use morris_solver::Request;

use crate::decode::agrees;
use crate::scratch::Scratch;
use crate::work::Work;

/// One metric of one table.
pub(crate) type FileId = (Table, Metric);

/// A directory in which some tables can be read block by block: the given one, or a scratch copy that goes on drop.
///
/// ```no_run
/// use morris_db::Metric;
/// use morris_db::storage::{Directory, StoredTable};
/// use morris_upkeep::{unpack::Unpacked, work::Work};
///
/// let (rules, table) = ("nine".parse()?, "4-4".parse()?);
/// let unpacked = Unpacked::new(&Directory::new("tables"), rules, &[table], Metric::Results, Work::default())?;
/// let (results, _) = StoredTable::open(&unpacked.directory, rules, table, Metric::Results)?.block(0)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Unpacked {
    /// Where to read the tables.
    pub directory: Directory,
    _scratch: Option<Scratch>,
}

impl Unpacked {
    /// If any of `tables` is derived, copies the stored tables aside and lets the solver fill in the derived ones.
    ///
    /// The new values are held to the digests and the stored parts of the old files. So what is true of the copy is
    /// true of the directory. A table that [has no file](Metric::has_file) of a metric has only the others.
    ///
    /// # Errors
    ///
    /// If a file is missing or unsound, if the values do not follow from each other, or if the solve fails.
    pub fn new(
        own: &Directory,
        rules: Rules,
        tables: &[Table],
        metrics: impl Into<Metrics>,
        work: Work<'_>,
    ) -> Result<Self, morris_solver::Error> {
        let files = files_of(rules, tables, metrics.into().with(Metric::Results));
        Self::of_files(own, rules, &files, work)
    }

    /// The same for any `files`. In place of finishing distances it has the exact ones, to which they are held.
    pub(crate) fn of_files(
        own: &Directory,
        rules: Rules,
        files: &BTreeSet<FileId>,
        work: Work<'_>,
    ) -> Result<Self, morris_solver::Error> {
        Self::with_more(own, rules, files, &BTreeSet::new(), work)
    }

    /// The same, with some `more` files that `own` lacks, and that are solved.
    pub(crate) fn with_more(
        own: &Directory,
        rules: Rules,
        files: &BTreeSet<FileId>,
        more: &BTreeSet<FileId>,
        work: Work<'_>,
    ) -> Result<Self, morris_solver::Error> {
        let rules = as_stored(own, rules);
        let mut derived = BTreeSet::new();
        for &(table, metric) in files {
            let is_rounded = metric != Metric::Results && files.contains(&(table, Metric::Finishing));
            if StoredTable::open(own, rules, table, metric)?.is_derived() || is_rounded {
                derived.insert((table, metric));
            }
        }
        if derived.is_empty() && more.is_empty() {
            return Ok(Self { directory: own.clone(), _scratch: None });
        }
        let scratch = Scratch::new()?;
        let directory = scratch.directory();
        copy_whole_files(own, &directory, rules, &(files | more), files)?;
        solve_files(&directory, rules, &(files | more), "unpacking", work)?;
        if let Some(&(table, metric)) = disagreeing(own, &directory, rules, &derived)?.first() {
            let reason = "its values are not those that follow from the tables that it leads to".into();
            return Err(Error::Inconsistent { path: own.path(rules, table, metric), reason }.into());
        }
        Ok(Self { directory, _scratch: Some(scratch) })
    }
}

/// Those of `files` whose values differ from the ones that a solve from nothing gives.
pub(crate) fn wrong_among(
    own: &Directory,
    rules: Rules,
    files: &BTreeSet<FileId>,
    work: Work<'_>,
) -> Result<Vec<FileId>, morris_solver::Error> {
    let scratch = Scratch::new()?;
    let fresh = scratch.directory();
    solve_files(&fresh, rules, files, "finding the wrong files", work)?;
    Ok(disagreeing(own, &fresh, rules, files)?)
}

pub(crate) fn files_of(rules: Rules, tables: &[Table], metrics: Metrics) -> BTreeSet<FileId> {
    tables.iter().flat_map(|&table| metrics.files(rules, table).map(move |metric| (table, metric))).collect()
}

/// The tables of those `files` for which a solve gives `metric`.
fn tables_with(files: &BTreeSet<FileId>, metric: Metric) -> Vec<Table> {
    files.iter().filter(|file| file.1.made_from() == metric).map(|file| file.0).collect()
}

/// Copies the files that the `wanted` ones rest on, and the `stored` ones among them, if they store all their values.
fn copy_whole_files(
    own: &Directory,
    copy: &Directory,
    rules: Rules,
    wanted: &BTreeSet<FileId>,
    stored: &BTreeSet<FileId>,
) -> Result<(), Error> {
    let reached = |tables: Vec<Table>, metrics: Metrics| files_of(rules, &rules.closure(tables), metrics);
    let mut needed = stored.clone();
    needed.extend(reached(wanted.iter().map(|file| file.0).collect(), Metrics::needed(rules)));
    needed.extend(reached(tables_with(wanted, Metric::Plies), Metric::Plies.into()));
    for (table, metric) in needed {
        let file = own.require(rules, table, metric)?;
        // Finishing distances are held to the wins' distances too, which only a new solve is sure to give.
        let is_rounded = metric.made_from() == Metric::Distances && stored.contains(&(table, Metric::Finishing));
        if file.header().coverage == Coverage::All && !is_rounded {
            copy_file(own, copy, rules, (table, metric))?;
        } else {
            file.check()?;
        }
    }
    Ok(())
}

/// Copies a file if it is sound. The solver would quietly remake one that is not, and hide that from the user.
pub(crate) fn copy_file(own: &Directory, copy: &Directory, rules: Rules, (table, metric): FileId) -> Result<(), Error> {
    let file = own.require(rules, table, metric)?;
    file.check()?;
    let path = copy.path(rules, table, metric);
    let folder = path.parent().unwrap_or(&path);
    if !folder.exists() {
        fs::create_dir(folder).map_err(Error::io("create", folder))?;
    }
    fs::copy(file.path(), &path).map(drop).map_err(Error::io("write", &path))
}

/// Makes whatever `directory` lacks of `files`, in the fast form.
fn solve_files(
    directory: &Directory,
    rules: Rules,
    files: &BTreeSet<FileId>,
    stage: &str,
    work: Work<'_>,
) -> Result<(), morris_solver::Error> {
    // A solve of lengths gives the results on its way.
    for metric in [Metric::Plies, Metric::Distances, Metric::Results] {
        let mut request = Request::new(rules, directory.root());
        request.tables = tables_with(files, metric);
        request.form = Some(Form::Fast);
        request.keeps_wins = true;
        request.content = Content::exactly(rules, metric.into());
        if !request.tables.is_empty() {
            work.solve(stage, request)?;
        }
    }
    Ok(())
}

fn disagreeing(
    own: &Directory,
    solved: &Directory,
    rules: Rules,
    files: &BTreeSet<FileId>,
) -> Result<Vec<FileId>, Error> {
    let mut found = Vec::new();
    for &(table, metric) in files {
        if !agrees(&own.require(rules, table, metric)?, &StoredTable::open(solved, rules, table, metric.made_from())?)?
        {
            found.push((table, metric));
        }
    }
    Ok(found)
}
