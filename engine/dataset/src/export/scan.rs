//! Finding the positions of a table whose values a selection accepts.

use morris_db::storage::{BLOCK, StoredTable};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Position, Table, Value};

use super::selection::Selection;

/// A table whose header says that it holds something that is wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) index: Index,
    pub(super) is_derived: bool,
    /// How many positions are accepted, each symmetric image on its own.
    pub(super) images: u64,
}

impl Candidate {
    pub(super) fn among(
        db: &Database,
        selection: &Selection,
        tables: &[Table],
        metric: Metric,
    ) -> Result<Vec<Self>, Error> {
        let mut candidates = Vec::new();
        for &table in tables {
            let stored = StoredTable::open(db.backend(), selection.rules, table, metric)?;
            let images = selection.count(&stored.file().header().summary);
            if images > 0 {
                candidates.push(Self { index: *stored.index(), is_derived: stored.is_derived(), images });
            }
        }
        Ok(candidates)
    }
}

/// The values of one table, with or without plies. Whole blocks and probes give the same, each at its own price.
pub(super) struct Reader<'a> {
    pub(super) db: &'a Database,
    index: Index,
    metric: Metric,
    blocks: Option<StoredTable>,
}

impl<'a> Reader<'a> {
    /// A reader that decodes whole blocks if `is_dense`, provided that `db` stores them.
    pub(super) fn new(db: &'a Database, index: Index, metric: Metric, is_dense: bool) -> Result<Self, Error> {
        let stored = StoredTable::open(db.backend(), index.rules(), index.table(), metric)?;
        Ok(Self { db, index, metric, blocks: (is_dense && !stored.is_derived()).then_some(stored) })
    }

    /// Those positions with these `numbers`, all in one block, that are accepted and are the first of their class.
    pub(super) fn matches(
        &self,
        block: u64,
        numbers: impl Iterator<Item = u64>,
        selection: &Selection,
    ) -> Result<Vec<(Position, Value)>, Error> {
        self.db.go_on()?;
        let mut found = Vec::new();
        if let Some(stored) = &self.blocks {
            let (results, plies) = stored.block(block)?;
            if selection.may_accept(&results, plies.as_ref()) {
                let values: Vec<Value> = results.values(plies.as_ref()).collect();
                let valued = numbers.map(|number| (number, values[(number % BLOCK as u64) as usize]));
                let accepted = valued.filter(|&(_, value)| selection.accepts(value));
                found.extend(accepted.filter_map(|(number, value)| Some((self.first_copy(number)?, value))));
            }
            return Ok(found);
        }
        for position in numbers.filter_map(|number| self.first_copy(number)) {
            let value = match self.metric {
                Metric::Plies => self.db.exact_value(&position)?,
                _ => self.db.outcome(&position)?.into(),
            };
            found.extend(selection.accepts(value).then_some((position, value)));
        }
        Ok(found)
    }

    fn first_copy(&self, number: u64) -> Option<Position> {
        self.index.position(number).filter(|position| self.index.number(position) == Some(number))
    }
}
