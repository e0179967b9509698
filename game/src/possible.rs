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
        (self.rules().from_mills() != FromMills::Never).then_some(self.captures(side))
    }

    /// The fewest mills that `side` must have, for the stones that it has taken.
    ///
    /// Each capture takes a new mill. Until a side may move, only the loss of a stone can break its mills.
    pub fn fewest_mills(&self, side: Side) -> u8 {
        let (rules, board) = (self.rules(), self.rules().board());
        let placed_by_other = rules.stones(!side).saturating_sub(self.hand(!side));
        let has_only_placed = self.hand(side) > 0 || self.hand(!side) > 0 && placed_by_other < rules.stones(side);
        if rules.early_moves() || !has_only_placed {
            return 0;
        }
        let lines_at_a_point = board.points().iter().map(|&point| board.lines_through(point).len() as u8).max();
        let most_broken = self.stones_lost(side) * lines_at_a_point.unwrap_or(0);
        self.captures(side).saturating_sub(most_broken)
    }

    /// The stones that `side` has taken or is to take.
    fn captures(&self, side: Side) -> u8 {
        self.stones_lost(!side) + if side == self.to_move() { self.pending() } else { 0 }
    }

    fn stones_lost(&self, side: Side) -> u8 {
        // A position may be given with the colours exchanged, also where the sides start with unequal hands.
        self.rules().stones(side).saturating_sub(self.stones(side).len() + self.hand(side))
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
    use crate::{Position, Rules, Side};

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
    fn captures_need_mills_until_a_side_may_move() {
        for (rules, text, fewest) in [
            ("nine", "a7,d6,g7 a1,b2 6 6 w", 1),
            ("nine", "a7,d6 a1,b2 6 6 w", 0),
            ("nine", "a7,d6,g7,c3,c4,d2,f4,e5,g1 a1,b2,b4,d1,d3,d5 0 1 b", 2),
            ("nine", "a7,d6,g7,c3,c4,d2,f4,e5,g1 a1,b2,b4,d1,d3,d5 0 0 w", 0),
            ("lasker", "a7,d6,g7 a1,b2 7 7 w", 0),
        ] {
            let (position, _) = read_position(rules.parse().unwrap(), text).unwrap();
            assert_eq!(position.fewest_mills(Side::White), fewest, "{position:?}");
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
                for side in [Side::White, Side::Black] {
                    let lines = position.rules().board().lines().iter();
                    let mills = lines.filter(|&&line| position.stones(side).contains(line)).count();
                    assert!(mills >= position.fewest_mills(side).into(), "{position:?}");
                }
                position = rng.choice(position.successors()).filter(|_| rng.u8(..) > 2).map_or(start, |(_, next)| next);
            }
        }
    }
}
