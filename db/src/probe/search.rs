//! Values that are not stored, by looking ahead to those that are.

use morris_game::{Move, Outcome, Position};

use super::order::{self, Goal};
use super::store::{Measured, Store, Stored};
use super::wins;
use crate::error::Error;
use crate::metric::Metric;
use crate::table::StoredTable;

/// More than the plies that a search can need: a few, and then one for each stone that can be taken. Files that
/// claim a longer chain could send it round for ever.
const DEEPEST: u32 = 40;

/// One look-up: an alpha-beta search that stops at every stored value.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) store: &'a Store,
    pub(crate) metric: Metric,
}

/// A value as a number that a search can negate: a win is `WON` less its length from the root, and a draw is 0.
type Negamax = i32;
const WON: Negamax = 1 << 20;

impl Search<'_> {
    pub(crate) fn value(&self, position: &Position) -> Result<Measured, Error> {
        self.score(position, 0, -WON, WON).map(to_measured)
    }

    /// Whether the side to move loses. It may take less of a search than the value does.
    pub(super) fn is_lost(&self, position: &Position) -> Result<bool, Error> {
        Ok(self.score(position, 0, -WON, 0)? < 0)
    }

    /// Whether the side to move wins. It may take less of a search than the value does.
    pub(super) fn is_won(&self, position: &Position) -> Result<bool, Error> {
        Ok(self.score(position, 0, 0, WON)? > 0)
    }

    /// What each of `successors` of `position` is worth to the side that moves. Its length includes the move.
    pub(crate) fn moves(&self, position: &Position, successors: &[(Move, Position)]) -> Result<Vec<Measured>, Error> {
        // No move wins from a position that is not won. That leaves half as much to search.
        let worth_asking = position.pending() == 0 && successors.iter().any(|(_, next)| self.store.derives(next));
        let own = match worth_asking.then(|| self.store.value(position, Metric::Results)) {
            Some(Err(error)) if !error.is_missing() => return Err(error),
            Some(Ok(own)) => own.value(),
            _ => None,
        };
        let may_win = own.is_none_or(|own| own.outcome == Outcome::Win);
        let value = |(mv, next): &(Move, Position)| {
            let best = if may_win { WON } else { 0 };
            self.score_move(*mv, next, 0, -WON, best).map(to_measured)
        };
        let mut values = Vec::with_capacity(successors.len());
        let mut pending = None;
        for successor in successors {
            match value(successor) {
                Ok(value) => values.push(value),
                // The others are still tried, so a source that has to fetch bytes learns of them all at once.
                Err(error) if error.is_pending() => pending = pending.or(Some(error)),
                Err(error) => return Err(pending.unwrap_or(error)),
            }
        }
        pending.map_or(Ok(values), Err)
    }

    /// The score of a position `depth` plies from the root, if it lies between `alpha` and `beta`, and else a bound
    /// beyond them.
    fn score(&self, position: &Position, depth: u32, mut alpha: Negamax, beta: Negamax) -> Result<Negamax, Error> {
        if let Some(known) = self.without_search(position, depth)? {
            return Ok(self.to_score(known, depth));
        }
        if depth >= DEEPEST && position.pending() == 0 {
            let reason = "it leaves its values to tables that do the same, without end";
            let blame = |stored: &StoredTable| stored.file().inconsistent(reason);
            return Err(self.store.inspect(position.rules(), position.table(), Metric::Results, blame)?);
        }
        let mut successors = position.successors();
        order::sort(&mut successors, self.store, goal(alpha, beta));
        let quickest_win = self.to_score(Measured { outcome: Outcome::Win, length: 1 }, depth);
        let mut best = -WON;
        let mut pending = None;
        for (tried, (mv, next)) in successors.into_iter().enumerate() {
            match self.score_move(mv, &next, depth, alpha, beta) {
                // If the first move has not settled it, most of the others are needed, and can be fetched together.
                Err(error) if error.is_pending() && tried > 0 => pending = Some(error),
                score => best = best.max(score?),
            }
            alpha = alpha.max(best);
            if alpha >= beta || best == quickest_win {
                return Ok(best);
            }
        }
        pending.map_or(Ok(best), Err)
    }

    /// Like [`score`](Self::score), for one move of the position at `depth`.
    fn score_move(
        &self,
        mv: Move,
        next: &Position,
        depth: u32,
        alpha: Negamax,
        beta: Negamax,
    ) -> Result<Negamax, Error> {
        if self.metric != Metric::Distances || !mv.resets_clock() {
            return Ok(-self.score(next, depth + 1, -beta, -alpha)?);
        }
        // A distance ends with this move, so only the result of what follows matters.
        let least = if alpha >= 0 { 0 } else { -WON };
        let most = if beta <= 0 { 0 } else { WON };
        let outcome = to_measured(self.for_results().score_move(mv, next, depth, least, most)?).outcome;
        Ok(self.to_score(Measured { outcome, length: 1 }, depth))
    }

    /// The value of a position, if it is stored or follows from the rules.
    fn without_search(&self, position: &Position, depth: u32) -> Result<Option<Measured>, Error> {
        let table = position.table();
        if position.pending() > 0 {
            return Ok(None);
        } else if table.is_lost() {
            return Ok(Some(Outcome::Loss.into()));
        }
        match self.store.value(position, self.metric)? {
            Stored::Value(value) => return Ok(Some(value)),
            Stored::WinWithoutDistance => {
                return Ok(Some(Measured { outcome: Outcome::Win, length: wins::distance(self.store, position)? }));
            }
            Stored::Nothing => {}
        }
        if let Some(outcome) = position.ended() {
            return Ok(Some(outcome.into()));
        }
        let must_place = !position.rules().may_move(table.mover_hand);
        if self.metric == Metric::Distances && must_place {
            let outcome = to_measured(self.for_results().score(position, depth, -WON, WON)?).outcome;
            return Ok(Some(Measured { outcome, length: 1 }));
        }
        Ok(None)
    }

    fn for_results(&self) -> Self {
        Self { metric: Metric::Results, ..*self }
    }

    fn to_score(self, value: Measured, depth: u32) -> Negamax {
        // Without lengths all wins are alike, so the first one found ends a search.
        let length = if self.metric == Metric::Results { 0 } else { u32::from(value.length) + depth };
        match value.outcome {
            Outcome::Win => WON - length as Negamax,
            Outcome::Draw => 0,
            Outcome::Loss => length as Negamax - WON,
        }
    }
}

/// What would end a search between these bounds, or raise the lower one.
fn goal(alpha: Negamax, beta: Negamax) -> Goal {
    if beta <= 0 {
        Goal::NoLoss
    } else if alpha >= 0 {
        Goal::Win
    } else {
        Goal::Best
    }
}

fn to_measured(score: Negamax) -> Measured {
    let length = u16::try_from(WON - score.abs()).unwrap_or(u16::MAX);
    match score.signum() {
        0 => Outcome::Draw.into(),
        1 => Measured { outcome: Outcome::Win, length },
        _ => Measured { outcome: Outcome::Loss, length },
    }
}
