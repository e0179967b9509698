//! The positions of some kind, for `morris/database.py`: their number, all of them, a sample, or puzzles.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use morris_api::Failure;
use morris_api::json::parse_plies;
use morris_dataset::{Condition, Export, Labelled, Labels, Selection};
use morris_db::Database;
use morris_db::storage::Directory;
use morris_game::{Outcome, Rules};
use morris_upkeep::unpack::Unpacked;
use morris_upkeep::work::Work;
use pyo3::prelude::*;

use crate::batch::{Batch, Bytes, bytes};
use crate::tables::Tables;
use crate::{errors, names};

/// The dictionary that `choices.to_native` makes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Choices {
    rules: String,
    tables: Vec<String>,
    phases: Vec<String>,
    result: Option<String>,
    plies: Option<String>,
    distance: Option<String>,
    choice_matters: bool,
    conditions: Vec<String>,
}

impl Choices {
    pub(crate) fn selection(&self) -> PyResult<Selection> {
        let rules = names::parse(&self.rules)?;
        let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
        let conditions = self.conditions.iter().map(|text| Condition::parse(rules, text).map_err(errors::input));
        let mut selection = Selection::new(rules);
        selection.tables = names::parse_all(&self.tables)?;
        selection.phases = names::parse_all(&self.phases)?;
        selection.outcome = self.result.as_ref().map(|text| names::choose("result", text, outcomes)).transpose()?;
        selection.plies = lengths("plies", self.plies.as_deref())?;
        selection.distance = lengths("distance", self.distance.as_deref())?;
        selection.choice_matters = self.choice_matters;
        selection.conditions = conditions.collect::<PyResult<_>>()?;
        Ok(selection)
    }
}

fn lengths(argument: &str, text: Option<&str>) -> PyResult<Option<RangeInclusive<u16>>> {
    text.map(|text| parse_plies(text).map_err(|reason| errors::input(format!("{argument} is {text:?}: {reason}"))))
        .transpose()
}

/// A selection, and the tables of a compact form that have been solved again for it.
pub(crate) struct Chosen {
    selection: Selection,
    unpacked: Option<(Database, Unpacked)>,
}

impl Chosen {
    /// For a uniform sample of `size`, or without a size for all its positions.
    pub(crate) fn new(db: &Database, selection: Selection, size: Option<u64>) -> Result<Self, Failure> {
        let export = Export::new(db, selection.clone())?.without_lengths();
        let tables = export.tables_to_unpack(size);
        let unpack = || {
            let (own, work) =
                (Directory::new(db.path()), Work { memory: morris_solver::free_memory(), ..Work::default() });
            let unpacked = Unpacked::new(&own, selection.rules, &tables, export.metrics_to_unpack(), work)?;
            Ok::<_, Failure>((Database::over(unpacked.directory.clone(), Database::DEFAULT_CACHE), unpacked))
        };
        let unpacked = (!tables.is_empty()).then(unpack).transpose()?;
        Ok(Self { selection, unpacked })
    }

    pub(crate) fn export<'a>(&'a self, db: &'a Database) -> Result<Export<'a>, Failure> {
        let export = Export::new(db, self.selection.clone())?.without_lengths();
        Ok(match &self.unpacked {
            Some((unpacked, _)) => export.with_unpacked(unpacked),
            None => export,
        })
    }
}

/// A walk through all the positions of a selection.
#[pyclass(module = "morris._native", frozen)]
pub(crate) struct Scan {
    chosen: Chosen,
    place: Mutex<u64>,
}

#[pymethods]
impl Scan {
    #[new]
    fn new(py: Python<'_>, tables: &Tables, choices: Choices) -> PyResult<Self> {
        let selection = choices.selection()?;
        Ok(Self { chosen: tables.ask(py, |db| Chosen::new(db, selection, None))?, place: Mutex::default() })
    }

    /// The next `least` positions or more, with their results. There are none at the end.
    fn next_batch<'py>(&self, py: Python<'py>, tables: &Tables, least: usize) -> PyResult<(Batch, Bytes<'py>)> {
        let found = tables.ask(py, |db| {
            let mut place = self.place.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(self.chosen.export(db)?.next_batch(&mut place, least)?)
        })?;
        Ok(with_results(py, self.chosen.selection.rules, found))
    }
}

pub(crate) fn with_results(py: Python<'_>, rules: Rules, found: Vec<Labelled>) -> (Batch, Bytes<'_>) {
    let (positions, answers): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    (Batch { rules, positions }, bytes(py, Labels::of_results(answers).results))
}
