//! What more the opponent and the lines could do if more were stored.

use std::fmt;
use std::path::PathBuf;

use morris_db::{Database, Error, Metric};
use morris_game::{Position, Rules};

/// A metric that would make play better. It prints as one line, with the command that stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    rules: Rules,
    directory: PathBuf,
    has_distances: bool,
}

impl Advice {
    /// The advice for games from `position`, or `None` if nothing more would make them better.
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
        let advice = Self { rules, directory: db.path().into(), has_distances: stored.contains(Metric::Distances) };
        Ok((!stored.contains(Metric::Plies)).then_some(advice))
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = |metric: Metric| Error::solve_command(self.rules, &[], metric, &self.directory);
        if self.has_distances {
            write!(f, "distances finish every win; `{}` would find the shortest way", command(Metric::Plies))
        } else {
            write!(
                f,
                "with results alone a win is kept but may be slow; `{}` would finish every win, and --depth by the \
                 shortest way",
                command(Metric::Distances)
            )
        }
    }
}
