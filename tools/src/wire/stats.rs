//! The JSON of `stats`.

use morris_db::storage::{Summary, TableFile};
use morris_db::{Error, Index, Metric};
use morris_game::{Outcome, Rules, Table};
use serde::Serialize;

/// The counts of some tables of one game.
#[derive(Debug, Serialize)]
pub(crate) struct Stats {
    pub(crate) rules: String,
    pub(crate) tables: Vec<TableStats>,
    pub(crate) total: Counts,
}

#[derive(Debug, Serialize)]
pub(crate) struct TableStats {
    #[serde(serialize_with = "as_text")]
    pub(crate) table: Table,
    #[serde(flatten)]
    pub(crate) counts: Counts,
}

/// The fields from `longest_win` on are `None` unless plies are stored.
#[derive(Debug, Serialize)]
pub(crate) struct Counts {
    /// Up to symmetry, unlike the counts of results.
    pub(crate) positions: u64,
    pub(crate) bytes: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) longest_win: Option<u16>,
    pub(crate) longest_loss: Option<u16>,
    pub(crate) sum_of_plies: Option<u128>,
    /// A position with the longest win.
    pub(crate) example: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) histogram: Option<Vec<u64>>,
}

impl TableStats {
    /// What the headers of a table's files say. No block is read.
    pub(crate) fn new(rules: Rules, results: &TableFile, plies: Option<&TableFile>) -> Result<Self, Error> {
        let file = plies.unwrap_or(results);
        let (table, summary) = (file.header().table, &file.header().summary);
        let example = summary.longest_win.map(|(_, number)| {
            let reason = "its header's example is no position".into();
            Index::new(rules, table).position(number).ok_or(Error::Damaged { path: file.path().into(), reason })
        });
        let counts = Counts {
            positions: Index::classes(rules, table),
            bytes: results.bytes() + plies.map_or(0, TableFile::bytes),
            wins: summary.wins,
            draws: summary.draws,
            losses: summary.losses,
            longest_win: summary.longest(Metric::Plies, Outcome::Win),
            longest_loss: summary.longest(Metric::Plies, Outcome::Loss),
            sum_of_plies: plies.map(|_| summary.sum(Metric::Plies)),
            example: example.transpose()?.map(|position| position.to_string()),
            histogram: plies.map(|_| summary.histogram.clone()),
        };
        Ok(Self { table, counts })
    }
}

impl Stats {
    /// These tables and their total, which has plies only if all of them do.
    pub(crate) fn new(rules: Rules, mut tables: Vec<TableStats>, with_histograms: bool) -> Self {
        let parts = || tables.iter().map(|table| &table.counts);
        let sum = |field: fn(&Counts) -> u64| parts().map(field).sum();
        let sum_of_plies: Option<u128> = parts().map(|part| part.sum_of_plies).sum();
        let with_plies = || parts().filter(|_| sum_of_plies.is_some());
        let longest = with_plies().rev().max_by_key(|part| part.longest_win);
        let histograms = with_plies().filter_map(|part| part.histogram.clone());
        let merged = histograms.map(|histogram| Summary { histogram, ..Summary::default() }).reduce(Summary::merge);
        let total = Counts {
            positions: sum(|part| part.positions),
            bytes: sum(|part| part.bytes),
            wins: sum(|part| part.wins),
            draws: sum(|part| part.draws),
            losses: sum(|part| part.losses),
            longest_win: longest.and_then(|part| part.longest_win),
            longest_loss: with_plies().filter_map(|part| part.longest_loss).max(),
            sum_of_plies,
            example: longest.and_then(|part| part.example.clone()),
            histogram: merged.filter(|_| with_histograms).map(|summary| summary.histogram),
        };
        if !with_histograms {
            tables.iter_mut().for_each(|table| table.counts.histogram = None);
        }
        Self { rules: rules.to_string(), tables, total }
    }
}

fn as_text<S: serde::Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(table)
}
