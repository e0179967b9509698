//! Playing and learning from the tables of `morris-db`.
//!
//! | For | Begin with |
//! |---|---|
//! | a game against the tables, at any [level](level::Level) | [`opponent::Opponent`] |
//! | best play from a position | [`line::Line`] |
//! | where games went wrong | [`review::Review`], [`summary::Summary`] |
//! | how hard a draw is to hold | [`traps::Traps`], [`openings::openings`] |
//! | positions to solve | [`puzzles::Puzzles`], [`endings::won_position`] |
//!
//! Everything works from results alone, and makes use of distances and plies where they are stored. Nothing reads a
//! clock or starts a thread: work is bounded by counting, so a seed gives the same answers on any machine.

pub mod advice;
mod casual;
pub mod countdown;
mod decided;
pub mod diagram;
mod effort;
pub mod endings;
mod finish;
pub mod game;
pub mod level;
pub mod line;
mod lookahead;
pub mod openings;
pub mod opponent;
pub mod phase;
pub mod puzzles;
pub mod review;
mod sight;
pub mod summary;
mod together;
pub mod traps;
