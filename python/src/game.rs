//! `morris.Game`.

use morris_api::json::side_name;
use morris_engine::game::Game;
use morris_game::notation::read_record;
use morris_game::{Move, Position};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::position::PyPosition;
use crate::{errors, names};

/// A game in progress: a start, and the moves that have been played from it.
///
/// `text` is a game record or a position, in any form that `morris review` reads. Without it the game begins on the
/// empty board. `str` gives its PGN.
#[pyclass(name = "Game", module = "morris", from_py_object)]
#[derive(Clone)]
pub(crate) struct PyGame(pub(crate) Game);

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (text = "", rules = "nine"))]
    fn new(py: Python<'_>, text: &str, rules: &str) -> PyResult<Self> {
        let rules = names::parse(rules)?;
        if text.trim().is_empty() {
            return Ok(Self(Game::new(Position::start(rules))));
        }
        let (record, notes) = read_record(rules, text).map_err(errors::input)?;
        errors::warn(py, &notes)?;
        Ok(Self(Game::from(&record)))
    }

    /// A game that begins at `position`.
    #[staticmethod]
    fn starting_at(position: PyPosition) -> Self {
        Self(Game::new(position.0))
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> String {
        self.start().rules()
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> PyPosition {
        PyPosition(self.0.start())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.position())
    }

    /// The moves so far, one for each turn.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(Move::to_string).collect()
    }

    /// How the game has ended, by the rules or by a third repetition, or `None` if it goes on.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.0.ending(None).map(|ending| ending.to_string())
    }

    /// `white` or `black` once that side has won, and else `None`.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.ending(None)?.winner().map(side_name)
    }

    /// Plays a move. A capture that it leaves out stays pending, and joins the move when it is played.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        let position = self.0.position();
        let played = position.parse_move(r#move.trim()).and_then(|mv| self.0.play(mv));
        played.map_err(|reason| errors::illegal(&position, r#move, &reason))
    }

    /// Takes back the last move and returns it, or `None` if there is none.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    fn _repr_svg_(&self) -> String {
        self.position()._repr_svg_()
    }

    fn __str__(&self) -> String {
        self.0.record().to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} at {}>", self.rules(), self.0.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.__str__(), self.rules()))
    }
}
