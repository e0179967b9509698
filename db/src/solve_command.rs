//! A solve that a message recommends.

use std::fmt;
use std::path::{Path, PathBuf};

use morris_game::{Rules, Table};

use crate::metric::{Metric, Metrics};
use crate::shell;

/// A solve to be run. It prints as a command for this system's shell, and a binding can word its own from the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveCommand {
    /// The game.
    pub rules: Rules,
    /// The tables to name, or none for the whole game.
    pub tables: Vec<Table>,
    /// Whether the distances must be asked for.
    pub distances: bool,
    /// Whether the plies must be asked for.
    pub plies: bool,
    /// The directory of tables. An empty path stands for the default one.
    pub directory: PathBuf,
}

impl SolveCommand {
    /// The solve after which `tables` have these `metrics`.
    pub fn new(rules: Rules, tables: &[Table], metrics: impl Into<Metrics>, directory: &Path) -> Self {
        let metrics: Metrics = metrics.into();
        let must_be_asked = |metric: Metric| metrics.contains(metric) && !Metrics::needed(rules).contains(metric);
        Self {
            rules,
            tables: tables.into(),
            distances: must_be_asked(Metric::Distances),
            plies: must_be_asked(Metric::Plies),
            directory: directory.into(),
        }
    }
}

impl fmt::Display for SolveCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = vec!["morris solve".to_owned()];
        words.extend(self.tables.iter().map(Table::to_string));
        words.extend(self.distances.then(|| "--distance".into()));
        words.extend(self.plies.then(|| "--depth".into()));
        words.push(format!("--rules {}", self.rules));
        if !self.directory.as_os_str().is_empty() {
            words.push(format!("--db {}", shell::word(&self.directory)));
        }
        f.write_str(&words.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_asks_for_what_a_solve_does_not_store_unasked() {
        let command = |rules: &str, metrics: Metrics, directory: &str| {
            SolveCommand::new(rules.parse().unwrap(), &[], metrics, Path::new(directory)).to_string()
        };
        assert_eq!(command("nine", Metrics::ALL, "/a/b"), "morris solve --distance --depth --rules nine --db /a/b");
        let limited = "nine,no-capture-limit=9";
        assert_eq!(command(limited, Metric::Distances.into(), ""), format!("morris solve --rules {limited}"));
    }
}
