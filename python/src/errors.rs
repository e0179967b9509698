//! Failures as the exceptions of `morris/errors.py`, and notes as its warning.

use std::ffi::CString;
use std::fmt::Display;

use morris_game::{MoveError, Position};
use morris_json::{Failure, Kind};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(morris.errors, DamagedError);
import_exception!(morris.errors, InputError);
import_exception!(morris.errors, MissingError);
import_exception!(morris.errors, MorrisWarning);
import_exception!(morris.errors, ResourceError);

/// The messages name the command as their remedy, and whoever has only this package has no command.
const PYTHON_REMEDY: &str =
    "In Python, morris.solve(rules, path) solves a game, and takes depth=True and distance=True";

pub(crate) fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure: Failure = failure.into();
    match failure.kind {
        Kind::Input => InputError::new_err(failure.to_string()),
        Kind::Missing => MissingError::new_err(format!("{failure}. {PYTHON_REMEDY}")),
        Kind::Damaged => DamagedError::new_err(failure.to_string()),
        _ => ResourceError::new_err(failure.to_string()),
    }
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
