//! A directory of tables, as a claim for the verifier to test.

use std::collections::HashMap;

use morris_db::storage::{Directory, StoredTable};
use morris_db::{Database, Index, Metric};
use morris_game::{Outcome, Rules, Table};
use morris_verify::{Block, Claim, Depth, Value};

use crate::context::Context;
use crate::failure::{Failure, Kind};

/// The verifier's name for a table.
pub(super) fn theirs(Table { mover, waiter, mover_hand, waiter_hand }: Table) -> morris_verify::Table {
    morris_verify::Table { mover, waiter, mover_hand, waiter_hand }
}

/// The table that the verifier means.
pub(super) fn ours(morris_verify::Table { mover, waiter, mover_hand, waiter_hand }: morris_verify::Table) -> Table {
    Table { mover, waiter, mover_hand, waiter_hand }
}

pub(super) struct Stored {
    rules: Rules,
    metric: Metric,
    /// Each file stays open, so that a solve that replaces it cannot change the claim halfway.
    tables: HashMap<morris_verify::Table, StoredTable>,
    database: Database,
}

impl Stored {
    pub(super) fn open(
        context: &Context,
        directory: &Directory,
        tables: &[Table],
        metric: Metric,
    ) -> Result<Self, Failure> {
        let rules = context.rules;
        let open = |&table: &Table| Ok((theirs(table), StoredTable::open(directory, rules, table, metric)?));
        let tables = tables.iter().map(open).collect::<Result<_, Failure>>()?;
        Ok(Self { rules, metric, tables, database: context.database()? })
    }

    fn table(&self, table: morris_verify::Table) -> Result<&StoredTable, Failure> {
        self.tables.get(&table).ok_or_else(|| Failure::new(Kind::Io, format!("table {table} has not been opened")))
    }
}

impl Claim for Stored {
    type Error = Failure;

    fn depth(&self) -> Depth {
        if self.metric == Metric::Plies { Depth::Plies } else { Depth::Results }
    }

    fn size(&self, table: morris_verify::Table) -> Result<u64, Failure> {
        Ok(self.table(table)?.file().header().positions)
    }

    fn block(&self, table: morris_verify::Table, number: u64) -> Result<Block, Failure> {
        let (results, lengths) = self.table(table)?.block(number)?;
        let (mut block, lengths) = (Block::default(), lengths.unwrap_or_default());
        (block.wins, block.losses) = (results.wins().to_vec(), results.losses().to_vec());
        (block.win_lengths, block.loss_lengths) = (lengths.wins, lengths.losses);
        Ok(block)
    }

    fn value(&self, table: morris_verify::Table, number: u64) -> Result<Value, Failure> {
        let position = Index::new(self.rules, ours(table)).position(number);
        let position =
            position.ok_or_else(|| Failure::new(Kind::Damaged, format!("{table} has no number {number}")))?;
        let value = match self.metric {
            Metric::Results => self.database.outcome(&position)?.into(),
            _ => self.database.exact_value(&position)?,
        };
        let plies = value.plies().map(u32::from);
        Ok(match value.outcome() {
            Outcome::Loss => Value::Loss(plies),
            Outcome::Draw => Value::Draw,
            Outcome::Win => Value::Win(plies),
        })
    }
}
