//! Sets of points, as the index of the tables, the solver and the certificate's writer all number them.
//!
//! The verifier does not use this crate: it has a numbering of its own.

mod bmi;
#[cfg(feature = "classes")]
mod classes;
mod colex;
mod rows;

pub use bmi::Bmi;
#[cfg(feature = "classes")]
pub use classes::{Class, Classes, ClassesOfSize, MOST_SYMMETRIES};
pub use colex::{choose, rank, subsets, subsets_from};
pub use rows::{Row, Rows, is_odd, order_key};
