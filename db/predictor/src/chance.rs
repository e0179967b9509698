//! Chances as integers, and the logistic curve that makes them from a network's scores.

/// The bits of a chance.
pub(crate) const CHANCE_BITS: u32 = 16;
/// The chance of what must happen. All chances are whole parts of it.
pub const CERTAIN: u32 = 1 << CHANCE_BITS;

/// The score beyond which a chance comes no nearer to certainty.
const FARTHEST: usize = 176;

/// The chances of the scores from `-FARTHEST` to `FARTHEST`. Each step takes a sixteenth off the odds against.
const CURVE: [u16; 2 * FARTHEST + 1] = {
    const EVEN: u64 = 1 << 32;
    let mut curve = [0; _];
    let mut against = EVEN;
    let mut score = 0;
    while score <= FARTHEST {
        let chance = CERTAIN as u64 * EVEN / (EVEN + against);
        curve[FARTHEST + score] = chance as u16;
        curve[FARTHEST - score] = (CERTAIN as u64 - chance) as u16;
        against -= against / 16;
        score += 1;
    }
    curve
};

/// The chance that a score stands for. It is never 0 and never certain, so anything can be coded.
#[inline]
pub(crate) fn chance(score: i32) -> u32 {
    let farthest = FARTHEST as i32;
    CURVE[(score.clamp(-farthest, farthest) + farthest) as usize].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_rises_from_the_least_chance_to_the_greatest() {
        assert_eq!([i32::MIN, -1, 0, 1, i32::MAX].map(chance), [1, 31711, 32768, 33825, 65535]);
        assert!(CURVE.is_sorted());
    }
}
