//! Going through all the values of a stored table.

use morris_db::Error;
use morris_db::storage::states::state_row_digest;
use morris_db::storage::{Coverage, Digest, StoredTable, Summary, TableFile, block_digest, combine_digests, halve};
use rayon::prelude::*;

/// The counts and the digest of a table's values.
///
/// # Errors
///
/// If the table is derived, or does not decode.
pub fn count_and_hash(stored: &StoredTable) -> Result<(Summary, Digest), Error> {
    let block = |number: u64| {
        let (results, lengths) = stored.block(number)?;
        let summary = Summary::of_block(stored.index(), number, &results, lengths.as_ref());
        Ok((summary, block_digest(&results, lengths.as_ref())))
    };
    let (summaries, mut hashes): (Vec<Summary>, Vec<[u8; 32]>) =
        (0..stored.index().blocks()).into_par_iter().map(block).collect::<Result<_, Error>>()?;
    hashes.extend(hash_states(stored.file())?);
    Ok((summaries.into_iter().fold(Summary::default(), Summary::merge), combine_digests(&hashes)))
}

fn hash_states(file: &TableFile) -> Result<Vec<[u8; 32]>, Error> {
    let rows = 0..file.header().state_rows as usize;
    rows.into_par_iter().map(|row| Ok(state_row_digest(&file.state_row(row)?))).collect()
}

/// Whether all that `file` says is so in `solved`, a whole table of the same metric: its counts, its digest if it has
/// one, and every value that it stores.
pub(crate) fn agrees(file: &TableFile, solved: &StoredTable) -> Result<bool, Error> {
    let header = file.header();
    if header.summary != solved.file().header().summary {
        return Ok(false);
    }
    if header.digest.is_some() && header.digest != Some(count_and_hash(solved)?.1) {
        return Ok(false);
    }
    let blocks = if header.coverage == Coverage::Nothing { 0 } else { solved.index().blocks() };
    let compare = || {
        let same = (0..blocks).into_par_iter().map(|number| block_agrees(file, solved, number));
        Ok(same.try_reduce(|| true, |a, b| Ok(a && b))? && hash_states(file)? == hash_states(solved.file())?)
    };
    match compare() {
        Err(Error::Inconsistent { .. }) => Ok(false),
        compared => compared,
    }
}

fn block_agrees(file: &TableFile, solved: &StoredTable, number: u64) -> Result<bool, Error> {
    let (mut results, mut lengths) = solved.block(number)?;
    if file.header().coverage == Coverage::EvenRows {
        (results, lengths) = halve(solved.index(), number, &results, lengths.as_ref());
    }
    Ok(match lengths {
        // They are read through the solved results, so that wrong stored ones cannot bring blame on them.
        Some(lengths) => file.lengths(number, &results)? == lengths,
        None => file.results(number)? == results,
    })
}
