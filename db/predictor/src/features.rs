//! The arithmetic of the network, on vectors that hold all features at once.
//!
//! It is written once, and compiled for each kind of register. Every function here must be inlined into the one that
//! makes that choice.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32};

/// The number of features.
pub(crate) const WIDTH: usize = 32;
/// The bits of an output's weights that lie below the point.
pub(crate) const OUTPUT_BITS: u32 = 8;

/// A byte for each feature. It is aligned so that it lies in one line of the cache.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Narrow(pub(crate) [i8; WIDTH]);

/// Two bytes for each feature, in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Wide(pub(crate) [i16; WIDTH]);

impl Narrow {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> i8x32<S> {
        i8x32::load_array_ref(simd, &self.0)
    }
}

impl Wide {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// How one score follows from the features.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    pub(crate) weights: Wide,
    pub(crate) bias: i16,
}

/// The two scores of features that have so many `extra_bits` below the point.
#[inline(always)]
pub(crate) fn weigh<S: Simd>(simd: S, outputs: &[Output; 2], features: i16x32<S>, extra_bits: u32) -> [i32; 2] {
    let [first, second] = outputs;
    let (first_low, first_high) = features.pairwise_dot_product(first.weights.load(simd)).split();
    let (second_low, second_high) = features.pairwise_dot_product(second.weights.load(simd)).split();
    let (first_low, first_high) = (first_low + first_high).split();
    let (second_low, second_high) = (second_low + second_high).split();
    // From here on the two sums share a vector: the first has the even lanes, and the second the odd ones.
    let (low, high) = (first_low + first_high).interleave(second_low + second_high);
    let halves = low + high;
    let sums = (halves + halves.rotate_elements_left::<2>()) >> (OUTPUT_BITS + extra_bits);
    [sums[0] + i32::from(first.bias), sums[1] + i32::from(second.bias)]
}

/// The two scores of a position whose patterns' weights have these sums.
#[inline(always)]
pub(crate) fn read_out<S: Simd>(simd: S, outputs: &[Output; 2], sums: i8x32<S>) -> [i32; 2] {
    let (low, high) = sums.max(0).widen();
    weigh(simd, outputs, low.combine(high), 0)
}

#[cfg(test)]
pub(crate) mod tests {
    use fearless_simd::Level;

    /// Every kind of register that this processor has.
    pub(crate) fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser =
            [best.as_sse2().map(Level::Sse2), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser: [Option<Level>; 0] = [];
        lesser.into_iter().flatten().chain([best]).collect()
    }
}
