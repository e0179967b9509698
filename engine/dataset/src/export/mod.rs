//! Positions with their values, one of each symmetry class: all that are of some kind, a sample, or their number.

mod candidate;
mod count;
mod games;
mod played;
mod puzzles;
mod reader;
mod uniform;

use morris_db::storage::Family;
use morris_db::{Answer, Database, Error, Metric, Metrics};
use morris_engine::puzzles::{Puzzle, Puzzles};
use morris_game::{Position, Table, Value};
use rayon::prelude::*;

use self::candidate::Candidate;
use self::reader::Reader;
use crate::count::Count;
use crate::error::{self, ExportError};
use crate::selection::{Selection, probed};

/// A position with all that is stored of it.
pub type Labelled = (Position, Answer);

/// Where the positions of a sample come from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Population {
    /// Every class is equally likely. Only possible ones are taken, unless a condition on `possible` says otherwise.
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

/// The positions of a [`Selection`], ready to be counted, listed or sampled.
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
    /// The tables that the selection chooses, and those of them that may hold a position of it.
    tables: Vec<Table>,
    candidates: Vec<Candidate>,
}

impl<'a> Export<'a> {
    /// Looks at the headers of the tables that `selection` chooses.
    ///
    /// # Errors
    ///
    /// If it chooses no table, or one is missing or cannot be read, or it names lengths that are not stored.
    pub fn new(db: &'a Database, selection: Selection) -> Result<Self, ExportError> {
        let selection = selection.held_by(db.backend())?;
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
        if selection.distance.is_some() {
            require(db, &selection, &cycling, Metric::Distances)?;
        }
        let has_distances = !cycling.is_empty() && require(db, &selection, &cycling, Metric::Distances).is_ok();

        let candidates = Candidate::among(db, &selection, &tables, metric)?;
        Ok(Self { db, unpacked: None, selection, metric, has_distances, tables, candidates })
    }

    /// This export without the lengths that no condition needs, which is quicker.
    #[must_use]
    pub fn without_lengths(self) -> Self {
        let metric = if self.selection.plies.is_some() { Metric::Plies } else { Metric::Results };
        Self { metric, has_distances: false, ..self }
    }

    /// The metrics that every position comes with: those that all the chosen tables have.
    pub fn metrics(&self) -> Metrics {
        let metrics = Metrics::RESULTS.with(self.metric);
        if self.has_distances { metrics.with(Metric::Distances) } else { metrics }
    }

    /// The metrics that the [tables to unpack](Self::tables_to_unpack) are read in.
    pub fn metrics_to_unpack(&self) -> Metrics {
        if self.selection.distance.is_some() { self.metrics().with(Metric::Distances) } else { self.metrics() }
    }

    /// The tables that a compact form leaves to a search, where the work would search more than it costs to solve them.
    ///
    /// The work is a uniform sample of `size`, or without a size the whole export.
    pub fn tables_to_unpack(&self, size: Option<u64>) -> Vec<Table> {
        let derived = self.candidates.iter().filter(|candidate| candidate.is_derived);
        let pays = size.is_none_or(|size| uniform::unpacking_pays(self, size));
        let tables = derived.filter(|_| pays).map(|candidate| candidate.index.table());
        // The conditions that are probed read the tables that moves lead to, and the mirror table.
        let rules = self.selection.rules;
        let with_mirror = |table: Table| [table, if self.selection.has_swapped() { table.mirror() } else { table }];
        if self.selection.needs_moves() {
            rules.closure(tables.flat_map(with_mirror))
        } else {
            tables.flat_map(with_mirror).collect()
        }
    }

    /// Reads the [tables to unpack](Self::tables_to_unpack) from `unpacked`, which has them in the fast form.
    #[must_use]
    pub fn with_unpacked(self, unpacked: &'a Database) -> Self {
        Self { unpacked: Some(unpacked), ..self }
    }

    /// How many classes there are in each table, by their results. `progress` is told the share that is done.
    ///
    /// # Errors
    ///
    /// If a table cannot be read.
    pub fn count(&self, progress: &mut dyn FnMut(f64)) -> Result<Count, Error> {
        count::count(&self.clone().without_lengths(), progress)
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
        self.parts_from(0, render, |rendered, done| emit(rendered, done as f64 / self.blocks() as f64).map(|()| true))
    }

    /// The next positions of [`each`](Self::each), for a caller that takes them in its own time.
    ///
    /// `place` is 0 at first, and is moved on. There are `least` positions or more, unless these are the last.
    ///
    /// # Errors
    ///
    /// If a table cannot be read.
    pub fn next_batch(&self, place: &mut u64, least: usize) -> Result<Vec<Labelled>, Error> {
        let (mut batch, mut reached) = (Vec::new(), *place);
        self.parts_from(*place, <[Labelled]>::to_vec, |part, done| {
            batch.extend(part);
            reached = done;
            Ok::<bool, Error>(batch.len() < least)
        })?;
        *place = reached;
        Ok(batch)
    }

    /// `count` puzzles of a `search` among its positions, or fewer if no more are found.
    ///
    /// Only possible positions are taken, unless a condition on `possible` says otherwise.
    ///
    /// # Errors
    ///
    /// As for [`Puzzles::find`].
    pub(crate) fn puzzles(
        &self,
        search: &Puzzles<'_>,
        count: usize,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Puzzle>, ExportError> {
        puzzles::find(&self.possible_by_default().without_lengths(), search, count, progress)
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
            Population::Uniform => Ok(uniform::draw(&self.possible_by_default(), size, seed, progress)?),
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

    fn possible_by_default(&self) -> Self {
        Self { selection: self.selection.possible_by_default(), ..self.clone() }
    }

    /// Goes through all blocks but the first so many, until `emit` says no. That is told how many blocks are done.
    fn parts_from<T: Send, E: From<Error>>(
        &self,
        skipped: u64,
        render: impl Fn(&[Labelled]) -> T + Sync,
        mut emit: impl FnMut(T, u64) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut earlier_blocks = 0;
        for candidate in &self.candidates {
            let (index, first) = (candidate.index, earlier_blocks);
            earlier_blocks += index.blocks();
            if earlier_blocks <= skipped {
                continue;
            }
            let reader = self.reader(candidate, true)?;
            let part =
                |&block: &u64| Ok(render(&self.finish(reader.db, reader.matches(block, index.numbers(block))?)?));
            // A few blocks at a time keep every thread busy, the rows in order and the memory bounded.
            for blocks in
                Vec::from_iter(skipped.saturating_sub(first)..index.blocks()).chunks(2 * rayon::current_num_threads())
            {
                let parts: Vec<T> = blocks.par_iter().map(part).collect::<Result<_, Error>>()?;
                for (block, rendered) in blocks.iter().zip(parts) {
                    if !emit(rendered, first + block + 1)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn reader(&self, candidate: &Candidate, is_dense: bool) -> Result<Reader<'_>, Error> {
        let db = self.unpacked.filter(|_| candidate.is_derived).unwrap_or(self.db);
        Reader::new(db, &self.selection, candidate.index, self.metric, is_dense)
    }

    /// Keeps those of `matches` that meet the conditions that are probed, and adds their distances.
    fn finish(&self, db: &Database, mut matches: Vec<(Position, Value)>) -> Result<Vec<Labelled>, Error> {
        probed::retain(db, &self.selection, &mut matches)?;
        if !self.has_distances {
            return Ok(matches.into_iter().map(|(position, value)| (position, value.into())).collect());
        }
        let measured = db.measure_all(&probed::positions(&matches), Metric::Distances);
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
