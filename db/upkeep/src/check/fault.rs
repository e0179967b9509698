//! What can be wrong with a file, and what to do about it.

use std::fmt;
use std::path::Path;

use morris_db::{Error, Metric};
use serde::Serialize;

/// A file that is not as it should be.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its path.
    pub file: String,
    /// The kind of fault.
    pub problem: Problem,
    /// What shows it.
    pub reason: String,
    /// What to do.
    pub remedy: &'static str,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// It is not there.
    Missing,
    /// It is cut short, or fails a checksum.
    Damaged,
    /// It holds another table or other rules than its name says.
    Foreign,
    /// A later release wrote it.
    TooNew,
    /// The checksums hold, and the contents are not what they should be.
    Wrong,
    /// It is named like a table's file, and is none.
    Stray,
    /// The system refuses to read it.
    Unreadable,
}

impl Fault {
    pub(super) fn new(file: &Path, problem: Problem, reason: impl ToString) -> Self {
        let holds = |metric: Metric| file.extension().is_some_and(|ending| *ending == *metric.to_string());
        let remedy = match problem {
            Problem::Missing if holds(Metric::Plies) => "`morris solve --depth` makes it",
            Problem::Missing if holds(Metric::Distances) => "`morris solve --distance` makes it",
            Problem::Missing => "`morris solve` makes it",
            Problem::Damaged | Problem::Foreign => "`morris solve` remakes it",
            Problem::TooNew => "upgrade morris",
            Problem::Wrong => "delete it, and `morris solve` remakes it",
            Problem::Stray => "delete it",
            Problem::Unreadable => "make it readable, or delete it and `morris solve` remakes it",
        };
        Self { file: file.display().to_string(), problem, reason: reason.to_string(), remedy }
    }

    /// The fault that an error in reading `file` shows.
    pub(super) fn of(file: &Path, error: Error) -> Self {
        match error {
            Error::Damaged { reason, .. } => Self::new(file, Problem::Damaged, reason),
            Error::Inconsistent { reason, .. } => Self::new(file, Problem::Wrong, reason),
            Error::Foreign { holds, .. } => Self::new(file, Problem::Foreign, format!("it holds {holds}")),
            Error::TooNew { version, .. } => {
                Self::new(file, Problem::TooNew, format!("it has format version {version}"))
            }
            Error::Io { source, .. } => Self::new(file, Problem::Unreadable, source),
            other => Self::new(file, Problem::Missing, other),
        }
    }
}

impl fmt::Display for Fault {
    /// A line that names the file, the fault and the remedy.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = match self.problem {
            Problem::Missing => "missing",
            Problem::Damaged => "damaged",
            Problem::Foreign => "foreign",
            Problem::TooNew => "too new",
            Problem::Wrong => "damaged under sound checksums",
            Problem::Stray => "a stray, foreign file",
            Problem::Unreadable => "unreadable",
        };
        write!(f, "{} is {problem}: {}; {}", self.file, self.reason, self.remedy)
    }
}

impl Problem {
    /// Whether a solve sees it for itself and mends it, with nothing done by hand first.
    pub fn is_mended_by_a_solve(self) -> bool {
        matches!(self, Self::Missing | Self::Damaged | Self::Foreign)
    }
}
