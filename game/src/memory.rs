//! What a position remembers of the moves that led to it.

use crate::{Marks, Move, Point, PointSet, Reclosing, Rules, Symmetry};

/// The part of a position that the stones do not show: the clock, the resting stones and the marks.
///
/// A resting stone or a mark belongs to the side whose stones it is about, so the memory need not say whose it is.
/// [`Position::with_memory`](crate::Position::with_memory) checks it against the stones and the rules. Memories are
/// ordered by their marks, and then by their resting stones.
///
/// ```
/// use morris_game::notation::read_position;
/// use morris_game::Side;
///
/// let rules = "five,same-stone=no,no-capture-limit=30".parse()?;
/// let (position, _notes) = read_position(rules, "a1,b2,e5 a5,c4,d2 w")?;
/// let next = position.play(position.parse_move("a1-c1")?)?;
/// assert_eq!(next.to_string(), "b2,c1,e5 a5,c4,d2 0 0 b clock=1 resting=c1");
/// assert_eq!(next.resting(Side::White), rules.board().point("c1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveMemory {
    marks: Marks,
    resting: PointSet,
    clock: u16,
}

impl MoveMemory {
    /// The plies since the last capture or placement, under a limit.
    #[inline]
    pub fn clock(self) -> u16 {
        self.clock
    }

    /// The stones that were moved on their sides' last turns, under `same-stone=no`.
    #[inline]
    pub fn resting(self) -> PointSet {
        self.resting
    }

    /// The marks of both sides, under `reclosing=two-moved`.
    #[inline]
    pub fn marks(self) -> Marks {
        self.marks
    }

    /// This memory with another clock.
    #[inline]
    #[must_use]
    pub fn with_clock(self, clock: u16) -> Self {
        Self { clock, ..self }
    }

    /// This memory with other resting stones.
    #[inline]
    #[must_use]
    pub fn with_resting(self, resting: PointSet) -> Self {
        Self { resting, ..self }
    }

    /// This memory with other marks.
    #[inline]
    #[must_use]
    pub fn with_marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// The resting stone and the marks of the side with `stones`, without the clock.
    #[must_use]
    pub fn of_side(self, rules: Rules, stones: PointSet) -> Self {
        Self { resting: self.resting & stones, marks: self.marks.kept_by(rules.board(), stones), clock: 0 }
    }

    /// The memory of the position turned by `symmetry`, which must be one of the board's.
    #[must_use]
    pub fn image(self, rules: Rules, symmetry: &Symmetry) -> Self {
        Self { resting: symmetry.apply(self.resting), marks: self.marks.image(rules.board(), symmetry), ..self }
    }

    /// Whether a placement, slide or flight that the board allows is legal under this memory too.
    #[inline]
    pub fn allows(self, step: Move) -> bool {
        step.from().is_none_or(|from| !self.resting.contains(from))
    }

    /// The captures that a side earns by arriving on `to`, after which it has `stones`.
    #[inline]
    pub fn captures_earned(self, rules: Rules, stones: PointSet, to: Point) -> u8 {
        let board = rules.board();
        let mills = if self.marks.is_empty() {
            board.mills_through(to, stones)
        } else {
            self.marks.new_mills(board, stones, to)
        };
        mills.min(rules.double_mill())
    }

    /// The resting stones and marks after the side with `stones` has placed, moved or passed, and before it captures.
    #[inline]
    #[must_use]
    pub fn after_step(mut self, rules: Rules, stones: PointSet, step: Move) -> Self {
        self.resting = self.resting - stones;
        let (Some(from), Some(to)) = (step.from(), step.to()) else { return self };
        if !rules.same_stone() {
            self.resting = self.resting | to;
        }
        if rules.reclosing() == Reclosing::TwoMoved {
            self.marks = self.marks.after_leaving(rules.board(), stones, from);
        }
        self
    }

    /// The resting stones and marks after the stone on `point` is taken.
    #[inline]
    #[must_use]
    pub fn after_capture(self, rules: Rules, point: Point) -> Self {
        Self { resting: self.resting - point, marks: self.marks.without_keeper(rules.board(), point), ..self }
    }
}
