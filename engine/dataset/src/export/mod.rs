//! Positions with their values, one of each symmetry class: all that are of some kind, or a sample of them.

pub(crate) mod error;
mod games;
mod played;
mod scan;
pub(crate) mod selection;
mod uniform;

use morris_db::storage::Family;
use morris_db::{Answer, Database, Error, Metric, Metrics};
use morris_game::{Position, Table, Value};
use rayon::prelude::*;

use self::error::ExportError;
use self::scan::{Candidate, Reader};
use self::selection::Selection;
use crate::labels::{self, Labels};

/// A position with all that is stored of it.
pub type Labelled = (Position, Answer);

/// Where the positions of a sample come from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Population {
    /// Every class of the tables is equally likely, whether or not a game can reach it. Its memory is empty.
    Uniform,
    /// Games from the start, whose positions keep their clocks, resting stones and marks.
    Played {
        /// The chance that a move is any legal one, and not one of those that keep the result.
        noise: f64,
    },
}

impl Population {
    /// The noise that the command and the bindings use unless they are told otherwise.
    pub const DEFAULT_NOISE: f64 = 0.1;
}

/// The positions of a [`Selection`], ready to be listed or sampled.
///
/// ```no_run
/// use morris_dataset::{Export, Selection, Population};
///
/// let db = morris_db::Database::open("tables")?;
/// let mut selection = Selection::new("nine".parse()?);
/// selection.choice_matters = true;
/// let source = Population::Played { noise: 0.1 };
/// for (position, answer) in Export::new(&db, selection)?.sample(source, 1000, 7, &mut |_share| {})? {
///     println!("{position}: {}", answer.value);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export<'a> {
    db: &'a Database,
    unpacked: Option<&'a Database>,
    selection: Selection,
    /// The plies if all the chosen tables have them, and else the results.
    metric: Metric,
    has_distances: bool,
    candidates: Vec<Candidate>,
}

impl<'a> Export<'a> {
    /// Looks at the headers of the tables that `selection` chooses.
    ///
    /// # Errors
    ///
    /// If it chooses no table, or one is missing or cannot be read, or it names plies that are not stored.
    pub fn new(db: &'a Database, selection: Selection) -> Result<Self, ExportError> {
        let (rules, tables) = (selection.rules, selection.chosen_tables()?);
        if selection.plies.is_some() {
            require(db, &selection, &tables, Metric::Plies)?;
        }
        require(db, &selection, &tables, Metric::Results)?;
        let has_plies = require(db, &selection, &tables, Metric::Plies).is_ok();
        let metric = if has_plies { Metric::Plies } else { Metric::Results };

        // Tables in which play cannot cycle have distances if those that they lead to do.
        let mut cycling = rules.closure(tables.iter().copied());
        cycling.retain(|&table| Metric::Distances.has_file(rules, table));
        let has_distances = !cycling.is_empty() && require(db, &selection, &cycling, Metric::Distances).is_ok();

        let candidates = Candidate::among(db, &selection, &tables, metric)?;
        Ok(Self { db, unpacked: None, selection, metric, has_distances, candidates })
    }

    /// The metrics that every position comes with: those that all the chosen tables have.
    pub fn metrics(&self) -> Metrics {
        let metrics = Metrics::RESULTS.with(self.metric);
        if self.has_distances { metrics.with(Metric::Distances) } else { metrics }
    }

    /// The tables that a compact form leaves to a search, where the work would search more than it costs to solve them.
    ///
    /// The work is a uniform sample of `size`, or without a size the whole export.
    pub fn tables_to_unpack(&self, size: Option<u64>) -> Vec<Table> {
        let derived = self.candidates.iter().filter(|candidate| candidate.is_derived);
        let pays = size.is_none_or(|size| uniform::unpacking_pays(self, size));
        derived.filter(|_| pays).map(|candidate| candidate.index.table()).collect()
    }

    /// Reads the [tables to unpack](Self::tables_to_unpack) from `unpacked`, which has them in the fast form.
    #[must_use]
    pub fn with_unpacked(self, unpacked: &'a Database) -> Self {
        Self { unpacked: Some(unpacked), ..self }
    }

    /// Every position, in the order of the tables and their indices.
    ///
    /// `render` is given one part at a time, on any thread. `emit` is given what that makes of each, in order, and the
    /// share of the work that is done.
    ///
    /// # Errors
    ///
    /// If a table cannot be read, or `emit` fails.
    pub fn each<T: Send, E: From<Error>>(
        &self,
        render: impl Fn(&[Labelled]) -> T + Sync,
        mut emit: impl FnMut(T, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (total, mut done) = (self.blocks(), 0);
        for candidate in &self.candidates {
            let reader = self.reader(candidate, true)?;
            let part = |&block: &u64| {
                let matches = reader.matches(block, candidate.index.numbers(block), &self.selection)?;
                Ok(render(&self.finish(reader.db, matches)?))
            };
            // A few blocks at a time keep every thread busy, the rows in order and the memory bounded.
            for blocks in Vec::from_iter(0..candidate.index.blocks()).chunks(2 * rayon::current_num_threads()) {
                for rendered in blocks.par_iter().map(part).collect::<Result<Vec<T>, Error>>()? {
                    done += 1;
                    emit(rendered, f64::from(done) / total as f64)?;
                }
            }
        }
        Ok(())
    }

    /// `size` positions in random order, or fewer if no more are found. `progress` is told the share that is done.
    ///
    /// Neither threads nor the form of the files change the sample that a seed gives.
    ///
    /// # Errors
    ///
    /// If a table cannot be read, the sample would have over 50 million positions, or the noise is not from 0 to 1.
    pub fn sample(
        &self,
        source: Population,
        size: u64,
        seed: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Labelled>, ExportError> {
        if size.min(self.fewest_classes()) > error::LARGEST_SAMPLE {
            return Err(ExportError::TooLarge(size));
        }
        match source {
            Population::Uniform => Ok(uniform::draw(self, size, seed, progress)?),
            Population::Played { noise } if (0.0..=1.0).contains(&noise) => {
                Ok(played::draw(self, noise, size, seed, progress)?)
            }
            Population::Played { noise } => Err(ExportError::Noise(noise)),
        }
    }

    fn blocks(&self) -> u64 {
        self.candidates.iter().map(|candidate| candidate.index.blocks()).sum()
    }

    /// At least so many classes have a value that is accepted.
    fn fewest_classes(&self) -> u64 {
        let images: u64 = self.candidates.iter().map(|candidate| candidate.images).sum();
        images.div_ceil(self.selection.rules.board().symmetries().len() as u64)
    }

    /// `is_dense` says that so much of each block is wanted that it is best decoded whole.
    fn reader(&self, candidate: &Candidate, is_dense: bool) -> Result<Reader<'a>, Error> {
        let db = self.unpacked.filter(|_| candidate.is_derived).unwrap_or(self.db);
        Reader::new(db, candidate.index, self.metric, is_dense)
    }

    /// Keeps those of `matches` in which the choice matters, if that is asked for, and adds their distances.
    fn finish(&self, db: &Database, mut matches: Vec<(Position, Value)>) -> Result<Vec<Labelled>, Error> {
        let positions =
            |matches: &[(Position, Value)]| -> Vec<Position> { matches.iter().map(|found| found.0).collect() };
        if self.selection.choice_matters {
            let (moves, labels) = Labels::of_moves(db, self.selection.rules, &positions(&matches), Metric::Results)
                .map_err(|failed| failed.reason)?;
            let mut rows = (0..).map(|row| &labels.results[moves.row(row)]);
            matches.retain(|(_, value)| {
                let best = labels::result(value.outcome());
                rows.next().is_some_and(|results| results.iter().any(|&result| result < best))
            });
        }
        if !self.has_distances {
            return Ok(matches.into_iter().map(|(position, value)| (position, value.into())).collect());
        }
        let measured = db.measure_all(&positions(&matches), Metric::Distances);
        let label = |((position, value), measured): (_, Result<Answer, Error>)| {
            Ok((position, Answer::new(value, measured?.distance)))
        };
        matches.into_iter().zip(measured).map(label).collect()
    }
}

/// Tests that each of `tables` has a file of `metric`.
fn require(db: &Database, selection: &Selection, tables: &[Table], metric: Metric) -> Result<(), ExportError> {
    let rules = selection.rules;
    if metric == Metric::Plies && rules.no_capture_limit().is_some() {
        return Err(Error::NoPlies(rules).into());
    }
    // Where the system cannot tell, opening the file gives the reason.
    let is_absent =
        |&table: &Table| matches!(db.backend().contains(&Family::of(rules, table).file_name(table, metric)), Ok(false));
    let absent: Vec<Table> = tables.iter().copied().filter(is_absent).collect();
    if absent.is_empty() {
        return Ok(());
    }
    Err(ExportError::Unsolved { rules, metric, absent, named: selection.tables.clone(), directory: db.path().into() })
}
