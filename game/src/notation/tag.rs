//! A tag of PGN: `[Name "value"]`.

use std::fmt;

use super::typography::printable;
use super::words::is_one_of;

pub(super) const RULES: &str = "Rules";
pub(super) const POSITION: &str = "Position";
pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const RESULT: &str = "Result";
pub(super) const SITE: &str = "Site";
pub(super) const VARIANT: &str = "Variant";

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
}

pub(super) fn is_name_letter(c: char) -> bool {
    c.is_alphanumeric() || "_+#=:-".contains(c)
}

/// The name that follows an opening bracket, and what follows that.
fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !is_name_letter(c))?);
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

impl Tag {
    pub(super) fn new(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// Whether `text` begins as a tag does. Other text in square brackets is a remark.
    pub(super) fn begins(text: &str) -> bool {
        // A tag that changes the game's meaning must not pass for a remark just because it lacks its quotes.
        opening(text).is_some_and(|(name, rest)| rest.starts_with(QUOTES) || is_one_of(name, &[FEN, POSITION, RULES]))
    }

    /// The tag that `text` begins with, and what follows it. Quotes within the value need no backslash.
    pub(super) fn find(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = opening(text)?;
        let mut chars = rest.strip_prefix(QUOTES)?.chars();
        let mut value = String::new();
        loop {
            let c = chars.next()?;
            let rest = chars.as_str();
            // A value may end in a backslash that was not doubled, as the name of a folder does.
            let escapes_quote = rest.starts_with(QUOTES) && rest.trim_end() != "\"]";
            if c == '\\' && (rest.starts_with('\\') || escapes_quote) {
                value.extend(chars.next());
            } else if QUOTES.contains(&c)
                && let Some(rest) = rest.trim_start().strip_prefix(']')
            {
                return Some((Self::new(name, value), rest));
            } else {
                value.push(c);
            }
        }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} \"", self.name)?;
        let value = printable(&self.value);
        for (at, c) in value.char_indices() {
            let closes = || value[at + c.len_utf8()..].trim_start().starts_with(']');
            let escaped = c == '\\' || c == '"' || QUOTES.contains(&c) && closes();
            write!(f, "{}{c}", if escaped { "\\" } else { "" })?;
        }
        f.write_str("\"]")
    }
}
