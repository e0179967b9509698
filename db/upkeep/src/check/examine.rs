//! The tests of one file that need no solve.

use morris_db::storage::{Coverage, Digest, Directory, Family, StoredTable, TableFile};
use morris_db::{Error, Metric, Metrics};
use morris_game::{Rules, Table};

use super::fault::{Fault, Problem};
use crate::decode::{count_and_hash, has_counts};

/// What those tests say of a file.
#[derive(Clone, Debug)]
pub(super) enum Finding {
    Absent,
    /// The fault is this file's own.
    Faulty(Fault),
    /// It does not fit its table's results, and either may be the one that is wrong.
    Misfit,
    Passed(Passed),
}

/// A file that has passed every test that could be made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passed {
    pub(super) bytes: u64,
    /// That of its values, or the one that it states if it is derived. `None` for lengths without readable results,
    /// and where the stated one covers wins that the table's digest leaves out.
    pub(super) digest: Option<Digest>,
    /// Whether there was a known digest to compare with, which covers all that the file stores.
    pub(super) compared: bool,
    pub(super) coverage: Coverage,
}

/// Examines every file that a table can have, and compares their digests with the known ones if it is to `compare`.
pub(super) fn examine(directory: &Directory, rules: Rules, table: Table, compare: bool) -> Vec<(Metric, Finding)> {
    let mut findings: Vec<(Metric, Finding)> = Vec::new();
    for metric in Metrics::ALL.files(rules, table) {
        // The results come first.
        let decodable = findings.first().is_none_or(|(_, results)| matches!(results, Finding::Passed(_)));
        let known = known_digest(rules, table, metric).filter(|_| compare);
        let finding = match directory.open(rules, table, metric) {
            Ok(None) => Ok(Finding::Absent),
            Ok(Some(file)) => test(directory, &file, known, decodable),
            Err(error) => Err(error),
        };
        let as_fault = |error: Error| Finding::Faulty(Fault::of(&directory.path(rules, table, metric), error));
        findings.push((metric, finding.unwrap_or_else(as_fault)));
    }
    findings
}

fn known_digest(rules: Rules, table: Table, metric: Metric) -> Option<&'static str> {
    let known = morris_data::digests(&Family::of(rules, table).to_string(), &table.to_string())?;
    match metric {
        Metric::Results => Some(known.results),
        Metric::Plies => known.plies,
        Metric::Distances => known.distances,
        _ => None,
    }
}

fn test(directory: &Directory, file: &TableFile, known: Option<&str>, decodable: bool) -> Result<Finding, Error> {
    // Checksums come first: a solve sees for itself what they show, and so the remedy differs from that of the rest.
    file.check()?;
    let header = file.header();
    let wrong = |reason: String| Finding::Faulty(Fault::new(file.path(), Problem::Wrong, reason));
    let misfit = |reason: String| if header.metric == Metric::Results { wrong(reason) } else { Finding::Misfit };

    let has_spare_wins = header.can_spare_wins() && header.has_win_entries();
    let mut digest = header.digest.filter(|_| !has_spare_wins);
    if decodable {
        let stored = match StoredTable::open(directory, file.index().rules(), header.table, header.metric) {
            Ok(stored) if stored.coverage() == header.coverage => stored,
            Err(error) if !error.is_missing() => return Err(error),
            _ => {
                let reason = "it is in another form than its table's results, through which it is read";
                return Ok(Finding::Faulty(Fault::new(file.path(), Problem::Damaged, reason)));
            }
        };
        if stored.results_file().header().summary.of_results() != header.summary.of_results() {
            return Ok(Finding::Misfit);
        }
        // Finishing distances have neither counts nor a digest of their own, and are held to a solve.
        if !stored.is_derived() && header.rounding.is_none() {
            match count_and_hash(&stored) {
                Ok((summary, decoded)) if has_counts(header, &summary) => digest = Some(decoded),
                Ok(_) => return Ok(misfit("the counts in its header are not those of its blocks".into())),
                Err(Error::Inconsistent { reason, .. }) => return Ok(misfit(reason)),
                Err(error) => return Err(error),
            }
        }
    }
    Ok(match digest.zip(known) {
        Some((digest, known)) if digest.to_string() != known => {
            wrong(format!("its values have the digest {digest}, and the right ones {known}"))
        }
        pair => {
            let (bytes, coverage) = (file.bytes(), header.coverage);
            Finding::Passed(Passed { bytes, digest, compared: pair.is_some() && !has_spare_wins, coverage })
        }
    })
}
