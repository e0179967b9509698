//! A directory of tables, for `morris/database.py`. Single answers go out as the command's JSON.

use std::path::{Path, PathBuf};

use morris_api::Failure;
use morris_api::json::{Line, Probe, Review};
use morris_dataset::{Export, Labels, Population, Selection};
use morris_db::storage::Directory;
use morris_db::{Database, Metric, Metrics};
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;
use morris_game::notation::{Record, read_record};
use morris_game::{Outcome, Rules};
use pyo3::prelude::*;

use crate::batch::{Batch, Bytes, bytes};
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

    fn choose(&self, py: Python<'_>, game: PyGame, level: &str, seed: u64) -> PyResult<Option<String>> {
        let level: Level = names::parse(level)?;
        let choice =
            self.ask(py, |db| Ok(Opponent::new(db, &game.0.position(), seed)?.with_level(level).choose(&game.0)?))?;
        Ok(choice.map(|choice| choice.mv.to_string()))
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
    #[pyo3(signature = (*, rules, size, seed, phase, tables, result, choice_matters, noise))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        rules: &str,
        size: u64,
        seed: u64,
        phase: Option<&str>,
        tables: Vec<String>,
        result: Option<&str>,
        choice_matters: bool,
        noise: Option<f64>,
    ) -> PyResult<(Batch, Bytes<'py>)> {
        let rules = names::parse(rules)?;
        let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
        let mut selection = Selection::new(rules);
        selection.tables = names::parse_all(&tables)?;
        selection.phase = phase.map(names::parse).transpose()?;
        selection.outcome = result.map(|text| names::choose("result", text, outcomes)).transpose()?;
        selection.choice_matters = choice_matters;
        let source = noise.map_or(Population::Uniform, |noise| Population::Played { noise });

        let sample = self.ask(py, |db| Ok(Export::new(db, selection)?.sample(source, size, seed, &mut |_| {})?))?;
        let (positions, answers): (Vec<_>, Vec<_>) = sample.into_iter().unzip();
        Ok((Batch { rules, positions }, bytes(py, Labels::of_results(answers).results)))
    }
}

impl Tables {
    /// Runs `question` on the workers, with a database that stops at Ctrl-C.
    fn ask<T: Send>(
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

/// Refuses a text that is no level of the opponent.
#[pyfunction]
pub(crate) fn check_level(level: &str) -> PyResult<()> {
    names::parse::<Level>(level).map(|_| ())
}

fn parse_metric(text: &str) -> PyResult<Metric> {
    names::choose("metric", text, Metrics::EXACT.iter())
}

fn json(answer: &impl serde::Serialize) -> String {
    serde_json::to_string(answer).expect("an answer's keys are all text")
}
