//! The positions in which the mover has no move.
//!
//! A slide that closes a mill is a move like any other, so this is a matter of links alone: the mover is blocked if
//! none of its stones has an empty neighbour. That holds in few columns, and they are listed one at a time.

use morris_game::PointSet;

use super::wanted::Wanted;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::{Points, Stones};
use crate::kernel::values::{Mover, Values, Waiter};

/// The wanted positions of a row in which the mover is blocked. A full board is another matter, and has none.
pub(super) fn positions(geometry: &Geometry, wanted: Wanted, occupied: PointSet) -> impl Iterator<Item = Stones> {
    let rules = geometry.rules;
    let must_move = wanted.layer.mover_hand == 0 && occupied != geometry.all;
    let on_open_links: PointSet = geometry.links.slides(occupied, occupied).collect();
    let movers = must_move.then(|| (occupied - on_open_links).subsets()).into_iter().flatten();
    let positions = movers.map(move |mover| Stones { occupied, waiter: occupied - mover });
    positions.filter(move |stones| wanted.has(stones.waiter.len()) && !rules.flies(stones.mover().len(), 0))
}

/// Makes a draw of each position in which the mover is blocked.
pub(super) fn offer_draws<E: Encoding>(
    geometry: &Geometry,
    wanted: Wanted,
    occupied: PointSet,
    best: &mut Values<E, Mover>,
) {
    for stones in positions(geometry, wanted, occupied) {
        best.raise(geometry.column(occupied, stones.mover()), E::DRAW);
    }
}

/// Lets a blocked mover pass, into the same row with the other side to move.
pub(super) fn offer_passes<E: Encoding>(
    geometry: &Geometry,
    wanted: Wanted,
    occupied: PointSet,
    after_pass: &Values<E, Waiter>,
    best: &mut Values<E, Mover>,
) {
    for stones in positions(geometry, wanted, occupied) {
        let column = geometry.column(occupied, stones.mover());
        best.raise(column, after_pass.get(column));
    }
}
