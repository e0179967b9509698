//! One number for each point and each move of a game.

use std::cmp::Reverse;

use morris_game::{Move, Point, PointSet, Rules};

/// The numbers of a game's points and moves.
///
/// The *column* of a point is its place in reading order: rank by rank from the top, and from left to right. A move is
/// a *step* and its captures. On a board of `P` points the steps are numbered like this:
///
/// | Step | Number |
/// |---|---|
/// | a placement on `to` | `to` |
/// | a slide or a flight | `P + P * from + to` |
/// | none, in a pass or where only captures are left to make | `P + P * P` |
///
/// With `S` steps in all, a move's number is `step + S * (first + (P + 1) * second)`. There `first` and `second` are
/// 0 for no capture, and otherwise one more than the column of the stone taken.
///
/// ```
/// use morris_game::{Position, Rules};
/// use morris_dataset::Numbering;
///
/// let rules = Rules::default();
/// let numbering = Numbering::new(rules);
/// let mv = Position::start(rules).parse_move("a7-d7xg7")?;
/// assert_eq!(numbering.number(mv), 25 + 601 * 3);
/// assert_eq!(numbering.numbered(25 + 601 * 3), Some(mv));
/// # Ok::<(), morris_game::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbering {
    /// The point of each column.
    points: Vec<Point>,
    /// The column of each point, by its index.
    columns: Vec<u32>,
    most_captures: u32,
}

impl Numbering {
    /// The numbering for `rules`. A number means the same under all rules that have the same points.
    pub fn new(rules: Rules) -> Self {
        let mut points = rules.board().points().to_vec();
        points.sort_by_key(|point| (Reverse(point.rank()), point.file()));
        let mut columns = vec![0; points.len()];
        for (column, point) in (0..).zip(&points) {
            columns[point.index()] = column;
        }
        Self { points, columns, most_captures: rules.double_mill().into() }
    }

    /// The board's points, in the order of their columns.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The column of a point.
    ///
    /// # Panics
    ///
    /// If the point is one of a larger board.
    pub fn column(&self, point: Point) -> u32 {
        self.columns[point.index()]
    }

    /// The columns of those of the board's points that are in `set`, lowest first.
    pub fn columns(&self, set: PointSet) -> impl Iterator<Item = u32> {
        (0..).zip(&self.points).filter(move |&(_, &point)| set.contains(point)).map(|(column, _)| column)
    }

    /// The number of steps: 601 on 24 points. A move's number modulo this is the number of its step.
    pub fn step_count(&self) -> u32 {
        self.no_step() + 1
    }

    /// One more than the greatest number of a move under these rules: 15,025 in the standard game.
    pub fn move_count(&self) -> u32 {
        self.step_count() * self.capture_count().pow(self.most_captures)
    }

    /// The number of a move.
    ///
    /// # Panics
    ///
    /// If the move names a point of a larger board.
    pub fn number(&self, mv: Move) -> u32 {
        let step = match (mv.from(), mv.to()) {
            (_, None) => self.no_step(),
            (None, Some(to)) => self.column(to),
            (Some(from), Some(to)) => self.width() * (1 + self.column(from)) + self.column(to),
        };
        let mut captures = mv.captures().map(|point| 1 + self.column(point));
        let first = captures.next().unwrap_or(0);
        let second = captures.next().unwrap_or(0);
        step + self.step_count() * (first + self.capture_count() * second)
    }

    /// The move with this number, if there is one. Whether it is legal depends on the position.
    pub fn numbered(&self, number: u32) -> Option<Move> {
        if number >= self.move_count() {
            return None;
        }
        let step = self.numbered_step(number % self.step_count());
        let captures = number / self.step_count();
        match (captures % self.capture_count(), captures / self.capture_count()) {
            (0, 0) => Some(step),
            (0, _) => None,
            (first, 0) => step.capturing(self.point(first - 1)),
            (first, second) => step.capturing(self.point(first - 1))?.capturing(self.point(second - 1)),
        }
    }

    fn numbered_step(&self, step: u32) -> Move {
        let to = self.point(step % self.width());
        match step / self.width() {
            _ if step == self.no_step() => Move::pass(),
            0 => Move::place(to),
            after_from => Move::shift(self.point(after_from - 1), to),
        }
    }

    fn point(&self, column: u32) -> Point {
        self.points[column as usize]
    }

    fn width(&self) -> u32 {
        self.points.len() as u32
    }

    fn no_step(&self) -> u32 {
        self.width() * (1 + self.width())
    }

    /// The choices for one capture: any point, or none.
    fn capture_count(&self) -> u32 {
        self.width() + 1
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Position;

    use super::*;

    #[test]
    fn columns_are_in_reading_order() {
        let numbering = Numbering::new("three".parse().unwrap());
        assert_eq!(format!("{:?}", numbering.points()), "[a3, b3, c3, a2, b2, c2, a1, b1, c1]");
    }

    #[test]
    fn each_kind_of_move_has_its_documented_number() {
        let rules = "tournament".parse().unwrap();
        let numbering = Numbering::new(rules);
        assert_eq!((numbering.step_count(), numbering.move_count()), (601, 601 * 25 * 25));
        for (text, number) in [
            ("a7", 0),
            ("g1", 23),
            ("d7-a7", 24 + 24),
            ("g1-d1", 24 + 24 * 23 + 22),
            ("pass", 600),
            ("xa7", 600 + 601),
            ("d7xg1", 1 + 601 * 24),
            ("d7xa7xg7", 1 + 601 * (1 + 25 * 3)),
        ] {
            assert_eq!(numbering.number(Position::start(rules).parse_move(text).unwrap()), number, "{text}");
        }
    }

    #[test]
    fn every_number_of_a_move_reads_back() {
        for (rules, moves) in [("nine", 601 * 25), ("five,double-mill=2", 273 * (17 + 16 * 16))] {
            let numbering = Numbering::new(rules.parse().unwrap());
            let numbered: Vec<(u32, Move)> =
                (0..numbering.move_count() + 999).filter_map(|n| Some((n, numbering.numbered(n)?))).collect();
            assert_eq!(numbered.len(), moves);
            assert!(numbered.iter().all(|&(number, mv)| numbering.number(mv) == number));
        }
    }
}
