//! Tables that a limit on moves without a capture leaves as they are without it.
//!
//! If no distance in a table passes the limit, nor in any table that it leads to, the limit changes none of its
//! values. Where the game without a limit has been solved with distances, such a table is copied and not solved.
//! Its distances are copied only if they have the wins' entries, which a limit needs.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};

use super::file_id::FileId;
use super::request::Request;
use super::survey::Survey;
use super::units::Layers;
use crate::error::Error;

/// Where play cannot cycle, a quiet move is followed by a placement at the latest.
const LONGEST_WITHOUT_A_CYCLE: u16 = 2;

/// Those of the `wanted` files that can be copied from the same game without its limit.
pub(super) fn copyable(
    request: &Request,
    directory: &Directory,
    layers: &Layers,
    wanted: &BTreeSet<FileId>,
) -> Result<BTreeSet<FileId>, Error> {
    let rules = request.rules;
    let Some(limit) = rules.no_capture_limit().filter(|_| !wanted.is_empty()) else { return Ok(BTreeSet::new()) };
    if rules.has_memory() {
        // A header counts only the positions with an empty memory, and other states may take longer.
        return Ok(BTreeSet::new());
    }
    let (unlimited, metrics) = (rules.with_no_capture_limit(None), Metrics::needed(rules));
    let mut unchanged = BTreeSet::new();
    let mut files = BTreeSet::new();
    for group in layers.groups() {
        let mut exits = group.iter().flat_map(|wanted| wanted.layer.exits(rules));
        if !exits.all(|layer| unchanged.contains(&layer) || layers.wanted(layer).tables().next().is_none()) {
            continue;
        }
        let tables: Vec<Table> = group.iter().flat_map(|wanted| wanted.tables()).collect();
        let survey =
            Survey::new(request, directory, unlimited, FileId::all(unlimited, tables.iter().copied(), metrics))?;
        if tables.iter().all(|&table| longest_distance(&survey, rules, table).is_some_and(|longest| longest <= limit)) {
            unchanged.extend(group.iter().map(|wanted| wanted.layer));
            let is_whole = |file: &FileId| survey.is_whole(*file) && survey.is_whole(file.results());
            let has_all_entries = |file: &FileId| !survey.sound[file].losses_only;
            files.extend(FileId::all(rules, tables, metrics).filter(is_whole).filter(has_all_entries));
        }
    }
    Ok(&files & wanted)
}

/// A bound on the distances of a table without the limit, if one is known.
fn longest_distance(survey: &Survey, rules: Rules, table: Table) -> Option<u16> {
    let metric = Metric::Distances;
    if !metric.has_file(rules, table) {
        return Some(LONGEST_WITHOUT_A_CYCLE);
    }
    let header = survey.sound.get(&FileId { table, metric })?;
    Some(header.summary.lengths(metric).map(|(_, distance, _)| distance).max().unwrap_or(0))
}
