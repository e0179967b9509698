//! A proof in jobs: one for each layer of the verifier's tables.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use morris_db::storage::Family;
use morris_db::storage::states::StateIndex;
use morris_db::{Index, Metric, Metrics};
use morris_game::Rules;
use morris_sets::Rows;
use morris_verify::{Measure, Table, Verifier};
use serde::Serialize;

use super::claims::ours;

/// The memory of the program, and of the verifier's lists of rows.
const BASE_BYTES: u64 = 200 << 20;
/// What a row takes besides its values, and the time to find where its moves lead.
const ROW_BYTES: u64 = 64;
const ROW_SECONDS: f64 = 2.5e-5;
/// What is held for a position with states and for each of its states, and the time for their proofs.
const WITH_STATES_BYTES: f64 = 6.0;
const STATE_BYTES: f64 = 0.5;
const WITH_STATES_SECONDS: f64 = 4e-7;
const STATE_SECONDS: f64 = 4e-9;
/// What the lists of numbers and moves take, for each memory of a row of one side's stones.
const MEMORY_BYTES: f64 = 200.0;
/// About so many rows are looked at to guess how many memories a side has.
const ROWS_COUNTED: NonZeroUsize = NonZeroUsize::new(100).unwrap();
/// The time for the proof of any other position's result. Lengths take so many times as long.
const POSITION_SECONDS: f64 = 1.3e-8;
const LENGTHS_TAKE_LONGER: f64 = 4.0;
const SECONDS_A_THREAD: f64 = 5.0;
const MOST_THREADS: f64 = 32.0;

/// The hands and the stones on the board. In this order, each layer comes after those that it leads to.
type Layer = (u8, u8, u8);

fn layer(table: Table) -> Layer {
    (table.mover_hand + table.waiter_hand, table.waiter_hand, ours(table).on_board())
}

pub(super) fn name(table: Table) -> String {
    format!("{}+{}-{}", ours(table).on_board(), table.mover_hand, table.waiter_hand)
}

/// A part of a proof that a process of its own can do. It serializes as in `morris verify --plan --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Job {
    /// What [`Request::job`](super::Request::job) takes.
    pub name: String,
    /// The tables that it tests.
    pub tables: Vec<String>,
    /// The files that must be there, as paths within the directory.
    pub reads: Vec<String>,
    /// The bytes of memory that it needs.
    pub memory: u64,
    /// How many threads are worth giving it.
    pub threads: u64,
    /// A rough guess at its time on one core.
    pub seconds: f64,
}

/// The jobs that test `tables`, once those have these `metrics`.
pub(super) fn list(rules: Rules, verifier: &Verifier, tables: &[Table], metrics: Metrics) -> Vec<Job> {
    let mut layers: BTreeMap<Layer, Vec<Table>> = BTreeMap::new();
    tables.iter().for_each(|&table| layers.entry(layer(table)).or_default().push(table));
    let widest = if metrics.contains(Metric::Distances) { Measure::Distances } else { Measure::Results };
    let file = |table, metric| Family::of(rules, table).file_name(table, metric);
    let files_of = |table| metrics.files(rules, table).map(move |metric| file(table, metric));
    let job = |own: &Vec<Table>| {
        let (reads, seconds) = (verifier.reads_for(own, widest), seconds(rules, own, metrics));
        Job {
            name: name(own[0]),
            tables: own.iter().map(Table::to_string).collect(),
            reads: reads.iter().flat_map(|&table| files_of(ours(table))).collect(),
            memory: memory(rules, &reads, metrics) + memory_for_states(rules, own, metrics),
            threads: (seconds / SECONDS_A_THREAD).ceil().clamp(1.0, MOST_THREADS) as u64,
            seconds,
        }
    };
    layers.values().map(job).collect()
}

/// An estimate of the bytes that a job needs. It holds the layers that it `reads`, some of them twice over.
fn memory(rules: Rules, reads: &[Table], metrics: Metrics) -> u64 {
    let bits_a_cell = if metrics == Metrics::RESULTS { 2 } else { 10 };
    let layers: BTreeSet<Layer> = reads.iter().map(|&table| layer(table)).collect();
    let of_layer = |&(_, _, stones): &Layer| {
        Rows::of(rules, stones).sets().len() as u64 * (ROW_BYTES + (bits_a_cell << stones) / 8)
    };
    let largest = layers.iter().map(of_layer).max().unwrap_or(0);
    let captures = u64::from(rules.double_mill()) * if rules.early_moves() { 2 } else { 1 };
    BASE_BYTES + layers.iter().map(of_layer).sum::<u64>() + captures * largest
}

/// What a job needs besides, for the states of one of its `tables` at a time.
fn memory_for_states(rules: Rules, tables: &[Table], metrics: Metrics) -> u64 {
    // A result has two bits, and a length sixteen.
    let state_bytes = STATE_BYTES * if metrics == Metrics::RESULTS { 1.0 } else { 8.0 };
    let of_table = |table: morris_game::Table| {
        let [movers, waiters] = mean_memories(rules, table)?;
        let held = Index::new(rules, table).size() as f64 * (WITH_STATES_BYTES + movers * waiters * state_bytes);
        let rows = |stones: u8| Rows::of(rules, stones).sets().len() as f64;
        let lists = (rows(table.mover) * movers + rows(table.waiter) * waiters) * MEMORY_BYTES;
        Some(Verifier::ROOM_FOR_STATES.min(held as u64) + lists as u64)
    };
    tables.iter().filter_map(|&table| of_table(ours(table))).max().unwrap_or(0)
}

/// About how many memories the mover and the waiter have, if the table has states.
fn mean_memories(rules: Rules, table: morris_game::Table) -> Option<[f64; 2]> {
    StateIndex::new(rules, table)
        .map(|index| [index.mover(), index.waiter()].map(|party| party.mean_count(ROWS_COUNTED)))
}

/// A rough guess at the time that one core takes to test `tables`, which are of one layer.
fn seconds(rules: Rules, tables: &[Table], metrics: Metrics) -> f64 {
    let of_table = |table: morris_game::Table| {
        let with_states = |[movers, waiters]: [f64; 2]| WITH_STATES_SECONDS + movers * waiters * STATE_SECONDS;
        let each = mean_memories(rules, table).map_or(POSITION_SECONDS, with_states);
        let has_lengths = metrics.files(rules, table).any(|metric| metric != Metric::Results);
        Index::new(rules, table).size() as f64 * each * if has_lengths { LENGTHS_TAKE_LONGER } else { 1.0 }
    };
    let rows = Rows::of(rules, ours(tables[0]).on_board()).sets().len();
    let for_positions: f64 = tables.iter().map(|&table| of_table(ours(table))).sum();
    rows as f64 * ROW_SECONDS + for_positions
}
