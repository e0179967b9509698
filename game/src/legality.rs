//! Playing a move that someone else proposes, and saying why it is illegal.

use crate::{Blocked, Move, MoveMemory, Point, PointSet, Position, Side};

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text has not the form of a move.
    #[error("{0:?} is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1")]
    Malformed(String),
    /// The board has no such point.
    #[error("{0:?} is not a point of this board")]
    UnknownPoint(String),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A placement with an empty hand.
    #[error("{0} has no stone left to place")]
    EmptyHand(Side),
    /// A slide with stones in hand.
    #[error("{0} must place a stone, and may not move one yet")]
    MustPlace(Side),
    /// The stone would arrive on another.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// There is no stone to move or take.
    #[error("there is no stone on {0}")]
    NoStone(Point),
    /// The side to move would move a stone of the other's.
    #[error("{1} is to move, and {0} is {other}'s", other = !*.1)]
    NotOwn(Point, Side),
    /// A slide between points that no link joins.
    #[error("{0} and {1} are not neighbours, and {2} may not fly")]
    TooFar(Point, Point, Side),
    /// A capture that no mill has earned.
    #[error("no mill gives the right to take {0}")]
    Unearned(Point),
    /// The side to move would take a stone of its own.
    #[error("{0} is {1}'s own stone")]
    OwnStone(Point, Side),
    /// The stone to be taken is protected.
    #[error("{0} stands in a mill, and may not be taken")]
    InMill(Point),
    /// The turn is not complete without a capture.
    #[error("{0} has closed a mill, and must take a stone")]
    MustCapture(Side),
    /// The side would move the same stone on two turns running.
    #[error("the stone on {0} was moved last turn and must rest, under same-stone=no")]
    Resting(Point),
    /// The move fills a marked line, which is no new mill.
    #[error("{0} may not be taken: under reclosing=two-moved this mill is not new until two of its stones have moved")]
    Reclosed(Point),
    /// A pass under rules that have none.
    #[error("there is no pass in these rules: a blocked side may pass only under blocked=pass")]
    NoPassing,
    /// A pass by a side that can move.
    #[error("{0} has a legal move, and blocked=pass lets only a blocked side pass")]
    NotBlocked(Side),
}

impl Position {
    /// Reads a move in our own spelling (`d6`, `d6-d5xa1`, `xa1`, `pass`). [`play`](Self::play) tells if it is legal.
    ///
    /// # Errors
    ///
    /// If the text has not the form of a move, or names a point that the board lacks.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::pass());
        }
        let malformed = || MoveError::Malformed(text.into());
        let point = |name: &str| match name.as_bytes() {
            [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit() => {
                self.rules().board().point(name).ok_or_else(|| MoveError::UnknownPoint(name.into()))
            }
            _ => Err(malformed()),
        };
        let mut parts = text.split(['x', 'X']);
        let step = parts.next().unwrap_or_default();
        let first = match step.split_once('-') {
            Some((from, to)) => Move::shift(point(from)?, point(to)?),
            None if step.is_empty() => Move::capture(point(parts.next().ok_or_else(malformed)?)?),
            None => Move::place(point(step)?),
        };
        parts.try_fold(first, |mv, name| mv.capturing(point(name)?).ok_or_else(malformed))
    }

    /// The position after a whole turn.
    ///
    /// # Errors
    ///
    /// If the move is illegal or lacks a capture. The error names the rule that it breaks.
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        let next = self.play_partial(mv)?;
        if next.pending() > 0 { Err(MoveError::MustCapture(self.to_move())) } else { Ok(next) }
    }

    /// The position after a turn or the first part of one: captures that `mv` leaves out stay pending.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The error names the rule that it breaks.
    pub fn play_partial(&self, mv: Move) -> Result<Self, MoveError> {
        let (rules, side) = (self.rules(), self.to_move());
        let mv = self.normalize(mv);
        let named = mv.from.into_iter().chain(mv.to).chain(mv.captures());
        if let Some(point) = named.into_iter().find(|p| rules.board().points().get(p.index()) != Some(p)) {
            return Err(MoveError::UnknownPoint(point.to_string()));
        }
        if self.ended().is_some() {
            return Err(MoveError::GameOver);
        }
        if let Some(to) = mv.to {
            self.check_step(mv.from, to)?;
        } else if mv.is_pass() {
            self.check_pass()?;
        }
        let mut owed = self.captures_earned(mv);
        let own = self.after(Move { captures: [None; 2], ..mv }, 0).stones(side);
        let mut victims = self.stones(!side);
        for point in mv.captures() {
            owed = owed.checked_sub(1).ok_or_else(|| self.unearned(mv, own, point))?;
            if own.contains(point) {
                return Err(MoveError::OwnStone(point, side));
            } else if !victims.contains(point) {
                return Err(MoveError::NoStone(point));
            } else if !rules.takeable(victims).contains(point) {
                return Err(MoveError::InMill(point));
            }
            victims = victims - point;
        }
        Ok(self.after(mv, if owed > 0 && rules.takeable(victims).is_empty() { 0 } else { owed }))
    }

    /// The spelling of `mv` that [`moves`](Self::moves) gives: of two captures, the alphabetically first legal order.
    pub fn normalize(&self, mv: Move) -> Move {
        let [Some(a), Some(b)] = mv.captures else { return mv };
        let legal =
            [(a.min(b), a.max(b)), (a.max(b), a.min(b))].into_iter().find(|&(a, b)| self.may_take_in_order(a, b));
        legal.map_or(mv, |(first, second)| Move { captures: [Some(first), Some(second)], ..mv })
    }

    /// Why `mv`, after which the mover has the stones `own`, has no right to take the stone on `point`.
    fn unearned(&self, mv: Move, own: PointSet, point: Point) -> MoveError {
        let rules = self.rules();
        let without_marks = mv.to.map_or(0, |to| MoveMemory::default().captures_earned(rules, own, to));
        if without_marks > self.captures_earned(mv) { MoveError::Reclosed(point) } else { MoveError::Unearned(point) }
    }

    fn check_pass(&self) -> Result<(), MoveError> {
        if self.pending() > 0 {
            Err(MoveError::MustCapture(self.to_move()))
        } else if self.rules().blocked() != Blocked::Pass {
            Err(MoveError::NoPassing)
        } else if !self.is_blocked() {
            Err(MoveError::NotBlocked(self.to_move()))
        } else {
            Ok(())
        }
    }

    fn check_step(&self, from: Option<Point>, to: Point) -> Result<(), MoveError> {
        let (rules, side, table) = (self.rules(), self.to_move(), self.table());
        match from {
            _ if self.pending() > 0 => Err(MoveError::MustCapture(side)),
            None if table.mover_hand == 0 => Err(MoveError::EmptyHand(side)),
            Some(_) if !rules.may_move(table.mover_hand) => Err(MoveError::MustPlace(side)),
            Some(from) if self.stones(!side).contains(from) => Err(MoveError::NotOwn(from, side)),
            Some(from) if !self.stones(side).contains(from) => Err(MoveError::NoStone(from)),
            Some(from) if self.memory().resting().contains(from) => Err(MoveError::Resting(from)),
            _ if !self.empty_points().contains(to) => Err(MoveError::Occupied(to)),
            Some(from)
                if !rules.flies(table.mover, table.mover_hand) && !rules.board().neighbours(from).contains(to) =>
            {
                Err(MoveError::TooFar(from, to, side))
            }
            _ => Ok(()),
        }
    }
}
