//! How hard a draw is to hold: the chance that a casual player goes wrong.
//!
//! The player chooses at random. A move that takes a stone is 8 times as likely as one that does not, and a move that
//! allows a capture at once is 8 times less likely than one that does not. Every move is looked up and nothing is
//! sampled, so the figure follows from the position alone, and is the same for its symmetric images.
//!
//! ```no_run
//! use morris_engine::traps::{Horizon, Traps};
//! use morris_game::{Rules, notation};
//!
//! let db = morris_db::Database::open("tables")?;
//! let (position, _notes) = notation::read_position(Rules::default(), "d6 f4 a1")?;
//! for (mv, trap) in Traps::new(&db, Horizon::TwoMoves).of_moves(&position)? {
//!     println!("{mv}: {:.1}%", 100.0 * trap);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashMap;

use morris_db::{Database, Error};
use morris_game::{Move, Outcome, Position};

use crate::casual::appeal;
use crate::together::try_all;

/// Chances are counted in millionths, so that no order of adding can part two moves that are equal.
const CERTAIN: u64 = 1_000_000;
/// The positions that are remembered at most, which is about 50 MB.
const REMEMBERED: usize = 400_000;

/// How many of the casual player's moves a trap takes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Horizon {
    /// The next move. A position with all its moves takes some hundreds of probes.
    OneMove,
    /// The next two, with the most testing drawing move played between them. That takes hundreds of times as many.
    #[default]
    TwoMoves,
}

/// Rates drawn positions and drawing moves. It remembers what it has found, so one should serve for related positions.
#[derive(Debug)]
pub struct Traps<'a> {
    db: &'a Database,
    horizon: Horizon,
    draws: HashMap<Position, bool>,
    risks: HashMap<(Position, Horizon), u64>,
}

impl<'a> Traps<'a> {
    /// Traps over `horizon`. They need only results.
    pub fn new(db: &'a Database, horizon: Horizon) -> Self {
        Self { db, horizon, draws: HashMap::new(), risks: HashMap::new() }
    }

    /// The chance, from 0 to 1, that the side to move throws the draw away. `None` if the position is not a draw.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn of_position(&mut self, position: &Position) -> Result<Option<f64>, Error> {
        if self.draws.len() > REMEMBERED {
            *self = Self::new(self.db, self.horizon);
        }
        if !self.is_draw(position)? {
            return Ok(None);
        }
        Ok(Some(self.risk(position, self.horizon)? as f64 / CERTAIN as f64))
    }

    /// Each drawing move with the chance that the other side then goes wrong: the greatest first, and alphabetically
    /// among equals.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn of_moves(&mut self, position: &Position) -> Result<Vec<(Move, f64)>, Error> {
        let rated = try_all(&position.successors(), |(mv, next)| Ok(self.of_position(next)?.map(|trap| (*mv, trap))))?;
        let mut traps: Vec<(Move, f64)> = rated.into_iter().flatten().collect();
        traps.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(traps)
    }

    /// The chance that the side to move in a drawn position goes wrong within `horizon`.
    fn risk(&mut self, position: &Position, horizon: Horizon) -> Result<u64, Error> {
        if let Some(&risk) = self.risks.get(&(*position, horizon)) {
            return Ok(risk);
        }
        let (mut weighted, mut weights) = (0, 0);
        let successors = position.successors();
        let draws = try_all(&successors, |(_, next)| self.is_draw(next))?;
        for ((mv, next), is_draw) in successors.into_iter().zip(draws) {
            let risk = match (is_draw, horizon) {
                (false, _) => CERTAIN,
                (true, Horizon::OneMove) => 0,
                (true, Horizon::TwoMoves) => self.greatest_trap(&next)?,
            };
            let weight = u64::from(appeal(mv, &next));
            weighted += weight * risk;
            weights += weight;
        }
        // A game that has ended in a draw has no moves, and no risk.
        let risk = weighted.checked_div(weights).unwrap_or(0);
        self.risks.insert((*position, horizon), risk);
        Ok(risk)
    }

    /// The greatest risk over one move that a drawing move leaves to the other side.
    fn greatest_trap(&mut self, position: &Position) -> Result<u64, Error> {
        let mut greatest = 0;
        for (_, next) in position.successors() {
            if self.is_draw(&next)? {
                greatest = greatest.max(self.risk(&next, Horizon::OneMove)?);
            }
        }
        Ok(greatest)
    }

    fn is_draw(&mut self, position: &Position) -> Result<bool, Error> {
        if let Some(&is_draw) = self.draws.get(position) {
            return Ok(is_draw);
        }
        let is_draw = self.db.outcome(position)? == Outcome::Draw;
        self.draws.insert(*position, is_draw);
        Ok(is_draw)
    }
}
