//! Play without tables: looking a few plies ahead, and counting what is on the board there.

use fastrand::Rng;
use morris_game::{Move, Outcome, Position, Side};

use crate::deadline::Deadline;

/// The score of a won game, above any count of stones and slides.
const WON: i32 = 10_000;
/// What a stone is worth, in free slides.
const STONE: i32 = 10;

/// How far a player sees, and what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    /// The plies ahead, the player's own move included.
    pub(crate) plies: u8,
    /// Whether room to move counts, beside the stones.
    pub(crate) values_room: bool,
}

impl Sight {
    /// The best-looking of `candidates`, which are moves with the positions after them. Equals are left to chance.
    pub(crate) fn choose(self, candidates: Vec<(Move, Position)>, rng: &mut Rng) -> Option<Move> {
        self.choose_by(Deadline::default(), candidates, rng)
    }

    /// The same, but after the `deadline` it looks no ply further.
    pub(crate) fn choose_by(
        self,
        deadline: Deadline,
        mut candidates: Vec<(Move, Position)>,
        rng: &mut Rng,
    ) -> Option<Move> {
        rng.shuffle(&mut candidates);
        let search = Search { values_room: self.values_room };
        for plies in 1..=self.plies {
            if candidates.len() < 2 || plies > 1 && deadline.has_passed() {
                break;
            }
            // The best move so far is tried first at the next depth, and stays unless another is better.
            let best = search.best_place(&candidates, plies);
            candidates[..=best].rotate_right(1);
        }
        candidates.first().map(|&(mv, _)| mv)
    }
}

/// The slides that the stones of `side` have, whoever is to move.
pub(crate) fn free_slides(position: &Position, side: Side) -> u8 {
    let (board, empty) = (position.rules().board(), position.empty_points());
    board.points_in(position.stones(side)).map(|point| (board.neighbours(point) & empty).len()).sum()
}

/// An alpha-beta search.
struct Search {
    values_room: bool,
}

impl Search {
    fn best_place(&self, candidates: &[(Move, Position)], plies: u8) -> usize {
        let (mut best, mut alpha) = (0, -2 * WON);
        for (place, (_, next)) in candidates.iter().enumerate() {
            let score = -self.score(next, plies - 1, -2 * WON, -alpha);
            if score > alpha {
                (best, alpha) = (place, score);
            }
        }
        best
    }

    /// The score for the side to move if it lies between `alpha` and `beta`, and else a bound.
    fn score(&self, position: &Position, plies: u8, mut alpha: i32, beta: i32) -> i32 {
        match position.ended() {
            Some(Outcome::Draw) => return 0,
            Some(_) => return -WON - i32::from(plies),
            None if plies == 0 => return self.lead(position),
            None => {}
        }
        let mut successors = position.successors();
        if plies > 1 {
            successors.sort_by_cached_key(|(_, next)| self.lead(next));
        }
        for (_, next) in &successors {
            alpha = alpha.max(-self.score(next, plies - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    /// How far the side to move seems to be ahead.
    fn lead(&self, position: &Position) -> i32 {
        let strength = |side: Side| {
            let room = if self.values_room { free_slides(position, side) } else { 0 };
            STONE * i32::from(position.stones(side).len() + position.hand(side)) + i32::from(room)
        };
        strength(position.to_move()) - strength(!position.to_move())
    }
}

#[cfg(test)]
mod tests {
    use morris_game::notation::read_position;

    use super::*;

    fn choices(plies: u8, text: &str) -> Vec<String> {
        let (position, _) = read_position(Default::default(), text).unwrap();
        let sight = Sight { plies, values_room: false };
        let choose = |seed| sight.choose(position.successors(), &mut Rng::with_seed(seed)).unwrap().to_string();
        (0..20).map(choose).collect()
    }

    #[test]
    fn one_ply_sees_its_own_mill_and_two_see_the_other_sides() {
        assert!(choices(1, "a1 d5 a4 f2").iter().all(|mv| mv.starts_with("a7x")));
        assert!(choices(1, "a1 d5 a4").iter().any(|mv| mv != "a7"));
        assert!(choices(2, "a1 d5 a4").iter().all(|mv| mv == "a7"));
    }
}
