//! `morris probe --batch`: a position a line in, a value a line out.

mod question;

use std::io;
use std::path::Path;

use morris_api::Failure;
use morris_dataset::{Entry, PositionList};
use morris_game::Rules;

use self::question::{Question, Questions};
use crate::context::Context;
use crate::input::Input;
use crate::pipeline::{self, Feed};

/// Lines to a chunk. A JSON answer has all the moves, so it is some dozens of times the work and the memory.
const CHUNK: usize = 256;
const JSON_CHUNK: usize = 16;

pub(crate) fn run(file: Option<&Path>, context: &Context) -> Result<(), Failure> {
    let (database, rules) = (context.database()?, context.rules);
    let input = file.map_or(Input::StandardInput, Input::new);
    let read = move |feed: &Feed<Entry>| read(&input, rules, feed).map_err(|error| input.failure(&error));
    let question = move |entry: &Entry| Question::new(rules, entry);
    if context.json {
        pipeline::run(JSON_CHUNK, read, move |entry| question(&entry).json_answer(&database))
    } else {
        pipeline::run_in_bulk(CHUNK, read, question, || Questions::new(&database, rules))
    }
}

fn read(input: &Input, rules: Rules, feed: &Feed<Entry>) -> io::Result<()> {
    let title = input.title_lines(rules)?;
    PositionList::new(feed.paced(input.open()?)).below_title(title).try_for_each(|entry| feed.push(entry?))
}
