//! Copying a game's tables for readers that fetch them over HTTP.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use morris_db::storage::{Coverage, Directory, Family, NewFile, StoredTable, encode_block};
use morris_db::{Content, Error, Form, Metric, Metrics};
use morris_game::{Rules, Table};
use morris_solver::Request;
use rayon::prelude::*;

use crate::scratch::Scratch;
use crate::unpack::{FileId, Unpacked, copy_file, files_of};
use crate::work::{Event, Work};

/// A piece of the small form gets 2 to this power of positions. It then takes about as many bytes as the headers of the
/// request that fetches it, so shorter ones would save little, and compress worse.
const PIECE_BITS: u8 = 13;
/// The small form leaves the results with so many stones in hand to its widest searches, which take thousands of
/// requests. So they are published whole. With any more, the standard game would pass 1 GB.
const PUBLISHED_WITH_STONES_IN_HAND: [u8; 3] = [3, 6, 7];

/// What is to be published.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Publication {
    /// The game.
    pub rules: Rules,
    /// The metrics, besides those that the game needs.
    pub metrics: Metrics,
    /// Whether the files are to be tiny, for readers that keep them all. Otherwise they are small, in short pieces.
    pub tiny: bool,
}

impl Publication {
    /// The results of a game, in the small form.
    pub fn new(rules: Rules) -> Self {
        Self { rules, metrics: Metrics::NONE, tiny: false }
    }

    /// The files that it takes from a directory.
    pub fn files(&self) -> Vec<(Table, Metric)> {
        files_of(self.rules, self.rules.tables(), self.all_metrics()).into_iter().collect()
    }

    /// Writes it from the tables in `own`, which stay as they are, to the empty directory `target`.
    ///
    /// It gives the size of each file by its name. Tables in another form are converted in a scratch directory.
    ///
    /// # Errors
    ///
    /// If a file is missing or unsound, or cannot be written.
    pub fn write(
        &self,
        own: &Directory,
        target: &Directory,
        work: Work<'_>,
    ) -> Result<BTreeMap<String, u64>, morris_solver::Error> {
        let scratch = if self.needs_conversion(own)? { Some(self.converted(own, work)?) } else { None };
        let source = scratch.as_ref().map_or_else(|| own.clone(), Scratch::directory);
        let whole_files = self.whole_files();
        let whole = Unpacked::of_files(own, self.rules, &whole_files, work)?;

        let files = self.files();
        (work.progress)(Event::Stage("writing the tables", files.len() as u64));
        target.add_game(self.rules)?;
        let mut sizes = BTreeMap::new();
        for (table, metric) in files {
            if self.tiny {
                copy_file(&source, target, self.rules, (table, metric))?;
            } else {
                let source = if whole_files.contains(&(table, metric)) { &whole.directory } else { &source };
                target.store(&in_short_pieces(&StoredTable::open(source, self.rules, table, metric)?)?)?;
            }
            let path = target.path(self.rules, table, metric);
            let size = fs::metadata(&path).map_err(Error::io("read", &path))?.len();
            sizes.insert(Family::of(self.rules, table).file_name(table, metric), size);
            (work.progress)(Event::Done(1));
        }
        Ok(sizes)
    }

    /// The files that get all their values, though the small form has none of them.
    fn whole_files(&self) -> BTreeSet<FileId> {
        let is_whole = |table: &Table| {
            let in_hand = table.mover_hand + table.waiter_hand;
            !self.tiny && !table.both_may_move(self.rules) && PUBLISHED_WITH_STONES_IN_HAND.contains(&in_hand)
        };
        self.rules.tables().iter().copied().filter(is_whole).map(|table| (table, Metric::Results)).collect()
    }

    fn all_metrics(&self) -> Metrics {
        self.metrics.iter().chain(Metrics::needed(self.rules).iter()).collect()
    }

    /// The tiny form stores the same values as the small one, and so can stand in for it.
    fn needs_conversion(&self, own: &Directory) -> Result<bool, Error> {
        let mut needed = false;
        for (table, metric) in self.files() {
            let form = own.require(self.rules, table, metric)?.header().form;
            needed |= form == Form::Fast || (self.tiny && form != Form::Tiny);
        }
        Ok(needed)
    }

    fn converted(&self, own: &Directory, work: Work<'_>) -> Result<Scratch, morris_solver::Error> {
        let scratch = Scratch::new()?;
        let copy = scratch.directory();
        self.files().into_iter().try_for_each(|file| copy_file(own, &copy, self.rules, file))?;
        let mut request = Request::new(self.rules, copy.root());
        request.form = Some(if self.tiny { Form::Tiny } else { Form::Small });
        request.content = Content::exactly(self.rules, self.metrics);
        work.solve("converting", request)?;
        Ok(scratch)
    }
}

/// The file of the small form with the values that `stored` covers.
fn in_short_pieces(stored: &StoredTable) -> Result<NewFile, Error> {
    let mut header = stored.file().header().clone();
    header.form = Form::Small;
    header.piece_bits = PIECE_BITS;
    let encode = |number: u64| {
        let (results, lengths) = stored.covered_block(number)?;
        Ok(encode_block(&header, &results, lengths.as_ref()))
    };
    let blocks = if header.coverage == Coverage::Nothing { 0 } else { stored.index().blocks() };
    let blocks: Vec<Vec<Vec<u8>>> = (0..blocks).into_par_iter().map(encode).collect::<Result<_, Error>>()?;
    let mut file = NewFile::new(header, blocks.into_iter().flatten().collect());
    file.pieces.extend(stored.file().state_pieces()?);
    Ok(file)
}
