//! What a line asks for, and the lines that answer it.

use morris_api::Failure;
use morris_api::json::Probe;
use morris_dataset::{Entry, Reading};
use morris_db::{Batch, Database};
use morris_game::notation::printable;
use morris_game::{Position, Rules, Value};

use crate::pipeline::{Answer, Bulk};

/// The memory for the lines that are answered together: enough for five million positions.
const BULK_BYTES: usize = 40 << 20;

/// What a line asks for.
pub(super) struct Question {
    /// Its position, unless it is skipped.
    position: Option<Result<Position, Failure>>,
    /// Whole lines for standard error.
    notes: String,
}

impl Question {
    pub(super) fn new(rules: Rules, entry: &Entry) -> Self {
        let (line, Reading { position, notes }) = (entry.line, entry.read(rules));
        Self {
            position: position.map(|read| read.map_err(|reason| Failure::input(format!("line {line}: {reason}")))),
            notes: notes.iter().map(|note| format!("note: line {line}: {}\n", printable(note))).collect(),
        }
    }

    /// The whole probe, with every move.
    pub(super) fn json_answer(self, database: &Database) -> Answer {
        let probe = self.position.map(|position| Probe::new(database, &position?));
        let answer = match probe {
            None => Answer::default(),
            Some(Ok(probe)) => Answer::json(&probe),
            Some(Err(failure)) => Answer::json(&failure.to_json()).failed(failure),
        };
        Answer { err: self.notes, ..answer }
    }

    fn bytes(&self) -> usize {
        let failure = self.position.as_ref().and_then(|position| position.as_ref().err());
        size_of::<Self>() + self.notes.len() + failure.map_or(0, |failure| failure.to_string().len())
    }
}

/// Questions that get only their values, which cost less the more are looked up together.
pub(super) struct Questions<'a> {
    database: &'a Database,
    count: usize,
    positions: Batch,
    /// The questions that are more or less than a position, each with its place among all.
    unusual: Vec<(usize, Question)>,
    unusual_bytes: usize,
}

impl<'a> Questions<'a> {
    pub(super) fn new(database: &'a Database, rules: Rules) -> Self {
        Self { database, count: 0, positions: Batch::new(rules), unusual: Vec::new(), unusual_bytes: 0 }
    }
}

impl Bulk for Questions<'_> {
    type Item = Question;

    fn push(&mut self, question: Question) {
        if let Some(Ok(position)) = question.position {
            self.positions.push(position);
        }
        let is_usual = matches!(question.position, Some(Ok(_))) && question.notes.is_empty();
        if !is_usual {
            self.unusual_bytes += question.bytes();
            self.unusual.push((self.count, question));
        }
        self.count += 1;
    }

    fn is_full(&self) -> bool {
        // Short texts take about twice their length on the heap.
        self.positions.bytes() + 2 * self.unusual_bytes >= BULK_BYTES
    }

    fn answers(self) -> impl Iterator<Item = Answer> {
        let mut values = self.positions.values(self.database);
        let mut next_value = move || value_answer(values.next().expect("each position has its value"));
        let mut unusual = self.unusual.into_iter().peekable();
        (0..self.count).map(move |place| {
            let Some((_, question)) = unusual.next_if(|(wanted, _)| *wanted == place) else { return next_value() };
            let answer = match question.position {
                None => Answer::default(),
                Some(Ok(_)) => next_value(),
                Some(Err(failure)) => failure_answer(failure),
            };
            Answer { err: question.notes, ..answer }
        })
    }
}

fn value_answer(value: Result<Value, morris_db::Error>) -> Answer {
    match value {
        Ok(value) => Answer::text(value_line(value)),
        Err(error) => failure_answer(error.into()),
    }
}

fn failure_answer(failure: Failure) -> Answer {
    Answer::text(format!("error\t{}\n", printable(&failure.to_string()))).failed(failure)
}

fn value_line(value: Value) -> String {
    match value.plies() {
        Some(plies) => format!("{}\t{plies}\n", value.outcome()),
        None => format!("{}\t-\n", value.outcome()),
    }
}
