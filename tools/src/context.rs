//! The options that every subcommand shares, and what follows from them.

use std::io::{self, Write};
use std::path::PathBuf;

use morris_api::{Failure, printable};
use morris_db::storage::Directory;
use morris_db::{Database, Metric, SolveCommand};
use morris_game::notation::read_position;
use morris_game::{Position, Rules, Table};

use crate::progress::Progress;

pub(crate) struct Context {
    pub(crate) rules: Rules,
    pub(crate) db: PathBuf,
    pub(crate) cache: usize,
    pub(crate) json: bool,
    pub(crate) quiet: bool,
}

impl Context {
    pub(crate) fn database(&self) -> Result<Database, Failure> {
        Ok(Database::with_cache(&self.db, self.cache)?)
    }

    /// The files are read and not mapped, since the system ends a process whose mapped file is cut short.
    pub(crate) fn directory(&self) -> Directory {
        Directory::new(&self.db)
    }

    /// The position that these arguments spell, in any form. What the reader has to say of them goes to standard error.
    pub(crate) fn position(&self, words: &[String]) -> Result<Position, Failure> {
        let (position, notes) = read_position(self.rules, words.join(" ").trim()).map_err(Failure::input)?;
        notes.iter().for_each(|note| self.note(note));
        Ok(position)
    }

    /// The tables that the user named, sorted, or all of the game's if there are none.
    pub(crate) fn tables(&self, named: &[Table]) -> Result<Vec<Table>, Failure> {
        if let Some(table) = named.iter().find(|&&table| !self.rules.has_table(table)) {
            return Err(Failure::input(format!("{} has no table {table}", self.rules)));
        }
        Ok(self.rules.tables().iter().copied().filter(|table| named.is_empty() || named.contains(table)).collect())
    }

    /// The error for `absent` tables, with the command that makes the `named` ones, or the whole game if there are none.
    pub(crate) fn missing(&self, absent: &[Table], named: &[Table], metric: Metric) -> Failure {
        let command = SolveCommand::new(self.rules, named, metric, &self.db);
        let which = match absent {
            [table] => format!("table {table}"),
            [first, ..] => format!("table {first} and {} more", absent.len() - 1),
            [] => "tables".into(),
        };
        Failure::missing(format!("{} is missing the {metric} of {which}", self.rules), command)
    }

    /// Tells the user something on standard error that is not part of the answer.
    pub(crate) fn note(&self, note: impl std::fmt::Display) {
        // A note is a courtesy: a log that cannot take it does not stop the answer.
        let _ = writeln!(io::stderr(), "note: {}", printable(&note.to_string()));
    }

    pub(crate) fn progress(&self, doing: &str, total: u64) -> Progress {
        Progress::new(doing, total, self.quiet)
    }

    /// A progress bar, as a function that takes the share of the work that is done.
    pub(crate) fn progress_by_share(&self, doing: &str) -> impl FnMut(f64) + use<> {
        const STEPS: u64 = 10_000;
        let (bar, mut shown) = (self.progress(doing, STEPS), 0);
        move |share| {
            let done = shown.max((share * STEPS as f64) as u64);
            bar.advance(done - shown);
            shown = done;
        }
    }

    /// Prints a command's one answer: `json` with `--json`, and else `text`.
    pub(crate) fn answer(&self, json: &impl serde::Serialize, text: impl std::fmt::Display) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        if self.json {
            serde_json::to_writer(&mut out, json).map_err(io::Error::from)?;
        } else {
            write!(out, "{text}")?;
        }
        Ok(writeln!(out)?)
    }

    /// Prints an answer that shows a failure, and gives that back. With `--json` the answer must have the error in it.
    pub(crate) fn answer_and_fail(
        &self,
        json: &impl serde::Serialize,
        text: impl std::fmt::Display,
        failure: Failure,
    ) -> Failure {
        // The failure decides the exit status, even if the reader has gone and the answer cannot be written.
        let _ = self.answer(json, text);
        if self.json { failure.reported() } else { failure }
    }
}
