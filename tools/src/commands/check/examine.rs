//! The tests that one table's files must pass.

use std::path::Path;

use morris_db::storage::{Digest, Directory, Family, StoredTable, Summary, TableFile, block_digest, combine_digests};
use morris_db::{Error, Metric};
use morris_game::{Rules, Table};
use rayon::prelude::*;

use crate::wire::check::{Fault, Problem};

/// A table's sound files, and the faults of the others.
pub(super) struct Examined {
    pub(super) table: Table,
    pub(super) results: Option<Sound>,
    pub(super) plies: Option<Sound>,
    pub(super) faults: Vec<Fault>,
}

/// A file that has passed every test that could be made.
pub(super) struct Sound {
    pub(super) bytes: u64,
    /// `None` for plies whose results cannot be read, since they are decoded with those.
    pub(super) digest: Option<Digest>,
    /// Whether there was a known digest to compare with.
    pub(super) compared: bool,
    counts: [u64; 3],
}

impl Examined {
    /// Examines both files. That of the plies may be absent unless it is `expected`.
    pub(super) fn new(directory: &Directory, rules: Rules, table: Table, expected: Metric, compare: bool) -> Self {
        let known = morris_data::digests(&Family::of(rules, table).to_string(), &table.to_string()).filter(|_| compare);
        let mut faults = Vec::new();
        let mut examine = |metric: Metric, known: Option<&str>, results: Option<&Sound>| {
            let path = directory.path(rules, table, metric);
            let sound = match directory.open(rules, table, metric) {
                Ok(None) if metric > expected => return None,
                Ok(None) => Err(Fault::new(&path, Problem::Missing, format!("{rules} needs it"))),
                Ok(Some(file)) => sound(directory, rules, &file, known, results),
                Err(error) => Err(fault(&path, error)),
            };
            sound.map_err(|fault| faults.push(fault)).ok()
        };
        let results = examine(Metric::Results, known.map(|known| known.results), None);
        let plies = examine(Metric::Plies, known.and_then(|known| known.plies), results.as_ref());
        Self { table, results, plies, faults }
    }
}

fn sound(
    directory: &Directory,
    rules: Rules,
    file: &TableFile,
    known: Option<&str>,
    results: Option<&Sound>,
) -> Result<Sound, Fault> {
    let (path, header) = (file.path(), file.header());
    let wrong = |reason: String| Fault::new(path, Problem::Wrong, reason);
    // Checksums come first: a solve sees for itself what they show, and so the remedy differs from that of the rest.
    file.check().map_err(|error| fault(path, error))?;

    let counts = [header.summary.wins, header.summary.draws, header.summary.losses];
    if results.is_some_and(|results| results.counts != counts) {
        return Err(wrong("its counts are not those of the table's results".into()));
    }
    let mut digest = header.digest;
    if digest.is_none() && (header.metric == Metric::Results || results.is_some()) {
        let stored = StoredTable::open(directory, rules, header.table, header.metric).map_err(|e| fault(path, e))?;
        if !stored.is_derived() {
            let (summary, decoded) = decode(&stored).map_err(|error| wrong(fault(path, error).reason))?;
            if summary != header.summary {
                return Err(wrong("the counts in its header are not those of its blocks".into()));
            }
            digest = Some(decoded);
        }
    }
    match digest.zip(known) {
        Some((digest, known)) if digest.to_string() != known => {
            Err(wrong(format!("its values have the digest {digest}, and the right ones {known}")))
        }
        pair => Ok(Sound { bytes: file.bytes(), digest, compared: pair.is_some(), counts }),
    }
}

/// The counts and the digest of a table's blocks.
fn decode(stored: &StoredTable) -> Result<(Summary, Digest), Error> {
    let block = |number: u64| {
        let (results, lengths) = stored.block(number)?;
        Ok((
            Summary::of_block(stored.index(), number, &results, lengths.as_ref()),
            block_digest(&results, lengths.as_ref()),
        ))
    };
    let (summaries, hashes): (Vec<Summary>, Vec<[u8; 32]>) =
        (0..stored.index().blocks()).into_par_iter().map(block).collect::<Result<_, Error>>()?;
    Ok((summaries.into_iter().fold(Summary::default(), Summary::merge), combine_digests(&hashes)))
}

pub(super) fn fault(path: &Path, error: Error) -> Fault {
    match error {
        Error::Damaged { reason, .. } | Error::Inconsistent { reason, .. } => {
            Fault::new(path, Problem::Damaged, reason)
        }
        Error::Foreign { holds, .. } => Fault::new(path, Problem::Foreign, format!("it holds {holds}")),
        Error::TooNew { version, .. } => Fault::new(path, Problem::TooNew, format!("it has format version {version}")),
        Error::Io { source, .. } => Fault::new(path, Problem::Unreadable, source),
        other => Fault::new(path, Problem::Missing, other),
    }
}
