//! The routes of the HTTP API of `morris serve` as plain functions: a query and a body go in, and JSON comes out.
//!
//! Nothing here needs a network or a thread, so the same routes can answer a page from WebAssembly. The manual
//! describes them, in `docs/server.md`.
//!
//! ```
//! use morris_api::routes::{Route, Service};
//!
//! let database = morris_db::Database::open("tables")?;
//! let service = Service::new(&database, morris_game::Rules::default(), 0);
//! let json = service.answer(Route::named("game").unwrap(), "rules=six&moves=A1+c5", b"")?;
//! assert!(json.contains(r#""moves":["a1","c5"]"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod board;
mod noted;
mod parameters;
mod play;
mod refusal;
mod review;
mod route;
mod rules;
mod service;
mod steps;
mod turns;

pub use parameters::{no_parameters, rules_parameter};
pub use refusal::Refusal;
pub use route::{Effort, Route};
pub use service::Service;
