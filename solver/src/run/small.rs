//! Which values the compact forms store, and which they leave to a search.

use std::cmp::Ordering;

use morris_db::storage::states::StateIndex;
use morris_db::storage::{Coverage, Rounding};
use morris_db::{Form, Index, Metric};
use morris_game::{Rules, Shape, Table};

use super::file_id::FileId;

/// What a form stores of a file. This may depend on nothing but the form, the file and its family.
pub(super) fn coverage(rules: Rules, file: FileId, form: Form) -> Coverage {
    let table = file.table;
    match form {
        Form::Fast => Coverage::All,
        // To find a table's states again would take as long as the whole solve did.
        _ if StateIndex::new(rules, table).is_some() => Coverage::All,
        _ if table.both_may_move(rules) => while_moving(rules, file),
        _ => while_placing(table, form),
    }
}

/// About how many positions of a file a form stores.
pub(super) fn stored_positions(rules: Rules, file: FileId, form: Form) -> u64 {
    let positions = Index::new(rules, file.table).size();
    match coverage(rules, file, form) {
        Coverage::Nothing => 0,
        Coverage::EvenRows => positions / 2,
        _ => positions,
    }
}

/// How a table's finishing distances are rounded: as far as a search can make up for within a second.
pub(super) fn rounding(rules: Rules, table: Table) -> Rounding {
    let has_flights = rules.flies(table.mover, table.mover_hand) || rules.flies(table.waiter, table.waiter_hand);
    let moves = if has_flights { 3 } else { 6 };
    Rounding { horizon: moves, step: moves }
}

fn while_placing(table: Table, form: Form) -> Coverage {
    // Each ply earlier halves the size of the tables, and widens the search. The tiny form's models order that so well
    // that it can afford one ply more.
    let kept_plies = if form == Form::Tiny { [5, 9] } else { [4, 8] };
    let plies_to_go = (2 * table.mover_hand).saturating_sub(1).max(2 * table.waiter_hand);
    let is_kept = plies_to_go == kept_plies[0] || plies_to_go >= kept_plies[1];
    if is_kept { Coverage::All } else { Coverage::Nothing }
}

fn while_moving(rules: Rules, file: FileId) -> Coverage {
    let Table { mover, waiter, mover_hand, waiter_hand } = file.table;
    match (mover + mover_hand).cmp(&(waiter + waiter_hand)) {
        // Of two mirror tables, that in which the stronger side moves is mostly wins, and takes half the room.
        Ordering::Less if file.metric == Metric::Finishing => Coverage::Nothing,
        // Flights are too many for a probe to search.
        _ if rules.flies(mover, mover_hand) => Coverage::All,
        Ordering::Less => Coverage::Nothing,
        Ordering::Equal if mover_hand + waiter_hand == 0 && rules.shape() == Shape::ThreeRings => Coverage::EvenRows,
        _ => Coverage::All,
    }
}
