//! Going through all the values of a stored table.

use morris_db::Error;
use morris_db::storage::states::state_row_digest;
use morris_db::storage::{
    Coverage, Digest, Header, StoredTable, Summary, TableFile, block_digest, combine_digests, halve,
};
use rayon::prelude::*;

/// The counts of the values that a table stores, and its digest.
///
/// The digest leaves out the wins' entries if the table can spare them, so it is the same in every form.
///
/// # Errors
///
/// If the table is derived, or does not decode.
pub fn count_and_hash(stored: &StoredTable) -> Result<(Summary, Digest), Error> {
    count_and_hash_entries(stored, stored.file().header().can_spare_wins())
}

fn count_and_hash_entries(stored: &StoredTable, hashes_losses_only: bool) -> Result<(Summary, Digest), Error> {
    let block = |number: u64| {
        let (results, mut lengths) = stored.block(number)?;
        let summary = Summary::of_block(stored.index(), number, &results, lengths.as_ref());
        if let Some(lengths) = lengths.as_mut().filter(|_| hashes_losses_only) {
            lengths.wins.clear();
        }
        Ok((summary, block_digest(&results, lengths.as_ref())))
    };
    let (summaries, mut hashes): (Vec<Summary>, Vec<[u8; 32]>) =
        (0..stored.index().blocks()).into_par_iter().map(block).collect::<Result<_, Error>>()?;
    hashes.extend(hash_states(stored.file())?);
    Ok((summaries.into_iter().fold(Summary::default(), Summary::merge), combine_digests(&hashes)))
}

/// Whether a header has the `counted` values of its file. Of wins without entries, only the number can be tested.
pub(crate) fn has_counts(header: &Header, counted: &Summary) -> bool {
    let summary = &header.summary;
    if !header.losses_only {
        return summary == counted;
    }
    let wins: u64 = summary.histogram.iter().skip(1).step_by(2).sum();
    wins == counted.wins && summary.without_lengths_of_wins() == *counted
}

fn hash_states(file: &TableFile) -> Result<Vec<[u8; 32]>, Error> {
    let rows = 0..file.header().state_rows as usize;
    rows.into_par_iter().map(|row| Ok(state_row_digest(&file.state_row(row)?))).collect()
}

/// Whether all that `file` says is so in `solved`, a whole table that has the wins' entries: its counts, its digest if it
/// has one, and every value that it stores. The table has the file's metric, or the distances that it is rounded from.
pub(crate) fn agrees(file: &TableFile, solved: &StoredTable) -> Result<bool, Error> {
    let header = file.header();
    let counts = &solved.file().header().summary;
    if header.summary != if header.rounding.is_some() { counts.of_results() } else { counts.clone() } {
        return Ok(false);
    }
    if header.digest.is_some() && header.digest != Some(count_and_hash_entries(solved, false)?.1) {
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
    if let Some(lengths) = lengths.as_mut().filter(|_| file.header().losses_only) {
        lengths.wins.clear();
    }
    if let Some(rounding) = file.header().rounding {
        lengths = lengths.map(|distances| rounding.entries(&distances));
    }
    Ok(match lengths {
        // They are read through the solved results, so that wrong stored ones cannot bring blame on them.
        Some(lengths) => file.lengths(number, &results)? == lengths,
        None => file.results(number)? == results,
    })
}
