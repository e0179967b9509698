//! A move: one whole turn.

use std::cmp::Ordering;
use std::fmt;

use crate::Point;

/// A placement, slide or flight with its captures; the captures alone, where they are pending; or a pass.
///
/// Moves print as `d6`, `d6-d5`, `d6xa1`, `d6-d5xa1xb2`, `xa1` or `pass`, and sort as that text does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Point>,
    pub(crate) captures: [Option<Point>; 2],
}

impl Move {
    /// Places a stone from the hand.
    pub fn place(to: Point) -> Self {
        Self { from: None, to: Some(to), captures: [None; 2] }
    }

    /// Slides or flies a stone.
    pub fn shift(from: Point, to: Point) -> Self {
        Self { from: Some(from), ..Self::place(to) }
    }

    /// Takes a stone, for a mill that is closed already.
    pub fn capture(point: Point) -> Self {
        Self { from: None, to: None, captures: [Some(point), None] }
    }

    /// Does nothing. It is the one legal move of a blocked side under `blocked=pass`.
    pub fn pass() -> Self {
        Self { from: None, to: None, captures: [None; 2] }
    }

    /// This move with one more capture, or `None` if it has two already.
    pub fn capturing(mut self, point: Point) -> Option<Self> {
        *self.captures.iter_mut().find(|slot| slot.is_none())? = Some(point);
        Some(self)
    }

    /// The point that the stone leaves, unless it comes from the hand.
    pub fn from(self) -> Option<Point> {
        self.from
    }

    /// The point that the stone arrives on, unless the move only captures or passes.
    pub fn to(self) -> Option<Point> {
        self.to
    }

    /// The stones taken, in order.
    pub fn captures(self) -> impl Iterator<Item = Point> + Clone {
        self.captures.into_iter().flatten()
    }

    /// Whether the move takes a stone.
    pub fn is_capture(self) -> bool {
        self.captures[0].is_some()
    }

    /// Whether the move is a pass.
    pub fn is_pass(self) -> bool {
        self.to.is_none() && !self.is_capture()
    }

    /// Whether the move places or takes a stone. Those cannot be undone, and set the clock back to 0.
    #[inline]
    pub fn resets_clock(self) -> bool {
        self.is_capture() || (self.from.is_none() && self.to.is_some())
    }

    /// The printed form: each point with the sign before it, if any.
    fn spelling(self) -> impl Iterator<Item = (char, Point)> {
        let to = self.to.map(|to| (if self.from.is_some() { '-' } else { ' ' }, to));
        self.from.map(|from| (' ', from)).into_iter().chain(to).chain(self.captures().map(|point| ('x', point)))
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        // The names of points come before `pass`, and that before a lone capture's `x`.
        self.to.is_none().cmp(&other.to.is_none()).then_with(|| self.spelling().cmp(other.spelling()))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for (sign, point) in self.spelling() {
            text.push(sign);
            text.extend(point.name());
        }
        f.pad(if self.is_pass() { "pass" } else { text.trim_start() })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
