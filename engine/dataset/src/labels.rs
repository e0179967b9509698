//! The values of many positions, or of all their moves, as flat arrays.

use morris_db::{Answer, Database, Metric};
use morris_game::{Outcome, Position, Rules};
use rayon::prelude::*;

use crate::Numbering;
use crate::moves::{self, Moves, Turn};

/// The most positions, and the most positions with all their moves, that are looked up at once. This bounds the memory.
const POSITIONS_AT_ONCE: usize = 1 << 21;
const PARENTS_AT_ONCE: usize = 1 << 17;

/// Values as numbers, one for each position or move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// 1 for a win, 0 for a draw and -1 for a loss, for the side to move.
    pub results: Vec<i8>,
    /// The plies or the distances, whichever were asked for, and -1 in a draw. It is empty for results alone.
    pub lengths: Vec<i32>,
}

/// A look-up that failed.
#[derive(Debug, thiserror::Error)]
#[error("row {row}: {reason}")]
#[non_exhaustive]
pub struct LookupError {
    /// A position that needed it, counted from 0.
    pub row: usize,
    /// Why it failed.
    pub reason: morris_db::Error,
}

impl Labels {
    /// The values of `positions` in `metric`, looked up on the current rayon pool.
    ///
    /// # Errors
    ///
    /// If a probe fails, or `metric` is not stored.
    pub fn of_positions(db: &Database, positions: &[Position], metric: Metric) -> Result<Self, LookupError> {
        let mut labels = Self::blank(positions.len(), metric);
        for rows in by_table(positions).chunks(POSITIONS_AT_ONCE) {
            let asked: Vec<Position> = rows.par_iter().map(|&row| positions[row]).collect();
            for (&row, answer) in rows.iter().zip(db.measure_all(&asked, metric)) {
                let answer = answer.map_err(|reason| LookupError { row, reason })?;
                labels.set(row, answer.value.outcome(), length(answer, metric));
            }
        }
        Ok(labels)
    }

    /// Every legal move of `positions`, which must all be under `rules`, and its value for the side that makes it.
    ///
    /// # Errors
    ///
    /// If a probe fails, or `metric` is not stored.
    pub fn of_moves(
        db: &Database,
        rules: Rules,
        positions: &[Position],
        metric: Metric,
    ) -> Result<(Moves, Self), LookupError> {
        let numbering = Numbering::new(rules);
        let offsets = moves::offsets(positions);
        let total = offsets[positions.len()];
        let mut moves = Moves { offsets, numbers: vec![0; total] };
        let mut labels = Self::blank(total, metric);
        for rows in by_table(positions).chunks(PARENTS_AT_ONCE) {
            let turns: Vec<Vec<Turn>> = rows.par_iter().map(|&row| moves::turns(&numbering, &positions[row])).collect();
            let asked: Vec<Position> = turns.iter().flatten().map(|turn| turn.next).collect();
            let mut answers = db.measure_all(&asked, metric).into_iter();
            for (&row, turns) in rows.iter().zip(&turns) {
                for ((place, turn), answer) in moves.row(row).zip(turns).zip(&mut answers) {
                    let answer = answer.map_err(|reason| LookupError { row, reason })?;
                    let ends_here = metric == Metric::Distances && turn.resets_clock;
                    let length = length(answer, metric).map(|after| if ends_here { 1 } else { after + 1 });
                    moves.numbers[place] = turn.number;
                    labels.set(place, -answer.value.outcome(), length);
                }
            }
        }
        Ok((moves, labels))
    }

    /// The results of answers that are known already.
    pub fn of_results(answers: impl IntoIterator<Item = Answer>) -> Self {
        Self {
            results: answers.into_iter().map(|answer| result(answer.value.outcome())).collect(),
            lengths: Vec::new(),
        }
    }

    fn blank(count: usize, metric: Metric) -> Self {
        let lengths = if metric == Metric::Results { Vec::new() } else { vec![-1; count] };
        Self { results: vec![0; count], lengths }
    }

    fn set(&mut self, place: usize, outcome: Outcome, length: Option<i32>) {
        self.results[place] = result(outcome);
        if let Some(length) = length {
            self.lengths[place] = length;
        }
    }
}

/// An outcome as [`Labels::results`] has it.
pub(crate) fn result(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
    }
}

fn length(answer: Answer, metric: Metric) -> Option<i32> {
    match metric {
        Metric::Plies => answer.value.plies().map(i32::from),
        Metric::Distances => answer.distance.map(i32::from),
        _ => None,
    }
}

/// The rows, with those of one table together. A part of this list needs few tables, so few blocks are decoded twice.
fn by_table(positions: &[Position]) -> Vec<usize> {
    let key = |(row, position): (usize, &Position)| {
        let table = position.table();
        (u32::from_be_bytes([table.mover_hand, table.waiter_hand, table.waiter, table.mover]), row)
    };
    let mut keyed: Vec<(u32, usize)> = positions.par_iter().enumerate().map(key).collect();
    keyed.par_sort_unstable();
    keyed.into_iter().map(|(_, row)| row).collect()
}
