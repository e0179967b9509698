//! The vector instructions that the kernels are written in, and the choice among them at run time.
//!
//! A kernel is one function that is generic over [`Vector`](ops::Vector) and always inlined.
//! [`vectorize!`](dispatch::vectorize) compiles it once for each kind of processor. That macro is the only code that
//! names the vector types, and so their instructions run only on a processor that has been seen to have them.

pub(crate) mod dispatch;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod intrinsics;
pub(crate) mod isa;
#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
pub(crate) mod ops;
pub(crate) mod pair;
pub(crate) mod portable;
pub(crate) mod prefetch;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;
