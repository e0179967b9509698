//! Parallel retrograde analysis of morris games on truth tables.
//!
//! ```
//! use morris_db::{Content, Database};
//! use morris_game::{Position, Rules, Value};
//! use morris_solver::{Plan, Request};
//!
//! let (rules, directory) = ("three".parse::<Rules>()?, tempfile::tempdir()?);
//! let mut request = Request::new(rules, directory.path());
//! request.content = Content::Plies;
//! Plan::new(request)?.run(&|_| {})?;
//! assert_eq!(Database::open(directory.path())?.value(&Position::start(rules))?, Value::in_plies(9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! From the bottom up: `simd` is the vector instructions; `kernel` applies one kind of move to a whole row of
//! positions; `layer` solves a layer from those that it leads to; and `run` takes a game through its layers and files.
//! `docs/architecture.md` in the manual explains the method.

#[cfg(target_endian = "big")]
compile_error!("the kernels take bit `i` of a row to be in its byte `i / 8`");

mod error;
mod kernel;
mod layer;
mod machine;
mod memory;
mod run;
mod simd;

pub use error::Error;
#[cfg(feature = "workload")]
pub use layer::workload::Workload;
pub use machine::{free_memory, processor_time};
pub use run::estimates::Estimate;
pub use run::jobs::Job;
pub use run::plan::Plan;
pub use run::report::{Progress, Report};
pub use run::request::Request;
pub use simd::isa::Kernel;
