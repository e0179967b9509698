//! From the scores of a table's states to its files.

use std::mem::take;

use morris_db::storage::states::{Score, StateIndex, StateRow, encode_state_row};
use morris_db::storage::{Block, Directory, Header, Lengths, NewFile, Results, Summary, encode_block};
use morris_db::{Error, Index, Metric};
use morris_game::{Outcome, PointSet};
use morris_sets::{Class, Rows};
use rayon::prelude::*;

use super::columns::Columns;
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// Stores a table's files of some `metrics`, of which only the last may have lengths. Its `rows` come in each of those.
pub(super) fn store(
    directory: &Directory,
    geometry: &Geometry,
    index: StateIndex,
    metrics: &[Metric],
    rows: impl IndexedParallelIterator<Item = Result<Vec<StateRow>, Error>>,
) -> Result<(), Error> {
    let columns = index.columns();
    let mut with_empty_memory = vec![Score::DRAW; index.rows().len() * columns];
    let encode = |(row, firsts): (Result<Vec<StateRow>, Error>, &mut [Score])| {
        let by_metric = row?;
        let fullest = &by_metric[metrics.len() - 1];
        firsts.iter_mut().enumerate().for_each(|(column, first)| *first = fullest.column(column).get(0));
        Ok(by_metric.iter().map(encode_state_row).collect())
    };
    let pieces = rows.zip(with_empty_memory.par_chunks_mut(columns)).map(encode);
    let mut pieces: Vec<Vec<Vec<u8>>> = pieces.collect::<Result<_, Error>>()?;
    for (place, &metric) in metrics.iter().enumerate() {
        let mut file = without_states(geometry, index, metric, &with_empty_memory);
        file.pieces.extend(pieces.iter_mut().map(|by_metric| take(&mut by_metric[place])));
        directory.store(&file)?;
    }
    Ok(())
}

/// A file that still lacks its rows of states, from the scores `with_empty_memory` in those rows.
fn without_states(geometry: &Geometry, states: StateIndex, metric: Metric, with_empty_memory: &[Score]) -> NewFile {
    let mut header = Header::new(states.rules(), states.table(), metric);
    let reorder = Reorder::new(geometry, states);
    let encode = |number: u64| {
        // Each score is far from the last. In a loop of their own, many are on their way at once.
        let scores: Vec<Score> = reorder.places(number).into_iter().map(|place| with_empty_memory[place]).collect();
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

    /// Where each position of a block is, if the rows of states are laid end to end.
    fn places(&self, block: u64) -> Vec<usize> {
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
                    let column = movers.of(geometry.image(class, occupied - waiter), free);
                    places.push(class.row().index() * movers.count() + column);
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
