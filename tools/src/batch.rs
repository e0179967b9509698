//! `morris probe --batch`: a position a line in, a value a line out.

mod question;

use std::io;
use std::path::Path;

use morris_dataset::{Entry, PositionList, title_lines};
use morris_game::Rules;

use self::question::{Question, Questions};
use crate::context::Context;
use crate::failure::Failure;
use crate::pipeline::{self, Feed};
use crate::source::Source;

/// Lines to a chunk. A JSON answer has all the moves, so it is some dozens of times the work and the memory.
const CHUNK: usize = 256;
const JSON_CHUNK: usize = 16;

pub(crate) fn run(file: Option<&Path>, context: &Context) -> Result<(), Failure> {
    let (database, rules) = (context.database()?, context.rules);
    let source = file.map_or(Source::StandardInput, Source::new);
    let read = move |feed: &Feed<Entry>| read(&source, rules, feed).map_err(|error| source.failure(&error));
    let question = move |entry: &Entry| Question::new(rules, entry);
    if context.json {
        pipeline::run(JSON_CHUNK, read, move |entry| question(&entry).json_answer(&database))
    } else {
        pipeline::run_in_bulk(CHUNK, read, question, || Questions::new(&database, rules))
    }
}

fn read(source: &Source, rules: Rules, feed: &Feed<Entry>) -> io::Result<()> {
    let title = if source.is_plain_file() { title_lines(source.open()?, rules)? } else { 0 };
    PositionList::new(feed.paced(source.open()?)).below_title(title).try_for_each(|entry| feed.push(entry?))
}
