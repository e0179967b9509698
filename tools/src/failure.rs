//! How a command fails: what is left to be told of an error, and its exit status.

use std::{fmt, io};

pub(crate) use morris_json::{Kind, printable};

/// An error on its way to the user.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    message: String,
    telling: Telling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Telling {
    /// The user has yet to be told.
    Due,
    /// The command's own output has told of it, so that only the exit status is left to give.
    Done,
    /// Whoever reads the output has had enough, which is no fault.
    PipeClosed,
}

impl Failure {
    pub(crate) fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, message: printable(&message.to_string()), telling: Telling::Due }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(Kind::Input, message)
    }

    /// This failure, once the command's own output has told of it.
    pub(crate) fn reported(self) -> Self {
        if self.is_to_be_told() { Self { telling: Telling::Done, ..self } } else { self }
    }

    pub(crate) fn is_to_be_told(&self) -> bool {
        self.telling == Telling::Due
    }

    pub(crate) fn exit_status(&self) -> u8 {
        match self.kind {
            _ if self.telling == Telling::PipeClosed => 0,
            Kind::Damaged => 1,
            Kind::Input => 2,
            Kind::Missing => 3,
            _ => 4,
        }
    }

    /// The kind and the message alone.
    pub(crate) fn cause(&self) -> morris_json::Failure {
        morris_json::Failure::new(self.kind, &self.message)
    }

    /// `{"error": {"kind": ..., "message": ...}}`.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        self.cause().to_json()
    }
}

impl fmt::Display for Failure {
    /// The message, with any control character but a line break escaped.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let telling = if error.kind() == io::ErrorKind::BrokenPipe { Telling::PipeClosed } else { Telling::Due };
        Self { telling, ..Self::new(Kind::Io, error) }
    }
}

impl From<morris_json::Failure> for Failure {
    fn from(cause: morris_json::Failure) -> Self {
        Self::new(cause.kind, cause)
    }
}

impl From<morris_db::Error> for Failure {
    fn from(error: morris_db::Error) -> Self {
        morris_json::Failure::from(error).into()
    }
}

impl From<morris_dataset::ExportError> for Failure {
    fn from(error: morris_dataset::ExportError) -> Self {
        morris_json::Failure::from(error).into()
    }
}

impl From<morris_engine::opponent::Error> for Failure {
    fn from(error: morris_engine::opponent::Error) -> Self {
        morris_json::Failure::from(error).into()
    }
}

impl From<morris_engine::puzzles::Error> for Failure {
    fn from(error: morris_engine::puzzles::Error) -> Self {
        morris_json::Failure::from(error).into()
    }
}

impl From<morris_upkeep::output::Error> for Failure {
    fn from(error: morris_upkeep::output::Error) -> Self {
        match error {
            morris_upkeep::output::Error::Io(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

impl From<morris_solver::Error> for Failure {
    fn from(error: morris_solver::Error) -> Self {
        match error {
            morris_solver::Error::Tables(error) => error.into(),
            morris_solver::Error::NotReady { .. } => Self::new(Kind::Missing, error),
            morris_solver::Error::NoTable(..)
            | morris_solver::Error::NoJob(..)
            | morris_solver::Error::JobInCompactForm
            | morris_solver::Error::ResultsOnlyWithLengths
            | morris_solver::Error::ResultsOnlyUnderALimit(_)
            | morris_solver::Error::Unsupported(_) => Self::input(error),
            _ => Self::new(Kind::Io, error),
        }
    }
}
