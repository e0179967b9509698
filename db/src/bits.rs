//! Streams of bits.

/// The bytes that hold the first `bits` of some words.
#[cfg(feature = "write")]
pub(crate) fn to_bytes(words: &[u64], bits: usize) -> Vec<u8> {
    let words = words[..bits.div_ceil(64)].iter();
    let mut bytes = words.map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened();
    bytes.truncate(bits.div_ceil(8));
    bytes
}

/// The places of the set bits of some words, in order.
#[cfg(feature = "write")]
pub(crate) fn set_bits(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(number, mut word)| {
        std::iter::from_fn(move || {
            let place = (word != 0).then(|| 64 * number + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            place
        })
    })
}

/// Appends runs of bits to words, lowest bit first.
#[derive(Debug)]
pub(crate) struct BitWriter<'a> {
    words: &'a mut [u64],
    len: usize,
    partial: u64,
}

impl<'a> BitWriter<'a> {
    /// Writes over `words`, which need room for all the bits and one word more.
    pub(crate) fn new(words: &'a mut [u64]) -> Self {
        Self { words, len: 0, partial: 0 }
    }

    /// Appends the low `count` bits of `bits`, whose other bits must be zero. It takes no branch.
    #[inline(always)]
    pub(crate) fn push(&mut self, bits: u64, count: u32) {
        let used = (self.len % 64) as u32;
        let word = self.partial | bits << used;
        self.words[self.len / 64] = word;
        self.partial = std::hint::select_unpredictable(used + count >= 64, bits >> 1 >> (63 - used), word);
        self.len += count as usize;
    }

    /// Writes the last word, and returns the number of bits.
    pub(crate) fn finish(self) -> usize {
        self.words[self.len / 64] = self.partial;
        self.len
    }
}

/// Reads runs of bits from words, lowest bit first.
#[derive(Clone, Debug)]
pub(crate) struct BitReader<'a> {
    words: &'a [u64],
    at: usize,
}

impl<'a> BitReader<'a> {
    /// Reads from bit `at`. The words must go on for one word past the last bit that is asked for.
    pub(crate) fn new(words: &'a [u64], at: usize) -> Self {
        Self { words, at }
    }

    /// The next 64 bits, of which the first `count` are used up.
    #[inline(always)]
    pub(crate) fn take(&mut self, count: u32) -> u64 {
        let (pair, shift) = (&self.words[self.at / 64..self.at / 64 + 2], self.at % 64);
        self.at += count as usize;
        ((u128::from(pair[0]) | u128::from(pair[1]) << 64) >> shift) as u64
    }
}

#[cfg(test)]
mod tests {
    use morris_sets::Bmi;

    use super::*;

    #[test]
    fn runs_read_back() {
        let mut rng = fastrand::Rng::with_seed(2);
        let low = |bits: u64, count: u32| Bmi::SOFTWARE.gather(bits, u64::MAX.checked_shr(64 - count).unwrap_or(0));
        let runs: Vec<_> = (0..500).map(|_| rng.u32(..=64)).collect::<Vec<_>>();
        let runs: Vec<_> = runs.into_iter().map(|count| (low(rng.u64(..), count), count)).collect();
        let mut words = vec![!0; 502];
        let mut writer = BitWriter::new(&mut words);
        runs.iter().for_each(|&(bits, count)| writer.push(bits, count));
        assert_eq!(writer.finish(), runs.iter().map(|run| run.1 as usize).sum());
        let mut reader = BitReader::new(&words, 0);
        assert!(runs.iter().all(|&(bits, count)| low(reader.take(count), count) == bits));
    }
}
