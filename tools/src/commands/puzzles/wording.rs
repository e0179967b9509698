//! A puzzle's task and solution, as people read them.

use morris_engine::puzzles::Puzzle;
use morris_game::Side;

use crate::opponent::names;

/// `White to play and win in 3 moves`.
pub(super) fn task(puzzle: &Puzzle) -> String {
    let side = puzzle.position.to_move();
    match puzzle.plies_to_win().map(|plies| plies.div_ceil(2)) {
        Some(1) => format!("{side} to play and win at once"),
        Some(moves) => format!("{side} to play and win in {moves} moves"),
        None => format!("{side} to play and {}", puzzle.goal),
    }
}

/// `1... a1-a4 2. d6-d5 b4-b2xd5`.
pub(super) fn solution(puzzle: &Puzzle) -> String {
    let first_ply = usize::from(puzzle.position.to_move() == Side::Black);
    let numbered = (first_ply..).zip(&puzzle.solution).map(|(ply, mv)| match (ply % 2, ply / 2 + 1) {
        (0, number) => format!("{number}. {mv}"),
        (_, number) if ply == first_ply => format!("{number}... {mv}"),
        _ => mv.to_string(),
    });
    let line = numbered.collect::<Vec<String>>().join(" ");
    if puzzle.alternatives.is_empty() {
        line
    } else {
        format!("{line} (or {})", names(&puzzle.alternatives).join(", "))
    }
}
