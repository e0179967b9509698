//! `morris probe --batch`: a position a line in, a value a line out.

mod cells;
mod fields;
mod header;
mod question;
mod row;
mod table;

use std::io;
use std::path::Path;

use morris_game::Rules;
use morris_game::notation::{Line, Lines};

use self::question::{Question, Questions};
use self::table::{Entry, Table};
use crate::context::Context;
use crate::failure::Failure;
use crate::pipeline::{self, Feed};
use crate::source::Source;

/// Lines to a chunk. A JSON answer has all the moves, so it is some dozens of times the work and the memory.
const CHUNK: usize = 256;
const JSON_CHUNK: usize = 16;
/// The lines of a file in which a header is looked for, under a title.
const HEAD: usize = 10;

/// A line's number, and what it holds.
type Item = (usize, Entry);

pub(crate) fn run(file: Option<&Path>, context: &Context) -> Result<(), Failure> {
    let (database, rules) = (context.database()?, context.rules);
    let source = file.map_or(Source::StandardInput, Source::new);
    let read = move |feed: &Feed<Item>| read(&source, rules, feed).map_err(|error| source.failure(&error));
    let question = move |(line, entry): &Item| Question::new(rules, *line, entry);
    if context.json {
        pipeline::run(JSON_CHUNK, read, move |item| question(&item).json_answer(&database))
    } else {
        pipeline::run_in_bulk(CHUNK, read, question, || Questions::new(&database, rules))
    }
}

fn read(source: &Source, rules: Rules, feed: &Feed<Item>) -> io::Result<()> {
    let title_lines = if source.is_plain_file() { title_lines(source, rules)? } else { 0 };
    let mut table = Table::default();
    for line in Lines::new(feed.paced(source.open()?)) {
        let Line { number, text, .. } = line?;
        let entry = match text {
            Ok(text) if number <= title_lines => Table::default().entry(&text).map(|_| Entry::Skipped("a title")),
            Ok(text) => table.entry(&text),
            Err(error) => Some(Entry::Unreadable(error.message().into())),
        };
        if let Some(entry) = entry {
            feed.push((number, entry))?;
        }
    }
    Ok(())
}

/// The lines above a header, if none is a position. Only a file allows this look ahead: a stream must be answered.
fn title_lines(source: &Source, rules: Rules) -> io::Result<usize> {
    for (above, line) in Lines::new(source.open()?).take(HEAD).enumerate() {
        let Ok(text) = line?.text else { break };
        if Table::is_header(&text) {
            return Ok(above);
        }
        if matches!(Table::default().entry(&text), Some(Entry::Row(row)) if row.position(rules).is_ok()) {
            break;
        }
    }
    Ok(0)
}
