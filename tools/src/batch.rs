//! `morris probe --batch`: a position a line in, a value a line out.

mod cells;
mod fields;
mod header;
mod row;
mod table;

use std::io;
use std::path::Path;

use morris_db::Database;
use morris_game::notation::{Line, Lines, printable};
use morris_game::{Position, Rules};
use morris_json::Probe;

use self::table::{Entry, Table};
use crate::context::Context;
use crate::failure::Failure;
use crate::pipeline::{self, Answer, Feed};
use crate::source::Source;

/// Lines to a task. A JSON answer has all the moves, so it is some dozens of times the work and the memory.
const CHUNK: usize = 256;
const JSON_CHUNK: usize = 16;
/// The lines of a file in which a header is looked for, under a title.
const HEAD: usize = 10;

/// A line's number, and what it holds.
type Item = (usize, Entry);

pub(crate) fn run(file: Option<&Path>, context: &Context) -> Result<(), Failure> {
    let (database, rules, json) = (context.database()?, context.rules, context.json);
    let source = file.map_or(Source::StandardInput, Source::new);
    pipeline::run(
        if json { JSON_CHUNK } else { CHUNK },
        move |feed| read(&source, rules, feed).map_err(|error| source.failure(&error)),
        move |item| answer(&database, rules, json, item),
    )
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

fn answer(database: &Database, rules: Rules, json: bool, (line, entry): Item) -> Answer {
    let note = |note: &str| format!("note: line {line}: {note}\n");
    let read = match entry {
        Entry::Row(row) => row.position(rules),
        Entry::Skipped(what) => return Answer { err: note(&format!("it is skipped as {what}")), ..Answer::default() },
        Entry::Unreadable(reason) => Err(reason),
    };
    let read = read.map_err(|reason| Failure::input(format!("line {line}: {reason}")));
    let answered = read.and_then(|(position, notes)| {
        let err = notes.iter().map(|text| note(&printable(text))).collect();
        Ok(Answer { err, ..probe(database, &position, json)? })
    });
    match answered {
        Ok(answer) => answer,
        Err(failure) if json => Answer::json(&failure.to_json()).failed(failure),
        Err(failure) => Answer::text(format!("error\t{}\n", printable(&failure.to_string()))).failed(failure),
    }
}

fn probe(database: &Database, position: &Position, json: bool) -> Result<Answer, Failure> {
    if json {
        return Ok(Answer::json(&Probe::new(database, position)?));
    }
    let value = database.value(position)?;
    Ok(Answer::text(match value.plies() {
        Some(plies) => format!("{}\t{plies}\n", value.outcome()),
        None => format!("{}\t-\n", value.outcome()),
    }))
}
