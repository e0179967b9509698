//! The `morris` command: solves Nine Men's Morris and its relatives, and answers for any position.
//!
//! This crate has no public interface but the command. Programs use `morris-game`, `morris-db` and `morris-engine`.

mod batch;
mod choosing;
mod cli;
mod columns;
mod commands;
mod context;
mod drawing;
mod first_run;
mod hyphens;
mod input;
mod interrupt;
mod opponent;
mod pipeline;
mod progress;
#[cfg(feature = "serve")]
mod server;
mod solving;
mod units;
mod unpack;

pub use cli::main;
