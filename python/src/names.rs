//! Arguments that Python gives by name.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::PyResult;

use crate::errors;

/// Reads rules, a table, a phase or a level.
pub(crate) fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(errors::input)
}

/// Reads several of them.
pub(crate) fn parse_all<T: FromStr<Err: Display>>(texts: &[String]) -> PyResult<Vec<T>> {
    texts.iter().map(|text| parse(text)).collect()
}

/// The one of `choices` that prints as `text`, in any case. `argument` is its name in the error.
pub(crate) fn choose<T: Display>(argument: &str, text: &str, choices: impl IntoIterator<Item = T>) -> PyResult<T> {
    let mut names = Vec::new();
    for choice in choices {
        let name = choice.to_string().to_lowercase();
        if name.eq_ignore_ascii_case(text) {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(errors::input(format!("{argument} is {text:?}, but must be one of {}", names.join(", "))))
}
