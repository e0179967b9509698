//! The advice to add distances to tables that hold only results.

use std::fmt;
use std::path::PathBuf;

use morris_db::{Database, Error, Metric, Metrics, SolveCommand};
use morris_game::{Position, Rules};

/// That tables lack what it takes to finish every win. It prints as one line, with the command that adds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    rules: Rules,
    directory: PathBuf,
}

impl Advice {
    /// The advice for games from `position`, or `None` unless results alone are stored for them.
    ///
    /// # Errors
    ///
    /// If the system cannot tell which files are there.
    pub fn of(db: &Database, position: &Position) -> Result<Option<Self>, Error> {
        let rules = position.rules();
        // A limit comes with distances, and has no plies.
        if rules.no_capture_limit().is_some() {
            return Ok(None);
        }
        let stored = db.metrics(position)?;
        Ok((stored == Metrics::RESULTS).then(|| Self { rules, directory: db.path().into() }))
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = SolveCommand::new(self.rules, &[], Metric::Distances, &self.directory);
        write!(
            f,
            "with results alone a win may be left unfinished; `{command}` adds the distances that finish every win"
        )
    }
}
