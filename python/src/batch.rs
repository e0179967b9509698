//! Many positions, for `morris/positions.py`. Arrays come in as buffers, and go out as bytes for NumPy to view.

use bytemuck::Pod;
use morris_dataset::{Arrays, Moves};
use morris_game::{Position, Rules};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::position::PyPosition;
use crate::{errors, names, workers};

pub(crate) type Bytes<'py> = Bound<'py, PyByteArray>;

/// Positions that are all under `rules`.
#[pyclass(module = "morris._native", frozen)]
pub(crate) struct Batch {
    pub(crate) rules: Rules,
    pub(crate) positions: Vec<Position>,
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn of(positions: Vec<PyPosition>, rules: &str) -> PyResult<Self> {
        let rules: Rules = names::parse(rules)?;
        let positions: Vec<Position> = positions.into_iter().map(|position| position.0).collect();
        if let Some(row) = positions.iter().position(|position| position.rules() != rules) {
            return Err(errors::input(format!(
                "row {row} is under {}, and row 0 under {rules}",
                positions[row].rules()
            )));
        }
        Ok(Self { rules, positions })
    }

    #[staticmethod]
    fn from_arrays(
        py: Python<'_>,
        boards: PyBuffer<i8>,
        hands: PyBuffer<u8>,
        clocks: Option<PyBuffer<u16>>,
        rules: &str,
    ) -> PyResult<Self> {
        let rules = names::parse(rules)?;
        // These are copies, since other threads may write to the arrays once the interpreter is free.
        let clocks = clocks.map(|clocks| clocks.to_vec(py)).transpose()?;
        let arrays = Arrays { boards: boards.to_vec(py)?, hands: hands.to_vec(py)?, clocks };
        let positions = workers::run(py, |_| arrays.positions(rules))?.map_err(errors::input)?;
        Ok(Self { rules, positions })
    }

    #[getter]
    fn rules(&self) -> String {
        self.rules.to_string()
    }

    fn __len__(&self) -> usize {
        self.positions.len()
    }

    fn position(&self, row: usize) -> PyResult<PyPosition> {
        let position =
            self.positions.get(row).ok_or_else(|| PyIndexError::new_err(format!("there is no row {row}")))?;
        Ok(PyPosition(*position))
    }

    fn take(&self, py: Python<'_>, rows: PyBuffer<usize>) -> PyResult<Self> {
        let positions = rows.to_vec(py)?.into_iter().map(|row| self.position(row).map(|position| position.0));
        Ok(Self { rules: self.rules, positions: positions.collect::<PyResult<_>>()? })
    }

    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let Arrays { boards, hands, clocks } = workers::run(py, |_| Arrays::of(self.rules, &self.positions))?;
        Ok((bytes(py, boards), bytes(py, hands), bytes(py, clocks.unwrap_or_default())))
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let moves = workers::run(py, |_| Moves::of(self.rules, &self.positions))?;
        Ok((bytes(py, moves.offsets), bytes(py, moves.numbers)))
    }

    fn play(&self, py: Python<'_>, numbers: PyBuffer<u32>) -> PyResult<Self> {
        let numbers = numbers.to_vec(py)?;
        let played = workers::run(py, |_| morris_dataset::play(self.rules, &self.positions, &numbers))?;
        Ok(Self { rules: self.rules, positions: played.map_err(errors::input)? })
    }
}

/// Hands an array over to Python, and frees it here.
pub(crate) fn bytes<T: Pod>(py: Python<'_>, array: Vec<T>) -> Bytes<'_> {
    PyByteArray::new(py, bytemuck::cast_slice(&array))
}
