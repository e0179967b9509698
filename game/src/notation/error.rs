//! Why a text is no position or game.

use std::fmt;

/// What to say of a text that has U+FFFD.
pub(super) const NOT_UTF8: &str = "\u{fffd} stands for bytes that are not UTF-8, so save the text as UTF-8";

/// Why a text could not be read: the place, the word and the reason, and other rules under which it could be.
///
/// Whatever it quotes from the text is cut short, and has its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    message: String,
}

impl Error {
    pub(super) fn new(line: usize, message: impl fmt::Display) -> Self {
        let error = Self { line: Some(line), message: message.to_string() };
        if error.message.contains(char::REPLACEMENT_CHARACTER) { error.with_hint(NOT_UTF8) } else { error }
    }

    pub(super) fn no_game() -> Self {
        Self { line: None, message: "there is no game or position in the text".into() }
    }

    pub(super) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    pub(super) fn with_hint(self, hint: &str) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }

    /// The line at fault, counted from 1, where that tells anything.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// A user's text as a message quotes it.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 48;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
