//! Whether a game is read with all its states, as earlier releases stored them, or with those within its bound.
//!
//! The two kinds of table are in folders of their own, and a game uses only one kind at a time.

use morris_game::{Position, Rules, Scope, Table};

use crate::format::family::Family;
use crate::metric::Metric;
use crate::source::Backend;

/// `rules` with the [scope](Scope) in which `backend` holds their game, unless they name one already.
///
/// Tables with all states count if they reach to the start, or if no solve has begun on the others.
pub fn as_stored(backend: &dyn Backend, rules: Rules) -> Rules {
    choose(rules, |all| {
        let first = rules.tables()[0];
        has(backend, all, start(rules)) || has(backend, all, first) && !has(backend, rules, first)
    })
}

/// The same for a solve of some `tables`. It keeps to all states only to mend, convert or add to what is there.
pub fn as_solved(backend: &dyn Backend, rules: Rules, tables: &[Table]) -> Rules {
    choose(rules, |all| {
        let has_every_table = tables.iter().all(|&table| has(backend, all, table));
        as_stored(backend, rules).bound().is_none() && (has_every_table || has(backend, all, start(rules)))
    })
}

fn choose(rules: Rules, prefers: impl FnOnce(Rules) -> bool) -> Rules {
    if rules.bound().is_none() || !matches!(rules.scope(), Scope::AsStored) {
        return rules;
    }
    let all = rules.with_scope(Scope::All);
    if prefers(all) { all } else { rules.with_scope(Scope::WithinBound) }
}

fn start(rules: Rules) -> Table {
    Position::start(rules).table()
}

/// Where the system cannot tell, opening a table gives the reason.
fn has(backend: &dyn Backend, rules: Rules, table: Table) -> bool {
    backend.contains(&Family::of(rules, table).file_name(table, Metric::Results)).unwrap_or(false)
}
