//! The values of one piece, as two streams of bytes.
//!
//! A piece of results is two streams of bits: which values are its commonest result, and which of the others are the
//! next. A piece of lengths has a stream for its wins and one for its losses. Each stream is compressed on its own,
//! because each has statistics of its own.

mod digits;
#[cfg(feature = "write")]
pub(super) mod encode;

use morris_game::Outcome;
use morris_sets::Bmi;

use super::block::Results;
use super::stream::inflate;
use crate::bits::BitReader;

/// For each codec of results: the result of a 1 in the first stream, of a 1 in the second, and of a 0 in the second.
const ORDERS: [[Outcome; 3]; 3] = [
    [Outcome::Win, Outcome::Loss, Outcome::Draw],
    [Outcome::Loss, Outcome::Win, Outcome::Draw],
    [Outcome::Draw, Outcome::Win, Outcome::Loss],
];
/// The codec of lengths with one byte for each entry, and that with two.
const NARROW: u8 = 3;
const WIDE: u8 = 4;
/// The codec of distances that fit in a byte. The two numbers before it are those of states.
const DIGITS: u8 = 7;
/// Entries are less than this, so that a `u16` holds the plies that they stand for.
pub(super) const ENTRY_BOUND: u16 = u16::MAX / 2;

/// A piece that has passed its checksum.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    /// How many values it stands for.
    pub(crate) values: usize,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Piece<'a> {
    /// The number of its codec, and its two streams as they are stored.
    pub(super) fn split(self) -> Result<(u8, [&'a [u8]; 2]), &'static str> {
        let (&[codec, s0, s1, s2], streams) = self.bytes.split_first_chunk().ok_or("it is too short")?;
        let first_size = u32::from_le_bytes([s0, s1, s2, 0]) as usize;
        let (first, second) = streams.split_at_checked(first_size).ok_or("it is too short")?;
        Ok((codec, [first, second]))
    }
}

/// A decoded stream of bits, which can count its ones quickly.
pub(crate) struct Bits {
    /// With as many words more as a [`BitReader`] may look at.
    words: Vec<u64>,
    /// The ones before each run of [`Self::RUN`] words.
    ones_before_run: Vec<u32>,
}

impl Bits {
    const RUN: usize = 16;

    fn decode(stored: &[u8], count: usize) -> Result<Self, &'static str> {
        let bytes = inflate(stored, count.div_ceil(8))?;
        let (whole, rest) = bytes.as_chunks();
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let mut words = Vec::with_capacity(whole.len() + 3);
        words.extend(whole.iter().map(|&chunk| u64::from_le_bytes(chunk)));
        words.extend([last, 0, 0]);

        let mut total = 0;
        let count_run = |run: &[u64]| {
            let before = total;
            total += ones(run) as u32;
            before
        };
        let ones_before_run = words.chunks(Self::RUN).map(count_run).collect();
        let bits = Self { words, ones_before_run };
        if bits.ones_before(count) == total as usize { Ok(bits) } else { Err("it has stray bits") }
    }

    pub(crate) fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 == 1
    }

    pub(crate) fn ones_before(&self, at: usize) -> usize {
        let (word, run) = (at / 64, at / 64 / Self::RUN);
        let in_word = self.words[word] & ((1 << (at % 64)) - 1);
        self.ones_before_run[run] as usize + ones(&self.words[run * Self::RUN..word]) + ones(&[in_word])
    }
}

fn ones(words: &[u64]) -> usize {
    let bmi = Bmi::detect();
    words.iter().map(|&word| bmi.count(word) as usize).sum()
}

/// A piece of results whose first stream is decoded. That answers for most of its values.
pub(crate) struct HalfDecoded {
    /// As in [`ORDERS`].
    pub(crate) order: [Outcome; 3],
    pub(crate) values: usize,
    pub(crate) first: Bits,
    stored_second: Vec<u8>,
}

impl HalfDecoded {
    pub(crate) fn new(piece: Piece<'_>) -> Result<Self, &'static str> {
        let (codec, [first, second]) = piece.split()?;
        let order = *ORDERS.get(usize::from(codec)).ok_or("its codec is unknown")?;
        let first = Bits::decode(first, piece.values)?;
        Ok(Self { order, values: piece.values, first, stored_second: second.to_vec() })
    }

    /// The place in the second stream of the first value from `at` on that has a 0 in the first.
    pub(crate) fn place_in_second(&self, at: usize) -> usize {
        at - self.first.ones_before(at)
    }

    pub(crate) fn decode_second(&self) -> Result<Bits, &'static str> {
        Bits::decode(&self.stored_second, self.place_in_second(self.values))
    }

    /// The bytes that it takes together with its decoded second stream.
    pub(crate) fn bytes(&self) -> usize {
        (self.values + self.place_in_second(self.values)) / 8 + self.stored_second.len()
    }
}

/// Decodes a piece of results, or says what is wrong with it.
pub(crate) fn decode_results(piece: Piece<'_>) -> Result<Results, &'static str> {
    let half = HalfDecoded::new(piece)?;
    let packed = half.decode_second()?;
    let mut first = half.first.words;
    first.truncate(piece.values.div_ceil(64));

    let bmi = Bmi::detect();
    let mut reader = BitReader::new(&packed.words, 0);
    let spread = |&first: &u64| bmi.scatter(reader.take(bmi.count(!first)), !first);
    let second: Vec<u64> = first.iter().map(spread).collect();
    Ok(match half.order[0] {
        Outcome::Win => Results::new(piece.values, first, second),
        Outcome::Loss => Results::new(piece.values, second, first),
        Outcome::Draw => {
            let losses = first.iter().zip(&second).map(|(draws, wins)| !(draws | wins)).collect();
            Results::new(piece.values, second, losses)
        }
    })
}

/// Decodes the entries of those values in a piece of lengths that have `outcome`, of which there must be `count`.
pub(crate) fn decode_entries(piece: Piece<'_>, outcome: Outcome, count: usize) -> Result<Vec<u16>, &'static str> {
    let (codec, [wins, losses]) = piece.split()?;
    let stored = if outcome == Outcome::Win { wins } else { losses };
    match codec {
        NARROW => Ok(inflate(stored, count)?.into_iter().map(u16::from).collect()),
        DIGITS => digits::decode(stored, outcome, count),
        WIDE => {
            let bytes = inflate(stored, 2 * count)?;
            let entries: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            if entries.iter().all(|&entry| entry < ENTRY_BOUND) { Ok(entries) } else { Err("a length is out of range") }
        }
        _ => Err("its codec is unknown"),
    }
}
