//! The distance of a win, where only those of the losses are stored.
//!
//! It is 1 if a capture or a placement wins. Otherwise it is 1 more than the least distance among the losses that the
//! quiet moves lead to. A side that is blocked has lost at the distance 0.

use morris_game::{Outcome, Position};

use super::search::Search;
use super::store::{Measured, Store, Stored};
use crate::error::Error;
use crate::metric::Metric;
use crate::table::StoredTable;

/// The distance of a position that is stored as a win.
pub(super) fn distance(store: &Store, position: &Position) -> Result<u16, Error> {
    let mut successors = position.successors();
    // Exits come first, since one that wins ends the search.
    successors.sort_by_key(|(mv, _)| !mv.resets_clock());

    let mut nearest_loss: Option<u16> = None;
    let mut pending = None;
    for (mv, next) in &successors {
        if nearest_loss.is_some_and(|nearest| !may_lose_sooner(next, nearest)) {
            continue;
        }
        let loss = if mv.resets_clock() { loss_after_exit(store, next) } else { loss_after_quiet_move(store, next) };
        match loss {
            Ok(Some(0)) => return Ok(1),
            Ok(loss) => nearest_loss = nearest_loss.into_iter().chain(loss).min(),
            // The other moves are still tried, so a source that has to fetch bytes learns of them all at once.
            Err(error) if error.is_pending() => pending = Some(error),
            Err(error) => return Err(error),
        }
    }
    match (pending, nearest_loss) {
        (Some(error), _) => Err(error),
        (None, Some(nearest)) => Ok(nearest + 1),
        (None, None) => {
            let blame = |stored: &StoredTable| stored.file().inconsistent("it has a win from which no move wins");
            Err(store.inspect(position.rules(), position.table(), Metric::Results, blame)?)
        }
    }
}

/// Whether the rules alone leave it possible that a position is lost at less than this `distance`.
fn may_lose_sooner(position: &Position, distance: u16) -> bool {
    // A loser who can make a quiet move puts off the end by that ply, and by the winner's.
    distance > 2 || position.moves().iter().all(|mv| mv.resets_clock())
}

/// 0 if the position after a capture or a placement is lost, since a distance ends there.
fn loss_after_exit(store: &Store, next: &Position) -> Result<Option<u16>, Error> {
    Ok(Search { store, metric: Metric::Results }.is_lost(next)?.then_some(0))
}

/// The distance of the position after a quiet move, if it is lost.
fn loss_after_quiet_move(store: &Store, next: &Position) -> Result<Option<u16>, Error> {
    match store.value(next, Metric::Distances)? {
        Stored::Value(Measured { outcome: Outcome::Loss, length }) => Ok(Some(length)),
        Stored::Value(_) | Stored::WinWithoutDistance => Ok(None),
        // A search for it would come back to wins without distances, again and again. No solve leaves such a mixture of
        // forms, and the next one mends it.
        Stored::Nothing => Err(Error::missing(next.rules(), next.table(), Metric::Distances, store.backend().root())),
    }
}
