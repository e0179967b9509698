//! Writing stored values anew: in another form, or for other rules that have the same values.

use std::collections::BTreeSet;

use morris_db::storage::{
    Coverage, Directory, Header, NewFile, StoredTable, block_digest, combine_digests, encode_block, halve,
};
use morris_db::{Form, Index, Metric};
use morris_game::Rules;
use rayon::prelude::*;

use super::file_id::FileId;
use super::report::{OnProgress, Progress};
use super::request::Request;
use super::{small, tiny, wins};
use crate::error::Error;

/// The work of training a predictor and coding with it, for each position that the tiny form stores.
const WORK_TO_PREDICT: u64 = 80;

/// A guess at the time that converting a file to `form` takes, on the scale of a work unit's.
pub(super) fn work(rules: Rules, file: FileId, form: Form) -> u64 {
    let positions = Index::new(rules, file.table).size();
    let to_read = if file.metric == Metric::Results { positions / 4 } else { positions };
    let predicted = if form == Form::Tiny { small::stored_positions(rules, file.table, form) } else { 0 };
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
        let stored = StoredTable::open(directory, source, file.table, file.metric)?;
        let new = rewrite(&stored, request, form)?;
        // Windows cannot rename a file over one that is in use.
        drop(stored);
        directory.store(&new)?;
        progress(Progress::Done(work(request.rules, file, form)));
        Ok::<(), Error>(())
    };
    // Lengths are read through their results, and must never store more than those do.
    let (lengths, results): (Vec<FileId>, Vec<FileId>) = files.iter().partition(|file| file.has_lengths());
    let steps = if form == Form::Fast { [results, lengths] } else { [lengths, results] };
    steps.iter().try_for_each(|files| files.par_iter().with_max_len(1).try_for_each(convert_one))
}

/// The file that holds the values of `stored` under the request's rules, in `form`.
fn rewrite(stored: &StoredTable, request: &Request, form: Form) -> Result<NewFile, Error> {
    let (rules, index, old) = (request.rules, stored.index(), stored.file().header());
    let mut header = Header::new(rules, old.table, old.metric);
    header.losses_only &= !wins::are_kept(request, form);
    if old.losses_only && !header.losses_only {
        // The plan has had the wins solved, so a work unit in another process has replaced the file since.
        return Err(morris_db::Error::missing(rules, old.table, old.metric, &request.directory).into());
    }
    header.form = form;
    header.coverage = small::coverage(rules, old.table, form);
    header.summary = old.summary.clone();

    let rewrite_block = |number: u64| {
        let (results, lengths) = stored.block(number)?;
        let digest = (header.coverage != Coverage::All).then(|| block_digest(&results, lengths.as_ref()));
        let (results, lengths) = match header.coverage {
            Coverage::Nothing => return Ok((digest, Vec::new())),
            Coverage::EvenRows => halve(index, number, &results, lengths.as_ref()),
            _ => (results, lengths),
        };
        Ok((digest, encode_block(&header, &results, lengths.as_ref())))
    };
    let (digests, pieces): (Vec<_>, Vec<_>) =
        (0..index.blocks()).into_par_iter().map(rewrite_block).collect::<Result<_, Error>>()?;
    let digests: Option<Vec<_>> = digests.into_iter().collect();
    header.digest = digests.map(|digests| combine_digests(&digests));
    let mut file = NewFile::new(header, pieces.into_iter().flatten().collect());
    file.pieces.extend(stored.file().state_pieces()?);
    if form == Form::Tiny {
        tiny::add_predictor(stored, &mut file)?;
    }
    Ok(file)
}
