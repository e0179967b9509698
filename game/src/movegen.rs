//! The legal moves of a position.

use crate::{Blocked, Move, Point, PointSet, Position, Rules};

impl Rules {
    /// The placements, slides and flights to the `empty` points, of a side with these stones and this hand.
    #[inline]
    pub fn steps(self, stones: PointSet, hand: u8, empty: PointSet) -> impl Iterator<Item = Move> {
        let board = self.board();
        let targets = if hand > 0 { empty } else { PointSet::EMPTY };
        let movable = if self.may_move(hand) { stones } else { PointSet::EMPTY };
        let flies = self.flies(stones.len(), hand);
        let shifts = board.points_in(movable).flat_map(move |from| {
            let reach = if flies { empty } else { empty & board.neighbours(from) };
            board.points_in(reach).map(move |to| Move::shift(from, to))
        });
        board.points_in(targets).map(Move::place).chain(shifts)
    }
}

impl Position {
    /// Every legal move, in alphabetical order. There are none if the game is over.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(&mut |mv| moves.push(mv));
        moves.sort_unstable();
        moves
    }

    /// Every legal move with the position that it leads to, in no stated order.
    pub fn successors(&self) -> Vec<(Move, Self)> {
        let mut successors = Vec::with_capacity(32);
        self.each_move(&mut |mv| successors.push((mv, self.after(mv, 0))));
        successors
    }

    /// The number of sequences of `depth` moves from here, a capture being part of its move.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => self.each_move(&mut |_| count += 1),
            _ => self.each_move(&mut |mv| count += self.after(mv, 0).perft(depth - 1)),
        }
        count
    }

    /// The placements, slides and flights, without their captures.
    #[inline]
    pub(crate) fn steps(&self) -> impl Iterator<Item = Move> {
        let (side, memory) = (self.to_move(), self.memory());
        let empty = if self.table().is_lost() { PointSet::EMPTY } else { self.empty_points() };
        self.rules().steps(self.stones(side), self.hand(side), empty).filter(move |&step| memory.allows(step))
    }

    /// The captures that a step earns, whether or not there are stones to take.
    #[inline]
    pub(crate) fn captures_earned(&self, step: Move) -> u8 {
        let Some(to) = step.to else { return self.pending() };
        let stones = self.stones(self.to_move()) | to;
        let stones = step.from.map_or(stones, |from| stones - from);
        self.memory().captures_earned(self.rules(), stones, to)
    }

    /// Whether the side to move has stones enough and finds an empty point, but can neither place nor move.
    pub(crate) fn is_blocked(&self) -> bool {
        let in_play = self.pending() == 0 && !self.table().is_lost() && !self.empty_points().is_empty();
        in_play && self.steps().next().is_none()
    }

    /// Whether the clock has reached the limit.
    #[inline]
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.rules().no_capture_limit() == Some(self.clock())
    }

    fn each_move(&self, visit: &mut impl FnMut(Move)) {
        if self.pending() > 0 {
            let no_step = Move::pass();
            self.each_capture(no_step, self.pending(), visit);
            return;
        }
        if self.is_out_of_time() {
            return;
        }
        if self.rules().blocked() == Blocked::Pass && self.is_blocked() {
            visit(Move::pass());
            return;
        }
        self.steps().for_each(|step| match self.captures_earned(step) {
            0 => visit(step),
            _ if self.rules().takeable(self.stones(!self.to_move())).is_empty() => visit(step),
            earned => self.each_capture(step, earned, visit),
        });
    }

    fn each_capture(&self, step: Move, earned: u8, visit: &mut impl FnMut(Move)) {
        let (rules, victims) = (self.rules(), self.stones(!self.to_move()));
        for first in rules.board().points_in(rules.takeable(victims)) {
            let seconds = if earned == 2 { rules.takeable(victims - first) } else { PointSet::EMPTY };
            if seconds.is_empty() {
                visit(Move { captures: [Some(first), None], ..step });
            }
            for second in rules.board().points_in(seconds) {
                if first < second || !self.may_take_in_order(second, first) {
                    visit(Move { captures: [Some(first), Some(second)], ..step });
                }
            }
        }
    }

    pub(crate) fn may_take_in_order(&self, first: Point, second: Point) -> bool {
        let (rules, victims) = (self.rules(), self.stones(!self.to_move()));
        rules.takeable(victims).contains(first) && rules.takeable(victims - first).contains(second)
    }
}
