//! The marks of `reclosing=two-moved`: lines that have been a mill, and are no new one when they are filled again.

use std::fmt;

use crate::{Board, Lines, Point, PointSet, Symmetry};

/// A line that was opened at one of its points. It lasts while the stones on its other two points stay there.
///
/// It prints as the point and then the other two, as in `a7:d7-g7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    point: Point,
    /// In the order of their names.
    keepers: [Point; 2],
}

impl Mark {
    /// The mark on `line` at `point`, which must be one of its three.
    fn new(board: &Board, line: PointSet, point: Point) -> Self {
        let mut others = board.points_in(line - point);
        let mut keepers = [(); 2].map(|()| others.next().expect("a line has three points"));
        keepers.sort_unstable();
        Self { point, keepers }
    }

    /// The point at which the mill was opened.
    pub fn point(self) -> Point {
        self.point
    }

    /// The other two points, whose stones keep the mark.
    pub fn keepers(self) -> PointSet {
        self.keepers.into_iter().collect()
    }

    /// All three points.
    pub fn line(self) -> PointSet {
        self.keepers() | self.point
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}-{}", self.point, self.keepers[0], self.keepers[1])
    }
}

/// A set of marks on one board.
///
/// Sets are ordered like numbers that have a digit for each line, from the [first](Board::lines_in_order) as the least
/// significant. The digit is 0 for no mark, and else counts the line's points.
// Each mark is a bit of the board's `LineTable`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks(u64);

impl Marks {
    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lines that are marked.
    #[inline]
    pub fn lines(self) -> Lines {
        Lines::with_any_of(self.0)
    }

    /// These marks and one on `line` at `point`. `None` if the board has no such line.
    #[inline]
    pub fn with(self, board: &Board, line: PointSet, point: Point) -> Option<Self> {
        let table = &board.line_table;
        let (bit, ..) = table.each(table.bits_of(point)).find(|&(_, known, _)| known == line)?;
        Some(Self(self.0 | bit))
    }

    /// Each mark.
    pub fn list(self, board: &Board) -> impl Iterator<Item = Mark> + Clone {
        board.line_table.each(self.0).map(move |(_, line, point)| Mark::new(board, line, point))
    }

    /// The marks of the side with `stones`.
    pub(crate) fn kept_by(self, board: &Board, stones: PointSet) -> Self {
        let own = board.line_table.each(self.0).filter(|&(_, line, point)| stones.contains(line - point));
        Self(own.map(|(bit, ..)| bit).sum())
    }

    /// The marks on the board turned by `symmetry`.
    pub(crate) fn image(self, board: &Board, symmetry: &Symmetry) -> Self {
        board.line_table.each(self.0).fold(Self::default(), |images, (_, line, point)| {
            let point = board.points_in(symmetry.apply(point.into())).next();
            let added = point.and_then(|point| images.with(board, symmetry.apply(line), point));
            added.expect("a symmetry takes lines to lines")
        })
    }

    /// Whether all are on lines of `board`.
    pub(crate) fn fit(self, board: &Board) -> bool {
        self.0 >> (3 * board.lines().len()) == 0
    }

    /// The number of lines through `point` that `stones` fill and that have no mark.
    #[inline]
    pub(crate) fn new_mills(self, board: &Board, stones: PointSet, point: Point) -> u8 {
        self.in_unmarked_mills(board, stones, point).count() as u8
    }

    /// The marks after one of `stones` has moved away from `point`.
    #[inline]
    pub(crate) fn after_leaving(self, board: &Board, stones: PointSet, point: Point) -> Self {
        Self(self.without_keeper(board, point).0 | self.in_unmarked_mills(board, stones, point).sum::<u64>())
    }

    /// The marks that do not need the stone on `point`.
    #[inline]
    pub(crate) fn without_keeper(self, board: &Board, point: Point) -> Self {
        let table = &board.line_table;
        Self(self.0 & (!table.through(point).all_bits() | table.bits_of(point)))
    }

    /// The bit of `point` in each line through it that `stones` fill and that has no mark.
    #[inline]
    fn in_unmarked_mills(self, board: &Board, stones: PointSet, point: Point) -> impl Iterator<Item = u64> {
        let table = &board.line_table;
        let unmarked = table.each(table.bits_of(point) & !self.lines().all_bits());
        unmarked.filter(move |&(_, line, _)| stones.contains(line)).map(|(bit, ..)| bit)
    }
}
