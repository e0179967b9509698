//! Why a solve stops.

use std::path::PathBuf;

use morris_game::{Rules, Table};

use crate::simd::isa::Kernel;

/// Why a solve could not start or go on. Every table that it had finished is intact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    Tables(#[from] morris_db::Error),
    /// A table was asked for that the game has not.
    #[error("{0} has no table {1}")]
    NoTable(Rules, Table),
    /// A job was asked for that the solve has not.
    #[error("{0} has no job {1:?}; its plan lists them")]
    NoJob(Rules, String),
    /// A job was asked for in a compact form.
    #[error("a job stores the fast form; convert with a solve of the whole game once all jobs are done")]
    JobInCompactForm,
    /// Results alone were asked for under a limit on moves without a capture.
    #[error("{0} cannot be solved for results only: under a limit they hold only together with the distances")]
    ResultsOnlyUnderALimit(Rules),
    /// A job lacks a file that it reads, or that file is damaged or does not store all its values.
    #[error("job {job} needs {file}, sound and with all its values; do job {needs} first")]
    NotReady {
        /// The job that was asked for.
        job: String,
        /// The file, as a path within the directory.
        file: String,
        /// The job that makes it.
        needs: String,
    },
    /// This processor cannot run the kernel that was asked for.
    #[error("this processor cannot run the kernel {0}")]
    Unsupported(Kernel),
    /// The caller has [stopped](crate::Request::stop) the solve.
    #[error("the solve was stopped; its finished tables are kept")]
    Stopped,
    /// Another solve is at work in the directory.
    #[error("\"{}\" is locked by another solve", morris_game::notation::printable(&.0.to_string_lossy()))]
    Locked(PathBuf),
    /// The work needs more memory than it may use.
    #[error("too little memory: the solve needs {} MiB and may use {} MiB", .needed.div_ceil(1 << 20), .allowed >> 20)]
    Memory {
        /// In bytes.
        needed: u64,
        /// In bytes.
        allowed: u64,
    },
    /// The system refused memory.
    #[error("too little memory: the system refused {} MiB: {}", .0 >> 20, .1)]
    Refused(usize, std::io::Error),
    /// The tables would not fit on the disk.
    #[error("too little disk: the solve needs about {} MB and {} MB are free", .needed.div_ceil(1_000_000), .free / 1_000_000)]
    Disk {
        /// In bytes.
        needed: u64,
        /// In bytes.
        free: u64,
    },
}
