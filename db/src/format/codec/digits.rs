//! A stream of distances, as a digit of two bits for each and a list of the unusual ones.
//!
//! Most wins capture with their first, second or third move, and most losses are just before such wins. Four digits to
//! a byte let the compression spend less than a bit on an entry, and see that neighbours are alike.

use morris_game::Outcome;
#[cfg(feature = "write")]
use morris_sets::Bmi;

#[cfg(feature = "write")]
use crate::format::stream::deflate;
use crate::format::stream::inflate;

/// The digit of an entry that is in the list of the unusual ones.
#[cfg(feature = "write")]
const UNUSUAL: u8 = 3;

/// The entry that the digit 0 stands for. The digits 1 and 2 stand for 2 and 4 more.
fn least(outcome: Outcome) -> u8 {
    if outcome == Outcome::Win { 1 } else { 2 }
}

/// The stored stream of some entries with this result, each of which fits in a byte.
#[cfg(feature = "write")]
pub(super) fn encode(entries: &[u16], outcome: Outcome) -> Vec<u8> {
    /// The lowest bit of each byte of a word, and of each digit.
    const EACH_BYTE: u64 = u64::MAX / 255;
    const EACH_DIGIT: u64 = u64::MAX / 3;

    let least = least(outcome);
    let entries: Vec<u8> = entries.iter().map(|&entry| entry as u8).collect();
    // The rotation makes an entry of the other parity large.
    let digit = |entry: &u8| entry.wrapping_sub(least).rotate_right(1).min(UNUSUAL);
    let mut digits: Vec<u8> = entries.iter().map(digit).collect();
    digits.resize(entries.len().next_multiple_of(64), 0);

    let bmi = Bmi::detect();
    let pack = |&eight: &[u8; 8]| (bmi.gather(u64::from_le_bytes(eight), 3 * EACH_BYTE) as u16).to_le_bytes();
    let packed = digits.as_chunks().0.iter().map(pack).collect::<Vec<[u8; 2]>>().into_flattened();
    let unusual_among = |sixteen_bytes: &[u8; 16]| {
        let digits = u128::from_le_bytes(*sixteen_bytes);
        let [low, high] = [digits as u64, (digits >> 64) as u64].map(|word| bmi.gather(word & word >> 1, EACH_DIGIT));
        low | high << 32
    };
    let unusual: Vec<u64> = packed.as_chunks().0.iter().map(unusual_among).collect();

    store(&packed[..entries.len().div_ceil(4)], &bmi.select(&entries, &unusual))
}

/// The stored stream of some digits, four to a byte, and of the unusual entries among them.
#[cfg(feature = "write")]
pub(super) fn store(digits: &[u8], unusual: &[u8]) -> Vec<u8> {
    let stored_digits = deflate(digits);
    let size = (stored_digits.len() as u16).to_le_bytes();
    [&size[..], &stored_digits, &deflate(unusual)].concat()
}

/// The `count` entries with this result in a stored stream.
pub(super) fn decode(stored: &[u8], outcome: Outcome, count: usize) -> Result<Vec<u16>, &'static str> {
    let (size, rest) = stored.split_first_chunk().ok_or("it is too short")?;
    let (stored_digits, stored_unusual) =
        rest.split_at_checked(u16::from_le_bytes(*size).into()).ok_or("it is too short")?;
    let packed = inflate(stored_digits, count.div_ceil(4))?;

    let least = least(outcome);
    let unpack = |&byte: &u8| [0, 2, 4, 6].map(|shift| u16::from(least + 2 * (byte >> shift & 3)));
    let mut entries = packed.iter().map(unpack).collect::<Vec<[u16; 4]>>().into_flattened();
    // A bit in each digit that is `UNUSUAL`.
    let marks = |byte: u8| byte & byte >> 1 & 0b0101_0101;
    let unusual_count = packed.iter().map(|&byte| marks(byte).count_ones() as usize).sum();
    let mut unusual = inflate(stored_unusual, unusual_count)?.into_iter();
    for (four, &byte) in entries.as_chunks_mut::<4>().0.iter_mut().zip(&packed) {
        let mut marks = marks(byte);
        while marks != 0 {
            four[marks.trailing_zeros() as usize / 2] = unusual.next().expect("they were counted").into();
            marks &= marks - 1;
        }
    }
    entries.truncate(count);
    Ok(entries)
}
