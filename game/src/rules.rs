//! The rules of a game, as a value.

use crate::options::{Blocked, FromMills, Options, Reclosing};
use crate::scope::{Scope, Uncompared};
use crate::{Board, Outcome, PointSet, Shape, Side};

/// A side with fewer stones than this, board and hand together, has lost. With exactly as many it may fly.
pub(crate) const FEWEST_STONES: u8 = 3;
/// The largest hand that a game starts with.
pub(crate) const MOST_STONES: u8 = 12;

/// A board, two hands and the options of play.
///
/// Rules are read from and printed as `PRESET[,option=value...]`. Two spellings of the same rules are equal and print
/// the same. The default is `nine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub(crate) shape: Shape,
    pub(crate) stones: [u8; 2],
    pub(crate) flying: bool,
    pub(crate) from_mills: FromMills,
    pub(crate) double_mill: u8,
    pub(crate) diagonals: bool,
    pub(crate) early_moves: bool,
    pub(crate) full_board: Outcome,
    /// In plies, and 0 for none.
    pub(crate) no_capture_limit: u16,
    pub(crate) same_stone: bool,
    pub(crate) reclosing: Reclosing,
    pub(crate) blocked: Blocked,
    pub(crate) scope: Uncompared,
}

const NINE: Rules = Rules {
    shape: Shape::ThreeRings,
    stones: [9, 9],
    flying: true,
    from_mills: FromMills::IfNoOther,
    double_mill: 1,
    diagonals: false,
    early_moves: false,
    full_board: Outcome::Draw,
    no_capture_limit: 0,
    same_stone: true,
    reclosing: Reclosing::Free,
    blocked: Blocked::Loss,
    scope: Uncompared(Scope::AsStored),
};

const PRESETS: [(&str, Rules); 7] = [
    ("nine", NINE),
    ("tournament", Rules { double_mill: 2, ..NINE }),
    ("lasker", Rules { stones: [10, 10], early_moves: true, ..NINE }),
    ("twelve", Rules { stones: [12, 12], diagonals: true, ..NINE }),
    ("six", Rules { shape: Shape::TwoRings, stones: [6, 6], flying: false, ..NINE }),
    ("five", Rules { shape: Shape::TwoRings, stones: [5, 5], flying: false, ..NINE }),
    ("three", Rules { shape: Shape::Square, stones: [3, 3], flying: false, diagonals: true, ..NINE }),
];

impl Default for Rules {
    fn default() -> Self {
        NINE
    }
}

impl Rules {
    /// The named rule sets.
    pub fn presets() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        PRESETS.into_iter()
    }

    /// The board that the game is played on.
    #[inline]
    pub fn board(self) -> &'static Board {
        Board::of(self.shape, self.diagonals)
    }

    /// The arrangement of the board's points.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The stones in `side`'s hand at the start.
    pub fn stones(self, side: Side) -> u8 {
        self.stones[side as usize]
    }

    /// Whether a side with exactly three stones, board and hand together, moves to any empty point.
    pub fn flying(self) -> bool {
        self.flying
    }

    /// When a stone in a mill may be taken.
    pub fn from_mills(self) -> FromMills {
        self.from_mills
    }

    /// The stones taken by a move that closes two or more mills: 1 or 2.
    pub fn double_mill(self) -> u8 {
        self.double_mill
    }

    /// Whether corners are joined, for moves and for mills.
    pub fn diagonals(self) -> bool {
        self.diagonals
    }

    /// Whether a side with stones in hand may move instead of placing.
    pub fn early_moves(self) -> bool {
        self.early_moves
    }

    /// The result for the side to move when no point is empty: a draw or a loss.
    pub fn full_board(self) -> Outcome {
        self.full_board
    }

    /// The plies without a capture or a placement after which the game is drawn, if there is such a limit.
    #[inline]
    pub fn no_capture_limit(self) -> Option<u16> {
        (self.no_capture_limit > 0).then_some(self.no_capture_limit)
    }

    /// These rules with another [limit](Self::no_capture_limit). A limit of 0 is none.
    #[must_use]
    pub fn with_no_capture_limit(self, plies: Option<u16>) -> Self {
        Self { no_capture_limit: plies.unwrap_or(0), ..self }
    }

    /// Whether a side may move the same stone on two turns running.
    #[inline]
    pub fn same_stone(self) -> bool {
        self.same_stone
    }

    /// When a mill that was opened and closed again takes a stone.
    #[inline]
    pub fn reclosing(self) -> Reclosing {
        self.reclosing
    }

    /// What becomes of a side that has no legal move.
    #[inline]
    pub fn blocked(self) -> Blocked {
        self.blocked
    }

    /// Whether positions have resting stones or marks, so that the same stones can have several values.
    ///
    /// The clock does not count here, since one value and its distance answer for every reading of it.
    #[inline]
    pub fn has_memory(self) -> bool {
        !self.same_stone || self.reclosing != Reclosing::Free
    }

    /// The larger hand at the start, if tables hold only the states [within the bound](crate::Position::is_within_bound).
    ///
    /// That is so under `reclosing=two-moved`, unless a new mill may take nothing: under `from-mills=never`, or under
    /// `early-moves=yes`, which has tables without a stone to take.
    #[inline]
    pub fn bound(self) -> Option<u8> {
        let every_mill_takes = self.from_mills != FromMills::Never && !self.early_moves;
        let has_bound = self.reclosing == Reclosing::TwoMoved && every_mill_takes;
        (has_bound && !matches!(self.scope(), Scope::All)).then(|| self.stones[0].max(self.stones[1]))
    }

    /// The most moves with which a side [within the bound](Self::bound) has closed mills, if the other side has so many
    /// stones `left`, board and hand together.
    #[inline]
    pub fn allowance(self, left: u8) -> Option<u8> {
        self.bound().map(|stones| stones.saturating_sub(left))
    }

    /// Which states are meant.
    #[inline]
    pub fn scope(self) -> Scope {
        self.scope.0
    }

    /// The same game with another scope.
    #[must_use]
    pub fn with_scope(self, scope: Scope) -> Self {
        Self { scope: Uncompared(scope), ..self }
    }

    /// All the options at once.
    pub fn options(self) -> Options {
        let Self {
            shape,
            stones,
            flying,
            from_mills,
            double_mill,
            diagonals,
            early_moves,
            full_board,
            no_capture_limit: _,
            same_stone,
            reclosing,
            blocked,
            scope: _,
        } = self;
        Options {
            shape,
            stones,
            flying,
            from_mills,
            double_mill,
            diagonals,
            early_moves,
            full_board,
            no_capture_limit: self.no_capture_limit(),
            same_stone,
            reclosing,
            blocked,
        }
    }

    /// Whether a side with these stones on the board and in hand flies when it moves.
    #[inline]
    pub fn flies(self, on_board: u8, in_hand: u8) -> bool {
        self.flying && on_board.checked_add(in_hand) == Some(FEWEST_STONES)
    }

    /// Whether a side with this hand may move a stone on the board.
    #[inline]
    pub fn may_move(self, in_hand: u8) -> bool {
        in_hand == 0 || self.early_moves
    }

    /// Whether a side with this hand can have moved a stone already, when the other side holds `other_hand`.
    ///
    /// Sides that start with equal hands place their last stones on turns running, and neither moves before that.
    #[inline]
    pub fn may_have_moved(self, in_hand: u8, other_hand: u8) -> bool {
        let equal_hands = self.stones[0] == self.stones[1];
        self.early_moves || (in_hand == 0 && (other_hand == 0 || !equal_hands))
    }

    /// Those of a side's `stones` that a mill may take.
    #[inline]
    pub fn takeable(self, stones: PointSet) -> PointSet {
        let loose = stones - self.board().in_mills(stones);
        match self.from_mills {
            FromMills::Always => stones,
            FromMills::IfNoOther if loose.is_empty() => stones,
            FromMills::IfNoOther | FromMills::Never => loose,
        }
    }
}
