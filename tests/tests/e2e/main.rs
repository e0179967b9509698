//! End-to-end tests, in one program so that they link once and share solved tables.

mod batch;
mod cli;
mod export;
mod faults;
mod golden;
mod harness;
#[cfg(unix)]
mod interruptions;
mod line;
mod opponent;
mod play;
mod readme;
mod reference;
mod review;
mod serve;
mod solving;
mod tiny;
mod uci;
mod verify;
