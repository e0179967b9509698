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
use morris_game::{Position, Rules, Value};
use morris_json::Probe;
use rayon::prelude::*;

use self::table::{Entry, Table};
use crate::context::Context;
use crate::failure::Failure;
use crate::pipeline::{self, Answer, Feed};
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
    if context.json {
        pipeline::run(JSON_CHUNK, read, move |item| json_answer(&database, Question::new(rules, item)))
    } else {
        pipeline::run_in_bulk(CHUNK, read, |items| text_answers(&database, rules, items))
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

/// What a line asks for.
struct Question {
    /// Its position, unless it is skipped.
    position: Option<Result<Position, Failure>>,
    /// Whole lines for standard error.
    notes: String,
}

impl Question {
    fn new(rules: Rules, (line, entry): Item) -> Self {
        let (position, notes) = match entry {
            Entry::Row(row) => match row.position(rules) {
                Ok((position, notes)) => (Some(Ok(position)), notes),
                Err(reason) => (Some(Err(reason)), Vec::new()),
            },
            Entry::Skipped(what) => (None, vec![format!("it is skipped as {what}")]),
            Entry::Unreadable(reason) => (Some(Err(reason)), Vec::new()),
        };
        Self {
            position: position.map(|read| read.map_err(|reason| Failure::input(format!("line {line}: {reason}")))),
            notes: notes.iter().map(|note| format!("note: line {line}: {}\n", printable(note))).collect(),
        }
    }
}

fn json_answer(database: &Database, question: Question) -> Answer {
    let probe = question.position.map(|position| Probe::new(database, &position?).map_err(Failure::from));
    let answer = match probe {
        None => Answer::default(),
        Some(Ok(probe)) => Answer::json(&probe),
        Some(Err(failure)) => Answer::json(&failure.to_json()).failed(failure),
    };
    Answer { err: question.notes, ..answer }
}

fn text_answers(database: &Database, rules: Rules, items: Vec<Item>) -> Vec<Answer> {
    let questions: Vec<Question> = items.into_par_iter().map(|item| Question::new(rules, item)).collect();
    let positions = questions.iter().filter_map(|question| question.position.as_ref()?.as_ref().ok());
    let mut values = database.values(&positions.copied().collect::<Vec<Position>>()).into_iter();
    let answer = |question: Question| {
        let value = question.position.map(|position| {
            position?;
            Ok::<_, Failure>(values.next().expect("each position has its value")?)
        });
        let answer = match value {
            None => Answer::default(),
            Some(Ok(value)) => Answer::text(value_line(value)),
            Some(Err(failure)) => Answer::text(format!("error\t{}\n", printable(&failure.to_string()))).failed(failure),
        };
        Answer { err: question.notes, ..answer }
    };
    questions.into_iter().map(answer).collect()
}

fn value_line(value: Value) -> String {
    match value.plies() {
        Some(plies) => format!("{}\t{plies}\n", value.outcome()),
        None => format!("{}\t-\n", value.outcome()),
    }
}
