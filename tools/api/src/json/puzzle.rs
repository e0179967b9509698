//! The JSON of `puzzles`.

use morris_game::Move;
use serde::Serialize;

/// A puzzle: the game that leads to it, and its solution.
#[derive(Clone, Debug, Serialize)]
pub struct Puzzle {
    rules: String,
    game: Vec<String>,
    position: String,
    result: String,
    /// They are known only if the solution ends the game.
    plies: Option<usize>,
    solution: Vec<String>,
    alternatives: Vec<String>,
}

impl From<&morris_engine::puzzles::Puzzle> for Puzzle {
    fn from(puzzle: &morris_engine::puzzles::Puzzle) -> Self {
        let names = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
        Self {
            rules: puzzle.position.rules().to_string(),
            game: names(&puzzle.game),
            position: puzzle.position.to_string(),
            result: puzzle.goal.to_string(),
            plies: puzzle.plies_to_win(),
            solution: names(&puzzle.solution),
            alternatives: names(&puzzle.alternatives),
        }
    }
}
