//! A file that the user names, or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use morris_api::{Failure, Kind};
use morris_game::Rules;
use morris_game::notation::printable;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    StandardInput,
    File(PathBuf),
}

impl Input {
    /// `-` is standard input.
    pub(crate) fn new(path: &Path) -> Self {
        if path == "-" { Self::StandardInput } else { Self::File(path.into()) }
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::StandardInput => Box::new(io::stdin().lock()),
            Self::File(path) => Box::new(File::open(path)?),
        })
    }

    /// Whether it can be read twice, and without waiting for anyone.
    pub(crate) fn is_plain_file(&self) -> bool {
        matches!(self, Self::File(path) if path.is_file())
    }

    /// The lines that stand above its header, if it is a list of positions. A stream allows no such look ahead.
    pub(crate) fn title_lines(&self, rules: Rules) -> io::Result<usize> {
        if self.is_plain_file() { morris_dataset::title_lines(self.open()?, rules) } else { Ok(0) }
    }

    /// An error in opening or reading it. Naming something that is no file is bad usage.
    pub(crate) fn failure(&self, error: &io::Error) -> Failure {
        let misnamed = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory);
        Failure::new(if misnamed { Kind::Input } else { Kind::Io }, format!("cannot read {self}: {error}"))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardInput => f.write_str("standard input"),
            Self::File(path) => f.write_str(&printable(&path.to_string_lossy())),
        }
    }
}
