//! Writing stored values anew: in another form, or for other rules that have the same values.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use morris_db::storage::{Directory, Header, StoredTable, rewrite};
use morris_db::{Form, Index, Metric};
use morris_game::Rules;
use rayon::prelude::*;

use super::file_id::FileId;
use super::report::{OnProgress, Progress};
use super::request::Request;
use super::{small, wins};
use crate::error::Error;

/// The work of training a predictor and coding with it, for each position that the tiny form stores.
const WORK_TO_PREDICT: u64 = 80;

/// A guess at the time that converting a file to `form` takes, on the scale of a work unit's.
pub(super) fn work(rules: Rules, file: FileId, form: Form) -> u64 {
    let positions = Index::new(rules, file.table).size();
    let to_read = if file.metric == Metric::Results { positions / 4 } else { positions };
    let predicted = if form == Form::Tiny { small::stored_positions(rules, file, form) } else { 0 };
    to_read + WORK_TO_PREDICT * predicted
}

/// Writes `files` of the request's game in `form`, from whole files of the game `source`.
///
/// Each file is replaced whole, and any mixture of forms gives the right values. So it may stop at any time.
pub(super) fn convert(
    request: &Request,
    directory: &Directory,
    source: Rules,
    files: &BTreeSet<FileId>,
    form: Form,
    progress: &OnProgress<'_>,
) -> Result<(), Error> {
    let convert_one = |&file: &FileId| {
        request.go_on()?;
        progress(Progress::Begun(&format!("table {}", file.table)));
        let stored = StoredTable::open(directory, source, file.table, file.source().metric)?;
        let new = rewrite(&stored, new_header(request, file, form, stored.file().header())?)?;
        // Windows cannot rename a file over one that is in use.
        drop(stored);
        directory.store(&new)?;
        progress(Progress::Done(work(request.rules, file, form)));
        Ok::<(), Error>(())
    };
    // Lengths are read through their results, which must be there first.
    let (lengths, results): (Vec<FileId>, Vec<FileId>) = files.iter().partition(|file| file.has_lengths());
    for mut files in [results, lengths] {
        // A model is trained on one thread, so the largest must not be left until last.
        files.sort_by_key(|&file| Reverse(work(request.rules, file, form)));
        files.iter().par_bridge().try_for_each(convert_one)?;
    }
    Ok(())
}

/// The header of `file` under the request's rules and in `form`, if it is made from a file with the `old` one.
fn new_header(request: &Request, file: FileId, form: Form, old: &Header) -> Result<Header, Error> {
    let rules = request.rules;
    let mut header = Header::new(rules, file.table, file.metric);
    header.losses_only &= !wins::are_kept(request, form);
    if old.losses_only && !header.losses_only {
        // The plan has had the wins solved, so a work unit in another process has replaced the file since.
        return Err(morris_db::Error::missing(rules, old.table, old.metric, &request.directory).into());
    }
    header.form = form;
    header.coverage = small::coverage(rules, file, form);
    header.rounding = (file.metric == Metric::Finishing).then(|| small::rounding(rules, file.table));
    Ok(header)
}
