//! Fully decoded tables, from a directory of either form.

use morris_db::storage::{Coverage, Directory, StoredTable, block_digest, combine_digests, halve};
use morris_db::{Error, Form, Index, Metric};
use morris_game::{Rules, Table};
use morris_solver::{Plan, Request};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::context::Context;
use crate::failure::Failure;
use crate::solving;

/// A directory in which some tables all have blocks to read: the user's own, or a scratch copy that goes on drop.
pub(crate) struct Unpacked {
    pub(crate) directory: Directory,
    _scratch: Option<TempDir>,
}

impl Unpacked {
    /// If any of `tables` is derived, copies the stored tables aside and lets the solver fill in the derived ones.
    pub(crate) fn new(context: &Context, tables: &[Table], metric: Metric) -> Result<Self, Failure> {
        let (rules, own) = (context.rules, context.directory());
        let derived = tables.iter().map(|&table| Ok(StoredTable::open(&own, rules, table, metric)?.is_derived()));
        if !derived.collect::<Result<Vec<bool>, Error>>()?.contains(&true) {
            return Ok(Self { directory: own, _scratch: None });
        }
        let scratch = TempDir::with_prefix("morris-").map_err(Error::io("write in", &std::env::temp_dir()))?;
        let directory = Directory::new(scratch.path());
        for table in rules.closure(tables.iter().copied()) {
            for part in [Metric::Results, Metric::Plies].into_iter().filter(|&part| part <= metric) {
                // The solver would quietly remake a file that is missing or damaged, and hide that from the user.
                let file = own.require(rules, table, part)?;
                file.check()?;
                if file.header().digest.is_none() {
                    let copy = directory.path(rules, table, part);
                    let folder = copy.parent().map_or(Ok(()), std::fs::create_dir_all);
                    folder.and_then(|()| std::fs::copy(file.path(), &copy)).map_err(Error::io("write", &copy))?;
                }
            }
        }
        let mut request = Request::new(rules, scratch.path());
        (request.tables, request.content, request.form) = (
            tables.to_vec(),
            if metric == Metric::Plies { morris_db::Content::Plies } else { morris_db::Content::Results },
            Some(Form::Fast),
        );
        request.memory = solving::free_memory();
        solving::run(Plan::new(request)?, "unpacking", context)?;
        for &table in tables {
            compare(&own, &directory, rules, table, metric)?;
        }
        Ok(Self { directory, _scratch: Some(scratch) })
    }
}

/// Tests that a derived table's files describe the values that were solved for it: by their digests, and in every
/// position that they do store. So what holds for the scratch copy holds for the user's own files.
fn compare(own: &Directory, scratch: &Directory, rules: Rules, table: Table, metric: Metric) -> Result<(), Error> {
    for part in [Metric::Results, Metric::Plies].into_iter().filter(|&part| part <= metric) {
        let (claimed, solved) =
            (StoredTable::open(own, rules, table, part)?, StoredTable::open(scratch, rules, table, part)?);
        let (header, index) = (claimed.file().header(), Index::new(rules, table));
        let Some(digest) = header.digest else { continue };
        let block = |number: u64| {
            let (results, lengths) = solved.block(number)?;
            let same = header.coverage != Coverage::EvenRows
                || claimed.covered_block(number)? == halve(&index, number, &results, lengths.as_ref());
            Ok((block_digest(&results, lengths.as_ref()), same))
        };
        let (digests, same): (Vec<_>, Vec<bool>) =
            (0..index.blocks()).into_par_iter().map(block).collect::<Result<_, Error>>()?;
        if same.contains(&false) || combine_digests(&digests) != digest {
            let reason =
                "its values are not those that follow from the other tables, though its checksums hold, so delete it"
                    .into();
            return Err(Error::Damaged { path: claimed.file().path().into(), reason });
        }
    }
    Ok(())
}
