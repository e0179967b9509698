//! One statement of why the intrinsics of every processor are safe to call.

/// Defines inlined methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt -> $result:ty $body:block)+) => {$(
        #[inline(always)]
        #[allow(unsafe_code)] // The portable kernel, which has no intrinsics, is several times slower.
        fn $name $parameters -> $result {
            // SAFETY: only `vectorize!` names the type, and only for an `Isa` that has its instructions. What an
            // intrinsic loads is behind a reference.
            unsafe { $body }
        }
    )+};
}
pub(super) use intrinsics;
