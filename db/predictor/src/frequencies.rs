//! The chances of the lengths, among positions of which the network expects the same.

use std::ops::Range;

use crate::chance::CERTAIN;
use crate::coder::{Decoder, Encoder};
use crate::fields::{Fields, MalformedModel};

/// The chance of each length below some bound, and last that of an **escape**, which any other length follows in full.
pub(crate) struct Frequencies {
    /// Where the share of each symbol begins, and last [`CERTAIN`].
    starts: Vec<u32>,
}

impl Frequencies {
    /// The most lengths that can have a symbol of their own.
    pub(crate) const MOST: usize = 255;

    /// From how often each length was seen, and last how often any length beyond those.
    pub(crate) fn from_counts(counts: &[u64; Self::MOST + 1]) -> Self {
        let own = counts[..Self::MOST].iter().rposition(|&count| count > 0).map_or(1, |longest| longest + 1);
        // A sample misses rare lengths, so every symbol counts as seen a quarter of a time more.
        let weights: Vec<u64> = counts[..own].iter().chain(counts.last()).map(|count| 4 * count + 1).collect();
        let total: u64 = weights.iter().sum();
        // Every symbol gets one part first, and its share of the others then.
        let spare = u64::from(CERTAIN) - weights.len() as u64;
        let mut starts = vec![0];
        let mut weight_before = 0;
        for (symbols_before, weight) in (1..).zip(weights) {
            weight_before += weight;
            starts.push(symbols_before + (spare * weight_before / total) as u32);
        }
        Self { starts }
    }

    fn escape(&self) -> usize {
        self.starts.len() - 2
    }

    fn share(&self, symbol: usize) -> Range<u32> {
        self.starts[symbol]..self.starts[symbol + 1]
    }

    #[inline]
    pub(crate) fn encode(&self, length: u16, encoder: &mut Encoder) {
        let symbol = usize::from(length).min(self.escape());
        encoder.put(self.share(symbol));
        if symbol == self.escape() {
            encoder.put(u32::from(length)..u32::from(length) + 1);
        }
    }

    pub(crate) fn decode(&self, decoder: &mut Decoder<'_>) -> u16 {
        let number = decoder.peek();
        let symbol = self.starts.partition_point(|&start| start <= number) - 1;
        decoder.pass(self.share(symbol));
        if symbol < self.escape() {
            return symbol as u16;
        }
        let length = decoder.peek();
        decoder.pass(length..length + 1);
        length as u16
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.escape() as u8);
        for symbol in 0..self.escape() {
            bytes.extend((self.share(symbol).len() as u16).to_le_bytes());
        }
    }

    pub(crate) fn read(fields: &mut Fields<'_>) -> Result<Self, MalformedModel> {
        let mut starts = vec![0];
        let mut start = 0;
        for _ in 0..fields.u8()? {
            start += u32::from(fields.u16()?);
            starts.push(start);
        }
        starts.push(CERTAIN);
        if starts.is_sorted_by(|start, next| start < next) {
            Ok(Self { starts })
        } else {
            Err(MalformedModel("it leaves a length no chance"))
        }
    }
}
