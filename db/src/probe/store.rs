//! The stored values of single positions.

use morris_game::{MoveMemory, Outcome, Position, Rules, Scope, Table};

use super::cache::Pieces;
use super::pieces::Cursor;
use super::tables::Tables;
use crate::error::Error;
use crate::format::header::{Form, Header};
use crate::metric::Metric;
use crate::source::Backend;
use crate::states::index::{Address, StateIndex};
use crate::table::StoredTable;

/// A result for the side to move, with its length in some metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Measured {
    pub(crate) outcome: Outcome,
    /// It is 0 in a draw, and where only the result was asked for.
    pub(crate) length: u16,
}

impl Measured {
    /// What a result and its distance with the clock at 0 come to at the clock of `position`.
    pub(crate) fn at_clock_of(self, position: &Position) -> Self {
        let limit = position.rules().no_capture_limit();
        let plies_left = limit.map_or(u16::MAX, |limit| limit.saturating_sub(position.clock()));
        if self.length > plies_left { Outcome::Draw.into() } else { self }
    }
}

impl From<Outcome> for Measured {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, length: 0 }
    }
}

/// What the files say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stored {
    Value(Measured),
    /// It is won, and its file of distances has only the losses' entries.
    WinWithoutDistance,
    /// It is left to a search.
    Nothing,
}

impl Stored {
    /// The value, if all of it is stored.
    pub(crate) fn value(self) -> Option<Measured> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// The open tables of a database, and their decoded pieces.
pub(crate) struct Store {
    tables: Tables,
    pieces: Pieces,
}

impl Store {
    pub(crate) fn new(backend: Box<dyn Backend>, cache_bytes: usize) -> Self {
        Self { tables: Tables::new(backend), pieces: Pieces::new(cache_bytes) }
    }

    pub(crate) fn backend(&self) -> &dyn Backend {
        self.tables.backend()
    }

    /// Asks something of a table's headers.
    pub(crate) fn inspect<T>(
        &self,
        rules: Rules,
        table: Table,
        metric: Metric,
        ask: impl Fn(&StoredTable) -> T,
    ) -> Result<T, Error> {
        self.tables.read(rules, table, metric, |stored| Ok(ask(stored)))
    }

    /// Whether a position's value would take a search. Only a hint: a file that cannot be opened is met again later.
    pub(crate) fn derives(&self, position: &Position) -> bool {
        let table = position.table();
        let is_derived = |stored: &StoredTable| !covers(stored, position);
        !table.is_lost() && self.inspect(position.rules(), table, Metric::Results, is_derived).unwrap_or(false)
    }

    /// What is stored for a position in a table.
    pub(crate) fn value(&self, position: &Position, metric: Metric) -> Result<Stored, Error> {
        let rules = position.rules();
        let found = self.value_under(rules, position, metric);
        let is_lacking = |error: &Error| error.is_missing() || matches!(error, Error::Impossible(_));
        if rules.bound().is_none() || !found.as_ref().is_err_and(is_lacking) {
            return found;
        }
        // The directory may still have this table with all its states.
        match self.value_under(rules.with_scope(Scope::All), position, metric) {
            Err(error) if error.is_missing() => found,
            older => older,
        }
    }

    /// The same in the scope of `rules`, which are the position's.
    fn value_under(&self, rules: Rules, position: &Position, metric: Metric) -> Result<Stored, Error> {
        let table = position.table();
        // What is stored holds with the clock at 0. Whether it still holds later is for the distance to say.
        let needed = if position.clock() > 0 { Metric::Distances } else { metric };
        if !needed.has_file(rules, table) {
            return Ok(Stored::Nothing);
        }
        let stored = self.tables.read(rules, table, needed, |stored| {
            let rules = stored.index().rules();
            if !position.is_within_bound(rules) {
                return Err(Error::Impossible(rules));
            } else if !covers(stored, position) {
                return Ok(Stored::Nothing);
            }
            let mut cursor = Cursor::new(&self.pieces, stored)?;
            if let Some(address) = state_address(rules, position) {
                let score = cursor.state(address)?;
                return Ok(Stored::Value(Measured { outcome: score.outcome(), length: score.length().unwrap_or(0) }));
            }
            let number = stored.index().number(position).expect("a position is in its own table");
            measure(&mut cursor, number, stored.file().header())
        })?;
        let Stored::Value(value) = stored else { return Ok(stored) };
        let value = value.at_clock_of(position);
        Ok(Stored::Value(if metric == Metric::Results { value.outcome.into() } else { value }))
    }

    /// The stored values of some numbers of one table, or `None` for each that is left to a search.
    ///
    /// They hold with the clock at 0. Each piece is decoded once if the numbers are in order.
    ///
    /// A look-up that `is_large` would only flush the shared cache, so it keeps pieces of the fast form out of that.
    pub(crate) fn values(
        &self,
        rules: Rules,
        table: Table,
        metric: Metric,
        numbers: impl Iterator<Item = u64> + Clone,
        is_large: bool,
    ) -> Result<Vec<Option<Measured>>, Error> {
        self.tables.read(rules, table, metric, |stored| {
            let own_cache = (is_large && stored.file().header().form == Form::Fast).then(Pieces::for_one_pass);
            let mut cursor = Cursor::new(own_cache.as_ref().unwrap_or(&self.pieces), stored)?;
            let (index, coverage) = (stored.index(), stored.coverage());
            let value = |number: u64| {
                let covered = !stored.is_derived() || coverage.includes(index.occupied(number));
                if covered { measure(&mut cursor, number, stored.file().header()).map(Stored::value) } else { Ok(None) }
            };
            numbers.clone().map(value).collect()
        })
    }
}

/// Where a position is among its table's states, if it has a resting stone or a mark that can still matter.
fn state_address(rules: Rules, position: &Position) -> Option<Address> {
    if position.without_clock().memory() == MoveMemory::default() {
        return None;
    }
    StateIndex::new(rules, position.table())?.address(position)
}

fn covers(stored: &StoredTable, position: &Position) -> bool {
    stored.coverage().includes(position.rules().board().all() - position.empty_points())
}

fn measure(cursor: &mut Cursor<'_>, number: u64, header: &Header) -> Result<Stored, Error> {
    let outcome = cursor.outcome(number)?;
    if header.metric == Metric::Results || outcome == Outcome::Draw {
        return Ok(Stored::Value(outcome.into()));
    }
    if header.losses_only && outcome == Outcome::Win {
        return Ok(Stored::WinWithoutDistance);
    }
    Ok(Stored::Value(Measured { outcome, length: cursor.length(number, outcome)? }))
}
