//! Making gains of the verdicts of one row.
//!
//! For the row that reads a position, its matrix is transposed and the memories of both sides are renumbered. That is done
//! once for each change, and a position is then judged from its own row alone.

use std::cell::OnceCell;

use morris_db::storage::states::Memories;
use morris_game::PointSet;
use morris_sets::MOST_SYMMETRIES;

use super::judge::Verdict;
use super::matrix::Matrix;
use super::row::News;
use super::scale::Scale;
use super::sides::{Side, order_of_images};
use crate::kernel::geometry::Geometry;
use crate::memory::columns::Columns;
use crate::memory::news::Outbox;

/// Sends the verdicts of one row.
pub(super) struct Sender<'a, S> {
    geometry: &'a Geometry,
    /// The stones of that row, and their memories.
    stones: PointSet,
    memories: &'a Memories,
    /// For each symmetry, the order of the images of those memories.
    orders: [OnceCell<Vec<u32>>; MOST_SYMMETRIES],
    /// The columns of the rows that read.
    columns: &'a Columns,
    transposed: Matrix<S>,
    outbox: &'a mut Outbox<News>,
}

impl<'a, S: Scale> Sender<'a, S> {
    pub(super) fn new(
        geometry: &'a Geometry,
        stones: PointSet,
        memories: &'a Memories,
        columns: &'a Columns,
        outbox: &'a mut Outbox<News>,
    ) -> Self {
        Self { geometry, stones, memories, orders: Default::default(), columns, transposed: Matrix::new(), outbox }
    }

    /// Sends the `verdict` on a `side`: to each copy, if the row that reads it is symmetric.
    #[inline(always)]
    pub(super) fn send(&mut self, side: Side<'_>, mut verdict: Verdict<'_, S>) {
        if let Verdict::Mixed(matrix) = &mut verdict {
            matrix.collapse();
        }
        for (number, order) in side.images() {
            let symmetry = &self.geometry.symmetries[number];
            let column = self.columns.of(symmetry.apply(self.stones), self.geometry.all - symmetry.apply(side.stones));
            self.outbox.send(
                side.row(),
                column,
                #[inline(always)]
                |attached| match &verdict {
                    Verdict::Plain(worth) => Some(*worth),
                    Verdict::Mixed(matrix) => {
                        let find_order = || order_of_images(self.geometry.rules, self.memories, symmetry);
                        let [lists, lanes] = matrix.size();
                        let list_order = if lists == 1 { &[0] } else { order };
                        let lane_order: &[u32] =
                            if lanes == 1 { &[0] } else { self.orders[number].get_or_init(find_order) };
                        self.transposed.transpose_from(matrix, list_order);
                        self.transposed.pack(lane_order.iter().map(|&lane| lane as usize), attached);
                        None
                    }
                },
            );
        }
    }
}
