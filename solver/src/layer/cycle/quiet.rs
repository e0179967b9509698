//! The quiet moves of a single position, forwards and backwards.

use morris_game::{Blocked, PointSet};

use crate::kernel::cell::Column;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::Stones;

/// The most stones that a flying side has.
const FLYERS: u32 = 3;
/// The bit of a pass in [`Untried`]. No link has it, and so it changes no points.
const PASS: u64 = 1 << 63;

/// Moves of one position that are yet to be tried, those that close mills included.
///
/// For a side that slides there is a bit for each link. For one that flies there are three bits for each empty point,
/// one for each stone.
#[derive(Clone, Copy)]
pub(super) struct Untried {
    moves: u64,
    flies: bool,
    /// Whether a mill would take nothing, so that every move is quiet.
    mills_are_idle: bool,
}

impl Untried {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.moves == 0
    }
}

/// How the side with some hand moves.
#[derive(Clone, Copy)]
pub(super) struct QuietMoves<'a> {
    geometry: &'a Geometry,
    /// The number of its stones on the board with which it flies, if there is one.
    flies_with: Option<u8>,
    /// Whether it passes when it cannot slide.
    passes: bool,
}

impl<'a> QuietMoves<'a> {
    pub(super) fn new(geometry: &'a Geometry, hand: u8) -> Self {
        let rules = geometry.rules;
        let flies_with = (0..=FLYERS as u8).find(|&on_board| rules.flies(on_board, hand));
        Self { geometry, flies_with, passes: hand == 0 && rules.blocked() == Blocked::Pass }
    }

    #[inline(always)]
    pub(super) fn flies(&self, own: PointSet) -> bool {
        Some(own.len()) == self.flies_with
    }

    /// All the moves of this side as the mover.
    #[inline(always)]
    pub(super) fn all(&self, stones: Stones) -> Untried {
        let geometry = self.geometry;
        let flies = self.flies(stones.mover());
        let moves = if flies {
            const FIRST_OF_EACH_THREE: u64 = 0o111_111_111_111_111_111_111;
            let empty_points = u32::from((geometry.all - stones.occupied).len());
            let to_every_point = FIRST_OF_EACH_THREE * ((1 << stones.mover().len()) - 1);
            to_every_point & u64::MAX.unbounded_shr(u64::BITS.saturating_sub(FLYERS * empty_points))
        } else {
            let slides = geometry.links.open(stones.mover(), stones.occupied).0;
            if self.passes && slides == 0 { PASS } else { slides }
        };
        Untried { moves, flies, mills_are_idle: geometry.lines.immune(stones.waiter) }
    }

    /// Takes one move out of `untried`, which must have one. Returns where it leads, and whether it is quiet.
    ///
    /// Slides in the last ring come first, because they lead to rows near by.
    #[inline(always)]
    pub(super) fn try_next(&self, stones: Stones, untried: &mut Untried) -> (Stones, bool) {
        let geometry = self.geometry;
        let bit = untried.moves.ilog2();
        untried.moves ^= 1 << bit;
        let changed = if untried.flies {
            let from = geometry.points(stones.mover(), Column(1 << (bit % FLYERS)));
            let to = geometry.points(geometry.all - stones.occupied, Column(1 << (bit / FLYERS)));
            from | to
        } else {
            geometry.links.ends(bit)
        };
        let after = stones.after(changed);
        let closes = geometry.lines.closes(changed - stones.occupied, after.waiter);
        (after, untried.mills_are_idle | !closes)
    }

    /// The stones of this side as the waiter that a quiet move can have brought to where they are.
    #[inline(always)]
    pub(super) fn quietly_arrived(&self, stones: Stones) -> PointSet {
        let lines = &self.geometry.lines;
        if lines.immune(stones.mover()) { stones.waiter } else { stones.waiter - lines.in_mills(stones.waiter) }
    }

    /// Whether this side as the waiter can have just passed. It must not be one that flies.
    #[inline(always)]
    pub(super) fn can_have_passed(&self, stones: Stones) -> bool {
        self.passes && self.geometry.links.open(stones.waiter, stones.occupied).0 == 0
    }
}
