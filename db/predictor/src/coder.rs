//! A range coder.
//!
//! A stream is the digits, in base 256, of one fraction between 0 and 1. Each symbol narrows the interval in which the
//! fraction lies to its own share, which is in proportion to its chance. Both sides look at seven digits at a time.

use std::ops::Range;

use crate::chance::{CERTAIN, CHANCE_BITS};

/// The digits in view.
const DIGITS: usize = 7;
/// The width of the first interval.
const WHOLE: u64 = 1 << (8 * DIGITS);
/// The worth of the first digit in view. The view moves on once the interval is narrower than this.
const FIRST_DIGIT: u64 = WHOLE / 256;

/// Writes a stream.
pub(crate) struct Encoder {
    /// The digits that have passed out of view. A carry may still reach them.
    stream: Vec<u8>,
    low: u64,
    width: u64,
}

impl Encoder {
    pub(crate) fn new() -> Self {
        Self { stream: Vec::new(), low: 0, width: WHOLE }
    }

    /// Codes a symbol that has this share of the numbers below [`CERTAIN`].
    #[inline]
    pub(crate) fn put(&mut self, share: Range<u32>) {
        let unit = self.width >> CHANCE_BITS;
        self.raise(unit * u64::from(share.start));
        self.width = unit * u64::from(share.end - share.start);
        while self.width < FIRST_DIGIT {
            self.shift();
            self.width *= 256;
        }
    }

    /// Codes an answer, where "yes" has this chance.
    #[inline]
    pub(crate) fn put_answer(&mut self, yes: bool, chance: u32) {
        self.put(share_of_answer(yes, chance));
    }

    /// Ends the stream, with one byte at least.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        // A decoder reads zeros past the end. So take the fraction in the interval that ends in the most zeros.
        let to_multiple = |step: u64| self.low.next_multiple_of(step) - self.low;
        let rise = if to_multiple(WHOLE) < self.width { to_multiple(WHOLE) } else { to_multiple(FIRST_DIGIT) };
        self.raise(rise);
        self.shift();
        while let [_, .., 0] = self.stream[..] {
            self.stream.pop();
        }
        self.stream
    }

    #[inline]
    fn raise(&mut self, rise: u64) {
        self.low += rise;
        if self.low >= WHOLE {
            self.low -= WHOLE;
            self.carry();
        }
    }

    fn carry(&mut self) {
        for digit in self.stream.iter_mut().rev() {
            *digit = digit.wrapping_add(1);
            if *digit != 0 {
                break;
            }
        }
    }

    #[inline]
    fn shift(&mut self) {
        self.stream.push((self.low / FIRST_DIGIT) as u8);
        self.low = self.low % FIRST_DIGIT * 256;
    }
}

/// Reads a stream. Any bytes decode to some symbols: it is for a checksum to tell whether they are the right ones.
pub(crate) struct Decoder<'a> {
    rest: std::slice::Iter<'a, u8>,
    /// How far the fraction lies above the start of the interval.
    offset: u64,
    width: u64,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(stream: &'a [u8]) -> Self {
        let mut decoder = Self { rest: stream.iter(), offset: 0, width: WHOLE };
        for _ in 0..DIGITS {
            decoder.shift();
        }
        decoder
    }

    /// A number in the share of the next symbol.
    #[inline]
    pub(crate) fn peek(&self) -> u32 {
        let number = self.offset / (self.width >> CHANCE_BITS);
        number.min(u64::from(CERTAIN - 1)) as u32
    }

    /// Passes the next symbol, whose share must hold what [`peek`](Self::peek) gives.
    #[inline]
    pub(crate) fn pass(&mut self, share: Range<u32>) {
        let unit = self.width >> CHANCE_BITS;
        self.offset -= unit * u64::from(share.start);
        self.width = unit * u64::from(share.end - share.start);
        while self.width < FIRST_DIGIT {
            self.shift();
            self.width *= 256;
        }
    }

    /// Decodes an answer, where "yes" has this chance.
    #[inline]
    pub(crate) fn take_answer(&mut self, chance: u32) -> bool {
        // The same as `self.peek() < chance`, without a division.
        let yes = self.offset < (self.width >> CHANCE_BITS) * u64::from(chance);
        self.pass(share_of_answer(yes, chance));
        yes
    }

    #[inline]
    fn shift(&mut self) {
        let digit = self.rest.next().copied().unwrap_or(0);
        self.offset = self.offset << 8 | u64::from(digit);
    }
}

#[inline]
fn share_of_answer(yes: bool, chance: u32) -> Range<u32> {
    if yes { 0..chance } else { chance..CERTAIN }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_read_back_and_take_at_most_a_byte_more_than_their_information() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let mut answers = Vec::new();
            for _ in 0..round % 200 {
                let chance = [1, CERTAIN / 2, CERTAIN - 1, rng.u32(1..CERTAIN)][rng.usize(..4)];
                let yes = if round % 3 == 0 { rng.bool() } else { rng.u32(..CERTAIN) < chance };
                answers.push((yes, chance));
            }
            let mut encoder = Encoder::new();
            let mut bits = 0.0;
            for &(yes, chance) in &answers {
                encoder.put_answer(yes, chance);
                bits += (f64::from(CERTAIN) / share_of_answer(yes, chance).len() as f64).log2();
            }
            let stream = encoder.finish();
            assert!(!stream.is_empty() && stream.len() as f64 <= bits / 8.0 + 1.001);

            let mut decoder = Decoder::new(&stream);
            for (yes, chance) in answers {
                assert_eq!(decoder.peek() < chance, yes);
                assert_eq!(decoder.take_answer(chance), yes);
            }
        }
    }

    #[test]
    fn a_carry_runs_through_full_digits() {
        let mut encoder = Encoder { stream: vec![7, 255, 255], low: WHOLE - 1, width: WHOLE };
        encoder.raise(1);
        assert_eq!(encoder.stream, [8, 0, 0]);
    }
}
