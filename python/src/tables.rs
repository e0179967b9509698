//! A directory of tables, for `morris/database.py`. Single answers go out as the command's JSON.

use std::path::{Path, PathBuf};
use std::time::Duration;

use morris_api::Failure;
use morris_api::json::{Line, Probe, Puzzle, Review, Traps};
use morris_dataset::{Labels, Population};
use morris_db::storage::Directory;
use morris_db::{Database, Metric, Metrics};
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;
use morris_game::Rules;
use morris_game::notation::{Record, read_record};
use pyo3::prelude::*;

use crate::batch::{Batch, Bytes, bytes};
use crate::choosing::{Choices, Chosen, with_results};
use crate::game::PyGame;
use crate::position::PyPosition;
use crate::{errors, names, workers};

/// Offsets and numbers, or results and lengths.
type Pair<'py> = (Bytes<'py>, Bytes<'py>);

#[pyclass(module = "morris._native", frozen)]
pub(crate) struct Tables(Database);

#[pymethods]
impl Tables {
    #[new]
    fn new(path: Option<PathBuf>, cache: usize) -> PyResult<Self> {
        let path = match path {
            Some(path) if path.as_os_str().is_empty() => {
                return Err(errors::input("the path is empty: name a directory, or leave it out for the default"));
            }
            Some(path) => path,
            None => morris_db::default_directory().map_err(errors::input)?,
        };
        // Files are opened later, when the process may have another working directory, or be another process.
        let path =
            std::path::absolute(&path).map_err(morris_db::Error::io("find", &path)).map_err(errors::exception)?;
        Database::with_cache(path, cache).map(Self).map_err(errors::exception)
    }

    #[getter]
    fn path(&self) -> &Path {
        self.0.path()
    }

    fn games(&self) -> PyResult<Vec<String>> {
        let games = Directory::new(self.path()).games().map_err(errors::exception)?;
        Ok(games.iter().map(Rules::to_string).collect())
    }

    fn probe(&self, py: Python<'_>, position: PyPosition) -> PyResult<String> {
        self.ask(py, |db| Ok(json(&Probe::new(db, &position.0)?)))
    }

    fn line(&self, py: Python<'_>, position: PyPosition) -> PyResult<String> {
        self.ask(py, |db| Ok(json(&Line::from(&morris_engine::line::Line::new(db, &position.0)?))))
    }

    fn review(&self, py: Python<'_>, game: PyGame) -> PyResult<String> {
        self.review_record(py, game.0.record(), Vec::new())
    }

    fn review_text(&self, py: Python<'_>, text: &str, rules: &str) -> PyResult<String> {
        let (record, notes) = read_record(names::parse(rules)?, text).map_err(errors::input)?;
        errors::warn(py, &notes)?;
        self.review_record(py, &record, notes)
    }

    /// Stands in where the user has no tables.
    #[staticmethod]
    fn empty() -> Self {
        Self(Database::empty())
    }

    fn choose(
        &self,
        py: Python<'_>,
        game: PyGame,
        level: &str,
        seed: u64,
        limit: Option<Duration>,
    ) -> PyResult<Option<String>> {
        let (game, level): (_, Level) = (game.0, names::parse(level)?);
        let choose =
            |db: &Database| Opponent::at_level(db, &game.position(), seed, level)?.with_time_limit(limit).choose(&game);
        Ok(self.ask(py, |db| Ok(choose(db)?))?.map(|choice| choice.mv.to_string()))
    }

    fn labels<'py>(&self, py: Python<'py>, batch: &Batch, metric: &str) -> PyResult<Pair<'py>> {
        let metric = parse_metric(metric)?;
        let labels = self.ask(py, |db| Ok(Labels::of_positions(db, &batch.positions, metric)?))?;
        Ok((bytes(py, labels.results), bytes(py, labels.lengths)))
    }

    fn move_labels<'py>(&self, py: Python<'py>, batch: &Batch, metric: &str) -> PyResult<(Pair<'py>, Pair<'py>)> {
        let metric = parse_metric(metric)?;
        let (moves, labels) = self.ask(py, |db| Ok(Labels::of_moves(db, batch.rules, &batch.positions, metric)?))?;
        Ok((
            (bytes(py, moves.offsets), bytes(py, moves.numbers)),
            (bytes(py, labels.results), bytes(py, labels.lengths)),
        ))
    }

    /// With a `noise` the sample is of games, and without one uniform.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        choices: Choices,
        size: u64,
        seed: u64,
        noise: Option<f64>,
    ) -> PyResult<(Batch, Bytes<'py>)> {
        let selection = choices.selection()?;
        let rules = selection.rules;
        let source = noise.map_or(Population::Uniform, |noise| Population::Played { noise });
        // Games need only probes, which any form can answer.
        let uniform_size = Some(if noise.is_some() { 0 } else { size });
        let sample = self.ask(py, |db| {
            Ok(Chosen::new(db, selection, uniform_size)?.export(db)?.sample(source, size, seed, &mut |_| {})?)
        })?;
        Ok(with_results(py, rules, sample))
    }

    fn count(&self, py: Python<'_>, choices: Choices) -> PyResult<String> {
        let selection = choices.selection()?;
        self.ask(py, |db| Ok(json(&Chosen::new(db, selection, None)?.export(db)?.count(&mut |_| {})?)))
    }

    fn puzzles(&self, py: Python<'_>, choices: Choices, count: usize, seed: u64) -> PyResult<String> {
        let selection = choices.selection()?;
        let puzzles = self.ask(py, |db| Ok(morris_dataset::puzzles(db, selection, count, seed, &mut |_| {})?))?;
        Ok(json(&Vec::from_iter(puzzles.iter().map(Puzzle::from))))
    }

    fn traps(&self, py: Python<'_>, position: PyPosition, horizon: Option<u8>) -> PyResult<String> {
        self.ask(py, |db| Ok(json(&Traps::new(db, &position.0, horizon)?)))
    }
}

impl Tables {
    /// Runs `question` on the workers, with a database that stops at Ctrl-C.
    pub(crate) fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Database) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        workers::run(py, |stop| question(&self.0.stoppable(stop)))?.map_err(errors::exception)
    }

    fn review_record(&self, py: Python<'_>, record: &Record, notes: Vec<String>) -> PyResult<String> {
        self.ask(py, |db| Ok(json(&Review::new(db, record, notes)?)))
    }
}

/// Refuses a text that is no level of the opponent, and says whether that level needs tables.
#[pyfunction]
pub(crate) fn needs_tables(level: &str) -> PyResult<bool> {
    names::parse(level).map(Level::needs_tables)
}

fn parse_metric(text: &str) -> PyResult<Metric> {
    names::choose("metric", text, Metrics::EXACT.iter())
}

fn json(answer: &impl serde::Serialize) -> String {
    serde_json::to_string(answer).expect("an answer's keys are all text")
}
