//! The orders in which other programs number the 24 points.

use super::error::quote;
use crate::{Point, PointSet, Rules, Shape, Side};

/// The names of the points, from the first index on.
#[derive(Clone, Copy)]
pub(super) struct Order(&'static str);

pub(super) const SANMILL: Order = Order("d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7");
pub(super) const MFEN: Order = Order("a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4");
pub(super) const MALOM: Order = Order("a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3");
pub(super) const PLAYOK: Order = Order("a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1");

pub(super) const POINTS: usize = 24;
pub(super) const RING: usize = 8;

impl Order {
    /// The point with this index, from 0, if the rules have the board of 24 points.
    pub(super) fn point(self, rules: Rules, index: usize) -> Result<Point, String> {
        let name = self.0.get(3 * index..3 * index + 2).filter(|_| rules.shape() == Shape::ThreeRings);
        let point = name.and_then(|name| rules.board().point(name));
        point.ok_or_else(|| format!("this notation is for the board of 24 points, and {rules} has another"))
    }

    /// White's stones and Black's, from the owner of each point in this order.
    pub(super) fn stones(
        self,
        rules: Rules,
        owners: impl Iterator<Item = Result<Option<Side>, String>>,
    ) -> Result<[PointSet; 2], String> {
        let mut stones = [PointSet::EMPTY; 2];
        for (index, owner) in owners.enumerate() {
            let point = self.point(rules, index)?;
            if let Some(side) = owner? {
                stones[side as usize] = stones[side as usize] | point;
            }
        }
        Ok(stones)
    }

    /// The same from a board written as three rings of eight marks, with `/` between them.
    pub(super) fn rings(
        self,
        rules: Rules,
        board: &str,
        owner: impl Fn(char) -> Result<Option<Side>, String>,
    ) -> Result<[PointSet; 2], String> {
        if !board.split('/').map(|ring| ring.chars().count()).eq([RING; 3]) {
            return Err(format!("the board {} is not three rings of eight points", quote(board)));
        }
        self.stones(rules, board.chars().filter(|&mark| mark != '/').map(owner))
    }
}
