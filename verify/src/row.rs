//! A row of states, read from its two streams as `docs/memory.md` gives them.

use crate::claim::StateRow;
use crate::measure::Measure;
use crate::ranks::{choose, combinations};
use crate::score::Score;
use crate::set::{Set, Union, unpack};
use crate::state::Memories;
use crate::subject::{Lengths, Subject};
use crate::table::Table;
use crate::value::Value;

/// How the scores of a row are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Codec {
    /// Two bits a state.
    Results,
    /// One byte for each memory of the waiter.
    Standings,
    /// Two bytes a state.
    Lengths,
}

impl Codec {
    pub(crate) fn of(subject: Subject, table: Table) -> Self {
        match subject.stored(table) {
            Measure::Results if subject.game.marks => Self::Results,
            Measure::Results => Self::Standings,
            _ => Self::Lengths,
        }
    }

    /// The bytes of so many entries that are no standings.
    fn bytes(self, entries: usize) -> usize {
        if self == Self::Lengths { 2 * entries } else { entries.div_ceil(4) }
    }

    /// The `nth` of those entries. `None` is the one that says that a column is mixed.
    #[inline]
    fn entry(self, bytes: &[u8], nth: usize) -> Option<Value> {
        if self != Self::Lengths {
            return result(bytes[nth / 4] >> (nth % 4 * 2));
        }
        match i16::from_le_bytes([bytes[2 * nth], bytes[2 * nth + 1]]) {
            i16::MIN => None,
            0 => Some(Value::Draw),
            score @ ..0 => Some(Value::Loss(Some((i16::MAX + score) as u32))),
            score => Some(Value::Win(Some((i16::MAX - score) as u32))),
        }
    }
}

/// The result in the two lowest bits.
fn result(bits: u8) -> Option<Value> {
    [Some(Value::Loss(None)), Some(Value::Draw), Some(Value::Win(None)), None][usize::from(bits & 3)]
}

/// The scores of all states of one placement of the stones.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    /// Every state has this one.
    Plain(Score),
    /// Its list starts these bytes, which go on for at least [`Row::SPARE_BYTES`] after it.
    Mixed(&'a [u8]),
}

/// A row that has passed the tests of its form.
pub(crate) struct Row {
    pub(crate) codec: Codec,
    pub(crate) waiter_memories: usize,
    lengths: Lengths,
    /// For each column, its one score, or [`Row::MIXED`] plus the place of its list.
    columns: Vec<u32>,
    lists: Vec<u8>,
}

impl Row {
    /// Lets a whole word be read at any place of a list.
    pub(crate) const SPARE_BYTES: usize = 8;
    const MIXED: u32 = 1 << 31;

    /// Reads a table's row with these lengths, or says what keeps the streams from being that row.
    pub(crate) fn new(
        StateRow { columns: entries, mut lists }: StateRow,
        subject: Subject,
        table: Table,
        row: usize,
        lengths: Lengths,
        mover_memories: &dyn Fn(Set) -> usize,
    ) -> Result<Self, &'static str> {
        let (codec, measure) = (Codec::of(subject, table), subject.stored(table));
        let waiter = subject.index.rows(table.waiter.into())[row];
        let waiter_memories = Memories::of(subject.game, table.mirror(), waiter).count();
        let free = subject.game.board.all() & !waiter;
        let (points, stones) = (free.count_ones() as usize, usize::from(table.mover));
        if entries.len() != codec.bytes(choose(points, stones)) {
            return Err("it has the wrong number of columns");
        }
        if lists.len() >= Self::MIXED as usize {
            return Err("it has more states than can be verified");
        }

        let movers = Union::new(|bit| unpack(1 << bit, free));
        let (mut columns, mut start) = (Vec::with_capacity(choose(points, stones)), 0);
        for (nth, column) in combinations(points, stones).enumerate() {
            if let Some(value) = codec.entry(&entries, nth) {
                measure.flaw(value).map_or(Ok(()), Err)?;
                columns.push(Score::new(value, lengths).0.into());
                continue;
            }
            let mover_memories = mover_memories(movers.of(column));
            let states = mover_memories * waiter_memories;
            if states == 0 {
                return Err("a column without states is mixed");
            }
            let bytes = if codec == Codec::Standings { waiter_memories } else { codec.bytes(states) };
            let list = lists.get(start..start + bytes).ok_or("it has too few states")?;
            if codec == Codec::Standings && list.iter().any(|standing| usize::from(standing & 15) >= mover_memories) {
                return Err("a standing names a memory that the mover has not");
            }
            columns.push(Self::MIXED + start as u32);
            start += bytes;
        }
        if start != lists.len() {
            return Err("it has too many states");
        }
        flaw_of_scores(&lists, codec, measure).map_or(Ok(()), Err)?;
        lists.reserve_exact(Self::SPARE_BYTES);
        lists.extend([0; Self::SPARE_BYTES]);
        Ok(Self { codec, waiter_memories, lengths, columns, lists })
    }

    /// The column with this rank.
    #[inline]
    pub(crate) fn column(&self, rank: usize) -> Column<'_> {
        match self.columns[rank].checked_sub(Self::MIXED) {
            Some(start) => Column::Mixed(&self.lists[start as usize..]),
            None => Column::Plain(Score(self.columns[rank] as u16)),
        }
    }

    /// Reads a column and the start of any list without a branch, so that they come into the cache.
    #[inline]
    pub(crate) fn fetch(&self, rank: usize) -> u8 {
        self.lists[self.columns[rank].saturating_sub(Self::MIXED) as usize]
    }

    /// The score in one of its columns of the state whose memories have these numbers.
    #[inline]
    pub(crate) fn get(&self, column: Column, mover: usize, waiter: usize) -> Score {
        let value = match column {
            Column::Plain(score) => return score,
            Column::Mixed(list) if self.codec == Codec::Standings => {
                let is_exception = usize::from(list[waiter] & 15) == mover;
                result(list[waiter] >> if is_exception { 4 } else { 6 })
            }
            Column::Mixed(list) => self.codec.entry(list, mover * self.waiter_memories + waiter),
        };
        Score::new(value.expect("the scores have been tested"), self.lengths)
    }
}

/// What, if anything, keeps an entry of the second stream from being a score.
fn flaw_of_scores(lists: &[u8], codec: Codec, measure: Measure) -> Option<&'static str> {
    const NO_SCORE: &str = "a state has no score";
    // The higher bit of each pair that is a result.
    let results = match codec {
        Codec::Results => 0b1010_1010,
        Codec::Standings => 0b1010_0000,
        Codec::Lengths => {
            let flaw = |nth: usize| codec.entry(lists, nth).map_or(Some(NO_SCORE), |value| measure.flaw(value));
            return (0..lists.len() / 2).find_map(flaw);
        }
    };
    let both_bits = lists.iter().fold(0, |both, &byte| both | byte & byte << 1);
    (both_bits & results != 0).then_some(NO_SCORE)
}
