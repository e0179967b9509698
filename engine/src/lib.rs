//! Playing and learning from the tables of `morris-db`.
//!
//! | For | Begin with |
//! |---|---|
//! | a game against the tables, at any [level](level::Level) | [`opponent::Opponent`] |
//! | best play from a position | [`line::Line`] |
//! | where games went wrong | [`review::Review`], [`summary::Summary`] |
//! | how hard a draw is to hold | [`traps::Traps`], [`openings::openings`] |
//! | positions to solve | [`puzzles::Puzzles`], [`practice::won_position`] |
//!
//! Everything works from results alone, and makes use of distances and plies where they are stored. Nothing starts a
//! thread. Work is bounded by counting, so a seed gives the same answers on any machine, unless a time limit is set.
//!
//! A program that plays needs no other crate. `examples/play.rs` plays a whole game.

pub mod advice;
mod casual;
pub mod countdown;
pub mod deadline;
mod decided;
pub mod diagram;
mod effort;
mod ending;
mod finish;
pub mod game;
pub mod level;
pub mod line;
mod lookahead;
pub mod openings;
pub mod opponent;
pub mod phase;
pub mod practice;
pub mod puzzles;
pub mod review;
mod sight;
pub mod summary;
mod together;
pub mod traps;

pub use morris_db::Database;
pub use morris_game::{Move, Outcome, Position, Rules, Side, Value};
