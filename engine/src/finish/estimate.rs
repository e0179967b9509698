//! Guesses at how far a won game is from its end, from the stones alone. They steer the search, and prove nothing.

use morris_game::{PointSet, Position, Side};

use crate::casual::threats;
use crate::sight::free_slides;

/// With this many stones a side can run two mills at once, and each capture makes the next easier.
const AMPLE_STONES: u8 = 7;
/// The cost of a stone that is still to be taken, by a winner with ample stones.
const STONE: u32 = 60;
/// The same for a winner with fewer, whom a hasty capture often leaves with a very long win.
const STONE_IF_SHORT: u32 = 10;
/// The cost of having fewer.
const SHORT_OF_STONES: u32 = 3 * STONE;
/// The cost of each slide that the loser has.
const SLIDE: u32 = 8;
/// The slides that the moves of a flying loser count as, when it faces no threat, one, or more.
const FLIGHTS: [u32; 3] = [20, 3, 0];
/// The cost of each move that the winner is away from a mill.
const MOVE_TO_MILL: u32 = 6;

/// The first cost of a position in which the loser is to move. It is never 0.
pub(super) fn estimate(position: &Position) -> u32 {
    let (loser, winner) = (position.to_move(), !position.to_move());
    let to_take = u32::from(stones(position, loser).saturating_sub(2));
    let for_stones =
        if is_short_of_stones(position, winner) { STONE_IF_SHORT * to_take + SHORT_OF_STONES } else { STONE * to_take };
    let slides = if flies(position, loser) {
        FLIGHTS[usize::from(threats(position, winner).len().min(2))]
    } else {
        free_slides(position, loser).into()
    };
    1 + for_stones + SLIDE * slides + MOVE_TO_MILL * moves_to_mill(position, winner)
}

/// Whether the side to move can take one of the other's last three stones. Unlike the rest, this is exact.
pub(super) fn ends_at_once(position: &Position) -> bool {
    let side = position.to_move();
    let may_end = stones(position, !side) == 3 && !threats(position, side).is_empty();
    may_end && position.successors().iter().any(|(mv, _)| mv.is_capture())
}

/// Whether `side` has so few stones that its wins can take long, quiet manoeuvres.
pub(super) fn is_short_of_stones(position: &Position, side: Side) -> bool {
    stones(position, side) < AMPLE_STONES
}

fn stones(position: &Position, side: Side) -> u8 {
    position.stones(side).len() + position.hand(side)
}

fn flies(position: &Position, side: Side) -> bool {
    position.rules().flies(position.stones(side).len(), position.hand(side))
}

/// Roughly the moves that `side` needs to close a mill, if nobody hinders it.
fn moves_to_mill(position: &Position, side: Side) -> u32 {
    const FAR: u32 = 10;
    if flies(position, side) || position.hand(side) > 0 {
        return if threats(position, side).is_empty() { 4 } else { 1 };
    }
    let (board, own, theirs) = (position.rules().board(), position.stones(side), position.stones(!side));
    let beside: PointSet = board.points_in(own).map(|point| board.neighbours(point)).collect();
    let within_a_slide = own | (beside - theirs);
    let to_fill = |line: PointSet| {
        let gaps = board.points_in(line - own).map(|gap| {
            let to_clear = if theirs.contains(gap) { 3 } else { 0 };
            let to_reach = match board.neighbours(gap) {
                near if !(near & (own - line)).is_empty() => 1,
                near if !(near & within_a_slide).is_empty() => 3,
                _ => 4,
            };
            to_clear + to_reach
        });
        // A complete line is opened, and closed again.
        if own.contains(line) { 2 } else { gaps.sum() }
    };
    let begun = board.lines().iter().copied().filter(|&line| !(line & own).is_empty());
    begun.map(to_fill).fold(FAR, u32::min)
}
