//! How a command fails: one place maps every error to its kind and its exit status.

use std::{fmt, io};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A damaged, foreign or too new file, or a failed verification.
    Damaged,
    /// Bad usage or input.
    Input,
    /// A table, or its plies, has not been solved.
    Missing,
    /// Too little disk or memory, a locked directory, or another refusal by the system.
    Io,
    /// Whoever reads the output has had enough, which is no fault.
    ClosedPipe,
}

impl Kind {
    pub(crate) fn exit_status(self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Damaged => 1,
            Self::Input => 2,
            Self::Missing => 3,
            Self::Io => 4,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::Input => "input",
            Self::Missing => "missing",
            Self::Io | Self::ClosedPipe => "io",
        }
    }
}

/// An error on its way to the user.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    message: String,
    /// Whether the command's own output has told of it, so that only the exit status is left to give.
    pub(crate) reported: bool,
}

impl Failure {
    pub(crate) fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), reported: false }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(Kind::Input, message)
    }

    pub(crate) fn reported(self) -> Self {
        Self { reported: true, ..self }
    }

    /// `{"error": {"kind": ..., "message": ...}}`.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "error": { "kind": self.kind.name(), "message": self.to_string() } })
    }
}

impl fmt::Display for Failure {
    /// The message, with any control character but a line break escaped.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))
    }
}

/// `text` with its line breaks, and with nothing else that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.split('\n').map(morris_game::notation::printable).collect::<Vec<_>>().join("\n")
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(if error.kind() == io::ErrorKind::BrokenPipe { Kind::ClosedPipe } else { Kind::Io }, error)
    }
}

impl From<morris_db::Error> for Failure {
    fn from(error: morris_db::Error) -> Self {
        let kind = match error {
            morris_db::Error::NoPlies(_) => Kind::Input,
            _ if error.is_missing() => Kind::Missing,
            morris_db::Error::Io { .. } | morris_db::Error::Stopped => Kind::Io,
            _ => Kind::Damaged,
        };
        Self::new(kind, error)
    }
}

impl From<morris_engine::opponent::Error> for Failure {
    fn from(error: morris_engine::opponent::Error) -> Self {
        match error {
            morris_engine::opponent::Error::Table(error) => error.into(),
            error => Self::new(Kind::Missing, error),
        }
    }
}

impl From<morris_solver::Error> for Failure {
    fn from(error: morris_solver::Error) -> Self {
        match error {
            morris_solver::Error::Tables(error) => error.into(),
            morris_solver::Error::NoTable(..) | morris_solver::Error::Unsupported(_) => Self::input(error),
            _ => Self::new(Kind::Io, error),
        }
    }
}
