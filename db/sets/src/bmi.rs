//! Gathering and scattering bits.

#![allow(unsafe_code)] // Three instructions, used only where the processor was seen to have them.

use morris_game::PointSet;

/// `pext`, `pdep` and `popcnt`: by the processor where it does them well, and in software elsewhere.
///
/// The choice is a branch that never changes, so callers need no copy of themselves for each processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bmi {
    hardware: bool,
}

/// Returns the result of one instruction from the enclosing function, if `$bmi` is the hardware.
macro_rules! by_hardware {
    ($bmi:expr, $instruction:literal, $($operand:expr),+) => {
        #[cfg(target_arch = "x86_64")]
        if $bmi.hardware {
            let result: u64;
            // SAFETY: `hardware` is set only after BMI2 and POPCNT were detected, and no memory is touched.
            unsafe { std::arch::asm!($instruction, lateout(reg) result, $(in(reg) $operand,)+ options(pure, nomem, nostack)) };
            return result as _;
        }
    };
}

impl Bmi {
    /// The software that every processor can run.
    pub const SOFTWARE: Self = Self { hardware: false };

    /// The best for this processor.
    #[inline]
    pub fn detect() -> Self {
        static HARDWARE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(has_fast_bmi);
        Self { hardware: *HARDWARE }
    }

    /// The bits of `word` under `mask`, moved together at the low end.
    #[inline(always)]
    pub fn gather(self, word: u64, mask: u64) -> u64 {
        by_hardware!(self, "pext {}, {}, {}", word, mask);
        bytewise(mask, |shift, packed, row| u64::from(TABLES.gather[row][usize::from((word >> shift) as u8)]) << packed)
    }

    /// The low bits of `word`, spread out under `mask`.
    #[inline(always)]
    pub fn scatter(self, word: u64, mask: u64) -> u64 {
        by_hardware!(self, "pdep {}, {}, {}", word, mask);
        bytewise(mask, |shift, packed, row| {
            u64::from(TABLES.scatter[row][usize::from((word >> packed) as u8)]) << shift
        })
    }

    /// Those of `points` that a `column` picks: its lowest bit stands for the lowest point.
    ///
    /// This is [`scatter`](Self::scatter) for three bytes. In software, a loop over columns reads the points only once.
    #[inline(always)]
    pub fn pick(self, column: PointSet, points: PointSet) -> PointSet {
        if self.hardware {
            return PointSet::from_bits(self.scatter(column.bits().into(), points.bits().into()) as u32);
        }
        let [low, middle, high, _] = points.bits().to_le_bytes().map(usize::from);
        let byte = |points: usize, used: u8| TABLES.scatter[points][usize::from((column.bits() >> used) as u8)];
        let (in_low, in_middle) = (TABLES.count[low], TABLES.count[middle]);
        PointSet::from_bits(u32::from_le_bytes([byte(low, 0), byte(middle, in_low), byte(high, in_low + in_middle), 0]))
    }

    /// The number of set bits.
    #[inline(always)]
    pub fn count(self, word: u64) -> u32 {
        by_hardware!(self, "popcnt {}, {}", word);
        word.count_ones()
    }

    /// The place of the set bit of a plane that has `nth` set bits before it.
    #[inline]
    pub fn nth_set(self, plane: impl Iterator<Item = u64>, mut nth: usize) -> Option<usize> {
        for (number, word) in plane.enumerate() {
            match nth.checked_sub(self.count(word) as usize) {
                Some(rest) => nth = rest,
                None => return Some(64 * number + self.scatter(1 << nth, word).trailing_zeros() as usize),
            }
        }
        None
    }

    /// Those of `bytes` whose bits are set in `plane`, which must have no bit set beyond them.
    pub fn select(self, bytes: &[u8], plane: &[u64]) -> Vec<u8> {
        const LOW_BIT_OF_EACH_BYTE: u64 = u64::MAX / 255;
        let (whole, rest) = bytes.as_chunks::<8>();
        let mut last = [0; 8];
        last[..rest.len()].copy_from_slice(rest);

        let mut selected = vec![0; bytes.len() + 8];
        let mut count = 0;
        let mut append = |eight: [u8; 8], bits: u8| {
            let mask = self.scatter(bits.into(), LOW_BIT_OF_EACH_BYTE) * 255;
            let gathered = self.gather(u64::from_le_bytes(eight), mask);
            selected[count..count + 8].copy_from_slice(&gathered.to_le_bytes());
            count += self.count(bits.into()) as usize;
        };
        let bits_of_eight = |number: usize| (plane[number / 8] >> (8 * (number % 8))) as u8;
        for (number, &eight) in whole.iter().enumerate() {
            append(eight, bits_of_eight(number));
        }
        if !rest.is_empty() {
            append(last, bits_of_eight(whole.len()));
        }
        selected.truncate(count);
        selected
    }
}

#[cfg(target_arch = "x86_64")]
fn has_fast_bmi() -> bool {
    let [vendor, model] = [0, 1].map(std::arch::x86_64::__cpuid);
    // AMD runs `pext` in microcode before Zen 3, which is family 0x19.
    let microcoded =
        vendor.ebx == u32::from_le_bytes(*b"Auth") && (model.eax >> 8 & 15) + (model.eax >> 20 & 255) < 0x19;
    is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt") && !microcoded
}

#[cfg(not(target_arch = "x86_64"))]
fn has_fast_bmi() -> bool {
    false
}

/// ORs `piece(shift, mask bits below the byte, the byte)` over the bytes of `mask`, up to its last that is not zero.
#[inline(always)]
fn bytewise(mut mask: u64, piece: impl Fn(u32, u32, usize) -> u64) -> u64 {
    let (mut result, mut shift, mut packed) = (0, 0, 0);
    while mask != 0 {
        let byte = usize::from(mask as u8);
        result |= piece(shift, packed, byte);
        (mask, shift, packed) = (mask >> 8, shift + 8, packed + u32::from(TABLES.count[byte]));
    }
    result
}

/// The three operations for every byte of mask and byte of data.
struct Tables {
    gather: [[u8; 256]; 256],
    scatter: [[u8; 256]; 256],
    count: [u8; 256],
}

static TABLES: Tables = {
    let mut tables = Tables { gather: [[0; 256]; 256], scatter: [[0; 256]; 256], count: [0; 256] };
    let mut mask = 1_usize;
    while mask < 256 {
        // Each mask extends the one without its lowest bit.
        let (rest, low, mut data) = (mask & (mask - 1), mask.trailing_zeros(), 0);
        tables.count[mask] = tables.count[rest] + 1;
        while data < 256 {
            tables.gather[mask][data] = tables.gather[rest][data] << 1 | (data >> low & 1) as u8;
            tables.scatter[mask][data] = tables.scatter[rest][data >> 1] | ((data & 1) << low) as u8;
            data += 1;
        }
        mask += 1;
    }
    tables
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_agree_with_a_bit_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let (word, mask) = (rng.u64(..), [rng.u64(..), rng.u64(..) & rng.u64(..), 0, !0][round % 4]);
            let places: Vec<u32> = (0..64).filter(|i| mask >> i & 1 == 1).collect();
            let gathered: u64 = places.iter().enumerate().map(|(n, i)| (word >> i & 1) << n).sum();
            let scattered: u64 = places.iter().enumerate().map(|(n, i)| (word >> n & 1) << i).sum();
            for bmi in [Bmi::SOFTWARE, Bmi::detect()] {
                let got = (bmi.gather(word, mask), bmi.scatter(word, mask), bmi.count(mask) as usize);
                assert_eq!(got, (gathered, scattered, places.len()));
                let [column, points, picked] =
                    [word, mask, scattered].map(|bits| PointSet::from_bits(bits as u32 & 0xff_ffff));
                assert_eq!(bmi.pick(column, points), picked);
            }
        }
    }

    #[test]
    fn selecting_agrees_with_a_byte_at_a_time() {
        let mut rng = fastrand::Rng::with_seed(3);
        for size in 0..200_usize {
            let bytes: Vec<u8> = (0..size).map(|_| rng.u8(..)).collect();
            let (mut plane, mut expected) = (vec![0; size.div_ceil(64)], Vec::new());
            for at in (0..size).filter(|_| rng.usize(..4) <= size % 4) {
                plane[at / 64] |= 1 << (at % 64);
                expected.push(bytes[at]);
            }
            for bmi in [Bmi::SOFTWARE, Bmi::detect()] {
                assert_eq!(bmi.select(&bytes, &plane), expected);
            }
        }
    }
}
