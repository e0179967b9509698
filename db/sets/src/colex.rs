//! Sets of a given size in numeric order, and the place of a set in that order.

use morris_game::PointSet;

/// `CHOOSE[n][k]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; 25]; 25] = {
    let mut choose = [[0; 25]; 25];
    let mut n = 0;
    while n < 25 {
        choose[n][0] = 1;
        let mut k = 1;
        while k <= n {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    choose
};

/// `SHARES[i][below][byte]` is what byte `i` of a set adds to its rank, if the lower bytes have `below` members.
static SHARES: [[[u32; 256]; 17]; 3] = {
    let mut shares = [[[0; 256]; 17]; 3];
    let mut entry = 0_usize;
    while entry < 3 * 17 * 256 {
        let (i, below, byte) = (entry / (17 * 256), entry / 256 % 17, entry % 256);
        if byte > 0 {
            let top = byte.ilog2() as usize;
            let members = below + byte.count_ones() as usize;
            shares[i][below][byte] = shares[i][below][byte ^ 1 << top] + CHOOSE[8 * i + top][members];
        }
        entry += 1;
    }
    shares
};

/// The set bits of each byte. The oldest processors of x86-64 cannot count them, so a plain build would be slow at it.
static MEMBERS: [u8; 256] = {
    let mut members = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        members[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    members
};

/// The number of ways to choose `size` of `among`, which is at most 24.
pub fn choose(among: u8, size: u8) -> usize {
    if size > among { 0 } else { CHOOSE[usize::from(among)][usize::from(size)] as usize }
}

/// How many sets of the same size come before `set`.
#[inline]
pub fn rank(set: PointSet) -> usize {
    let [low, middle, high, _] = set.bits().to_le_bytes().map(usize::from);
    let [in_low, in_middle] = [low, middle].map(|byte| usize::from(MEMBERS[byte]));
    (SHARES[0][0][low] + SHARES[1][in_low][middle] + SHARES[2][in_low + in_middle][high]) as usize
}

/// The sets of `size` of the first `among` points, in order.
pub fn subsets(among: u8, size: u8) -> impl Iterator<Item = PointSet> {
    subsets_from(PointSet::from_bits((1 << size) - 1)).take(choose(among, size))
}

/// `first`, and the sets of its size that follow it. The caller must stop at the last one that fits on a board.
#[inline]
pub fn subsets_from(first: PointSet) -> impl Iterator<Item = PointSet> {
    // Gosper's step: carry the lowest run of ones up by a place, and move what is left of it to the bottom.
    let next = |&bits: &u32| {
        let carried = bits + (bits & bits.wrapping_neg());
        let rest = (bits ^ carried).checked_shr(bits.trailing_zeros() + 2)?;
        Some(carried | rest)
    };
    std::iter::successors(Some(first.bits()), next).map(PointSet::from_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_and_ranks_agree_with_counting() {
        for (among, size) in [(0, 0), (9, 0), (9, 9), (3, 4), (16, 5), (20, 3), (20, 18)] {
            let plain = (0..1 << among).map(PointSet::from_bits).filter(|set| set.len() == size);
            assert!(subsets(among, size).eq(plain), "{size} of {among}");
            assert!(subsets(among, size).map(rank).eq(0..choose(among, size)), "{size} of {among}");
        }
    }
}
