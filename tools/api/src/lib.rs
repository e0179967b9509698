//! What all front ends of morris share: the JSON objects, the routes of the HTTP API, and the kinds of failure.
//!
//! | Module | Has |
//! |---|---|
//! | [`json`] | the objects that the command prints, the server sends and the bindings return |
//! | `routes` | the routes of `morris serve` as plain functions, with the feature of that name |
//!
//! Every error of the libraries becomes a [`Failure`] here, and nowhere else. The features `certificate`, `dataset`,
//! `solver` and `upkeep` add the errors of those crates.

mod classification;
mod failure;
pub mod json;
#[cfg(feature = "routes")]
pub mod routes;

pub use failure::{Failure, Kind, Remedy, printable};
