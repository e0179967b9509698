//! Errors on their way to a user: one place gives each error of the libraries its kind.

use std::fmt;

use morris_engine::{opponent, puzzles};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A damaged, foreign or too new file, or a failed verification.
    Damaged,
    /// Bad usage or input.
    Input,
    /// A table, or its distances or plies, has not been solved.
    Missing,
    /// Too little disk or memory, a locked directory, or another refusal by the system.
    Io,
}

impl Kind {
    /// The kind as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::Input => "input",
            Self::Missing => "missing",
            Self::Io => "io",
        }
    }
}

/// An error as a kind and a message.
///
/// ```
/// let failure = morris_json::Failure::input("d6 is occupied");
/// assert_eq!(failure.to_json().to_string(), r#"{"error":{"kind":"input","message":"d6 is occupied"}}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What kind of thing went wrong.
    pub kind: Kind,
    message: String,
}

impl Failure {
    /// A failure of any kind. Its message is made [printable].
    pub fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, message: printable(&message.to_string()) }
    }

    /// A failure that bad input has caused.
    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(Kind::Input, message)
    }

    /// `{"error": {"kind": ..., "message": ...}}`.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "error": { "kind": self.kind.name(), "message": self.message } })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// `text` with its line breaks, and with nothing else that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.split('\n').map(morris_game::notation::printable).collect::<Vec<_>>().join("\n")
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

impl From<opponent::Error> for Failure {
    fn from(error: opponent::Error) -> Self {
        match error {
            opponent::Error::Table(error) => error.into(),
            error => Self::new(Kind::Missing, error),
        }
    }
}

impl From<puzzles::Error> for Failure {
    fn from(error: puzzles::Error) -> Self {
        match error {
            puzzles::Error::Table(error) => error.into(),
            puzzles::Error::TooLong { .. } => Self::new(Kind::Missing, error),
            error => Self::input(error),
        }
    }
}
