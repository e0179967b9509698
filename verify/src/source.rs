//! A claim's answers, once they have passed the tests of their form.

use crate::claim::{BLOCK, Block, Claim};
use crate::error::{Error, malformed};
use crate::measure::Measure;
use crate::row::Row;
use crate::set::Set;
use crate::state::{Memories, State};
use crate::subject::{Lengths, Subject};
use crate::table::Table;
use crate::value::Value;

/// Whether a claim leaves out the distances of a table's wins, and may.
fn omits_wins(subject: Subject, claim: &impl Claim, table: Table) -> bool {
    subject.may_omit_wins(table) && !claim.has_distances_of_wins(table)
}

/// Gives single values, in the measure that is stored for their table. A win whose distance is left out has no length.
pub(crate) trait Values {
    type Error;

    fn usual(&self, table: Table, number: usize) -> Result<Value, Error<Self::Error>>;

    fn state(&self, table: Table, state: State) -> Result<Value, Error<Self::Error>>;
}

/// A claim as a sample reads it: a value at a time.
pub(crate) struct Probes<'a, C> {
    pub(crate) subject: Subject<'a>,
    pub(crate) claim: &'a C,
}

impl<C: Claim> Values for Probes<'_, C> {
    type Error = C::Error;

    fn usual(&self, table: Table, number: usize) -> Result<Value, Error<C::Error>> {
        let value = self.claim.value(table, number as u64).map_err(Error::Unreadable)?;
        let measure = self.subject.stored(table);
        if matches!(value, Value::Win(_)) && omits_wins(self.subject, self.claim, table) {
            return Ok(Value::Win(None));
        }
        match measure.flaw(value) {
            Some(flaw) => Err(malformed(table, format_args!("number {number}"), flaw)),
            None => Ok(measure.of(value)),
        }
    }

    fn state(&self, table: Table, state: State) -> Result<Value, Error<C::Error>> {
        let value = self.claim.state_value(table, state).map_err(Error::Unreadable)?;
        let value = value.ok_or_else(|| malformed(table, state, "it is missing"))?;
        let measure = self.subject.stored(table);
        match measure.flaw(value) {
            Some(flaw) => Err(malformed(table, state, flaw)),
            None => Ok(measure.of(value)),
        }
    }
}

/// A claim as a proof reads it: a block or a row of states at a time.
pub(crate) struct Bulk<'a, C> {
    pub(crate) subject: Subject<'a>,
    pub(crate) claim: &'a C,
}

impl<C: Claim> Bulk<'_, C> {
    pub(crate) fn omits_wins(&self, table: Table) -> bool {
        omits_wins(self.subject, self.claim, table)
    }

    pub(crate) fn block(&self, table: Table, nth: usize, measure: Measure) -> Result<Block, Error<C::Error>> {
        let results = self.claim.results(table, nth as u64).map_err(Error::Unreadable)?;
        let (block, agrees) = if measure == Measure::Results {
            (results, true)
        } else {
            let block = self.claim.block(table, nth as u64).map_err(Error::Unreadable)?;
            let agrees = block.wins == results.wins && block.losses == results.losses;
            (block, agrees)
        };
        let disagreement = (!agrees).then_some("it has other results beside its lengths than without them");
        let size = BLOCK.min(self.subject.index.size(table) - nth * BLOCK);
        match block.flaw(size, measure, self.omits_wins(table)).or(disagreement) {
            Some(flaw) => Err(malformed(table, format_args!("block {nth}"), flaw)),
            None => Ok(block),
        }
    }

    /// A row of states with these lengths. `mover_memories` counts those of a mover who has some stones.
    pub(crate) fn state_row(
        &self,
        table: Table,
        row: usize,
        lengths: Lengths,
        mover_memories: impl Fn(Set) -> usize,
    ) -> Result<Row, Error<C::Error>> {
        let streams = self.claim.state_row(table, row as u64).map_err(Error::Unreadable)?;
        Row::new(streams, self.subject, table, row, lengths, &mover_memories)
            .map_err(|flaw| malformed(table, format_args!("row {row} of states"), flaw))
    }
}

/// Slow, and only for the report of a mismatch.
impl<C: Claim> Values for Bulk<'_, C> {
    type Error = C::Error;

    fn usual(&self, table: Table, number: usize) -> Result<Value, Error<C::Error>> {
        let measure = self.subject.stored(table);
        Ok(self.block(table, number / BLOCK, measure)?.value(number % BLOCK, measure))
    }

    fn state(&self, table: Table, state: State) -> Result<Value, Error<C::Error>> {
        let mover_memories = |stones| Memories::of(self.subject.game, table, stones).count();
        let row = self.state_row(table, state.row as usize, self.subject.own_lengths(table), mover_memories)?;
        let (mover, waiter) =
            (state.memory as usize / row.waiter_memories, state.memory as usize % row.waiter_memories);
        Ok(row.get(row.column(state.column as usize), mover, waiter).value(self.subject.stored(table)))
    }
}
