//! The use of a processor's wider vectors, which a build for all x86-64 processors may not take for granted.

/// Does `work`, compiled for AVX2 if the processor has that. Only what is inlined into it is so compiled.
///
/// Both versions come from one source, so they differ in nothing but speed.
#[inline(always)]
#[allow(unsafe_code, reason = "there is no safe way to call code for a feature that is detected at run time")]
pub(super) fn widely<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: The processor has every feature that the function is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Whether the processor has AVX2, and the operations on bits that came with it.
#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    static HAS_ALL: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"));
    *HAS_ALL
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(test)]
mod tests {
    use crate::sweep::cube::update2;

    #[test]
    fn a_wide_loop_does_what_a_plain_one_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let new = |old: u64, first: u64, second: u64| old >> 4 ^ first & !second;
        for length in 0..70 {
            let [mut words, first, second] = [(); 3].map(|()| Vec::from_iter((0..length).map(|_| random.u64(..))));
            let plainly = Vec::from_iter((0..length).map(|nth| new(words[nth], first[nth], second[nth])));
            update2(&mut words, &first, &second, new);
            assert_eq!(words, plainly);
        }
    }
}
