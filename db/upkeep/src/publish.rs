//! A game's tables for readers that fetch them over HTTP.
//!
//! Each step of a search would cost such a reader a round trip. So every result is stored, and a move takes one piece for
//! each of its successors. To fit on a free host, the larger files are coded with a predictor, as in the tiny form.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use morris_db::storage::{Directory, Family, Header, NewFile, Rounding, StoredTable, as_stored, rewrite};
use morris_db::{Content, Error, Form, Index, Metric};
use morris_game::{Rules, Table};
use morris_solver::Request;
use rayon::prelude::*;

use crate::scratch::Scratch;
use crate::site::Heads;
use crate::unpack::{FileId, Unpacked, copy_file, files_of};
use crate::work::{Event, Work};

/// A file of fewer bytes gets no predictor, since the model would be most of what a reader fetches of it.
const PREDICTED_FROM: usize = 1 << 20;

/// What is to be published.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Publication {
    /// The game.
    pub rules: Rules,
    /// What it holds. Exact lengths must be stored already, and finishing distances are solved if need be.
    pub content: Content,
    /// Whether it is the tiny form, for readers that keep all of it.
    pub tiny: bool,
}

impl Publication {
    /// The results of a game, and what it takes to finish every win.
    pub fn new(rules: Rules) -> Self {
        Self { rules, content: Content::Usual, tiny: false }
    }

    /// The files that it needs in a directory.
    pub fn needs(&self) -> Vec<(Table, Metric)> {
        self.files().into_iter().filter(|&(_, metric)| metric != Metric::Finishing).collect()
    }

    /// Writes it from the tables in `own`, which stay as they are, to the empty directory `target`.
    ///
    /// Tables in another form are solved or converted in a scratch directory.
    ///
    /// # Errors
    ///
    /// If a file is missing or unsound, or cannot be written.
    pub fn write(&self, own: &Directory, target: &Directory, work: Work<'_>) -> Result<Heads, morris_solver::Error> {
        Self { rules: as_stored(own, self.rules), ..*self }.write_in_scope(own, target, work)
    }

    fn write_in_scope(
        &self,
        own: &Directory,
        target: &Directory,
        work: Work<'_>,
    ) -> Result<Heads, morris_solver::Error> {
        let is_copied = |&(_, metric): &FileId| self.tiny || matches!(metric, Metric::Distances | Metric::Plies);
        let (copied, whole): (BTreeSet<FileId>, _) = self.files().into_iter().partition(is_copied);
        target.add_game(self.rules)?;
        if !copied.is_empty() {
            self.copy_compact(own, target, &copied, work)?;
        }
        self.write_whole(own, target, &whole, work)?;
        let head = |(table, metric): FileId| {
            let name = Family::of(self.rules, table).file_name(table, metric);
            Ok((name, target.require(self.rules, table, metric)?.head_bytes()))
        };
        self.files().into_iter().map(head).collect()
    }

    /// The form of the files that are copied.
    fn compact_form(&self) -> Form {
        if self.tiny { Form::Tiny } else { Form::Small }
    }

    fn files(&self) -> BTreeSet<FileId> {
        files_of(self.rules, self.rules.tables(), self.content.metrics(self.rules, self.compact_form()))
    }

    /// Copies `files` in a compact form, to which they are converted if need be.
    fn copy_compact(
        &self,
        own: &Directory,
        target: &Directory,
        files: &BTreeSet<FileId>,
        work: Work<'_>,
    ) -> Result<(), morris_solver::Error> {
        let rules = self.rules;
        let mut is_ready = true;
        for &(table, metric) in files {
            let form = own.open(rules, table, metric)?.map(|file| file.header().form);
            is_ready &= form == Some(self.compact_form());
        }
        let scratch = if is_ready { None } else { Some(self.converted(own, work)?) };
        let source = scratch.as_ref().map_or_else(|| own.clone(), Scratch::directory);
        Ok(files.iter().try_for_each(|&file| copy_file(&source, target, rules, file))?)
    }

    fn converted(&self, own: &Directory, work: Work<'_>) -> Result<Scratch, morris_solver::Error> {
        let scratch = Scratch::new()?;
        let copy = scratch.directory();
        self.needs().into_iter().try_for_each(|file| copy_file(own, &copy, self.rules, file))?;
        let mut request = Request::new(self.rules, copy.root());
        request.form = Some(self.compact_form());
        request.content = self.content;
        work.solve("converting", request)?;
        Ok(scratch)
    }

    /// Writes `files` of results and of finishing distances, each with all its positions.
    fn write_whole(
        &self,
        own: &Directory,
        target: &Directory,
        files: &BTreeSet<FileId>,
        work: Work<'_>,
    ) -> Result<(), morris_solver::Error> {
        let rules = self.rules;
        let sources = files.iter().map(|&(table, metric)| (table, metric.made_from()));
        let is_stored =
            |&(table, metric): &FileId| metric == Metric::Results || own.path(rules, table, metric).exists();
        let (stored, absent): (BTreeSet<FileId>, _) = sources.partition(is_stored);
        let whole = Unpacked::with_more(own, rules, &stored, &absent, work)?;

        let size = |&&(table, _): &&FileId| Index::new(rules, table).size();
        // A model is trained on one thread, so the largest must not be left until last.
        let mut files: Vec<&FileId> = files.iter().collect();
        files.sort_by_key(|file| Reverse(size(file)));
        (work.progress)(Event::Stage("writing the tables", files.iter().map(size).sum()));
        Ok(files.iter().par_bridge().try_for_each(|file| {
            let &&(table, metric) = file;
            (work.progress)(Event::At(&table.to_string()));
            target
                .store(&published(&StoredTable::open(&whole.directory, rules, table, metric.made_from())?, metric)?)?;
            (work.progress)(Event::Done(size(file)));
            Ok::<(), Error>(())
        })?)
    }
}

/// The file of `metric` that has all positions of `source`.
fn published(source: &StoredTable, metric: Metric) -> Result<NewFile, Error> {
    let mut header = Header::new(source.index().rules(), source.index().table(), metric);
    header.form = Form::Small;
    if metric == Metric::Finishing {
        header.rounding = Some(Rounding::FINEST);
        header.losses_only = true;
    }
    let plain = rewrite(source, header.clone())?;
    if plain.pieces.iter().map(Vec::len).sum::<usize>() < PREDICTED_FROM {
        return Ok(plain);
    }
    header.form = Form::Tiny;
    rewrite(source, header)
}
