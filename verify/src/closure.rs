//! The proof that play stays within the bound: the start is kept, and every turn from a kept state leads to one.
//!
//! Whether a side is within the bound depends only on its own stones and marks, and on the table. So each side is tried
//! alone, up to symmetry. The mover makes every step that an otherwise empty board allows, and the waiter loses any
//! stones. That covers every turn of every state.

use rayon::prelude::*;

use crate::error::Error;
use crate::game::Game;
use crate::position::{Position, Side, SideMemory, Step, Turn};
use crate::set::{Set, members};
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

/// Shows that the start is kept, and that no turn of `tables` leaves the bound.
pub(crate) fn prove<E>(subject: Subject, tables: &[Table]) -> Result<(), Error<E>> {
    let Subject { game, index, .. } = subject;
    if game.bound.is_none() {
        return Ok(());
    }
    if !game.keeps(Position::new(game.start, 0, 0)) {
        return Err(Error::Breach { table: game.start, reason: "the start is beyond it".to_owned() });
    }
    for &table in tables.iter().filter(|&&table| game.ending(table).is_none()) {
        let [movers, waiters] = [table.mover, table.waiter].map(|stones| index.rows(stones.into()).par_iter());
        let breach = movers.find_map_first(|&stones| breach_by_mover(game, table, stones));
        if let Some(reason) = breach.or_else(|| waiters.find_map_first(|&stones| breach_by_waiter(game, table, stones)))
        {
            return Err(Error::Breach { table, reason });
        }
    }
    Ok(())
}

/// A table's mover with each set of marks that is kept. A resting stone only takes moves away, and so is left out.
fn kept_sides(game: &Game, table: Table, stones: Set, has_states: bool) -> impl Iterator<Item = Side> {
    let marks = Memories::of(game, table, stones).marks.into_iter().filter(move |&marks| has_states || marks == 0);
    marks.map(move |marks| Side { stones, hand: table.mover_hand, memory: SideMemory { resting: 0, marks } })
}

/// How a step takes a mover with these stones beyond the bound, if one does.
fn breach_by_mover(game: &Game, table: Table, stones: Set) -> Option<String> {
    let steps = Vec::from_iter(game.steps(table, stones, game.board.all() & !stones).chain([Step::Pass]));
    kept_sides(game, table, stones, game.has_states(table)).find_map(|mover| {
        let &step = steps.iter().find(|&&step| {
            let (moved, takes) = game.after_step(mover, step);
            !game.is_within_bound(step.leads_to(table, takes).mirror(), moved.stones, moved.memory.marks)
        })?;
        let turn = Turn { step, taken: Vec::new() }.spell(&game.board);
        let position = Position { mover, waiter: Side::new(0, table.waiter_hand) }.spell(&game.board);
        Some(format!("{turn} leaves it from {position}, where the waiter's stones are not shown"))
    })
}

/// The same for a waiter.
fn breach_by_waiter(game: &Game, table: Table, stones: Set) -> Option<String> {
    let landings = [table.after_placement(), game.after_move(table)];
    let stays = |waiter: Side| landings.iter().flatten().all(|&next| stays_within(game, next, waiter, game.most_taken));
    let waiter = kept_sides(game, table.mirror(), stones, game.has_states(table)).find(|&waiter| !stays(waiter))?;
    let position = Position { mover: Side::new(0, table.mover_hand), waiter }.spell(&game.board);
    Some(format!("the waiter leaves it from {position}, where the mover's stones are not shown"))
}

/// Whether the mover of `next` is within the bound, and still is after the loss of up to so many stones.
fn stays_within(game: &Game, next: Table, side: Side, most_taken: usize) -> bool {
    let after_losing = |point: usize| {
        let left = side.without(1 << point, &game.board);
        next.after_capture().is_some_and(|next| stays_within(game, next, left, most_taken - 1))
    };
    game.is_within_bound(next, side.stones, side.memory.marks)
        && (most_taken == 0 || members(side.stones).all(after_losing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::Index;
    use crate::measure::Measure;

    /// Whether a turn leads from a kept state of `table` to one that is not.
    fn is_breached(game: &Game, index: &Index, table: Table) -> bool {
        (0..index.size(table)).map(|number| index.position(table, number)).any(|Position { mover, waiter }| {
            let sides = |table_of_side, stones| kept_sides(game, table_of_side, stones, game.has_states(table));
            sides(table, mover.stones).any(|mover| {
                let mut turns =
                    sides(table.mirror(), waiter.stones).flat_map(|waiter| game.turns(Position { mover, waiter }));
                turns.any(|(_, next)| !game.keeps(next))
            })
        })
    }

    /// The tables that the proof refuses under this bound. They must include all that a search of every state does.
    fn refused(rules: &str, bound: u8) -> Vec<Table> {
        let game = Game { bound: Some(bound), ..Game::new(rules.parse().unwrap()).unwrap() };
        let index = Index::new(game.board.clone());
        let subject = Subject { game: &game, index: &index, measure: Measure::Results };
        let is_refused = |&table: &Table| {
            let is_refused = matches!(prove::<()>(subject, &[table]), Err(Error::Breach { .. }));
            assert!(is_refused || !is_breached(&game, &index, table), "{rules}: {table}");
            is_refused
        };
        game.tables().into_iter().filter(is_refused).collect()
    }

    #[test]
    fn the_bound_holds_and_one_less_does_not() {
        let in_placing = Table { mover: 2, waiter: 2, mover_hand: 2, waiter_hand: 2 };
        let in_moving = Table { mover: 4, waiter: 4, mover_hand: 0, waiter_hand: 0 };
        for rules in
            ["three,stones=4,reclosing=two-moved", "three,stones=4,reclosing=two-moved,diagonals=no,double-mill=2"]
        {
            assert_eq!(refused(rules, 4), []);
            let refused = refused(rules, 3);
            assert!(refused.contains(&in_placing) && refused.contains(&in_moving), "{rules}");
        }
        assert_eq!(refused("three,stones=3:5,reclosing=two-moved,flying=yes,blocked=pass", 5), []);
    }

    #[test]
    fn the_bound_fails_where_a_mill_finds_no_stone_to_take() {
        let refused = refused("three,stones=4,reclosing=two-moved,diagonals=no,early-moves=yes", 4);
        assert!(!refused.is_empty() && refused.iter().all(|table| table.waiter == 0), "{refused:?}");
    }
}
