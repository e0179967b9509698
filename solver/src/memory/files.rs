//! From the worths of a table's states to its files.

use morris_db::storage::states::{Packing, Score, StateIndex, StateRow, encode_state_row};
use morris_db::storage::{Block, Header, Lengths, NewFile, Results, Summary, encode_block};
use morris_db::{Index, Metric};
use morris_game::{Outcome, PointSet};
use morris_sets::{Class, Rows};
use rayon::prelude::*;

use super::columns::Columns;
use super::matrix::Worths;
use super::row::WorthRow;
use super::scale::{Scale, Worth};
use super::steps::{Kind, Steps};
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// The files of some `metrics`, from the rows that a table has as the attacker's and as the defender's.
///
/// Worths with lengths can make the file of their own metric, and that of the results. They are dropped on the way.
pub(super) fn of_worths<S: Scale>(
    geometry: &Geometry,
    steps: &Steps,
    [to_attacker, to_defender]: [Vec<WorthRow>; 2],
    metrics: &[Metric],
) -> Vec<NewFile> {
    let (index, columns) = (steps.index, steps.index.columns());
    let mut with_empty_memory = vec![Score::DRAW; index.rows().len() * columns];
    let rows = to_attacker.into_par_iter().zip(to_defender).zip(with_empty_memory.par_chunks_mut(columns)).enumerate();
    let encode = |(row, ((to_attacker, to_defender), firsts)): (usize, ((WorthRow, WorthRow), &mut [Score]))| {
        let mut scores: Vec<StateRow> =
            metrics.iter().map(|&metric| StateRow::new(Packing::of(index, metric))).collect();
        let worths = [&to_attacker, &to_defender];
        with_bit_instructions!(geometry.isa, fill::<S>(steps, row, worths, &mut scores, firsts));
        scores.iter().map(encode_state_row).collect()
    };
    let mut pieces: Vec<Vec<Vec<u8>>> = rows.map(encode).collect();

    let file = |(place, &metric): (usize, &Metric)| {
        let mut file = without_states(geometry, index, metric, |row, column| with_empty_memory[row * columns + column]);
        file.pieces.extend(pieces.iter_mut().map(|of_row| std::mem::take(&mut of_row[place])));
        file
    };
    metrics.iter().enumerate().map(file).collect()
}

/// Adds the scores of a `row` to each of `rows`, and puts those with an empty memory in `firsts`.
#[inline(always)]
fn fill<S: Scale>(steps: &Steps, row: usize, worths: [&WorthRow; 2], rows: &mut [StateRow], firsts: &mut [Score]) {
    let waiter = steps.index.rows()[row];
    let (free, lanes) = (steps.index.rules().board().all() - waiter, steps.index.waiter().count(waiter));
    let mut unpacked: [Vec<Worth>; 2] = Default::default();
    let (mut scores, mut results) = (Vec::new(), Vec::new());
    for (column, first) in firsts.iter_mut().enumerate() {
        scores.clear();
        match [worths[0].get::<S>(column), worths[1].get::<S>(column)] {
            [Worths::Plain(to_attacker), Worths::Plain(to_defender)] => scores.push(S::score(to_attacker, to_defender)),
            both => {
                let states = steps.movers.memories(steps.columns(Kind::QUIET).stones(column, free)) * lanes;
                for (worths, unpacked) in both.into_iter().zip(&mut unpacked) {
                    unpacked.resize(states.next_multiple_of(8), 0);
                    match worths {
                        Worths::Plain(worth) => unpacked.fill(worth),
                        Worths::Mixed(packed) => S::unpack(packed, unpacked),
                    }
                }
                let pairs = unpacked[0][..states].iter().zip(&unpacked[1]);
                scores.extend(pairs.map(|(&to_attacker, &to_defender)| S::score(to_attacker, to_defender)));
            }
        }
        *first = scores[0];
        for row in rows.iter_mut() {
            if S::BITS == 1 || row.packing() == Packing::Lengths {
                row.push(&scores);
            } else {
                results.clear();
                results.extend(scores.iter().map(|score| Score::from(score.outcome())));
                row.push(&results);
            }
        }
    }
}

/// A file that still lacks its rows of states. `score` gives the state with an empty memory, by its row and column.
pub(super) fn without_states(
    geometry: &Geometry,
    states: StateIndex,
    metric: Metric,
    score: impl Fn(usize, usize) -> Score + Sync,
) -> NewFile {
    let mut header = Header::new(states.rules(), states.table(), metric);
    let reorder = Reorder::new(geometry, states);
    let encode = |number: u64| {
        // Each score is far from the last. In a loop of their own, many are on their way at once.
        let places = reorder.places(number).into_iter();
        let scores: Vec<Score> = places.map(|(row, column)| score(row as usize, column as usize)).collect();
        let (results, lengths) = to_block(&scores, metric);
        let summary = Summary::of_block(&reorder.index, number, &results, lengths.as_ref());
        (summary, encode_block(&header, &results, lengths.as_ref()))
    };
    let (summaries, blocks): (Vec<Summary>, Vec<Vec<Vec<u8>>>) =
        (0..reorder.index.blocks()).into_par_iter().map(encode).unzip();
    header.summary = summaries.into_iter().fold(Summary::default(), Summary::merge);
    NewFile::new(header, blocks.into_iter().flatten().collect())
}

/// The way from a table's usual numbers to the rows and columns of its states.
struct Reorder<'a> {
    geometry: &'a Geometry,
    index: Index,
    /// The waiter's stones among the occupied points.
    waiters: Columns,
    /// The mover's stones among the points that the waiter leaves.
    movers: Columns,
}

impl<'a> Reorder<'a> {
    fn new(geometry: &'a Geometry, states: StateIndex) -> Self {
        let (table, bmi) = (states.table(), geometry.isa.bmi);
        Self {
            geometry,
            index: Index::new(states.rules(), table),
            waiters: Columns::new(table.on_board(), table.waiter, bmi),
            movers: Columns::new(geometry.all.len() - table.waiter, table.mover, bmi),
        }
    }

    /// The row and the column of each position of a block.
    fn places(&self, block: u64) -> Vec<(u32, u32)> {
        let Self { geometry, index, waiters, movers } = self;
        let rows = Rows::of(geometry.rules, index.table().on_board()).sets();
        let numbers = index.numbers(block);
        let (start, end, columns) = (numbers.start as usize, numbers.end as usize, waiters.count());
        let mut places = Vec::with_capacity(end - start);
        let mut found: Vec<(PointSet, Class)> = Vec::new();
        with_bit_instructions!(geometry.isa, {
            for (row, &occupied) in rows.iter().enumerate().take(end.div_ceil(columns)).skip(start / columns) {
                found.clear();
                for number in start.max(row * columns)..end.min((row + 1) * columns) {
                    let waiter = waiters.stones(number - row * columns, occupied);
                    found.push((waiter, geometry.class(waiter)));
                }
                for &(waiter, class) in &found {
                    let free = geometry.all - geometry.image(class, waiter);
                    places.push((class.row().0, movers.of(geometry.image(class, occupied - waiter), free) as u32));
                }
            }
        });
        places
    }
}

fn to_block(scores: &[Score], metric: Metric) -> Block {
    let plane = |outcome: Outcome| {
        let push = |word: u64, score: &Score| word << 1 | u64::from(score.outcome() == outcome);
        scores.chunks(64).map(|chunk| chunk.iter().rev().fold(0, push)).collect()
    };
    let entries = |outcome: Outcome| {
        let lengths = scores.iter().filter(|score| score.outcome() == outcome).filter_map(|score| score.length());
        lengths.map(|length| if metric == Metric::Plies { length / 2 } else { length }).collect()
    };
    let lengths =
        (metric != Metric::Results).then(|| Lengths { wins: entries(Outcome::Win), losses: entries(Outcome::Loss) });
    (Results::new(scores.len(), plane(Outcome::Win), plane(Outcome::Loss)), lengths)
}
