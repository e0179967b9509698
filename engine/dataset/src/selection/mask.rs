//! Sets of the positions of a block, as a bit for each.

/// The places of the set bits.
pub(crate) fn places(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(number, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * number + rest.trailing_zeros() as usize)
    })
}

pub(crate) fn contains(words: &[u64], place: usize) -> bool {
    words[place / 64] >> (place % 64) & 1 == 1
}

/// Clears each set bit whose place is not to be kept.
pub(crate) fn retain(words: &mut [u64], mut keep: impl FnMut(usize) -> bool) {
    for (number, word) in words.iter_mut().enumerate() {
        for bit in places(&[*word]) {
            *word ^= u64::from(!keep(64 * number + bit)) << bit;
        }
    }
}

/// Sets in `target`, from the place `to` on, those of `count` bits that `source` has set from the place `from` on.
pub(crate) fn copy(source: &[u64], from: usize, target: &mut [u64], to: usize, count: usize) {
    let mut done = 0;
    while done < count {
        let (from, to) = (from + done, to + done);
        let taken = (count - done).min(64 - from % 64).min(64 - to % 64);
        let bits = source[from / 64] >> (from % 64) & u64::MAX >> (64 - taken);
        target[to / 64] |= bits << (to % 64);
        done += taken;
    }
}
