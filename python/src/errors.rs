//! Failures as the exceptions of `morris/errors.py`, and notes as its warning.

use std::ffi::CString;
use std::fmt::Display;

use morris_api::{Failure, Kind, Remedy};
use morris_db::SolveCommand;
use morris_game::{MoveError, Position, Table};
use pyo3::import_exception;
use pyo3::prelude::*;
use serde_json::json;

import_exception!(morris.errors, DamagedError);
import_exception!(morris.errors, InputError);
import_exception!(morris.errors, MissingError);
import_exception!(morris.errors, MorrisWarning);
import_exception!(morris.errors, ResourceError);

pub(crate) fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure: Failure = failure.into();
    let message = match &failure.remedy {
        Some(remedy) => format!("{}; {}", failure.cause(), in_python(remedy)),
        None => failure.cause().into(),
    };
    match failure.kind {
        Kind::Input => InputError::new_err(message),
        Kind::Missing => MissingError::new_err(message),
        Kind::Damaged => DamagedError::new_err(message),
        Kind::Io => ResourceError::new_err(message),
    }
}

/// A remedy for someone who has this package and not the command.
fn in_python(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Solve(solve) => format!("call {}", solve_call(solve)),
        Remedy::Remake => "morris.solve remakes it".into(),
        Remedy::Check => "solve the game again in an empty directory".into(),
        Remedy::MoreMemory => "free some, or allow more with the argument memory".into(),
    }
}

fn solve_call(solve: &SolveCommand) -> String {
    // A string or a list in JSON is one in Python too.
    let mut arguments =
        vec![json!(solve.rules.to_string()).to_string(), json!(solve.directory.to_string_lossy()).to_string()];
    if !solve.tables.is_empty() {
        arguments.push(format!("tables={}", json!(Vec::from_iter(solve.tables.iter().map(Table::to_string)))));
    }
    arguments.extend(solve.distances.then(|| "distance=True".into()));
    arguments.extend(solve.plies.then(|| "depth=True".into()));
    format!("morris.solve({})", arguments.join(", "))
}

pub(crate) fn input(message: impl Display) -> PyErr {
    exception(Failure::input(message))
}

/// The exception for the move `text`, which cannot be played in `position`.
pub(crate) fn illegal(position: &Position, text: &str, reason: &MoveError) -> PyErr {
    let end = position.end().map(|end| format!(", as {end}")).unwrap_or_default();
    input(format!("{text:?} cannot be played in {position}: {reason}{end}"))
}

pub(crate) fn warn(py: Python<'_>, notes: &[String]) -> PyResult<()> {
    let category = py.get_type::<MorrisWarning>();
    notes.iter().try_for_each(|note| PyErr::warn(py, &category, &CString::new(note.as_str())?, 1))
}
