//! Which instructions this processor has.

use morris_sets::Bmi;

use std::fmt;

/// The instructions that a solve uses. All give the same values.
///
/// ```
/// use morris_solver::Kernel;
///
/// assert_eq!(Kernel::supported().next(), Some(Kernel::best()));
/// assert_eq!(Kernel::supported().last(), Some(Kernel::Portable));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// 256-bit vectors and BMI2, on x86-64.
    Avx2,
    /// 128-bit vectors: SSSE3 on x86-64, NEON on AArch64.
    Vector128,
    /// Plain integers, on any processor.
    Portable,
    /// 512-bit vectors, on x86-64: the parts F, BW, DQ and VL of AVX-512, which every processor since Skylake-X has.
    Avx512,
}

impl Kernel {
    /// The kernels that this processor can run, the fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        let fastest_first = [Self::Avx512, Self::Avx2, Self::Vector128, Self::Portable];
        fastest_first.into_iter().filter(|&kernel| Isa::new(kernel).is_some())
    }

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Vector128 => "128",
            Self::Portable => "portable",
        })
    }
}

/// The kinds of register that exist on the architecture that this is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Registers {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Ssse3,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

/// Instructions that this processor has been seen to have. Only [`Isa::new`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa {
    registers: Registers,
    pub(crate) bmi: Bmi,
}

impl Isa {
    /// `None` if this processor cannot run the kernel.
    pub(crate) fn new(kernel: Kernel) -> Option<Self> {
        let bmi = match kernel {
            Kernel::Avx512 | Kernel::Avx2 => Bmi::detect(),
            Kernel::Vector128 | Kernel::Portable => Bmi::SOFTWARE,
        };
        detect(kernel).map(|registers| Self { registers, bmi })
    }

    /// Every choice that this processor has, with the portable one last.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Kernel::supported().flat_map(Self::new)
    }

    #[inline(always)]
    pub(crate) fn registers(self) -> Registers {
        self.registers
    }
}

#[cfg(target_arch = "x86_64")]
fn detect(kernel: Kernel) -> Option<Registers> {
    use std::arch::is_x86_feature_detected as has;
    let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    let avx512 = has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
    match kernel {
        Kernel::Avx512 => (avx2 && avx512).then_some(Registers::Avx512),
        Kernel::Avx2 => avx2.then_some(Registers::Avx2),
        Kernel::Vector128 => has!("ssse3").then_some(Registers::Ssse3),
        Kernel::Portable => Some(Registers::Portable),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn detect(kernel: Kernel) -> Option<Registers> {
    match kernel {
        Kernel::Avx512 | Kernel::Avx2 => None,
        #[cfg(target_arch = "aarch64")]
        Kernel::Vector128 => Some(Registers::Neon),
        #[cfg(not(target_arch = "aarch64"))]
        Kernel::Vector128 => None,
        Kernel::Portable => Some(Registers::Portable),
    }
}
