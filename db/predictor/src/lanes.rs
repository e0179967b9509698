//! A number for each window, and sums of such numbers over a set of points.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use morris_game::PointSet;

/// The most rings that any board has. Each is a byte of a set of points.
const RINGS: usize = 3;

/// A number for each window, in one line of the cache. The lanes past the last window hold 0.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [u16; 32]);

/// What each point adds to the lanes.
pub(crate) type Worths = [Lanes; 8 * RINGS];

impl Lanes {
    #[inline(always)]
    pub(crate) fn plus<S: Simd>(&self, simd: S, other: &Self) -> Self {
        Self((u16x32::load_array_ref(simd, &self.0) + u16x32::load_array_ref(simd, &other.0)).to_array())
    }
}

/// For each ring and each set of its points, the sum of their worths.
#[derive(bytemuck::Zeroable)]
pub(crate) struct RingSums([[Lanes; 256]; RINGS]);

impl RingSums {
    /// Works out the sums of the subsets of `points`. Any other sums stay as they are.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&mut self, simd: S, worths: &Worths, points: PointSet) {
        for ((sums, worths), ring) in self.0.iter_mut().zip(worths.chunks(8)).zip(points.bits().to_le_bytes()) {
            let mut set = 0_u8;
            while set != ring {
                // The next subset in numeric order, which is an earlier one and its lowest point.
                set = set.wrapping_sub(ring) & ring;
                let earlier = &sums[usize::from(set & (set - 1))];
                sums[usize::from(set)] = earlier.plus(simd, &worths[set.trailing_zeros() as usize]);
            }
        }
    }

    /// Adds the worths of `points` to `lanes`.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&self, simd: S, mut lanes: Lanes, points: PointSet) -> Lanes {
        for (sums, set) in self.0.iter().zip(points.bits().to_le_bytes()) {
            lanes = lanes.plus(simd, &sums[usize::from(set)]);
        }
        lanes
    }
}
