//! Compiling one piece of code for each kind of processor, and running the copy that fits.

#[cfg(target_arch = "x86_64")]
use super::isa::{Isa, Registers};

/// Evaluates an expression with the instructions of `$isa` enabled, and the type `$vector` set to its vectors.
///
/// Only code that is inlined into the expression gains from this, which is why the kernels are `#[inline(always)]`.
macro_rules! vectorize {
    ($isa:expr, $vector:ident => $body:expr) => {{
        use $crate::simd::pair::Pair;
        match $isa.registers() {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::isa::Registers::Avx512 => {
                vectorize!(@in with_avx512, $isa, $vector = $crate::simd::x86::Avx512, $body)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::isa::Registers::Avx2 => {
                vectorize!(@in with_avx2, $isa, $vector = Pair<$crate::simd::x86::Avx2>, $body)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::isa::Registers::Ssse3 => {
                vectorize!(@in with_ssse3, $isa, $vector = Pair<Pair<$crate::simd::x86::Ssse3>>, $body)
            }
            #[cfg(target_arch = "aarch64")]
            $crate::simd::isa::Registers::Neon => {
                vectorize!(@in with_baseline, $isa, $vector = Pair<Pair<$crate::simd::neon::Neon>>, $body)
            }
            $crate::simd::isa::Registers::Portable => {
                vectorize!(@in with_baseline, $isa, $vector = Pair<Pair<$crate::simd::portable::Portable>>, $body)
            }
        }
    }};
    (@in $enable:ident, $isa:expr, $vector:ident = $type:ty, $body:expr) => {
        $crate::simd::dispatch::$enable(
            $isa,
            #[inline(always)]
            || {
                type $vector = $type;
                $body
            },
        )
    };
}
pub(crate) use vectorize;

/// Evaluates an expression that names no vectors, with the instructions that count and find bits if `$isa` has them.
///
/// It is compiled twice, where [`vectorize`] would compile it for every kind of register.
macro_rules! with_bit_instructions {
    ($isa:expr, $body:expr) => {
        match $isa.registers() {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::isa::Registers::Avx512 | $crate::simd::isa::Registers::Avx2 => {
                $crate::simd::dispatch::with_avx2(
                    $isa,
                    #[inline(always)]
                    || $body,
                )
            }
            _ => $crate::simd::dispatch::with_baseline(
                $isa,
                #[inline(always)]
                || $body,
            ),
        }
    };
}
pub(crate) use with_bit_instructions;

/// Defines a function that runs an inlined closure with some features enabled.
#[cfg(target_arch = "x86_64")]
macro_rules! enabling {
    ($name:ident, $registers:pat, $features:literal) => {
        #[inline(always)]
        #[allow(unsafe_code)] // A function with features of its own can be called in no other way.
        pub(crate) fn $name<R>(isa: Isa, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            assert!(matches!(isa.registers(), $registers));
            // SAFETY: an `Isa` has these registers only after all these features have been detected.
            unsafe { enabled(work) }
        }
    };
}
#[cfg(target_arch = "x86_64")]
enabling!(with_avx512, Registers::Avx512, "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt");
#[cfg(target_arch = "x86_64")]
enabling!(with_avx2, Registers::Avx2 | Registers::Avx512, "avx2,bmi1,bmi2,lzcnt,popcnt");
#[cfg(target_arch = "x86_64")]
enabling!(with_ssse3, Registers::Ssse3, "ssse3");

/// Runs a closure with the instructions that every processor of this architecture has.
#[inline(never)] // Like the other copies, this one stays out of its caller, whose frame it would otherwise swell.
pub(crate) fn with_baseline<R>(_: super::isa::Isa, work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(test)]
mod tests {
    use crate::simd::isa::Isa;
    use crate::simd::ops::{Half, Lane, Ops, Strip, Vector};

    /// The result of every operation on two registers.
    #[inline(always)]
    fn every_operation<R: Ops>(x: R, y: R, lane: Lane, bits: u32) -> [R; 10] {
        let looked_up = x.translate([y, x]);
        [
            R::splat(lane),
            x.and(y),
            x.or(y),
            x.xor(y),
            x.not(),
            x.up(bits),
            x.down(bits),
            looked_up,
            x.max_u8(y),
            x.max_u16(y),
        ]
    }

    #[inline(always)]
    fn answers<V: Vector>([a, b, c, d]: [Lane; 4], bits: u32) -> (Vec<Strip>, u32, [bool; 2]) {
        let x = V::Half::load(&[a, b]);
        let y = V::Half::load_apart(&c, &d);
        let mut strips = Vec::new();
        for half in every_operation(x, y, a, bits) {
            strips.push(half.strip());
        }
        for vector in every_operation(V::join(x, y), V::join(y, x.not()), a, bits) {
            let [low, high] = vector.halves();
            strips.extend([low.strip(), high.strip()]);
        }
        let one_bit = V::Half::load(&[0, 1 << bits]);
        (strips, x.signs(), [x.xor(x).is_zero(), one_bit.is_zero()])
    }

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let lanes = [0; 4].map(|_| rng.u128(..));
            let bits = rng.u32(..64);
            let all: Vec<_> = Isa::all().map(|isa| vectorize!(isa, V => answers::<V>(lanes, bits))).collect();
            assert!(all.iter().all(|answer| Some(answer) == all.last()), "{all:#?}");
        }
    }
}
