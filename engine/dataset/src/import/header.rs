//! Telling a header from a row, and what it says about the columns.

use morris_game::Side;

use super::cells::{Cells, SEPARATORS};
use super::fields::{MEMORY, is_one_of};

/// What a column holds, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Position,
    Moves,
    Stones(Side),
    Hand(Side),
    ToMove,
    Pending,
    /// One of [`MEMORY`].
    Memory(&'static str),
    Rules,
    /// A number that says nothing about the position, such as that of the row, or a value.
    Label,
    Unknown,
}

impl Column {
    /// Case, spaces and punctuation make no difference.
    fn named(name: &str) -> Self {
        let name: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        match name.as_str() {
            "position" | "fen" | "mfen" => Self::Position,
            "moves" => Self::Moves,
            "white" | "whitestones" => Self::Stones(Side::White),
            "black" | "blackstones" => Self::Stones(Side::Black),
            "whitehand" | "whiteinhand" | "handwhite" | "inhandwhite" => Self::Hand(Side::White),
            "blackhand" | "blackinhand" | "handblack" | "inhandblack" => Self::Hand(Side::Black),
            "tomove" | "sidetomove" | "side" | "turn" => Self::ToMove,
            "pending" => Self::Pending,
            "rules" => Self::Rules,
            "" | "id" | "no" | "nr" | "number" | "index" | "result" | "plies" | "distance" | "value" => Self::Label,
            name => MEMORY.into_iter().find(|&field| field == name).map_or(Self::Unknown, Self::Memory),
        }
    }
}

/// Where the rows below a header have their position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// All of it is in this column.
    Whole(usize),
    Fields {
        stones: [usize; 2],
        hands: Option<[usize; 2]>,
        side: usize,
    },
    /// The names do not say, so it is where a row without a header has it.
    Leading,
}

/// The names of the columns, and what follows from them.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub(super) separator: char,
    pub(super) names: Vec<String>,
    pub(super) columns: Vec<Column>,
    pub(super) layout: Layout,
}

impl Header {
    pub(super) fn new(names: &[&str], separator: char) -> Self {
        let columns: Vec<Column> = names.iter().map(|name| Column::named(name)).collect();
        let find = |wanted: Column| columns.iter().position(|&column| column == wanted);
        let both = |of: fn(Side) -> Column| Some([find(of(Side::White))?, find(of(Side::Black))?]);
        let fields = || {
            Some(Layout::Fields {
                stones: both(Column::Stones)?,
                hands: both(Column::Hand),
                side: find(Column::ToMove)?,
            })
        };
        let whole = |column: Column| find(column).map(Layout::Whole);
        let layout = whole(Column::Position).or_else(fields).or_else(|| whole(Column::Moves));
        let names = names.iter().map(|&name| name.into()).collect();
        Self { separator, names, layout: layout.unwrap_or(Layout::Leading), columns }
    }

    fn of_line(line: &str, separator: char) -> Self {
        Self::new(&Cells::of(line, separator).to_vec(), separator)
    }

    /// A header that names a position, its stones, or moves.
    pub(super) fn known(line: &str) -> Option<Self> {
        if holds_position(line) {
            return None;
        }
        let header = Self::of_line(line, separator(line).unwrap_or('\t'));
        let has_stones = [Side::White, Side::Black].iter().all(|&side| header.columns.contains(&Column::Stones(side)));
        if header.layout != Layout::Leading || has_stones {
            return Some(header);
        }
        Some(Self::of_line(line, ' ')).filter(|spaced| matches!(spaced.layout, Layout::Fields { .. }))
    }

    /// A header in words that we do not know. A single word is rather a bad position, and so is a sentence.
    pub(super) fn unknown(line: &str) -> Option<Self> {
        let header = Self::of_line(line, separator(line)?);
        let words = header.names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
        (words > 1 && !holds_position(line) && !line.contains(", ")).then_some(header)
    }

    pub(super) fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether `line` has a cell for every column, and a position.
    pub(super) fn fits(&self, line: &str) -> bool {
        Cells::of(line, self.separator).to_vec().len() >= self.width() && holds_position(line)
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
