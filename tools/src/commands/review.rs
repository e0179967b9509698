//! `morris review`.

mod report;
mod summary;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use morris_api::{Failure, printable};
use morris_db::Database;
use morris_engine::review::Review;
use morris_engine::summary::Summary;
use morris_game::Rules;
use morris_game::notation::{Draft, Games};

use self::report::Report;
use crate::context::Context;
use crate::first_run;
use crate::input::Input;
use crate::pipeline::{self, Answer, Feed};

/// Games to a task.
const CHUNK: usize = 4;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files of games: move lists, PGN, PlayOK records or engine commands [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the games as PGN, with the review in marks and comments
    #[arg(long)]
    pgn: bool,
    /// Print only the accuracy and the mistakes by side and phase, over all the games
    #[arg(long, conflicts_with = "pgn")]
    summary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Pgn,
}

/// A game, or the failure of its file.
struct Item {
    input: Arc<Input>,
    /// The game's place in its file, from 1.
    number: usize,
    draft: io::Result<Draft>,
}

struct Reviewer {
    database: Database,
    rules: Rules,
    format: Format,
    several_files: bool,
    /// Where the games are counted, in place of being printed.
    summary: Option<Mutex<Summary>>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let format = match (context.json, args.pgn) {
        (true, true) => return Err(Failure::input("--pgn and --json are two forms of output: choose one")),
        (true, false) => Format::Json,
        (false, true) => Format::Pgn,
        (false, false) => Format::Text,
    };
    let mut inputs: Vec<Input> = args.files.iter().map(|path| Input::new(path)).collect();
    if inputs.is_empty() {
        inputs.push(Input::StandardInput);
    }
    first_run::offer_a_solve(&[], context)?;
    let (database, rules, several_files) = (context.database()?, context.rules, inputs.len() > 1);
    let summary = args.summary.then(Mutex::default);
    let reviewer = Arc::new(Reviewer { database, rules, format, several_files, summary });
    let worker = Arc::clone(&reviewer);
    let reviewed = pipeline::run(
        CHUNK,
        move |feed| Ok(inputs.into_iter().try_for_each(|input| read(&Arc::new(input), feed))?),
        move |item| worker.answer(item),
    );
    if let Some(summary) = &reviewer.summary {
        let summary = summary.lock().expect("counting does not panic");
        // Bad games have been named, and the others still count.
        if summary.games() > 0 {
            context.answer(&summary::json(&summary, rules), summary::text(&summary, rules))?;
        }
    }
    reviewed
}

fn read(input: &Arc<Input>, feed: &Feed<Item>) -> io::Result<()> {
    let push = |(number, draft)| feed.push(Item { input: Arc::clone(input), number, draft });
    match input.open() {
        Ok(input) => (1..).zip(Games::new(feed.paced(input))).try_for_each(push),
        Err(error) => push((1, Err(error))),
    }
}

impl Reviewer {
    fn answer(&self, item: Item) -> Answer {
        self.review(item).unwrap_or_else(|failure| match self.format {
            Format::Json => Answer::json(&failure.to_json()).failed(failure),
            Format::Text | Format::Pgn => {
                Answer { err: format!("error: {failure}\n"), ..Answer::default() }.failed(failure)
            }
        })
    }

    fn review(&self, Item { input, number, draft }: Item) -> Result<Answer, Failure> {
        let draft = draft.map_err(|error| input.failure(&error))?;
        let (record, notes) = draft.read(self.rules).map_err(|error| {
            Failure::input(format!("{input}{} {error}", if error.line().is_some() { ',' } else { ':' }))
        })?;
        let place = |failure: Failure| failure.at(format_args!("{input}, game at line {}", draft.line()));
        if let Some(summary) = &self.summary {
            let review = Review::new(&self.database, &record).map_err(|error| place(error.into()))?;
            summary.lock().expect("counting does not panic").add(&review);
            let notes = notes.iter().map(|note| format!("note: {input}, game {number}: {}\n", printable(note)));
            return Ok(Answer { err: notes.collect(), ..Answer::default() });
        }
        if self.format == Format::Json {
            return Ok(Answer::json(&morris_api::json::Review::new(&self.database, &record, notes).map_err(place)?));
        }
        let report = Report::new(&self.database, record, notes).map_err(place)?;
        Ok(Answer::text(match self.format {
            Format::Pgn => format!("{}\n", report.pgn()),
            _ if self.several_files => format!("{input}, game {number}{report}\n"),
            _ => format!("Game {number}{report}\n"),
        }))
    }
}
