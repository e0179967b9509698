//! Taking a game through its layers: what is to be done, in which order, and the files that come of it.
//!
//! A [`request`] and a [`survey`] of its directory give an [`agenda`]: files to [`reuse`], work [`units`] to solve, and
//! files to [`convert`]. A [`plan`] shows the agenda and its [`needs`] to the caller, takes the [`lock`], and runs it.
//! Where a compact form needs the distances of the [`wins`], the plan has the units keep them. By default such a form has
//! [`finishing`] distances in place of the exact ones.
//! Other processes may share the work, each doing some of its [`jobs`], for which there are [`estimates`].
//!
//! Units [`execute`] in [`batches`]. Each has an [`environment`] that brings it solved layers, from those that are [`kept`]
//! in memory or by a [`load`] from their files. It [`compress`]es its own layers, and hands them to the [`writer`].
//! Under rules with memory, the tables that have [`states`] are solved first, by a method of their own. The [`heap`]
//! then gives back what they have used.

mod agenda;
mod batches;
mod compress;
mod convert;
mod environment;
pub(crate) mod estimates;
mod execute;
mod file_id;
mod finishing;
mod heap;
pub(crate) mod jobs;
mod kept;
mod load;
mod lock;
mod needs;
pub(crate) mod plan;
pub(crate) mod report;
pub(crate) mod request;
mod reuse;
mod small;
mod states;
mod survey;
mod sync;
#[cfg(test)]
mod tests;
mod units;
mod wins;
mod writer;
