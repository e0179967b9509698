//! Whether a position's mills fit its captures.

use crate::{Board, FromMills, PointSet, Position, Side};

impl Board {
    /// Whether so many `moves` can have closed all the mills of `stones`. Mills that cross may have been closed at once.
    pub fn can_close_in(&self, stones: PointSet, moves: u8) -> bool {
        let Some(&mill) = self.lines().iter().find(|&&line| stones.contains(line)) else { return true };
        moves > 0 && self.points_in(mill).any(|last| self.can_close_in(stones - last, moves - 1))
    }
}

impl Position {
    /// The most moves with which `side` can have closed a new mill: one for each stone that it has taken or is to take.
    ///
    /// It is `None` where the rules let such a move take nothing.
    pub fn most_closings(&self, side: Side) -> Option<u8> {
        let left = self.stones(!side).len() + self.hand(!side);
        // A position may be given with the colours exchanged, also where the sides start with unequal hands.
        let taken = self.rules().stones(!side).saturating_sub(left);
        let pending = if side == self.to_move() { self.pending() } else { 0 };
        (self.rules().from_mills() != FromMills::Never).then_some(taken + pending)
    }

    /// Whether each side's mills need no more captures than it has made.
    ///
    /// That is so in every position of a game, though not every such position can be reached.
    pub fn is_possible(&self) -> bool {
        let board = self.rules().board();
        let fits =
            |side: Side| self.most_closings(side).is_none_or(|moves| board.can_close_in(self.stones(side), moves));
        fits(Side::White) && fits(Side::Black)
    }
}

#[cfg(test)]
mod tests {
    use crate::notation::read_position;
    use crate::{Position, Rules};

    #[test]
    fn mills_need_captures_and_those_that_cross_share_one() {
        for (rules, text, is_possible) in [
            ("nine", "a7,d7,g7 a1,b2,c3 6 6 w", false),
            ("nine,from-mills=never", "a7,d7,g7 a1,b2,c3 6 6 w", true),
            ("nine", "a7,d7,g7,a4,a1 b2,c3,e5,f6 4 4 w", true),
            ("nine", "a7,d7,g7,a1,d1,g1 b2,c3,e5,f6,b4 3 3 w", false),
        ] {
            let (position, _) = read_position(rules.parse().unwrap(), text).unwrap();
            assert_eq!(position.is_possible(), is_possible, "{position:?}");
        }
    }

    #[test]
    fn every_position_of_a_game_is_possible() {
        let mut rng = fastrand::Rng::with_seed(1);
        for rules in
            ["tournament", "twelve", "lasker", "nine,reclosing=two-moved", "three,stones=4:6", "six,stones=3:9"]
        {
            let start = Position::start(rules.parse::<Rules>().unwrap());
            let mut position = start;
            for _ in 0..20_000 {
                assert!(position.is_possible(), "{position:?}");
                position = rng.choice(position.successors()).filter(|_| rng.u8(..) > 2).map_or(start, |(_, next)| next);
            }
        }
    }
}
