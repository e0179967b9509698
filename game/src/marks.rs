//! The marks of `reclosing=two-moved`: lines that have been a mill, and are no new one when they are filled again.

use std::fmt;

use crate::{Board, Point, PointSet, Symmetry};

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
// Bit `3 * n + k` stands for the board's line `n` at the `k`-th of its points. No board has more than 20 lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks(u64);

/// The bits of the marks on line `number`.
fn bits_of_line(number: usize) -> u64 {
    0b111 << (3 * number)
}

/// The bit of the mark on line `number`, which has the points `line`, at `point`.
fn bit_of_mark(number: usize, line: PointSet, point: Point) -> u64 {
    let before = line.indices().take_while(|&index| index < point.index()).count();
    1 << (3 * number + before)
}

/// The lines that hold `point`, with their numbers.
fn lines_through(board: &Board, point: Point) -> impl Iterator<Item = (usize, PointSet)> {
    board.lines().iter().copied().enumerate().filter(move |(_, line)| line.contains(point))
}

impl Marks {
    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These marks and one on `line` at `point`. `None` if the board has no such line.
    pub fn with(self, board: &Board, line: PointSet, point: Point) -> Option<Self> {
        let (number, _) = lines_through(board, point).find(|&(_, known)| known == line)?;
        Some(Self(self.0 | bit_of_mark(number, line, point)))
    }

    /// The points at which `line` is marked. In a position that is one or none.
    pub fn on(self, board: &Board, line: PointSet) -> PointSet {
        let Some(number) = board.lines().iter().position(|&known| known == line) else { return PointSet::EMPTY };
        board.points_in(line).filter(|&point| self.0 & bit_of_mark(number, line, point) != 0).collect()
    }

    /// Each mark.
    pub fn list(self, board: &Board) -> impl Iterator<Item = Mark> + Clone {
        let marked = board.lines().iter().enumerate().filter(move |&(number, _)| self.0 & bits_of_line(number) != 0);
        marked.flat_map(move |(number, &line)| {
            let points = board.points_in(line).filter(move |&point| self.0 & bit_of_mark(number, line, point) != 0);
            points.map(move |point| Mark::new(board, line, point))
        })
    }

    /// The marks on the board turned by `symmetry`.
    pub(crate) fn image(self, board: &Board, symmetry: &Symmetry) -> Self {
        self.list(board).fold(Self::default(), |images, mark| {
            let point = board.points_in(symmetry.apply(mark.point.into())).next();
            let added = point.and_then(|point| images.with(board, symmetry.apply(mark.line()), point));
            added.expect("a symmetry takes lines to lines")
        })
    }

    /// Whether all are on lines of `board`.
    pub(crate) fn fit(self, board: &Board) -> bool {
        self.0 >> (3 * board.lines().len()) == 0
    }

    /// The number of lines through `point` that `stones` fill and that have no mark.
    pub(crate) fn new_mills(self, board: &Board, stones: PointSet, point: Point) -> u8 {
        let filled = lines_through(board, point).filter(|&(_, line)| stones.contains(line));
        filled.filter(|&(number, _)| self.0 & bits_of_line(number) == 0).count() as u8
    }

    /// The marks after one of `stones` has moved away from `point`.
    pub(crate) fn after_leaving(self, board: &Board, stones: PointSet, point: Point) -> Self {
        let mut marks = self.without_keeper(board, point);
        for (number, line) in lines_through(board, point) {
            let was_unmarked = self.0 & bits_of_line(number) == 0;
            if was_unmarked && stones.contains(line) {
                marks.0 |= bit_of_mark(number, line, point);
            }
        }
        marks
    }

    /// The marks that do not need the stone on `point`.
    pub(crate) fn without_keeper(self, board: &Board, point: Point) -> Self {
        let mut bits = self.0;
        for (number, line) in lines_through(board, point) {
            bits &= !bits_of_line(number) | bit_of_mark(number, line, point);
        }
        Self(bits)
    }
}
