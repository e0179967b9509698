//! An independent proof of the values in morris tables.
//!
//! A [`Verifier`] tests that each stored value is the best of the values that the position's moves lead to. It has its
//! own board, moves, symmetries, list of tables and index, which follow `docs/rules.md`, `docs/format.md` and
//! `docs/memory.md`. From the other crates it takes only the options in [`morris_game::Rules`], and whether the
//! tables have a bound. The tables come to it as a [`Claim`], which it does not trust. `docs/verification.md` says what a
//! pass proves.
//!
//! The files, in the order to read them. Each imports only from its own line and those above it.
//!
//! | Files | Say |
//! |---|---|
//! | `set.rs`, `board.rs`, `table.rs`, `position.rs`, `value.rs`, `game.rs` | what the rules are |
//! | `tables.rs`, `bound.rs`, `ranks.rs`, `index.rs`, `state.rs` | which positions there are, and how they are numbered |
//! | `measure.rs`, `subject.rs`, `score.rs`, `claim.rs`, `error.rs`, `row.rs`, `source.rs` | what is claimed of them |
//! | `closure.rs` | the proof that play stays within the bound |
//! | `plain.rs`, `sample.rs` | the test, a position at a time |
//! | `sweep/` | the same test for whole tables, 64 positions at a time |
//! | `sweep/distances/` | the same test for distances that are claimed only of the losses, a row of wins at a time |
//! | `states/` | the same test for whole tables with memory, 16 memories of the waiter at a time |
//! | `verifier.rs` | which test serves which table |

// The one exception is in `sweep/vectors.rs`.
#![deny(unsafe_code)]

mod board;
mod bound;
mod claim;
mod closure;
mod error;
mod game;
mod index;
mod measure;
mod plain;
mod position;
mod ranks;
mod row;
mod sample;
mod score;
mod set;
#[cfg(test)]
mod solved;
mod source;
mod state;
mod states;
mod subject;
mod sweep;
mod table;
mod tables;
#[cfg(test)]
mod twins;
mod value;
mod verifier;

pub use claim::{Block, Claim, StateRow};
pub use error::{Error, Mismatch};
pub use measure::Measure;
pub use state::State;
pub use table::Table;
pub use value::Value;
pub use verifier::Verifier;
