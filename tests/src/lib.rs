//! What the end-to-end tests compare the product with.

mod graph;
mod plain_solver;

pub use plain_solver::Solution;

/// The manual's example of embedding the library, run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
mod library_page {}
