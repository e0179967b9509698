//! Why there is no certificate.

use std::io;

use morris_game::{Outcome, Position, Rules};

/// Why a certificate could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The checker does not know these rules.
    #[error("the checker does not know {0}: it knows nine, with stones=3 up to stones=9 and no other option")]
    UnknownRules(Rules),
    /// The start has this result for White.
    #[error("a certificate shows a draw, and {0} is a {1} for White")]
    NoDraw(Rules, Outcome),
    /// A position that should be safe has no safe move.
    #[error("some table is wrong, since they contradict each other near the position {0}")]
    Inconsistent(Position),
    /// A table could not be read.
    #[error(transparent)]
    Tables(#[from] morris_db::Error),
    /// The certificate could not be written.
    #[error("cannot write the certificate: {0}")]
    Write(#[from] io::Error),
}
