//! Which lines of a list are rows to be answered.

use std::io::{self, Read};
use std::sync::Arc;

use morris_game::notation::{Decoded, LONGEST_LINE, Line, Lines, could_be_move, plain};
use morris_game::{Position, Rules};

use super::cells::{Cells, SEPARATORS};
use super::header::Header;
use super::{json, row};

/// The lines of a file in which a header is looked for, under a title.
const HEAD: usize = 10;

/// The entries of a list of positions, in bounded memory. `docs/notation.md` describes the forms.
///
/// ```
/// use morris_dataset::PositionList;
///
/// let text = "name,position\n\"first,\nsecond\",d6 f4\n";
/// for entry in PositionList::new(text.as_bytes()) {
///     let position = entry?.read(Default::default()).position.unwrap()?;
///     assert_eq!(position.to_string(), "d6 f4 8 8 w");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PositionList<R> {
    lines: Lines<Decoded<R>>,
    title_lines: usize,
    header: Option<Arc<Header>>,
    has_begun: bool,
}

/// A row of a list, or another line that the user should hear of. [Reading](Self::read) it is most of the work.
#[derive(Debug)]
pub struct Entry {
    /// The line in which it begins, from 1.
    pub line: usize,
    content: Held,
}

#[derive(Debug)]
enum Held {
    Row(String, Option<Arc<Header>>),
    /// A line that only its looks tell from a bad row, and what it is taken for.
    Skipped(&'static str),
    Unreadable(String),
}

/// What an [`Entry`] holds.
#[derive(Debug)]
pub struct Reading {
    /// Its position or the reason why it has none, unless it is skipped.
    pub position: Option<Result<Position, String>>,
    /// What to tell the user of how it was read.
    pub notes: Vec<String>,
}

impl Entry {
    /// Reads it under `rules`.
    pub fn read(&self, rules: Rules) -> Reading {
        let found = match &self.content {
            Held::Skipped(what) => {
                return Reading { position: None, notes: vec![format!("it is skipped as {what}")] };
            }
            Held::Row(text, header) => row::read(rules, text, header.as_deref()),
            Held::Unreadable(reason) => Err(reason.clone()),
        };
        match found {
            Ok((position, notes)) => Reading { position: Some(Ok(position)), notes },
            Err(reason) => Reading { position: Some(Err(reason)), notes: Vec::new() },
        }
    }
}

/// The lines of a file that stand above its header, if none of them could be a position.
///
/// Only a file allows this look ahead: a stream must be answered line by line.
///
/// # Errors
///
/// If `file` cannot be read.
pub fn title_lines(file: impl Read, rules: Rules) -> io::Result<usize> {
    for (above, line) in Lines::of_file(file).take(HEAD).enumerate() {
        let Ok(text) = line?.text else { break };
        let text = plain(&text);
        if Header::known(&text).is_some() {
            return Ok(above);
        }
        let text = without_comment(&text, None);
        if !is_blank(text) && (could_be_move(text) || row::read(rules, text, None).is_ok()) {
            break;
        }
    }
    Ok(0)
}

impl<R: Read> PositionList<R> {
    /// Reads a file or a stream. It waits for no more than the end of each row, so a dialogue works.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::of_file(input), title_lines: 0, header: None, has_begun: false }
    }

    /// Takes so many [lines](title_lines) for a title.
    #[must_use]
    pub fn below_title(self, title_lines: usize) -> Self {
        Self { title_lines, ..self }
    }

    fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        while let Some(Line { number, text, .. }) = self.lines.next().transpose()? {
            let content = match text {
                Ok(text) if json::is_object(&text) => Some(Held::Row(text, None)),
                Ok(text) => self.content(number, &plain(&text))?,
                Err(error) => Some(Held::Unreadable(error.message().into())),
            };
            if let Some(content) = content {
                return Ok(Some(Entry { line: number, content }));
            }
        }
        Ok(None)
    }

    /// What a line holds, unless it is blank, a comment, or a header that we know.
    fn content(&mut self, number: usize, line: &str) -> io::Result<Option<Held>> {
        if let Some(header) = Header::known(line) {
            self.begin_with(header);
            return Ok(None);
        }
        let text = without_comment(line, self.header.as_deref());
        // Excel names its separator in the first line.
        if is_blank(text) || (!self.has_begun && text.starts_with("sep=")) {
            return Ok(None);
        }
        if number <= self.title_lines {
            return Ok(Some(Held::Skipped("a title")));
        }
        if !self.has_begun
            && let Some(header) = Header::unknown(line)
        {
            self.begin_with(header);
            return Ok(Some(Held::Skipped("a header, though it names no column that we know")));
        }
        self.has_begun = true;
        self.row_from(text).map(Some)
    }

    fn begin_with(&mut self, header: Header) {
        self.header = Some(header.into());
        self.has_begun = true;
    }

    /// The row that begins with `first`. Under a header, a quoted cell may go on in the next lines.
    fn row_from(&mut self, first: &str) -> io::Result<Held> {
        let mut row = first.to_owned();
        let Some(separator) = self.header.as_ref().map(|header| header.separator) else {
            return Ok(Held::Row(row, None));
        };
        let mut is_open = first.contains('"') && Cells::of(first, separator).is_open();
        while is_open {
            let next = self.lines.next().transpose()?.and_then(|line| line.text.ok());
            let Some(next) = next.filter(|next| row.len() + next.len() <= LONGEST_LINE) else {
                return Ok(Held::Unreadable("a cell begins with a quote that is never closed".into()));
            };
            let next = plain(&next);
            is_open = Cells::of(&format!("\"{next}"), separator).is_open();
            row.extend(["\n", &next]);
        }
        Ok(Held::Row(row, self.header.clone()))
    }
}

impl<R: Read> Iterator for PositionList<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().transpose()
    }
}

fn is_blank(text: &str) -> bool {
    text.split(SEPARATORS).all(|cell| ["", "\"\""].contains(&cell.trim()))
}

/// `line` up to a word that begins with `#`. In a row with all of a header's columns, that is part of a cell.
fn without_comment<'a>(line: &'a str, header: Option<&Header>) -> &'a str {
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    let Some(at) = signs.find(|&at| at == 0 || line[..at].ends_with([' ', '\t'])) else { return line };
    let is_in_cell = header.is_some_and(|header| header.width() > 1 && header.fits(line));
    let is_in_quotes = line[..at].matches('"').count() % 2 == 1;
    if is_in_cell || is_in_quotes { line } else { &line[..at] }
}
