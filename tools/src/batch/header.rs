//! Telling a header from a row, and what it says about the columns.

use super::cells::{SEPARATORS, split};
use super::fields::{MEMORY, is_one_of};

/// The columns that a header names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) separator: char,
    pub(super) width: usize,
    /// The columns of the position, unless the names say too little.
    pub(super) position: Option<Columns>,
    pub(super) memory: [Option<usize>; MEMORY.len()],
    pub(super) rules: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Columns {
    Whole(usize),
    Fields { stones: [usize; 2], hands: Option<[usize; 2]>, side: usize, pending: Option<usize> },
}

impl Header {
    /// A header that names a position, its stones, or moves.
    pub(super) fn named(line: &str) -> Option<Self> {
        if holds_position(line) {
            return None;
        }
        let spaced = || Self::with(line, ' ').filter(|header| matches!(header.position, Some(Columns::Fields { .. })));
        Self::with(line, separator(line).unwrap_or('\t')).or_else(spaced)
    }

    fn with(line: &str, separator: char) -> Option<Self> {
        let simple = |name: &str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        let names: Vec<String> = split(line, separator).into_iter().map(simple).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        let both = |white: &[&str], black: &[&str]| Some([find(white)?, find(black)?]);

        let position = if let Some(column) = find(&["position", "fen", "mfen"]) {
            Some(Columns::Whole(column))
        } else if let Some(stones) = both(&["white", "whitestones"], &["black", "blackstones"]) {
            let hands = both(&["whitehand", "whiteinhand"], &["blackhand", "blackinhand"]);
            let side = find(&["tomove", "sidetomove", "side", "turn"]);
            // Without names for the hands, only a side right after the stones shows that there are none.
            let side = side.filter(|&side| hands.is_some() || side == stones[1] + 1);
            side.map(|side| Columns::Fields { stones, hands, side, pending: find(&["pending"]) })
        } else {
            Some(Columns::Whole(find(&["moves"])?))
        };
        let memory = MEMORY.map(|name| find(&[name]));
        Some(Self { separator, width: names.len(), position, memory, rules: find(&["rules"]) })
    }

    /// A header in words that we do not know. A single word is rather a bad position, and so is a sentence.
    pub(super) fn unnamed(line: &str) -> Option<Self> {
        let separator = separator(line)?;
        let names = split(line, separator);
        let words = names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
        let header = Self { separator, width: names.len(), position: None, memory: Default::default(), rules: None };
        (words > 1 && !holds_position(line) && !line.contains(", ")).then_some(header)
    }

    /// Whether `line` has a cell for every column, and a position.
    pub(super) fn fits(&self, line: &str) -> bool {
        split(line, self.separator).len() >= self.width && holds_position(line)
    }
}

fn separator(line: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| line.contains(separator))
}

/// Whether `line` has a sign of a position in some form: a number, a point, or the word for the start.
fn holds_position(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word.bytes().take(2).any(|byte| byte.is_ascii_digit()) || is_one_of(word, &["start", "startpos"]))
}
