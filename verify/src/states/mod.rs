//! The test of whole tables with states. `plain.rs` is its twin, and has the last word on every mismatch.
//!
//! States are stored in rows of the waiter's stones, but tested in rows of the mover's. Then each step leads to a single
//! stored row, and does the same to the mover's memory wherever the waiter stands.

mod compare;
mod load;
mod moves;
mod score;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use self::compare::{Fault, Test};
use self::load::States;
use self::moves::Landing;
use self::score::Score;
use crate::claim::Claim;
use crate::error::Error;
use crate::plain::Plain;
use crate::source::Bulk;
use crate::subject::{Lengths, Subject};
use crate::sweep::load_cubes;
use crate::table::Table;
use crate::tables::stage;

/// A table, and the lengths that it is read with.
type Key = (Table, Lengths);

/// Tests every state of `tables`, and that their usual files agree with them.
pub(crate) fn prove<C: Claim>(
    source: &Bulk<C>,
    tables: &BTreeSet<Table>,
    progress: &(dyn Fn(Table, u64) + Sync),
) -> Result<(), Error<C::Error>> {
    let subject = source.subject;
    let game = subject.game;
    let mut order: Vec<Table> = tables.iter().copied().collect();
    // A table and its mirror need each other, so they come together.
    order.sort_by_key(|&table| (stage(table), table.min(table.mirror())));

    let mut loaded: BTreeMap<Key, States> = BTreeMap::new();
    for table in order {
        let own = (table, subject.own_lengths(table));
        let placed = with_captures(subject, table.after_placement(), true);
        let moved = with_captures(subject, game.after_move(table), false);
        let mut needed = [&placed[..], &moved, &[own]].concat();
        needed.retain(|&(table, _)| game.ending(table).is_none());
        loaded.retain(|key, _| needed.contains(key));
        for key @ (table, lengths) in needed {
            if let Entry::Vacant(entry) = loaded.entry(key) {
                entry.insert(States::load(source, table, lengths)?);
            }
        }

        let landing = |key @ &(table, lengths): &Key| match game.ending(table) {
            Some(value) => Landing::Over(Score::new(value, lengths)),
            None => Landing::States(&loaded[key]),
        };
        let [placed, moved] = [placed, moved].map(|keys| Vec::from_iter(keys.iter().map(landing)));
        let usual = load_cubes(source, table.on_board(), &[table], own.1)?;
        let test = Test { subject, table, stored: &loaded[&own], usual: &usual, placed: &placed, moved: &moved };
        if let Some(fault) = test.first_fault(progress) {
            return Err(explain(source, fault));
        }
    }
    Ok(())
}

/// The tables that a step into `next` leads to, by the number of stones that it takes.
fn with_captures(subject: Subject, next: Option<Table>, resets_clock: bool) -> Vec<Key> {
    let tables = iter::successors(next, |next| next.after_capture()).take(1 + subject.game.most_taken);
    tables.enumerate().map(|(taken, next)| (next, subject.lengths_after(next, resets_clock || taken > 0))).collect()
}

/// Has the plain test find a fault again, and describe it.
fn explain<C: Claim>(source: &Bulk<C>, fault: Fault) -> Error<C::Error> {
    let plain = Plain { subject: source.subject, values: source };
    let (Fault::Mismatch(position) | Fault::UnequalFiles(position)) = fault;
    let (table, number) = (position.table(), source.subject.index.number(position));
    let repeated = match fault {
        Fault::Mismatch(_) => plain.test_state(position),
        Fault::UnequalFiles(_) => plain.test_files_agree(table, number),
    };
    repeated.err().unwrap_or(Error::Unrepeatable { table, number: number as u64 })
}
