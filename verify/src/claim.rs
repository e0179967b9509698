//! What the verifier is told, and the tests of its form that come before any test of its truth.

use crate::measure::{LONGEST, Measure};
use crate::state::State;
use crate::table::Table;
use crate::value::Value;

/// The positions in a block. A table's last block may have fewer.
pub(crate) const BLOCK: usize = 1 << 16;

/// The values that someone claims for a game's positions, numbered as `docs/format.md` and `docs/memory.md` say.
///
/// The answers may be wrong in any way, but the same question must always get the same answer. An error ends the test,
/// and comes back as [`Error::Unreadable`](crate::Error::Unreadable).
pub trait Claim: Sync {
    /// Why an answer could not be given.
    type Error: Send;

    /// What the answers give of each value.
    fn measure(&self) -> Measure;

    /// Whether a claim of distances gives those of this table's wins too, and not only those of its losses. It must,
    /// under a limit and in a table that [has states](crate::Verifier::has_states).
    fn has_distances_of_wins(&self, _table: Table) -> bool {
        true
    }

    /// The numbers in a table.
    fn size(&self, table: Table) -> Result<u64, Self::Error>;

    /// The values of a table's positions from `65536 * block` on. Only a proof asks for these.
    fn block(&self, table: Table, block: u64) -> Result<Block, Self::Error>;

    /// The same block, where its lengths will not be read. A claim may override this to save decoding them.
    fn results(&self, table: Table, block: u64) -> Result<Block, Self::Error> {
        self.block(table, block)
    }

    /// The value of one position. Only a sample asks for these, and never beyond a bound.
    fn value(&self, table: Table, number: u64) -> Result<Value, Self::Error>;

    /// A row of a table that [has states](crate::Verifier::has_states). Only a proof asks for these.
    /// The default is an empty row, which is refused.
    fn state_row(&self, _table: Table, _row: u64) -> Result<StateRow, Self::Error> {
        Ok(StateRow::default())
    }

    /// The value of one state, if the claim has it. Only a sample asks for these.
    fn state_value(&self, _table: Table, _state: State) -> Result<Option<Value>, Self::Error> {
        Ok(None)
    }
}

/// The decoded values of up to 65,536 positions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Block {
    /// Bit `i % 64` of word `i / 64` is set if position `i` is a win.
    pub wins: Vec<u64>,
    /// The same for losses.
    pub losses: Vec<u64>,
    /// For each win in order, `n` for a win in `2n + 1` plies, or its distance. It is not read for results alone, and
    /// is empty if the claim has no [distances of wins](Claim::has_distances_of_wins) here.
    pub win_lengths: Vec<u16>,
    /// For each loss in order, `n` for a loss in `2n` plies, or its distance. It is not read for results alone.
    pub loss_lengths: Vec<u16>,
}

/// The two results that have lengths.
#[derive(Clone, Copy)]
pub(crate) enum Decided {
    Wins,
    Losses,
}

impl Block {
    /// The wins or the losses, and their lengths.
    pub(crate) fn of(&self, which: Decided) -> (&[u64], &[u16]) {
        match which {
            Decided::Wins => (&self.wins, &self.win_lengths),
            Decided::Losses => (&self.losses, &self.loss_lengths),
        }
    }

    /// What, if anything, keeps this from being a block of `size` values.
    pub(crate) fn flaw(&self, size: usize, measure: Measure, omits_wins: bool) -> Option<&'static str> {
        let planes = [self.of(Decided::Wins), self.of(Decided::Losses)];
        let wins_with_lengths = || if omits_wins { 0 } else { count_ones(&self.wins) };
        let beyond_the_end = |plane: &[u64]| !size.is_multiple_of(64) && plane[size / 64] >> (size % 64) != 0;
        let greatest = |lengths: &[u16]| u32::from(lengths.iter().fold(0, |greatest, &n| n.max(greatest)));
        let greatest_allowed = if measure == Measure::Plies { LONGEST / 2 } else { LONGEST };

        if planes.iter().any(|(plane, _)| plane.len() != size.div_ceil(64) || beyond_the_end(plane)) {
            Some("it has the wrong number of results")
        } else if self.wins.iter().zip(&self.losses).any(|(wins, losses)| wins & losses != 0) {
            Some("a position is both won and lost")
        } else if measure == Measure::Results {
            None
        } else if self.win_lengths.len() != wins_with_lengths() || self.loss_lengths.len() != count_ones(&self.losses) {
            Some("it has the wrong number of lengths")
        } else if planes.iter().any(|(_, lengths)| greatest(lengths) > greatest_allowed) {
            Some("it has more plies than can be verified")
        } else {
            None
        }
    }

    /// The `nth` value of a block that has no flaw. A win has no length if the block omits them.
    pub(crate) fn value(&self, nth: usize, measure: Measure) -> Value {
        let (word, bit) = (nth / 64, 1 << (nth % 64));
        let (result, plane, lengths) = if self.wins[word] & bit != 0 {
            (Value::Win(None), &self.wins, &self.win_lengths)
        } else if self.losses[word] & bit != 0 {
            (Value::Loss(None), &self.losses, &self.loss_lengths)
        } else {
            return Value::Draw;
        };
        if measure == Measure::Results || lengths.is_empty() {
            return result;
        }
        let earlier = count_ones(&plane[..word]) + count_ones(&[plane[word] & (bit - 1)]);
        with_entry(result, lengths[earlier].into(), measure)
    }
}

/// A result with the length that an entry of a [`Block`] stands for.
pub(crate) fn with_entry(result: Value, entry: u32, measure: Measure) -> Value {
    result.with_length(match measure {
        Measure::Results => None,
        Measure::Plies => Some(2 * entry + u32::from(matches!(result, Value::Win(_)))),
        Measure::Distances => Some(entry),
    })
}

fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The two decoded streams of a row of states, as `docs/memory.md` gives them.
///
/// They are those of a file of plies or of distances, where the [measure](Claim::measure) gives the table such lengths,
/// and else those of a file of results.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StateRow {
    /// For each column, the score that all of its states share, or the entry that says that it is mixed.
    pub columns: Vec<u8>,
    /// The scores or the standings of each mixed column in turn.
    pub lists: Vec<u8>,
}
