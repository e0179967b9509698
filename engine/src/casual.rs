//! A model of a casual player, by which traps are rated.
//!
//! The player chooses at random, with a bias that anyone has: towards captures, and away from moves that allow one at
//! once. Weights are whole numbers, so that their sums do not depend on the order of the moves.

use morris_game::{Move, PointSet, Position, Side};

/// How many times likelier a move becomes with each stone that it seems to gain.
const GREED: u32 = 8;

/// How likely `mv`, which leads to `next`, is to be played beside the other moves.
pub(crate) fn appeal(mv: Move, next: &Position) -> u32 {
    let for_gain = if mv.is_capture() { GREED } else { 1 };
    let for_safety = if can_capture(next) { 1 } else { GREED };
    for_gain * for_safety
}

/// The empty points on which `side` could complete a line, if it were to move.
///
/// It goes by the stones alone, so a rule with memory may forbid the move or the capture.
pub(crate) fn threats(position: &Position, side: Side) -> PointSet {
    let (rules, board) = (position.rules(), position.rules().board());
    let (stones, empty) = (position.stones(side), position.empty_points());
    let reaches_anywhere = position.hand(side) > 0 || rules.flies(stones.len(), 0);
    let mut threats = PointSet::EMPTY;
    for &line in board.lines() {
        let gap = line - stones;
        if gap.len() == 1 && empty.contains(gap) {
            let can_slide_in = |point| !(board.neighbours(point) & (stones - line)).is_empty();
            if reaches_anywhere || board.points_in(gap).any(can_slide_in) {
                threats = threats | gap;
            }
        }
    }
    threats
}

fn can_capture(position: &Position) -> bool {
    // Most positions fail the first test, which is far quicker.
    !threats(position, position.to_move()).is_empty() && position.successors().iter().any(|(mv, _)| mv.is_capture())
}
