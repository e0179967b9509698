//! Why a request gets no answer.

use std::fmt;

use crate::Failure;

/// Why a request gets no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// What would have failed on the command line too.
    Failed(Failure),
    /// The request has too many of something.
    TooLarge {
        /// How many it may have.
        limit: usize,
        /// Of what, as in `games`.
        of: &'static str,
    },
}

impl Refusal {
    /// The error to be sent.
    pub fn to_failure(&self) -> Failure {
        match self {
            Self::Failed(failure) => failure.clone(),
            Self::TooLarge { limit, of } => Failure::input(format!("a request may have at most {limit} {of}")),
        }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_failure().fmt(f)
    }
}

impl std::error::Error for Refusal {}
