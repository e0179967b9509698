//! The functions that the module imports.

use std::time::Duration;

/// The bytes of a file from `offset` on, if the host can give them without waiting, as Node.js can from a disk.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "a call of an import cannot be checked")]
pub(crate) fn read_now(name: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn read_now(name: *const u8, name_length: usize, offset: f64, target: *mut u8, length: usize) -> bool;
    }
    let mut bytes = vec![0; length];
    // SAFETY: `lib/instance.js` reads only the name, and writes only the `length` bytes at the target.
    let is_read = unsafe { read_now(name.as_ptr(), name.len(), offset as f64, bytes.as_mut_ptr(), length) };
    is_read.then_some(bytes)
}

/// Other targets only check the crate, and have no host.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn read_now(_name: &str, _offset: u64, _length: usize) -> Option<Vec<u8>> {
    None
}

/// The time since some fixed moment.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "an import cannot be checked")]
pub(crate) fn now() -> Duration {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }
    Duration::from_micros((1000.0 * milliseconds()) as u64)
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn now() -> Duration {
    Duration::ZERO
}
