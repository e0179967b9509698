//! One puzzle, and what makes it good.

use morris_db::Database;
use morris_game::{End, Move, Outcome, Position};

use super::lengths::Lengths;
use super::{Error, MOST_SEARCHED_PLIES, solution};
use crate::casual::{appeal, threats};

/// A position in which the side to move has to find the win, or the draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The moves that lead to the position from the start, if it comes from a game.
    pub game: Vec<Move>,
    /// The position.
    pub position: Position,
    /// Its result, which the side to move is to keep.
    pub goal: Outcome,
    /// In a win, the moves of both sides to the end of the game, against a longest defence. In a draw, the first move.
    ///
    /// No other first move wins, unless it differs only in the stone that it takes. Each move of the winner is the
    /// only fastest one, though the last may take any stone. [One's own win](Self::of_position) may have no such line,
    /// and then has its first move alone.
    pub solution: Vec<Move>,
    /// In a position of one's own, the other first moves that keep the result.
    pub alternatives: Vec<Move>,
}

/// What the first move of a puzzle does. The less it shows, the better the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FirstMove {
    Captures,
    Threatens,
    IsQuiet,
}

impl Puzzle {
    pub(super) fn new(position: Position, goal: Outcome, solution: Vec<Move>) -> Self {
        Self { game: Vec::new(), position, goal, solution, alternatives: Vec::new() }
    }

    /// The puzzle of any position that is won or drawn, however many moves keep that result.
    ///
    /// # Errors
    ///
    /// If the position is lost, over or in the middle of a turn, or a table is missing or cannot be read.
    pub fn of_position(db: &Database, position: &Position) -> Result<Self, Error> {
        let answers = db.answers(position)?;
        let goal = match answers.first().map(|(_, answer)| answer.value.outcome()) {
            None => return Err(Error::NoPuzzle("the game is over")),
            Some(_) if position.pending() > 0 => return Err(Error::NoPuzzle("a capture is pending")),
            Some(Outcome::Loss) => return Err(Error::NoPuzzle("every move loses")),
            Some(goal) => goal,
        };
        if let Some(line) = solution::of_win(db, &mut Lengths::searched(db), position, &(1..=MOST_SEARCHED_PLIES))? {
            return Ok(Self::new(*position, goal, line));
        }
        let mut good: Vec<Move> =
            answers.iter().filter(|(_, answer)| answer.value.outcome() == goal).map(|&(mv, _)| mv).collect();
        let alternatives = good.split_off(1);
        Ok(Self { alternatives, ..Self::new(*position, goal, good) })
    }

    /// The length of the solution.
    pub fn plies(&self) -> usize {
        self.solution.len()
    }

    /// The same, if the solution ends in the win.
    pub fn plies_to_win(&self) -> Option<usize> {
        (self.goal == Outcome::Win && self.end().is_some()).then(|| self.plies())
    }

    /// How the game has ended after the solution, if it has.
    pub(super) fn end(&self) -> Option<End> {
        self.solution.iter().try_fold(self.position, |position, &mv| position.play(mv)).ok()?.end()
    }

    pub(super) fn first_move(&self) -> FirstMove {
        let next = self.position.play(self.solution[0]).expect("a solution is legal");
        if self.solution[0].is_capture() {
            FirstMove::Captures
        } else if threats(&next, self.position.to_move()).is_empty() {
            FirstMove::IsQuiet
        } else {
            FirstMove::Threatens
        }
    }

    /// Greater for a better puzzle: its first move shows little, and is unlikely to be played by a casual player.
    pub(super) fn merit(&self) -> (FirstMove, u32) {
        let successors = self.position.successors();
        let all_appeal: u32 = successors.iter().map(|(mv, next)| appeal(*mv, next)).sum();
        let (first, next) = successors.iter().find(|(mv, _)| *mv == self.solution[0]).expect("a solution is legal");
        (self.first_move(), all_appeal / appeal(*first, next))
    }
}
