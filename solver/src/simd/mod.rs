//! The vector instructions that the kernels are written in, and the choice among them at run time.
//!
//! A kernel is one function, generic over [`Vector`] and always inlined. [`vectorize!`] compiles it once for each
//! kind of processor, and is the only place that names the vector types: that is what makes their methods sound.

#![allow(unsafe_code)] // Intrinsics. The portable kernel, which has none, is several times slower.

#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
pub(crate) mod pair;
pub(crate) mod portable;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

use std::fmt;

use morris_db::storage::Bmi;

/// Sixteen bytes: the unit in which rows are addressed.
pub(crate) type Lane = u128;

/// Operations that treat each lane alone.
pub(crate) trait Ops: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Shifts each 64-bit word up.
    fn up(self, bits: u32) -> Self;
    /// Shifts each 64-bit word down.
    fn down(self, bits: u32) -> Self;
    /// For each byte of `places`, which must be under 16, the byte of `self` at that place in the same lane.
    fn shuffle(self, places: Self) -> Self;
    fn max_u8(self, other: Self) -> Self;
    fn max_u16(self, other: Self) -> Self;
    /// The top bit of each byte.
    fn signs(self) -> u32;
    fn is_zero(self) -> bool;
}

/// Two lanes.
pub(crate) trait Vector: Ops {
    fn load(lanes: &[Lane; 2]) -> Self;
    /// From lanes that do not lie side by side.
    fn join(low: &Lane, high: &Lane) -> Self;
    fn lanes(self) -> [Lane; 2];

    #[inline(always)]
    fn splat(lane: Lane) -> Self {
        Self::join(&lane, &lane)
    }

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(!0))
    }

    /// Each byte's entry in a table of all 256, which is given as the OR of one for each half of a byte.
    #[inline(always)]
    fn translate(self, [low, high]: [Self; 2]) -> Self {
        let half = Self::splat(Lane::MAX / 255 * 15);
        low.shuffle(self.and(half)).or(high.shuffle(self.down(4).and(half)))
    }
}

/// The instructions that a solve uses. All give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// 256-bit vectors and BMI2, on x86-64.
    Avx2,
    /// 128-bit vectors: SSSE3 on x86-64, NEON on AArch64.
    Vector128,
    /// Plain integers, on any processor.
    Portable,
}

impl Kernel {
    /// The kernels that this processor can run, the fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        [Self::Avx2, Self::Vector128, Self::Portable].into_iter().filter(|&kernel| Isa::new(kernel).is_some())
    }

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx2 => "avx2",
            Self::Vector128 => "128",
            Self::Portable => "portable",
        })
    }
}

/// A [`Kernel`] that this processor has been seen to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa {
    kernel: Kernel,
    pub(crate) bmi: Bmi,
}

impl Isa {
    pub(crate) fn new(kernel: Kernel) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        let supported = x86::supports(kernel);
        #[cfg(not(target_arch = "x86_64"))]
        let supported = kernel == Kernel::Portable || kernel == Kernel::Vector128 && cfg!(target_arch = "aarch64");
        supported.then(|| Self { kernel, bmi: if kernel == Kernel::Avx2 { Bmi::detect() } else { Bmi::SOFTWARE } })
    }

    pub(crate) fn kernel(self) -> Kernel {
        self.kernel
    }
}

/// Evaluates an expression with the type `$vector` set to the vectors of `$isa`, and their instructions enabled.
macro_rules! vectorize {
    ($isa:expr, $vector:ident => $body:expr) => {
        match $isa.kernel() {
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Avx2 => $crate::simd::x86::with_avx2(
                $isa,
                #[inline(always)]
                || {
                    #[allow(dead_code)]
                    type $vector = $crate::simd::x86::Avx2;
                    $body
                },
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Vector128 => $crate::simd::x86::with_ssse3(
                $isa,
                #[inline(always)]
                || {
                    #[allow(dead_code)]
                    type $vector = $crate::simd::pair::Pair<$crate::simd::x86::Ssse3>;
                    $body
                },
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::Kernel::Vector128 => {
                #[allow(dead_code)]
                type $vector = $crate::simd::pair::Pair<$crate::simd::neon::Neon>;
                $body
            }
            _ => {
                #[allow(dead_code)]
                type $vector = $crate::simd::pair::Pair<$crate::simd::portable::Portable>;
                $body
            }
        }
    };
}
pub(crate) use vectorize;

/// Defines inlined methods whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt -> $result:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name $parameters -> $result {
            // SAFETY: only `vectorize!` names the type, for an `Isa` that has its instructions. Loads are of references.
            unsafe { $body }
        }
    )+};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use intrinsics;

/// Asks for the memory at `place` to be brought near. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[inline(always)]
    fn every_operation<V: Vector>([a, b, c, d]: [Lane; 4], bits: u32) -> impl PartialEq + fmt::Debug + use<V> {
        let (x, y) = (V::load(&[a, b]), V::join(&c, &d));
        let vectors =
            [x.and(y), x.or(y), x.xor(y), x.up(bits), x.down(bits), x.translate([y, x]), x.max_u8(y), x.max_u16(y)];
        (vectors.map(V::lanes), x.signs(), [x.xor(x), V::join(&0, &(1 << bits))].map(V::is_zero))
    }

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let (lanes, bits) = ([0; 4].map(|_| rng.u128(..)), rng.u32(..64));
            let answers: Vec<String> = (Kernel::supported().flat_map(Isa::new))
                .map(|isa| vectorize!(isa, V => format!("{:?}", every_operation::<V>(lanes, bits))))
                .collect();
            assert!(answers.iter().all(|answer| Some(answer) == answers.last()), "{answers:#?}");
        }
    }
}
