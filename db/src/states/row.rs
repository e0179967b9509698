//! The scores of one row of states, in memory.
//!
//! In most positions the memory makes no difference. Such a column is *plain*, and has one score. The others are
//! *mixed*, and have a packed list.

use morris_game::Outcome;

use super::score::Score;
use crate::metric::Metric;

/// How a list of scores is put in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// Two bits a score, which keep only its result.
    Results,
    /// Two bytes a score.
    Lengths,
}

const RESULTS: [Score; 4] = [Score::LOST, Score::DRAW, Score::WON, MIXED];
/// In a list with an entry for each column, this stands for a mixed one. It is no score.
pub(crate) const MIXED: Score = Score(i16::MIN);

impl Packing {
    /// The packing of a metric's scores.
    pub fn of(metric: Metric) -> Self {
        if metric == Metric::Results { Self::Results } else { Self::Lengths }
    }

    /// The bytes of a list of so many scores.
    pub(crate) fn bytes(self, scores: usize) -> usize {
        match self {
            Self::Results => scores.div_ceil(4),
            Self::Lengths => scores * 2,
        }
    }

    /// Whether a packed list has an entry that is [no score](MIXED).
    pub(crate) fn has_no_score(self, list: &[u8]) -> bool {
        match self {
            Self::Results => list.iter().any(|&four| four & four >> 1 & 0b0101_0101 != 0),
            Self::Lengths => list.as_chunks().0.contains(&MIXED.0.to_le_bytes()),
        }
    }

    /// Writes `scores` over `bytes`, which must have their [size](Self::bytes).
    fn pack(self, scores: &[Score], bytes: &mut [u8]) {
        debug_assert_eq!(bytes.len(), self.bytes(scores.len()));
        match self {
            Self::Results => {
                let code = |score: &Score| if *score == MIXED { 3 } else { score.outcome() as u8 };
                for (byte, four) in bytes.iter_mut().zip(scores.chunks(4)) {
                    *byte = four.iter().rev().fold(0, |byte, score| byte << 2 | code(score));
                }
            }
            Self::Lengths => {
                for (pair, score) in bytes.as_chunks_mut().0.iter_mut().zip(scores) {
                    *pair = score.0.to_le_bytes();
                }
            }
        }
    }
}

/// A packed list of scores, and whatever follows it.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    packing: Packing,
    bytes: &'a [u8],
}

impl<'a> Packed<'a> {
    pub(crate) fn new(packing: Packing, bytes: &'a [u8]) -> Self {
        Self { packing, bytes }
    }

    /// The score at this place.
    #[inline]
    pub fn get(self, place: usize) -> Score {
        match self.packing {
            Packing::Results => RESULTS[usize::from(self.bytes[place / 4] >> (2 * (place % 4)) & 3)],
            Packing::Lengths => Score(i16::from_le_bytes([self.bytes[2 * place], self.bytes[2 * place + 1]])),
        }
    }
}

/// The scores of the states of one column.
#[derive(Clone, Copy, Debug)]
pub enum Column<'a> {
    /// All have this score.
    Plain(Score),
    /// They differ.
    Mixed(Packed<'a>),
}

impl Column<'_> {
    /// The score of one state.
    #[inline]
    pub fn get(self, state: usize) -> Score {
        match self {
            Self::Plain(score) => score,
            Self::Mixed(scores) => scores.get(state),
        }
    }
}

/// The scores of all states of one row.
#[derive(Clone, Debug)]
pub struct StateRow {
    packing: Packing,
    /// For a plain column, its score. For a mixed one, [`IN_POOL`] and where its list begins.
    entries: Vec<u32>,
    /// The packed lists, each after its size in four bytes.
    pool: Vec<u8>,
    /// The bytes of the pool that belong to columns which are plain by now.
    unused: usize,
}

const IN_POOL: u32 = 1 << 31;

impl StateRow {
    /// A row in which every state is a draw.
    pub fn new(packing: Packing, columns: usize) -> Self {
        Self { packing, entries: vec![plain_entry(Outcome::Draw.into()); columns], pool: Vec::new(), unused: 0 }
    }

    /// The scores of one column.
    #[inline]
    pub fn column(&self, column: usize) -> Column<'_> {
        match self.start(column) {
            Some(start) => Column::Mixed(Packed { packing: self.packing, bytes: &self.pool[start..] }),
            None => Column::Plain(Score(self.entries[column] as i16)),
        }
    }

    /// Gives the states of a column their `scores`: one for all, or one for each.
    pub fn set(&mut self, column: usize, scores: &[Score]) {
        if scores.iter().all(|&score| score == scores[0]) {
            self.unused += self.list(column).map_or(0, <[u8]>::len);
            self.entries[column] = plain_entry(scores[0]);
            return;
        }
        let size = self.packing.bytes(scores.len());
        let start = self.start(column).unwrap_or_else(|| self.allot(column, size));
        self.packing.pack(scores, &mut self.pool[start..][..size]);
    }

    /// Gives back the room of lists whose columns have become plain, if it is much.
    pub fn tidy(&mut self) {
        if self.unused > self.pool.len() / 8 {
            let mut tidy = Self { entries: self.entries.clone(), pool: Vec::new(), unused: 0, ..*self };
            for column in 0..self.entries.len() {
                if let Some(list) = self.list(column) {
                    tidy.adopt(column, list);
                }
            }
            *self = tidy;
        }
        self.pool.shrink_to_fit();
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.entries.len()
    }

    /// How its lists are packed.
    pub fn packing(&self) -> Packing {
        self.packing
    }

    /// The same row with its results alone.
    #[must_use]
    pub fn results(&self) -> Self {
        if self.packing == Packing::Results {
            return self.clone();
        }
        let mut results = Self::new(Packing::Results, self.columns());
        for column in 0..self.columns() {
            let states = self.list(column).map_or(1, |list| list.len() / size_of::<Score>());
            let outcomes = (0..states).map(|state| self.column(column).get(state).outcome());
            results.set(column, &outcomes.map(Score::from).collect::<Vec<Score>>());
        }
        results
    }

    /// A packed entry for each column, and the packed lists of the mixed ones. Equal rows give equal bytes.
    pub fn to_bytes(&self) -> [Vec<u8>; 2] {
        let entry = |column: usize| match self.column(column) {
            Column::Plain(score) => score,
            Column::Mixed(_) => MIXED,
        };
        let entries: Vec<Score> = (0..self.columns()).map(entry).collect();
        let mut packed = vec![0; self.packing.bytes(entries.len())];
        self.packing.pack(&entries, &mut packed);
        let lists: Vec<&[u8]> = (0..self.columns()).filter_map(|column| self.list(column)).collect();
        [packed, lists.concat()]
    }

    /// The bytes of memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.pool.len()
    }

    /// The packed list of a column, if it is mixed.
    fn list(&self, column: usize) -> Option<&[u8]> {
        let start = self.start(column)?;
        let (_, &size) = self.pool[..start].split_last_chunk()?;
        Some(&self.pool[start..][..u32::from_le_bytes(size) as usize])
    }

    /// Makes a column mixed, with this packed list.
    pub(crate) fn adopt(&mut self, column: usize, list: &[u8]) {
        let start = self.allot(column, list.len());
        self.pool[start..].copy_from_slice(list);
    }

    /// Makes a column mixed, and returns where its list of `size` bytes begins.
    fn allot(&mut self, column: usize, size: usize) -> usize {
        self.pool.extend((size as u32).to_le_bytes());
        let start = self.pool.len();
        assert!(start < IN_POOL as usize, "a row of states has less than 2 GiB");
        self.pool.resize(start + size, 0);
        self.entries[column] = IN_POOL | start as u32;
        start
    }

    #[inline]
    fn start(&self, column: usize) -> Option<usize> {
        self.entries[column].checked_sub(IN_POOL).map(|start| start as usize)
    }
}

fn plain_entry(score: Score) -> u32 {
    u32::from(score.0 as u16)
}
