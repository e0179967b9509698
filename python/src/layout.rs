//! A game's board and moves by number, for `morris/board.py`.

use morris_dataset::Numbering;
use morris_game::{Point, Position, Rules, Symmetry, Table};
use pyo3::prelude::*;

use crate::{errors, names};

/// The stones on the board and in hand, each time the mover's first.
type Counts = (u8, u8, u8, u8);

#[pyclass(module = "morris._native", frozen)]
pub(crate) struct Layout {
    rules: Rules,
    numbering: Numbering,
}

#[pymethods]
impl Layout {
    #[new]
    fn new(rules: &str) -> PyResult<Self> {
        let rules = names::parse(rules)?;
        Ok(Self { rules, numbering: Numbering::new(rules) })
    }

    #[getter]
    fn rules(&self) -> String {
        self.rules.to_string()
    }

    fn points(&self) -> Vec<String> {
        self.numbering.points().iter().map(Point::to_string).collect()
    }

    fn lines(&self) -> Vec<Vec<u32>> {
        self.rules.board().lines().iter().map(|&line| self.numbering.columns(line).collect()).collect()
    }

    fn links(&self) -> Vec<(u32, u32)> {
        let slides = |&from: &Point| {
            let neighbours = self.numbering.columns(self.rules.board().neighbours(from));
            neighbours.map(move |to| (self.numbering.column(from), to))
        };
        self.numbering.points().iter().flat_map(slides).collect()
    }

    fn symmetries(&self) -> Vec<Vec<u32>> {
        let images = |symmetry: &Symmetry| {
            let points = self.numbering.points().iter();
            points.flat_map(|&point| self.numbering.columns(symmetry.apply(point.into()))).collect()
        };
        self.rules.board().symmetries().iter().map(images).collect()
    }

    fn tables(&self) -> Vec<(String, Counts)> {
        let named =
            |table: &Table| (table.to_string(), (table.mover, table.waiter, table.mover_hand, table.waiter_hand));
        self.rules.tables().iter().map(named).collect()
    }

    fn step_count(&self) -> u32 {
        self.numbering.step_count()
    }

    fn move_count(&self) -> u32 {
        self.numbering.move_count()
    }

    fn move_number(&self, text: &str) -> PyResult<u32> {
        let mv = Position::start(self.rules).parse_move(text.trim()).map_err(errors::input)?;
        let number = Some(self.numbering.number(mv)).filter(|&number| number < self.move_count());
        number.ok_or_else(|| errors::input(format!("{mv} takes two stones, which no move does under {}", self.rules)))
    }

    fn move_name(&self, number: i64) -> PyResult<String> {
        let mv = u32::try_from(number).ok().and_then(|number| self.numbering.numbered(number));
        let mv = mv.ok_or_else(|| errors::input(format!("no move of {} has the number {number}", self.rules)))?;
        Ok(mv.to_string())
    }
}
