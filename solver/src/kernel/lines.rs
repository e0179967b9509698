//! The lines of the board, on which mills are made.

use std::array::from_fn;

use morris_game::{FromMills, PointSet, Rules};

use super::points::Points;

/// The most lines through one point: four, at the centre of the smallest board.
pub(crate) const MOST_LINES_THROUGH: usize = 4;
/// Room for all the lines of a board, rounded up so that they are tested in whole vectors.
const MOST_LINES: usize = 24;
/// What fills the unused places of a list of lines. No side ever has all these points.
const NEVER_FULL: PointSet = PointSet::from_bits(u32::MAX);

pub(crate) struct Lines {
    lines: [PointSet; MOST_LINES],
    /// For each [index of a point](Points::first_index), the other two points of each line through it.
    partners: [[PointSet; MOST_LINES_THROUGH]; 33],
    /// The most lines through a point of this board.
    most_through: usize,
    mills_are_safe: bool,
}

impl Lines {
    pub(crate) fn new(rules: Rules) -> Self {
        let board = rules.board();
        let mut partners = [[NEVER_FULL; MOST_LINES_THROUGH]; 33];
        let mut most_through = 0;
        for &point in board.points() {
            let through = board.lines_through(point);
            for (pair, &line) in partners[point.index()].iter_mut().zip(through) {
                *pair = line - point;
            }
            most_through = most_through.max(through.len());
        }
        let lines = from_fn(|number| board.lines().get(number).copied().unwrap_or(NEVER_FULL));
        Self { lines, partners, most_through, mills_are_safe: rules.from_mills() == FromMills::Never }
    }

    /// The lines that `stones` fill.
    pub(crate) fn full(&self, stones: PointSet) -> impl Iterator<Item = PointSet> {
        self.lines.iter().copied().filter(move |&line| stones.contains(line))
    }

    /// The other two points of each line through `point`. The list is padded to one length for all points, with sets
    /// that nobody holds, so that a loop over it is predictable.
    #[inline(always)]
    pub(crate) fn partners(&self, point: PointSet) -> &[PointSet] {
        &self.partners[point.first_index()][..self.most_through]
    }

    /// The number of mills that a stone on `point` makes with `stones`.
    #[inline(always)]
    pub(crate) fn mills(&self, point: PointSet, stones: PointSet) -> usize {
        let mut count = 0;
        for pair in self.partners[point.first_index()] {
            count += usize::from(stones.contains(pair));
        }
        count
    }

    /// Whether a stone on `point` makes a mill with `stones`. It does not if `point` is empty.
    #[inline(always)]
    pub(crate) fn closes(&self, point: PointSet, stones: PointSet) -> bool {
        let mut closes = false;
        for pair in self.partners[point.first_index()] {
            closes |= stones.contains(pair);
        }
        closes
    }

    /// Those of `stones` that stand in mills.
    #[inline(always)]
    pub(crate) fn in_mills(&self, stones: PointSet) -> PointSet {
        let mut in_mills = PointSet::EMPTY;
        for &line in &self.lines {
            in_mills = in_mills | if stones.contains(line) { line } else { PointSet::EMPTY };
        }
        in_mills
    }

    /// Whether a mill takes nothing from a side with these stones.
    #[inline(always)]
    pub(crate) fn immune(&self, stones: PointSet) -> bool {
        stones.is_empty() || self.mills_are_safe && self.in_mills(stones) == stones
    }

    /// The *walls* within `occupied`, of at most `most` stones: the sets in which every stone stands in a mill. The
    /// empty set is one, and some are listed twice.
    ///
    /// They are a few columns in a thousand, and the only ones to which the rules for taking make an exception. So
    /// the vector kernels leave the exceptions out, and these columns are mended one at a time.
    pub(crate) fn walls(&self, occupied: PointSet, most: u8) -> Vec<PointSet> {
        let mut walls = Vec::with_capacity(32);
        walls.push(PointSet::EMPTY);
        for line in self.full(occupied) {
            for smaller in 0..walls.len() {
                let wall = walls[smaller] | line;
                if wall != walls[smaller] && wall.len() <= most {
                    walls.push(wall);
                }
            }
        }
        walls
    }
}
