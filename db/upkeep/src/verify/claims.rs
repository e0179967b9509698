//! A directory of tables, as a claim for the verifier to test.

use std::collections::HashMap;

use morris_db::storage::states::{self, Column, MemoryCounts, Score, StateIndex};
use morris_db::storage::{Directory, Results, StoredTable};
use morris_db::{Database, Metric};
use morris_game::{Outcome, Rules, Table};
use morris_verify::{Block, Claim, Measure, State, StateRow, Value};

use super::error::Error;
use super::fingerprints::{Fingerprints, Part};

/// The verifier's name for a table.
pub(super) fn theirs(Table { mover, waiter, mover_hand, waiter_hand }: Table) -> morris_verify::Table {
    morris_verify::Table { mover, waiter, mover_hand, waiter_hand }
}

/// The table that the verifier means.
pub(super) fn ours(morris_verify::Table { mover, waiter, mover_hand, waiter_hand }: morris_verify::Table) -> Table {
    Table { mover, waiter, mover_hand, waiter_hand }
}

/// The verifier's name for a metric.
pub(super) fn measure(metric: Metric) -> Measure {
    match metric {
        Metric::Plies => Measure::Plies,
        Metric::Distances => Measure::Distances,
        _ => Measure::Results,
    }
}

/// What a claim in `metric` gives of one table: the results alone, if the table has no file of that metric.
pub(super) fn metric_in(rules: Rules, table: Table, metric: Metric) -> Metric {
    if metric.has_file(rules, table) { metric } else { Metric::Results }
}

pub(super) struct Stored<'a> {
    rules: Rules,
    metric: Metric,
    tables: HashMap<morris_verify::Table, StoredTable>,
    /// For each of those tables that has states.
    counts: HashMap<morris_verify::Table, MemoryCounts>,
    database: Database,
    seen: &'a Fingerprints,
}

impl<'a> Stored<'a> {
    pub(super) fn open(
        directory: &Directory,
        rules: Rules,
        tables: &[Table],
        metric: Metric,
        seen: &'a Fingerprints,
    ) -> Result<Self, Error> {
        let mut open = HashMap::new();
        for &table in tables {
            open.insert(theirs(table), StoredTable::open(directory, rules, table, metric_in(rules, table, metric))?);
        }
        let counts = |&table: &Table| Some((theirs(table), MemoryCounts::new(StateIndex::new(rules, table)?.mover())));
        Ok(Self {
            rules,
            metric,
            tables: open,
            counts: tables.iter().filter_map(counts).collect(),
            database: Database::over(directory.clone(), Database::DEFAULT_CACHE),
            seen,
        })
    }

    fn table(&self, table: morris_verify::Table) -> Result<&StoredTable, Error> {
        self.tables.get(&table).ok_or(Error::NoTable(self.rules, ours(table)))
    }

    fn decoded_row(&self, table: morris_verify::Table, row: usize) -> Result<states::StateRow, Error> {
        let counts = self.counts.get(&table).ok_or(Error::NoTable(self.rules, ours(table)))?;
        let stored = self.table(table)?;
        let scores = stored.file().state_row_with(row, |stones| counts.of(stones))?;
        if stored.file().header().metric != Metric::Results {
            hold_results_to(stored, row, &scores, counts)?;
        }
        Ok(scores)
    }

    fn block_of(&self, table: morris_verify::Table, number: u64, results: &Results) -> Result<Block, Error> {
        self.seen.tie(table, Part::Block(Metric::Results, number), (results.wins(), results.losses()))?;
        let mut block = Block::default();
        block.wins = results.wins().to_vec();
        block.losses = results.losses().to_vec();
        Ok(block)
    }
}

impl Claim for Stored<'_> {
    type Error = Error;

    fn measure(&self) -> Measure {
        measure(self.metric)
    }

    fn has_distances_of_wins(&self, table: morris_verify::Table) -> bool {
        self.tables.get(&table).is_none_or(StoredTable::has_win_entries)
    }

    fn size(&self, table: morris_verify::Table) -> Result<u64, Error> {
        Ok(self.table(table)?.file().header().positions)
    }

    fn block(&self, table: morris_verify::Table, number: u64) -> Result<Block, Error> {
        let (results, lengths) = self.table(table)?.block(number)?;
        let mut block = self.block_of(table, number, &results)?;
        if let Some(lengths) = lengths {
            self.seen.tie(table, Part::Block(self.metric, number), (&lengths.wins, &lengths.losses))?;
            block.win_lengths = lengths.wins;
            block.loss_lengths = lengths.losses;
        }
        Ok(block)
    }

    fn results(&self, table: morris_verify::Table, number: u64) -> Result<Block, Error> {
        self.block_of(table, number, &self.table(table)?.results_file().results(number)?)
    }

    fn value(&self, table: morris_verify::Table, number: u64) -> Result<Value, Error> {
        let stored = self.table(table)?;
        let no_such = || morris_db::Error::Inconsistent {
            path: stored.file().path().into(),
            reason: format!("it has no number {number}"),
        };
        let position = stored.index().position(number).ok_or_else(no_such)?;
        Ok(match stored.file().header().metric {
            Metric::Results => their_value(self.database.outcome(&position)?, None),
            Metric::Plies => {
                let value = self.database.exact_value(&position)?;
                their_value(value.outcome(), value.plies())
            }
            // The verifier works out for itself the distances that are not stored.
            _ if !stored.has_win_entries() && self.database.outcome(&position)? == Outcome::Win => Value::Win(None),
            _ => {
                let answer = self.database.answer(&position)?;
                their_value(answer.value.outcome(), answer.distance)
            }
        })
    }

    fn state_row(&self, table: morris_verify::Table, number: u64) -> Result<StateRow, Error> {
        let streams = self.decoded_row(table, number as usize)?.to_bytes();
        self.seen.tie(table, Part::StateRow(self.table(table)?.file().header().metric, number), &streams)?;
        let mut claimed = StateRow::default();
        [claimed.columns, claimed.lists] = streams;
        Ok(claimed)
    }

    fn state_value(&self, table: morris_verify::Table, state: State) -> Result<Option<Value>, Error> {
        let stored = self.table(table)?;
        let (row, column, memory) = (state.row as usize, state.column as usize, state.memory as usize);
        let states_in_column = || {
            let index = state_index(stored)?;
            let waiter = *index.rows().get(row)?;
            Some(index.states(waiter, index.movers(waiter).nth(column)?))
        };
        if states_in_column().is_none_or(|count| memory >= count) {
            return Ok(None);
        }
        Ok(Some(of_score(stored, self.decoded_row(table, row)?.column(column).get(memory))))
    }
}

/// Tests that a `row` of states has the same results in the file of results as it has with its `lengths`.
///
/// The verifier sees only those with the lengths, and a probe of a result reads only the others.
fn hold_results_to(
    stored: &StoredTable,
    row: usize,
    lengths: &states::StateRow,
    counts: &MemoryCounts,
) -> Result<(), morris_db::Error> {
    let Some(index) = state_index(stored) else { return Ok(()) };
    let results = stored.results_file().state_row_with(row, |stones| counts.of(stones))?;
    let waiter = index.rows()[row];
    let waiter_memories = index.waiter().count(waiter);
    for (column, mover) in index.movers(waiter).enumerate() {
        let pair = [results.column(column), lengths.column(column)];
        let states =
            if let [Column::Plain(_), Column::Plain(_)] = pair { 1 } else { counts.of(mover) * waiter_memories };
        if (0..states).any(|state| pair[0].get(state).outcome() != pair[1].get(state).outcome()) {
            let reason =
                format!("row {row} of its states has other results than the {}", stored.file().header().metric);
            return Err(morris_db::Error::Inconsistent { path: stored.results_file().path().into(), reason });
        }
    }
    Ok(())
}

fn state_index(stored: &StoredTable) -> Option<StateIndex> {
    StateIndex::new(stored.index().rules(), stored.index().table())
}

fn of_score(stored: &StoredTable, score: Score) -> Value {
    let has_lengths = stored.file().header().metric != Metric::Results;
    their_value(score.outcome(), score.length().filter(|_| has_lengths))
}

fn their_value(outcome: Outcome, length: Option<u16>) -> Value {
    match outcome {
        Outcome::Loss => Value::Loss(length.map(u32::from)),
        Outcome::Draw => Value::Draw,
        Outcome::Win => Value::Win(length.map(u32::from)),
    }
}
