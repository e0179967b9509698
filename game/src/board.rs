//! Boards as data: points, links, lines and symmetries.
//!
//! Points are numbered ring by ring, eight to a ring, clockwise from the top left corner. The table format depends on
//! this numbering.

use std::fmt;
use std::sync::OnceLock;

use crate::lines::{LineTable, Lines};
use crate::{Point, PointSet};

/// The arrangement of a board's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Three rings: 24 points, `a1` to `g7`.
    ThreeRings,
    /// Two rings: 16 points, `a1` to `e5`.
    TwoRings,
    /// Three by three: 9 points, `a1` to `c3`.
    Square,
}

impl Shape {
    /// The distance of each ring from the centre, in the order of their numbers. A ring of radius 0 is one point.
    fn radii(self) -> &'static [i8] {
        match self {
            Self::ThreeRings => &[2, 1, 3],
            Self::TwoRings => &[1, 2],
            Self::Square => &[1, 0],
        }
    }
}

/// The directions from the centre to a ring's points. The even ones are corners.
const COMPASS: [(i8, i8); 8] = [(-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)];

/// The files and the ranks of the largest board.
const WIDEST: usize = 7;

/// A map of a board onto itself that keeps its links and lines.
#[derive(Clone)]
pub struct Symmetry {
    /// The image of each byte of a set.
    bytes: [[u32; 256]; 3],
}

impl Symmetry {
    fn new(images: &[Point]) -> Self {
        let image = |set: PointSet| set.indices().filter_map(|i| images.get(i).copied()).collect::<PointSet>().bits();
        Self { bytes: [0, 8, 16].map(|shift| std::array::from_fn(|b| image(PointSet::from_bits((b as u32) << shift)))) }
    }

    /// The image of a set of points.
    #[inline]
    pub fn apply(&self, set: PointSet) -> PointSet {
        let [a, b, c, _] = set.bits().to_le_bytes().map(usize::from);
        PointSet::from_bits(self.bytes[0][a] | self.bytes[1][b] | self.bytes[2][c])
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Symmetry").finish_non_exhaustive()
    }
}

/// The points of a game and how they are joined. [`Rules::board`](crate::Rules::board) gives one.
#[derive(Debug)]
pub struct Board {
    points: Vec<Point>,
    /// The point on each file and rank, if there is one.
    grid: [[Option<Point>; WIDEST]; WIDEST],
    neighbours: Vec<PointSet>,
    lines: Vec<PointSet>,
    lines_through: Vec<Vec<PointSet>>,
    pub(crate) line_table: LineTable,
    symmetries: Vec<Symmetry>,
}

impl Board {
    #[inline]
    pub(crate) fn of(shape: Shape, diagonals: bool) -> &'static Self {
        static BOARDS: [[OnceLock<Board>; 2]; 3] = [const { [const { OnceLock::new() }; 2] }; 3];
        BOARDS[shape as usize][usize::from(diagonals)].get_or_init(|| Self::build(shape, diagonals))
    }

    fn build(shape: Shape, diagonals: bool) -> Self {
        let radii = shape.radii();
        let outer = radii.iter().copied().max().unwrap_or(0);
        let place = |radius: i8, way: usize| (COMPASS[way % 8].0 * radius, COMPASS[way % 8].1 * radius);
        let mut places: Vec<(i8, i8)> = radii.iter().flat_map(|&r| (0..8).map(move |way| place(r, way))).collect();
        places.dedup();
        let points: Vec<Point> = (0..)
            .zip(&places)
            .map(|(index, &(x, y))| Point { file: (x + outer) as u8, rank: (y + outer) as u8, index })
            .collect();
        let mut grid = [[None; WIDEST]; WIDEST];
        for &point in &points {
            grid[usize::from(point.file)][usize::from(point.rank)] = Some(point);
        }
        let at = |radius: i8, way: usize| {
            points[places.iter().position(|&p| p == place(radius, way)).expect("a ring has all its points")]
        };

        // A path is a straight run of linked points: the side of a ring, or a spoke across the rings.
        let inner = if shape == Shape::Square { -outer } else { 1 };
        let sides = (1..=outer).flat_map(|r| [0, 2, 4, 6].map(|way| (way..way + 3).map(|w| at(r, w)).collect()));
        let spokes = (0..if shape == Shape::Square { 4 } else { 8 })
            .filter(|way| diagonals || way % 2 == 1)
            .map(|way| (inner..=outer).map(|r| at(r, way)).collect());
        let paths: Vec<Vec<Point>> = sides.chain(spokes).collect();

        let mut neighbours = vec![PointSet::EMPTY; points.len()];
        for link in paths.iter().flat_map(|path| path.windows(2)) {
            for (a, b) in [(link[0], link[1]), (link[1], link[0])] {
                neighbours[a.index()] = neighbours[a.index()] | b;
            }
        }
        let lines: Vec<PointSet> =
            paths.iter().filter(|path| path.len() == 3).map(|path| path.iter().copied().collect()).collect();
        let lines_through = points.iter().map(|&p| lines.iter().copied().filter(|l| l.contains(p)).collect()).collect();

        let symmetries = (0..if shape == Shape::Square { 8 } else { 16 })
            .map(|number: usize| {
                let (turns, mirrored, inside_out) = (number % 4, number & 4 != 0, number & 8 != 0);
                let image = |i: usize| {
                    let radius = if inside_out { outer + 1 - radii[i / 8] } else { radii[i / 8] };
                    at(radius, 2 * turns + if mirrored { 8 - i % 8 } else { i % 8 })
                };
                Symmetry::new(&(0..points.len()).map(image).collect::<Vec<Point>>())
            })
            .collect();
        let line_table = LineTable::new(&lines, &points);
        Self { points, grid, neighbours, lines, lines_through, line_table, symmetries }
    }

    /// Every point, in the order of their [indices](Point::index).
    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The set of every point.
    #[inline]
    pub fn all(&self) -> PointSet {
        PointSet::from_bits((1 << self.points.len()) - 1)
    }

    /// The board's points in `set`, in the order of their indices.
    #[inline]
    pub fn points_in(&self, set: PointSet) -> impl Iterator<Item = Point> + Clone {
        (set & self.all()).indices().map(|i| self.points[i])
    }

    /// The point with this name, such as `d6`, in either case.
    pub fn point(&self, name: &str) -> Option<Point> {
        let &[file, rank] = name.as_bytes() else { return None };
        let file = file.to_ascii_lowercase().checked_sub(b'a')?;
        let rank = rank.checked_sub(b'1')?;
        *self.grid.get(usize::from(file))?.get(usize::from(rank))?
    }

    /// The points that a stone on `point` can slide to.
    #[inline]
    pub fn neighbours(&self, point: Point) -> PointSet {
        self.neighbours.get(point.index()).copied().unwrap_or_default()
    }

    /// Every three points that make a mill.
    #[inline]
    pub fn lines(&self) -> &[PointSet] {
        &self.lines
    }

    /// Every line in the numeric order of its points, as those and as a set of one line.
    #[inline]
    pub fn lines_in_order(&self) -> impl Iterator<Item = (PointSet, Lines)> {
        self.line_table.all()
    }

    /// The lines that `stones` fill.
    #[inline]
    pub fn mills(&self, stones: PointSet) -> Lines {
        let filled = self.lines_in_order().filter(|&(points, _)| stones.contains(points));
        filled.fold(Lines::default(), |mills, (_, line)| mills | line)
    }

    /// Whether so many `moves` can have closed all of `lines`. Lines that cross may have been closed at once.
    #[inline]
    pub fn can_close(&self, lines: Lines, moves: u8) -> bool {
        self.line_table.can_meet(lines, moves)
    }

    /// The lines that hold `point`.
    #[inline]
    pub fn lines_through(&self, point: Point) -> &[PointSet] {
        self.lines_through.get(point.index()).map_or(&[], Vec::as_slice)
    }

    /// The number of mills of `stones` that hold `point`.
    #[inline]
    pub fn mills_through(&self, point: Point, stones: PointSet) -> u8 {
        self.lines_through(point).iter().filter(|&&line| stones.contains(line)).count() as u8
    }

    /// Those of `stones` that stand in a mill.
    #[inline]
    pub fn in_mills(&self, stones: PointSet) -> PointSet {
        self.lines.iter().copied().filter(|&line| stones.contains(line)).collect()
    }

    /// The board's symmetries, the identity first.
    #[inline]
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// For each of the [symmetries](Self::symmetries), the number of the one that undoes it.
    pub fn inverses(&self) -> Vec<usize> {
        let points = self.points.iter().map(|&point| PointSet::from(point));
        let inverse = |forth: &Symmetry| {
            let undoes = |back: &Symmetry| points.clone().all(|point| back.apply(forth.apply(point)) == point);
            self.symmetries.iter().position(undoes).expect("the symmetries of a board are a group")
        };
        self.symmetries.iter().map(inverse).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_their_points_links_lines_and_symmetries() {
        for (shape, diagonals, sizes) in [
            (Shape::ThreeRings, false, [24, 32, 16, 16]),
            (Shape::ThreeRings, true, [24, 40, 20, 16]),
            (Shape::TwoRings, false, [16, 20, 8, 16]),
            (Shape::Square, false, [9, 12, 6, 8]),
            (Shape::Square, true, [9, 16, 8, 8]),
        ] {
            let board = Board::of(shape, diagonals);
            let links: Vec<PointSet> = (board.points().iter())
                .flat_map(|&p| board.points_in(board.neighbours(p)).map(move |q| PointSet::from(p) | q))
                .collect();
            assert_eq!([board.points().len(), links.len() / 2, board.lines().len(), board.symmetries().len()], sizes);
            for (symmetry, inverse) in board.symmetries().iter().zip(board.inverses()) {
                assert!(links.iter().all(|&link| board.symmetries()[inverse].apply(symmetry.apply(link)) == link));
                assert!(links.iter().all(|&link| links.contains(&symmetry.apply(link))));
                assert!(board.lines().iter().all(|&line| board.lines().contains(&symmetry.apply(line))));
            }
        }
    }

    #[test]
    fn points_are_numbered_as_the_format_says() {
        let names = |shape| Board::of(shape, false).points().iter().map(|p| format!("{p} ")).collect::<String>();
        assert_eq!(
            names(Shape::ThreeRings),
            "b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4 a7 d7 g7 g4 g1 d1 a1 a4 "
        );
        assert_eq!(names(Shape::TwoRings), "b4 c4 d4 d3 d2 c2 b2 b3 a5 c5 e5 e3 e1 c1 a1 a3 ");
        assert_eq!(names(Shape::Square), "a3 b3 c3 c2 c1 b1 a1 a2 b2 ");
    }
}
