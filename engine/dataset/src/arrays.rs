//! Positions as rows of numbers, seen from the side to move.

use morris_game::{PointSet, Position, Rules, Setup, SetupError, Side};

use crate::Numbering;

const MOVER: i8 = 1;
const WAITER: i8 = -1;
const EMPTY: i8 = 0;

/// Many positions as flat arrays, one row after another.
///
/// A row knows no colours, and reads as a position with White to move. It has no room for pending captures, resting
/// stones or marks.
///
/// ```
/// use morris_dataset::Arrays;
///
/// let arrays = Arrays { boards: vec![0, 0, 0, 0, -1, 0, 0, 0, 0], hands: vec![3, 2], clocks: None };
/// assert_eq!(arrays.positions("three".parse()?)?[0].to_string(), "- b2 3 2 w");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrays {
    /// For each [column](Numbering): 1 for a stone of the side to move, -1 for one of the other side, and 0 for none.
    pub boards: Vec<i8>,
    /// The stones in the hand of the side to move, and then in that of the other side.
    pub hands: Vec<u8>,
    /// The [clock](Position::clock). Without it every clock stands at 0.
    pub clocks: Option<Vec<u16>>,
}

/// Why [`Arrays`] and positions do not convert. Rows count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArraysError {
    /// The arrays do not hold the same number of whole rows.
    #[error("the boards, hands and clocks do not have the same number of rows")]
    Lengths,
    /// A board holds a number that stands for nothing.
    #[error("row {row}: the board holds {found}, but a point is 1 (the mover's), -1 (the other side's) or 0 (empty)")]
    NoStone {
        /// The first row at fault.
        row: usize,
        /// The number.
        found: i8,
    },
    /// A row is no position of the game.
    #[error("row {row}, read with White to move: {reason}")]
    Impossible {
        /// The first row at fault.
        row: usize,
        /// What is wrong with it.
        reason: SetupError,
    },
}

impl Arrays {
    /// The rows of `positions`, which must all be on the board of `rules`. Only the stones, hands and clocks are kept.
    pub fn of(rules: Rules, positions: &[Position]) -> Self {
        let numbering = Numbering::new(rules);
        let mut boards = Vec::with_capacity(positions.len() * numbering.points().len());
        let mut hands = Vec::with_capacity(positions.len() * 2);
        for position in positions {
            let sides = [position.to_move(), !position.to_move()];
            let [mover, waiter] = sides.map(|side| position.stones(side));
            boards.extend(
                numbering
                    .points()
                    .iter()
                    .map(|&point| MOVER * i8::from(mover.contains(point)) + WAITER * i8::from(waiter.contains(point))),
            );
            hands.extend(sides.map(|side| position.hand(side)));
        }
        Self { boards, hands, clocks: Some(positions.iter().map(Position::clock).collect()) }
    }

    /// The position of each row.
    ///
    /// # Errors
    ///
    /// If the arrays differ in their numbers of rows, or a row is no position under `rules`.
    pub fn positions(&self, rules: Rules) -> Result<Vec<Position>, ArraysError> {
        let numbering = Numbering::new(rules);
        let rows = self.boards.len() / numbering.points().len();
        let is_whole = self.boards.len() == rows * numbering.points().len()
            && self.hands.len() == rows * 2
            && self.clocks.as_ref().is_none_or(|clocks| clocks.len() == rows);
        if !is_whole {
            return Err(ArraysError::Lengths);
        }
        let mut positions = Vec::with_capacity(rows);
        for row in 0..rows {
            positions.push(self.position(rules, &numbering, row)?);
        }
        Ok(positions)
    }

    fn position(&self, rules: Rules, numbering: &Numbering, row: usize) -> Result<Position, ArraysError> {
        let points = numbering.points();
        let board = &self.boards[row * points.len()..][..points.len()];
        if let Some(&found) = board.iter().find(|cell| ![MOVER, WAITER, EMPTY].contains(cell)) {
            return Err(ArraysError::NoStone { row, found });
        }
        let stones = [MOVER, WAITER].map(|owner| {
            let bits = board.iter().zip(points).map(|(&cell, point)| u32::from(cell == owner) << point.index());
            PointSet::from_bits(bits.sum())
        });
        let hands = [self.hands[2 * row], self.hands[2 * row + 1]];
        let clock = self.clocks.as_ref().map_or(0, |clocks| clocks[row]);
        Position::new(rules, Setup { stones, hands, to_move: Side::White, pending: 0 })
            .and_then(|position| position.with_clock(clock))
            .map_err(|reason| ArraysError::Impossible { row, reason })
    }
}

#[cfg(test)]
mod tests {
    use morris_game::notation::read_position;

    use super::*;

    #[test]
    fn a_row_is_seen_from_the_side_to_move_and_keeps_the_clock() {
        let rules = "three,no-capture-limit=9".parse().unwrap();
        let read = |text| read_position(rules, text).unwrap().0;
        let black = read("a3,b3,c1 a1,b2,c3 b").with_clock(4).unwrap();
        let arrays = Arrays::of(rules, &[black]);
        assert_eq!(arrays.boards, [-1, -1, 1, 0, 1, 0, 1, 0, -1]);
        assert_eq!(arrays.positions(rules), Ok(vec![read("a1,b2,c3 a3,b3,c1 w").with_clock(4).unwrap()]));
    }

    #[test]
    fn an_error_names_the_first_bad_row() {
        let rules = "three".parse().unwrap();
        let good = Arrays::of(rules, &[Position::start(rules); 3]);
        let spoilt = |spoil: fn(&mut Arrays)| {
            let mut arrays = good.clone();
            spoil(&mut arrays);
            arrays.positions(rules).unwrap_err()
        };
        assert_eq!(spoilt(|arrays| arrays.boards[9..].fill(2)), ArraysError::NoStone { row: 1, found: 2 });
        let reason = SetupError::TooMany(Side::Black, 4, rules, 3);
        assert_eq!(spoilt(|arrays| arrays.hands[5] = 4), ArraysError::Impossible { row: 2, reason });
        assert_eq!(spoilt(|arrays| arrays.hands.truncate(4)), ArraysError::Lengths);
        assert_eq!(spoilt(|arrays| arrays.clocks = Some(vec![0])), ArraysError::Lengths);
    }
}
