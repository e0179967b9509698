//! Which tables a game has, how they lead to each other, and what each holds.

use std::collections::BTreeSet;
use std::iter;

use crate::game::Game;
use crate::table::Table;

impl Game {
    /// The stored tables that one turn may lead to, by counting alone.
    pub(crate) fn successors(&self, table: Table) -> Vec<Table> {
        if self.ending(table).is_some() {
            return Vec::new();
        }
        let landings = [table.after_placement(), self.after_move(table)];
        let with_captures =
            |next| iter::successors(next, |next: &Table| next.after_capture()).take(1 + self.most_taken);
        landings.into_iter().flat_map(with_captures).filter(|next| !next.is_lost()).collect()
    }

    /// The table after a move or a pass, before any capture, if the mover may move.
    pub(crate) fn after_move(&self, table: Table) -> Option<Table> {
        self.may_move(table.mover_hand).then(|| table.mirror())
    }

    /// Every table that follows from the start.
    pub(crate) fn tables(&self) -> BTreeSet<Table> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![self.start]);
        while let Some(table) = waiting.pop() {
            if found.insert(table) {
                waiting.extend(self.successors(table));
                // This adds something only on a full board, whose mirror is stored although no turn leads there.
                if self.both_may_move(table) {
                    waiting.push(table.mirror());
                }
            }
        }
        found
    }

    /// Whether play can come back to a table. Only those tables have distances.
    pub(crate) fn can_cycle(&self, table: Table) -> bool {
        self.both_may_move(table) && (1..self.board.names.len()).contains(&table.on_board())
    }

    /// Whether a table holds a value for every memory. In the others nobody has moved or can move, or the game is over.
    pub(crate) fn has_states(&self, table: Table) -> bool {
        let empty_hands = [table.mover_hand, table.waiter_hand].iter().filter(|&&hand| hand == 0).count();
        let unequal_start = self.start.mover_hand != self.start.waiter_hand;
        let may_have_moved = self.early_moves || empty_hands == 2 || empty_hands == 1 && unequal_start;
        (self.rests || self.marks) && may_have_moved && self.ending(table).is_none()
    }

    fn both_may_move(&self, table: Table) -> bool {
        self.may_move(table.mover_hand) && self.may_move(table.waiter_hand)
    }
}

/// Sorts tables so that no turn leads to a later stage. Then a wrong value is met before those that it misleads.
pub(crate) fn stage(table: Table) -> (usize, usize) {
    let in_hand = usize::from(table.mover_hand + table.waiter_hand);
    (table.on_board() + in_hand, in_hand)
}
