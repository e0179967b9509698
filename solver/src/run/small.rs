//! The small form: which tables it leaves to a search, and converting files to it and from it.

use std::cmp::Ordering;

use morris_db::storage::{
    Coverage, Directory, Header, NewFile, StoredTable, block_digest, combine_digests, encode_block, halve,
};
use morris_db::{Error, Form, Index, Metric};
use morris_game::{Rules, Shape, Table};
use rayon::prelude::*;

use super::report::Progress;

/// While stones are being placed, the tables of one ply in so many keep their values.
const KEPT_EVERY: u8 = 4;
/// With so many plies of placing to go, tables are too small to be worth a search, which is widest there.
const ALWAYS_KEPT: u8 = 8;

/// What the small form keeps of a table. This may depend on nothing but the table and its family.
fn kept(rules: Rules, table: Table) -> Coverage {
    let Table { mover, waiter, mover_hand, waiter_hand } = table;
    if !rules.may_move(mover_hand) || !rules.may_move(waiter_hand) {
        let plies_of_placing = (2 * mover_hand).saturating_sub(1).max(2 * waiter_hand);
        return if plies_of_placing < ALWAYS_KEPT && plies_of_placing % KEPT_EVERY != 0 {
            Coverage::Nothing
        } else {
            Coverage::All
        };
    }
    match (mover + mover_hand).cmp(&(waiter + waiter_hand)) {
        // Flights are too many to search.
        _ if rules.flies(mover, mover_hand) => Coverage::All,
        // Of two mirror tables, that in which the stronger side moves is mostly wins, and takes half the room.
        Ordering::Less => Coverage::Nothing,
        Ordering::Equal if mover_hand + waiter_hand == 0 && rules.shape() == Shape::ThreeRings => Coverage::EvenRows,
        _ => Coverage::All,
    }
}

/// A guess at the time that converting a file takes, in the units of a job's.
pub(super) fn work(rules: Rules, (table, metric): (Table, Metric)) -> u64 {
    Index::new(rules, table).size() / if metric == Metric::Plies { 1 } else { 4 }
}

/// Rewrites files that have blocks in another form.
///
/// Each file is replaced whole, and any mixture of the two forms gives the right values. So it may stop at any time.
pub(super) fn convert(
    directory: &Directory,
    rules: Rules,
    files: &[(Table, Metric)],
    form: Form,
    progress: &(dyn Fn(Progress<'_>) + Sync),
) -> Result<(), Error> {
    // Plies are read through the blocks of their results, so they go first.
    for metric in [Metric::Plies, Metric::Results] {
        files.par_iter().with_max_len(1).filter(|file| file.1 == metric).try_for_each(|&(table, _)| {
            progress(Progress::Begun(&format!("table {table}")));
            rewrite(directory, rules, table, metric, form)
                .map(|()| progress(Progress::Done(work(rules, (table, metric)))))
        })?;
    }
    Ok(())
}

fn rewrite(directory: &Directory, rules: Rules, table: Table, metric: Metric, form: Form) -> Result<(), Error> {
    let stored = StoredTable::open(directory, rules, table, metric)?;
    let index = stored.index();
    let mut header = Header::new(rules, table, metric);
    header.form = form;
    header.coverage = if form == Form::Small { kept(rules, table) } else { Coverage::All };
    header.summary = stored.file().header().summary.clone();
    let block = |number: u64| {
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
        (0..index.blocks()).into_par_iter().map(block).collect::<Result<_, Error>>()?;
    header.digest = digests.into_iter().collect::<Option<Vec<_>>>().map(|digests| combine_digests(&digests));
    directory.store(&NewFile::new(header, pieces.into_iter().flatten().collect()))
}
