//! Which values the compact forms store, and which they leave to a search.

use std::cmp::Ordering;

use morris_db::storage::Coverage;
use morris_db::storage::states::StateIndex;
use morris_db::{Form, Index};
use morris_game::{Rules, Shape, Table};

/// While stones are being placed, the tables of one ply in so many keep their values.
const KEPT_EVERY: u8 = 4;
/// With so many plies of placing to go, tables are too small to be worth a search, which is widest there.
const ALWAYS_KEPT: u8 = 8;

/// What a form stores of a table. This may depend on nothing but the form, the table and its family.
pub(super) fn coverage(rules: Rules, table: Table, form: Form) -> Coverage {
    match form {
        Form::Fast => Coverage::All,
        // To find a table's states again would take as long as the whole solve did.
        _ if StateIndex::new(rules, table).is_some() => Coverage::All,
        _ if table.both_may_move(rules) => while_moving(rules, table),
        _ => while_placing(table),
    }
}

/// About how many positions of a table a form stores.
pub(super) fn stored_positions(rules: Rules, table: Table, form: Form) -> u64 {
    let positions = Index::new(rules, table).size();
    match coverage(rules, table, form) {
        Coverage::Nothing => 0,
        Coverage::EvenRows => positions / 2,
        _ => positions,
    }
}

fn while_placing(table: Table) -> Coverage {
    let plies_to_go = (2 * table.mover_hand).saturating_sub(1).max(2 * table.waiter_hand);
    let is_kept = plies_to_go >= ALWAYS_KEPT || plies_to_go.is_multiple_of(KEPT_EVERY);
    if is_kept { Coverage::All } else { Coverage::Nothing }
}

fn while_moving(rules: Rules, table: Table) -> Coverage {
    let Table { mover, waiter, mover_hand, waiter_hand } = table;
    match (mover + mover_hand).cmp(&(waiter + waiter_hand)) {
        // Flights are too many to search.
        _ if rules.flies(mover, mover_hand) => Coverage::All,
        // Of two mirror tables, that in which the stronger side moves is mostly wins, and takes half the room.
        Ordering::Less => Coverage::Nothing,
        Ordering::Equal if mover_hand + waiter_hand == 0 && rules.shape() == Shape::ThreeRings => Coverage::EvenRows,
        _ => Coverage::All,
    }
}
