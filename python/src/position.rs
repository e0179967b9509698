//! `morris.Position`.

use morris_api::json::side_name;
use morris_engine::diagram;
use morris_engine::phase::Phase;
use morris_game::notation::read_position;
use morris_game::{Move, Position, Side};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::{errors, names};

/// A position, which never changes.
///
/// `text` is anything that `morris probe` reads: moves from the start, the stones of each side, a FEN or a game record.
/// Without it the board is empty. `str` gives a text that reads back, and a notebook shows the board.
#[pyclass(name = "Position", module = "morris", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PyPosition(pub(crate) Position);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text = "", rules = "nine"))]
    fn new(py: Python<'_>, text: &str, rules: &str) -> PyResult<Self> {
        let (position, notes) = read_position(names::parse(rules)?, text).map_err(errors::input)?;
        errors::warn(py, &notes)?;
        Ok(Self(position))
    }

    /// The rules in force.
    #[getter]
    pub(crate) fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// `white` or `black`.
    #[getter]
    #[expect(clippy::wrong_self_convention, reason = "PyO3 passes a reference")]
    fn to_move(&self) -> &'static str {
        side_name(self.0.to_move())
    }

    /// What the side to move is doing: `placing`, `moving` or `flying`.
    #[getter]
    fn phase(&self) -> String {
        Phase::of(&self.0).to_string()
    }

    /// The captures that the side to move still has to make, for a mill that it has just closed.
    #[getter]
    fn pending(&self) -> u8 {
        self.0.pending()
    }

    /// The plies since the last capture or placement. They are counted only under a limit.
    #[getter]
    fn clock(&self) -> u16 {
        self.0.clock()
    }

    /// Why the game is over, such as `Black is blocked`, or `None` if it goes on.
    #[getter]
    fn end(&self) -> Option<String> {
        self.0.end().map(|end| end.to_string())
    }

    /// The points of one side's stones, in alphabetical order.
    fn stones(&self, side: &str) -> PyResult<Vec<String>> {
        let points = self.0.rules().board().points_in(self.0.stones(parse_side(side)?));
        let mut names: Vec<String> = points.map(|point| point.to_string()).collect();
        names.sort();
        Ok(names)
    }

    /// The stones in one side's hand.
    fn hand(&self, side: &str) -> PyResult<u8> {
        Ok(self.0.hand(parse_side(side)?))
    }

    /// Every legal move with its captures, in alphabetical order.
    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(Move::to_string).collect()
    }

    /// The position after a move such as `d6` or `d6-d5xa1`. A capture that the move leaves out stays pending.
    fn play(&self, r#move: &str) -> PyResult<Self> {
        let next = self.0.parse_move(r#move.trim()).and_then(|mv| self.0.play_partial(mv));
        next.map(Self).map_err(|reason| errors::illegal(&self.0, r#move, &reason))
    }

    pub(crate) fn _repr_svg_(&self) -> String {
        diagram::svg(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', rules='{}')", self.0, self.0.rules())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.__str__(), self.rules()))
    }
}

pub(crate) fn parse_side(text: &str) -> PyResult<Side> {
    names::choose("side", text, [Side::White, Side::Black])
}
