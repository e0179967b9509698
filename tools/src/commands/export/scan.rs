//! Finding the positions of a table that a filter accepts.

use std::ops::Range;

use morris_db::storage::{BLOCK, Directory, StoredTable};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Position, Rules, Table, Value};

use super::filter::Filter;
use crate::context::Context;

/// A table whose header says that it holds something that is wanted.
pub(super) struct Candidate {
    pub(super) table: Table,
    pub(super) index: Index,
    pub(super) derived: bool,
    /// How many positions are wanted, each symmetric image on its own.
    pub(super) images: u64,
}

impl Candidate {
    pub(super) fn among(
        context: &Context,
        tables: &[Table],
        metric: Metric,
        filter: &Filter,
    ) -> Result<Vec<Self>, Error> {
        let mut candidates = Vec::new();
        for &table in tables {
            let stored = StoredTable::open(&context.directory(), context.rules, table, metric)?;
            let images = filter.count(&stored.file().header().summary);
            if images > 0 {
                let index = Index::new(context.rules, table);
                candidates.push(Self { table, index, derived: stored.is_derived(), images });
            }
        }
        Ok(candidates)
    }

    pub(super) fn blocks(&self) -> u64 {
        self.index.size().div_ceil(BLOCK as u64)
    }

    /// The numbers of the positions in a block.
    pub(super) fn numbers(&self, block: u64) -> Range<u64> {
        block * BLOCK as u64..self.index.size().min((block + 1) * BLOCK as u64)
    }
}

/// The values of one table. Either source gives the same, at its own price.
pub(super) struct Reader<'a> {
    index: Index,
    source: Source<'a>,
}

enum Source<'a> {
    Blocks(Box<StoredTable>),
    Probes(&'a Database, Metric),
}

impl<'a> Reader<'a> {
    /// Decodes whole blocks, from a directory in which the table is not derived.
    pub(super) fn blocks(
        directory: &Directory,
        rules: Rules,
        candidate: &Candidate,
        metric: Metric,
    ) -> Result<Self, Error> {
        let stored = StoredTable::open(directory, rules, candidate.table, metric)?;
        Ok(Self { index: candidate.index, source: Source::Blocks(Box::new(stored)) })
    }

    /// Looks up each position on its own.
    pub(super) fn probes(database: &'a Database, candidate: &Candidate, metric: Metric) -> Self {
        Self { index: candidate.index, source: Source::Probes(database, metric) }
    }

    /// Those positions with these `numbers`, all in one block, that are accepted and are the first of their class.
    pub(super) fn matches(
        &self,
        block: u64,
        numbers: impl Iterator<Item = u64>,
        filter: &Filter,
    ) -> Result<Vec<(Position, Value)>, Error> {
        let first_copy = |number: u64| self.index.position(number).filter(|p| self.index.number(p) == Some(number));
        let mut found = Vec::new();
        match &self.source {
            Source::Blocks(stored) => {
                let (results, lengths) = stored.block(block)?;
                if filter.may_accept(&results, lengths.as_ref()) {
                    let values: Vec<Value> = results.values(lengths.as_ref()).collect();
                    let valued = numbers.map(|number| (number, values[(number % BLOCK as u64) as usize]));
                    let accepted = valued.filter(|&(_, value)| filter.accepts(value));
                    found.extend(accepted.filter_map(|(number, value)| Some((first_copy(number)?, value))));
                }
            }
            Source::Probes(database, metric) => {
                for position in numbers.filter_map(first_copy) {
                    let value = match metric {
                        Metric::Results => database.outcome(&position)?.into(),
                        _ => database.exact_value(&position)?,
                    };
                    found.extend(filter.accepts(value).then_some((position, value)));
                }
            }
        }
        Ok(found)
    }
}
