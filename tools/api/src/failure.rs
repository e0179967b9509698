//! An error on its way to a user: its kind, its cause in words, and what would mend it.

use std::{fmt, io};

use morris_db::SolveCommand;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A damaged, foreign or too new file, or a failed verification.
    Damaged = 1,
    /// Bad usage or input.
    Input = 2,
    /// A table, or its distances or plies, has not been solved.
    Missing = 3,
    /// Too little disk or memory, a locked directory, or another refusal by the system.
    Io = 4,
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

/// What would mend a failure. It prints in the words of the command, and a binding may choose its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// This solve makes what is missing.
    Solve(Box<SolveCommand>),
    /// Any solve of the game makes the file again.
    Remake,
    /// Files disagree, and a check finds the wrong one.
    Check,
    /// The solve needs more memory, or leave to use more.
    MoreMemory,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solve(command) => write!(f, "run `{}`", printable(&command.to_string())),
            Self::Remake => f.write_str("`morris solve` remakes it"),
            Self::Check => f.write_str("`morris check` finds which, and says what to do"),
            Self::MoreMemory => f.write_str("free some, or allow more with --memory"),
        }
    }
}

/// An error as a front end reports it. It prints as its cause and its remedy.
///
/// ```
/// let failure = morris_api::Failure::input("d6 is occupied");
/// assert_eq!(failure.to_json().to_string(), r#"{"error":{"kind":"input","message":"d6 is occupied"}}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What kind of thing went wrong.
    pub kind: Kind,
    /// What would mend it, if the cause does not say.
    pub remedy: Option<Remedy>,
    cause: String,
    report: Report,
}

/// Whether the user has yet to hear of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Report {
    Due,
    Made,
    /// Whoever reads the output has closed it, which is no fault.
    NoReader,
}

impl Failure {
    /// A failure of any kind. Its cause is made [printable].
    pub fn new(kind: Kind, cause: impl fmt::Display) -> Self {
        Self { kind, remedy: None, cause: printable(&cause.to_string()), report: Report::Due }
    }

    /// A failure that bad input has caused.
    pub fn input(cause: impl fmt::Display) -> Self {
        Self::new(Kind::Input, cause)
    }

    /// A failure for want of what `solve` makes.
    pub fn missing(cause: impl fmt::Display, solve: SolveCommand) -> Self {
        Self::new(Kind::Missing, cause).with_remedy(Remedy::Solve(solve.into()))
    }

    /// This failure with a remedy.
    #[must_use]
    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// This failure with the `place` where it has happened before its cause.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { cause: format!("{}: {}", printable(&place.to_string()), self.cause), ..self }
    }

    /// What went wrong, without the remedy.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// This failure, once an answer has told of it.
    #[must_use]
    pub fn reported(self) -> Self {
        if self.is_to_be_reported() { Self { report: Report::Made, ..self } } else { self }
    }

    /// Whether the user has yet to be told.
    pub fn is_to_be_reported(&self) -> bool {
        self.report == Report::Due
    }

    /// The status with which it ends the command.
    pub fn exit_status(&self) -> u8 {
        if self.report == Report::NoReader { 0 } else { self.kind as u8 }
    }

    /// `{"error": {"kind": ..., "message": ...}}`.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "error": { "kind": self.kind.name(), "message": self.to_string() } })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for Failure {}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let report = if error.kind() == io::ErrorKind::BrokenPipe { Report::NoReader } else { Report::Due };
        Self { report, ..Self::new(Kind::Io, error) }
    }
}

/// `text` with its line breaks, and with nothing else that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.split('\n').map(morris_game::notation::printable).collect::<Vec<_>>().join("\n")
}
