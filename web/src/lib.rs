//! The routes of `morris-api` as a WebAssembly module. `lib/instance.js` is its only caller.
//!
//! A probe cannot wait for a download. So a request that lacks some bytes of the tables is answered with their
//! ranges, and is made again once the caller has supplied them. Bytes that are at hand are read through an import.
//!
//! All other traffic is messages in two buffers. That takes no generated glue, so cargo alone builds the module.

mod exports;
mod host;
mod message;
mod ranges;
mod session;
