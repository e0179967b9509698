//! Whether a position's mills and marks fit its captures.

use crate::{FromMills, Lines, Position, Rules, Side};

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

    /// The lines of `side` that are complete or marked. Each has been a new mill.
    fn closed_lines(&self, side: Side) -> Lines {
        let (board, stones) = (self.rules().board(), self.stones(side));
        board.mills(stones) | self.memory().marks().kept_by(board, stones).lines()
    }

    /// Whether each side's mills and marks need no more captures than it has made.
    ///
    /// That is so in every position of a game, though not every such position can be reached.
    pub fn is_possible(&self) -> bool {
        let board = self.rules().board();
        let fits = |side| self.most_closings(side).is_none_or(|moves| board.can_close(self.closed_lines(side), moves));
        fits(Side::White) && fits(Side::Black)
    }

    /// Whether each side has the [fewest mills](Self::fewest_mills) that its captures need.
    pub fn has_mills_for_captures(&self) -> bool {
        let mills = |side: Side| self.rules().board().mills(self.stones(side)).count();
        [Side::White, Side::Black].into_iter().all(|side| mills(side) >= self.fewest_mills(side))
    }

    /// Whether tables of `rules`, which are its own in some [scope](Rules::scope), hold this position.
    ///
    /// They hold every [possible](Self::is_possible) position. Tables know nothing of colour, so where the sides start
    /// with unequal hands they hold a few more.
    pub fn is_within_bound(&self, rules: Rules) -> bool {
        let fits = |side: Side| {
            let due = if side == self.to_move() { self.pending() } else { 0 };
            let allowance = rules.allowance(self.stones(!side).len() + self.hand(!side));
            allowance.is_none_or(|moves| rules.board().can_close(self.closed_lines(side), moves + due))
        };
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
            ("nine,stones=5,reclosing=two-moved", "a7,d7,a1,d1 b2,c3,e5,f6 w marks=g7:a7-d7", true),
            ("nine,stones=5,reclosing=two-moved", "a7,d7,a1,d1 b2,c3,e5,f6 w marks=g7:a7-d7,g1:a1-d1", false),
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
        let with_marks = ["nine,reclosing=two-moved", "twelve,stones=5:8,reclosing=two-moved"];
        for rules in ["tournament", "twelve", "lasker", "three,stones=4:6", "six,stones=3:9"].iter().chain(&with_marks)
        {
            let start = Position::start(rules.parse::<Rules>().unwrap());
            let mut position = start;
            for _ in 0..20_000 {
                assert!(position.is_possible() && position.has_mills_for_captures(), "{position:?}");
                assert!(position.is_within_bound(position.rules()), "{position:?}");
                position = rng.choice(position.successors()).filter(|_| rng.u8(..) > 2).map_or(start, |(_, next)| next);
            }
        }
    }
}
