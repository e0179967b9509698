//! End-to-end tests, in one program so that they link once and share solved tables.

mod batch;
mod bound;
mod certificate;
mod cli;
mod content;
mod count;
mod countdown;
mod distances;
mod embedding;
mod export;
mod faults;
mod finishing;
mod golden;
mod harness;
#[cfg(unix)]
mod interruptions;
mod jobs;
mod learning;
mod line;
mod losses_only;
mod memory;
mod opponent;
mod play;
mod readme;
mod reference;
mod review;
#[cfg(unix)]
mod rounded;
mod scratch;
mod serve;
mod site;
mod solving;
mod tiny;
mod uci;
mod upkeep;
mod verify;
