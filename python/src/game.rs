//! `morris.Game`.

use morris_api::json::side_name;
use morris_engine::game::Game;
use morris_game::{Move, Point};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::position::{PyPosition, parse_side};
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
        let (game, notes) = Game::read(names::parse(rules)?, text).map_err(errors::input)?;
        errors::warn(py, &notes)?;
        Ok(Self(game))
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

    /// `white` or `black`.
    #[getter]
    fn to_move(&self) -> &'static str {
        side_name(self.0.to_move())
    }

    /// The points of one side's stones, in alphabetical order.
    fn stones(&self, side: &str) -> PyResult<Vec<String>> {
        Ok(self.0.stones(parse_side(side)?).iter().map(Point::to_string).collect())
    }

    /// The stones in one side's hand.
    fn hand(&self, side: &str) -> PyResult<u8> {
        Ok(self.0.hand(parse_side(side)?))
    }

    /// The moves that may be played next, in alphabetical order. There are none once the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(Move::to_string).collect()
    }

    /// The plies since the last capture or placement.
    #[getter]
    fn clock(&self) -> usize {
        self.0.clock()
    }

    /// Why the game is over: `stones`, `blocked`, `full-board`, `repetition` or `no-capture-limit`. Else it is `None`.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.0.reason().map(|reason| reason.to_string())
    }

    /// How the game has ended, by the rules or by a third repetition, or `None` if it goes on.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.0.ending(None).map(|ending| ending.to_string())
    }

    /// `white` or `black` once that side has won, and else `None`.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(side_name)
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
