//! Between the scores of a table's states and its files.

use morris_db::storage::states::{Score, StateIndex, encode_state_row};
use morris_db::storage::{Block, Directory, Header, Lengths, NewFile, Results, Summary, encode_block};
use morris_db::{Error, Index, Metric};
use morris_game::{Outcome, PointSet};
use morris_sets::{Class, Rows};
use rayon::prelude::*;

use super::columns::Columns;
use super::values::Values;
use crate::kernel::geometry::Geometry;
use crate::simd::dispatch::with_bit_instructions;

/// The stored scores of a table.
pub(super) fn load(directory: &Directory, index: StateIndex, metric: Metric) -> Result<Values, Error> {
    let file = directory.require(index.rules(), index.table(), metric)?;
    let rows = (0..index.rows().len()).into_par_iter().map(|row| file.state_row(row));
    Ok(Values { index, rows: rows.collect::<Result<_, Error>>()? })
}

/// The file of `metric`. Scores with lengths can make that of their own metric, and that of the results.
pub(super) fn of_values(geometry: &Geometry, values: &Values, metric: Metric) -> NewFile {
    let with_empty_memory = |row: usize, column: usize| values.rows[row].column(column).get(0);
    let mut file = without_states(geometry, values.index, metric, with_empty_memory);
    file.pieces.par_extend(values.rows.par_iter().enumerate().map(|(number, row)| match metric {
        Metric::Results => encode_state_row(&row.results(values.index, number)),
        _ => encode_state_row(row),
    }));
    file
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
