//! Cutting one row into cells, as spreadsheets quote them.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, Reader, ReaderBuilder, StringRecord};

/// The order is that in which they are tried, since a position has commas of its own.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// This is put after each row. It ends up within the last cell only if the quotes of that are still open.
const END: &str = "\n\0";

type RowReader = Reader<Cursor<Vec<u8>>>;

thread_local! {
    /// A reader for each separator. To make one takes far longer than to read a row.
    static READERS: RefCell<[RowReader; SEPARATORS.len()]> = RefCell::new(SEPARATORS.map(reader));
}

fn reader(separator: char) -> RowReader {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).flexible(true);
    let mut reader = builder.from_reader(Cursor::default());
    // It would otherwise take its first row for a header.
    reader.set_byte_headers(ByteRecord::new());
    reader
}

/// The cells of a row.
pub(super) struct Cells(StringRecord);

impl Cells {
    /// Cuts `row` at one of the [`SEPARATORS`], or at spaces if `separator` is none of them.
    pub(super) fn of(row: &str, separator: char) -> Self {
        let Some(which) = SEPARATORS.iter().position(|&known| known == separator) else {
            return Self(row.split_whitespace().collect());
        };
        let mut record = StringRecord::with_capacity(row.len() + END.len(), 16);
        READERS.with_borrow_mut(|readers| {
            let reader = &mut readers[which];
            *reader.get_mut().get_mut() = (without_spaces_before_quotes(row, separator) + END).into_bytes();
            let rewound = reader.seek_raw(SeekFrom::Start(0), Position::new());
            rewound.and_then(|()| reader.read_record(&mut record)).expect("any text in memory is a flexible record");
        });
        Self(record)
    }

    /// Whether the quotes of the last cell are never closed.
    pub(super) fn is_open(&self) -> bool {
        self.0.iter().next_back().is_some_and(|last| last.ends_with(END))
    }

    /// The cells, trimmed.
    pub(super) fn to_vec(&self) -> Vec<&str> {
        let cells = self.0.iter().map(|cell| cell.trim_end_matches('\0').trim());
        // Spreadsheets put an apostrophe before text that looks like a formula, as `-` does.
        cells.map(|cell| cell.strip_prefix('\'').unwrap_or(cell).trim_start()).collect()
    }
}

/// People type a space after a separator, and CSV would then take a quote for part of the cell.
fn without_spaces_before_quotes(row: &str, separator: char) -> String {
    let mut tidy = String::with_capacity(row.len() + END.len());
    for piece in row.split_inclusive('"') {
        let before_quote = piece.strip_suffix('"').map(|before| before.trim_end_matches(' '));
        match before_quote.filter(|before| before.ends_with(separator) || (before.is_empty() && tidy.is_empty())) {
            Some(before) => tidy.extend([before, "\""]),
            None => tidy.push_str(piece),
        }
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_separators_in_their_cell() {
        let cells = Cells::of(r#" "a1,a4", '- ,, "say ""x,y""",w"#, ',');
        assert_eq!(cells.to_vec(), ["a1,a4", "-", "", r#"say "x,y""#, "w"]);
        assert!(!cells.is_open());
    }

    #[test]
    fn open_quotes_are_seen_and_do_not_reach_the_next_row() {
        assert!(Cells::of("\t\"a\tb\"\t\"open\tc", '\t').is_open());
        let cells = Cells::of("a\t\"b\n\"", '\t');
        assert_eq!((cells.to_vec(), cells.is_open()), (vec!["a", "b"], false));
    }
}
