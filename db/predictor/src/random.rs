//! The random numbers of training.
//!
//! They decide the bytes of a model. A general crate may change its sequences with its version or with the width of
//! `usize`, so the generator, SplitMix64, is fixed here.

/// The same sequence every time.
#[derive(Default)]
pub(crate) struct Random {
    state: u64,
}

impl Random {
    fn next(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.state;
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 32) as u32
    }

    /// A number from `low` up to `high`.
    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        let fraction = (self.next() >> 8) as f32 / (1 << 24) as f32;
        low + fraction * (high - low)
    }

    /// Puts fewer than 2^32 items in a random order.
    pub(crate) fn shuffle<T: Copy>(&mut self, items: &mut [T]) {
        /// The swaps whose items are fetched from memory together.
        const BATCH: usize = 64;
        let mut others = [0; BATCH];
        for first in (1..items.len()).step_by(BATCH) {
            let places = first..items.len().min(first + BATCH);
            for (other, place) in others.iter_mut().zip(places.clone()) {
                *other = ((u64::from(self.next()) * (place as u64 + 1)) >> 32) as usize;
            }
            for &other in &others {
                std::hint::black_box(items[other]);
            }
            for (&other, place) in others.iter().zip(places) {
                items.swap(place, other);
            }
        }
    }
}
