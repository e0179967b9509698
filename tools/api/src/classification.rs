//! The kind and the remedy of each error of the libraries.

use morris_db::{Metric, SolveCommand};
use morris_engine::{openings, opponent, practice, puzzles};

use crate::failure::{Failure, Kind, Remedy};

impl From<morris_db::Error> for Failure {
    fn from(error: morris_db::Error) -> Self {
        use morris_db::Error::*;
        if let Some(solve) = error.solve_command() {
            return Self::missing(error, solve);
        }
        match error {
            NoPlies(_) | Impossible(_) => Self::input(error),
            Io { .. } | Stopped => Self::new(Kind::Io, error),
            Damaged { .. } | Foreign { .. } => Self::new(Kind::Damaged, error).with_remedy(Remedy::Remake),
            Inconsistent { .. } => Self::new(Kind::Damaged, error).with_remedy(Remedy::Check),
            _ => Self::new(Kind::Damaged, error),
        }
    }
}

impl From<opponent::Error> for Failure {
    fn from(error: opponent::Error) -> Self {
        match error {
            opponent::Error::Table(error) => error.into(),
            opponent::Error::Unsolved { rules, ref directory } => {
                Self::missing(&error, SolveCommand::new(rules, &[], Metric::Results, directory))
            }
            _ => Self::new(Kind::Missing, error),
        }
    }
}

impl From<openings::Error> for Failure {
    fn from(error: openings::Error) -> Self {
        match error {
            openings::Error::Table(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

impl From<practice::Error> for Failure {
    fn from(error: practice::Error) -> Self {
        match error {
            practice::Error::Table(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

impl From<puzzles::Error> for Failure {
    fn from(error: puzzles::Error) -> Self {
        match error {
            puzzles::Error::Table(error) => error.into(),
            puzzles::Error::TooLong { rules, ref directory } if rules.no_capture_limit().is_none() => {
                Self::missing(&error, SolveCommand::new(rules, &[], Metric::Plies, directory))
            }
            puzzles::Error::TooLong { .. } => Self::new(Kind::Missing, error),
            _ => Self::input(error),
        }
    }
}

#[cfg(feature = "dataset")]
impl From<morris_dataset::ExportError> for Failure {
    fn from(error: morris_dataset::ExportError) -> Self {
        use morris_dataset::ExportError::*;
        match error {
            Tables(error) => error.into(),
            Puzzles(error) => error.into(),
            Unsolved { rules, metric, ref named, ref directory, .. } => {
                Self::missing(&error, SolveCommand::new(rules, named, metric, directory))
            }
            _ => Self::input(error),
        }
    }
}

#[cfg(feature = "dataset")]
impl From<morris_dataset::LookupError> for Failure {
    fn from(error: morris_dataset::LookupError) -> Self {
        Self::from(error.reason).at(format_args!("row {}", error.row))
    }
}

#[cfg(feature = "solver")]
impl From<morris_solver::Error> for Failure {
    fn from(error: morris_solver::Error) -> Self {
        use morris_solver::Error::*;
        match error {
            Tables(error) => error.into(),
            NotReady { .. } => Self::new(Kind::Missing, error),
            NoTable(..) | NoJob(..) | JobInCompactForm | ResultsOnlyUnderALimit(_) | Unsupported(_) => {
                Self::input(error)
            }
            Memory { .. } => Self::new(Kind::Io, error).with_remedy(Remedy::MoreMemory),
            _ => Self::new(Kind::Io, error),
        }
    }
}

#[cfg(feature = "certificate")]
impl From<morris_certificate::Error> for Failure {
    fn from(error: morris_certificate::Error) -> Self {
        use morris_certificate::Error::*;
        match error {
            Tables(error) => error.into(),
            Write(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => cause.into(),
            UnknownRules(_) | NoDraw(..) => Self::input(error),
            Inconsistent(_) => Self::new(Kind::Damaged, error).with_remedy(Remedy::Check),
            _ => Self::new(Kind::Io, error),
        }
    }
}

#[cfg(feature = "upkeep")]
impl From<morris_upkeep::output::Error> for Failure {
    fn from(error: morris_upkeep::output::Error) -> Self {
        match error {
            morris_upkeep::output::Error::Io(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

#[cfg(feature = "upkeep")]
impl From<morris_upkeep::verify::Error> for Failure {
    fn from(error: morris_upkeep::verify::Error) -> Self {
        use morris_upkeep::verify::Error::*;
        match error {
            Tables(error) => error.into(),
            Unpacking(error) => error.into(),
            Refuted { .. } | Changed(_) => Self::new(Kind::Damaged, error),
            _ => Self::input(error),
        }
    }
}
