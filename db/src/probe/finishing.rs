//! The quickest way to a capture, a placement or the end, from finishing distances and a short search.
//!
//! The search asks whether the winner can force such progress within one move, then within two, and so on. A stored
//! entry settles that for all but a few numbers of moves, and each move ahead lowers the number by one. So no line is
//! longer than the [rounding](crate::storage::Rounding)'s horizon or step.
//!
//! The move that is found leaves the fewest moves to go. That number falls with each move of the winner, whatever the
//! loser does, and so every win is finished.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use morris_game::{Move, Outcome, Position};

use super::order::promise;
use super::search::Search;
use super::store::{Measured, Store, Stored};
use crate::error::Error;
use crate::metric::Metric;
use crate::table::StoredTable;

/// With fewer moves to go, a search is quicker than a look at the files.
const WORTH_A_LOOK: u16 = 3;
/// More moves than any distance has. It ends a search in files that contradict each other.
const MOST_MOVES: u16 = 1 << 12;

/// A winning move that no other comes before in making progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuickestWin {
    /// The move.
    pub mv: Move,
    /// The positions that were looked up to find it.
    pub probes: usize,
}

/// The quickest of the `winning` moves of `position`, all of which are quiet. It is [`Error::Stopped`] once `time_is_up`.
pub(crate) fn quickest(
    store: &Store,
    position: &Position,
    winning: &[Move],
    time_is_up: &dyn Fn() -> bool,
) -> Result<QuickestWin, Error> {
    let mut choices = ordered_successors(position);
    choices.retain(|(mv, _)| winning.contains(mv));
    let mut search = Deepening::new(store, position, time_is_up);
    for (_, next) in &choices {
        search.look_up(next)?;
    }
    let fewest = search.look_up(position)?.least.saturating_sub(1);
    for moves in fewest..MOST_MOVES {
        if let Some(mv) = search.first_that_decides(&choices, moves, true)? {
            return search.pending.map_or(Ok(QuickestWin { mv, probes: search.probes }), Err);
        }
    }
    let blame = |stored: &StoredTable| stored.file().inconsistent("it has a win that makes no progress");
    Err(store.inspect(position.rules(), position.table(), Metric::Results, blame)?)
}

/// What is known of the moves that the winner needs from a position.
#[derive(Clone, Copy)]
struct Bounds {
    least: u16,
    most: u16,
    is_looked_up: bool,
}

impl Bounds {
    const UNKNOWN: Self = Self { least: 0, most: u16::MAX, is_looked_up: false };

    /// Whether so many `moves` are enough, if the bounds tell.
    fn suffice(self, moves: u16) -> Option<bool> {
        if moves < self.least { Some(false) } else { (moves >= self.most).then_some(true) }
    }
}

/// One search. Its questions are all whether the winner makes progress, and keeps the win, within some moves.
struct Deepening<'a> {
    store: &'a Store,
    root: Position,
    time_is_up: &'a dyn Fn() -> bool,
    bounds: HashMap<Position, Bounds, FixedState>,
    /// For the positions after a capture or a placement, whether the winner still wins.
    exits: HashMap<Position, bool, FixedState>,
    probes: usize,
    /// Bytes that a source has yet to fetch are taken to favour the winner. The source then learns of all that one proof
    /// needs, and the search ends in this error.
    pending: Option<Error>,
}

impl<'a> Deepening<'a> {
    fn new(store: &'a Store, root: &Position, time_is_up: &'a dyn Fn() -> bool) -> Self {
        Self {
            store,
            root: *root,
            time_is_up,
            bounds: HashMap::default(),
            exits: HashMap::default(),
            probes: 0,
            pending: None,
        }
    }

    fn winner_moves(&self, position: &Position) -> bool {
        position.to_move() == self.root.to_move()
    }

    /// Whether so many `moves` are enough from a position that quiet moves have led to.
    fn is_within(&mut self, position: &Position, moves: u16) -> Result<bool, Error> {
        let winner_moves = self.winner_moves(position);
        if let Some(outcome) = position.ended() {
            return Ok(!winner_moves && outcome == Outcome::Loss);
        } else if moves == 0 {
            return Ok(false);
        } else if let Some(known) = self.without_search(position, moves)? {
            return Ok(known);
        } else if (self.time_is_up)() {
            return Err(Error::Stopped);
        }
        // The winner needs one move that is in time, and the loser one that is not.
        let moves_after = moves - u16::from(winner_moves);
        let successors = if moves_after == 0 { position.successors() } else { ordered_successors(position) };
        let is_within = self.first_that_decides(&successors, moves_after, winner_moves)?.is_some() == winner_moves;
        let bounds = self.bounds.entry(*position).or_insert(Bounds::UNKNOWN);
        if is_within {
            bounds.most = moves;
        } else {
            bounds.least = moves + 1;
        }
        Ok(is_within)
    }

    /// The first of `successors` for which the question of so many `moves` has the `wanted` answer.
    fn first_that_decides(
        &mut self,
        successors: &[(Move, Position)],
        moves: u16,
        wanted: bool,
    ) -> Result<Option<Move>, Error> {
        let quiet = || successors.iter().filter(|(mv, _)| !mv.resets_clock());
        if moves > 0 {
            for (mv, next) in quiet() {
                if self.without_search(next, moves)? == Some(wanted) {
                    return Ok(Some(*mv));
                }
            }
        }
        for (mv, next) in successors.iter().filter(|(mv, _)| mv.resets_clock()) {
            if self.keeps_the_win(next)? == wanted {
                return Ok(Some(*mv));
            }
        }
        for (mv, next) in quiet() {
            if self.is_within(next, moves)? == wanted {
                return Ok(Some(*mv));
            }
        }
        Ok(None)
    }

    fn without_search(&mut self, position: &Position, moves: u16) -> Result<Option<bool>, Error> {
        let bounds = self.bounds.get(position).copied().unwrap_or(Bounds::UNKNOWN);
        match bounds.suffice(moves) {
            None if moves >= WORTH_A_LOOK && !bounds.is_looked_up => Ok(self.look_up(position)?.suffice(moves)),
            known => Ok(known),
        }
    }

    /// Adds what the files say of a position to what is known.
    fn look_up(&mut self, position: &Position) -> Result<Bounds, Error> {
        let stored = self.stored_bounds(position);
        let (least, most) = self.unless_pending(stored, (0, 0))?;
        let bounds = self.bounds.entry(*position).or_insert(Bounds::UNKNOWN);
        *bounds = Bounds { least: bounds.least.max(least), most: bounds.most.min(most), is_looked_up: true };
        Ok(*bounds)
    }

    fn stored_bounds(&mut self, position: &Position) -> Result<(u16, u16), Error> {
        const NEVER: (u16, u16) = (u16::MAX, u16::MAX);
        let Stored::Value(Measured { outcome, length: entry }) = self.store.value(position, Metric::Finishing)? else {
            return Ok((Bounds::UNKNOWN.least, Bounds::UNKNOWN.most));
        };
        self.probes += 1;
        if outcome != if self.winner_moves(position) { Outcome::Win } else { Outcome::Loss } {
            return Ok(NEVER);
        }
        let rounding = |stored: &StoredTable| stored.file().header().rounding;
        let rounding = self.store.inspect(position.rules(), position.table(), Metric::Finishing, rounding)?;
        Ok(rounding.expect("a file of finishing distances has a rounding").moves(entry).into_inner())
    }

    /// Whether the winner still wins after a capture or a placement.
    fn keeps_the_win(&mut self, position: &Position) -> Result<bool, Error> {
        if let Some(&keeps) = self.exits.get(position) {
            return Ok(keeps);
        }
        self.probes += 1;
        let search = Search { store: self.store, metric: Metric::Results };
        let probed = if self.winner_moves(position) { search.is_won(position) } else { search.is_lost(position) };
        let keeps = self.unless_pending(probed, true)?;
        self.exits.insert(*position, keeps);
        Ok(keeps)
    }

    fn unless_pending<T>(&mut self, probed: Result<T, Error>, hoped: T) -> Result<T, Error> {
        match probed {
            Err(error) if error.is_pending() => self.pending = Some(error),
            probed => return probed,
        }
        Ok(hoped)
    }
}

/// The likeliest to be good come first.
fn ordered_successors(position: &Position) -> Vec<(Move, Position)> {
    let mut successors = position.successors();
    successors.sort_by_cached_key(|(_, next)| promise(next));
    successors
}
