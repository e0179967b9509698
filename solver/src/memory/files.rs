//! Between the scores of a table's states and its files.

use morris_db::storage::states::{Score, StateIndex, encode_state_row};
use morris_db::storage::{Block, Directory, Header, Lengths, NewFile, Results, Rows, Summary, encode_block};
use morris_db::storage::{Bmi, subsets};
use morris_db::{Error, Index, Metric};
use morris_game::{Outcome, PointSet, Value};
use rayon::prelude::*;

use super::classes::Classes;
use super::values::Values;

/// The stored scores of a table.
pub(super) fn load(directory: &Directory, index: StateIndex, metric: Metric) -> Result<Values, Error> {
    let file = directory.require(index.rules(), index.table(), metric)?;
    let rows = (0..index.rows().len()).into_par_iter().map(|row| file.state_row(row));
    Ok(Values { index, rows: rows.collect::<Result<_, Error>>()? })
}

/// The file of `metric`. Scores with lengths can make that of their own metric, and that of the results.
pub(super) fn file(values: &Values, metric: Metric) -> NewFile {
    let (rules, table) = (values.index.rules(), values.index.table());
    let mut header = Header::new(rules, table, metric);
    let index = Index::new(rules, table);
    let classes = Classes::new(rules, table.waiter, table.waiter_hand);
    let encode = |number: u64| {
        let (results, lengths) = to_block(&with_empty_memory(values, &classes, &index, number), metric);
        let summary = Summary::of_block(&index, number, &results, lengths.as_ref());
        (summary, encode_block(&header, &results, lengths.as_ref()))
    };
    let (summaries, blocks): (Vec<Summary>, Vec<Vec<Vec<u8>>>) =
        (0..index.blocks()).into_par_iter().map(encode).unzip();
    header.summary = summaries.into_iter().fold(Summary::default(), Summary::merge);

    let mut pieces: Vec<Vec<u8>> = blocks.into_iter().flatten().collect();
    pieces.par_extend(values.rows.par_iter().map(|row| match metric {
        Metric::Results => encode_state_row(&row.results()),
        _ => encode_state_row(row),
    }));
    NewFile::new(header, pieces)
}

/// The scores of the positions of one block of the usual `index`. `classes` are those of the waiter's stones.
fn with_empty_memory(values: &Values, classes: &Classes, index: &Index, block: u64) -> Vec<Score> {
    let (rules, table, bmi) = (index.rules(), index.table(), Bmi::detect());
    let score = |occupied: PointSet, column: PointSet| {
        let waiter = PointSet::from_bits(bmi.scatter(column.bits().into(), occupied.bits().into()) as u32);
        let class = classes.of(waiter);
        let turn = &rules.board().symmetries()[class.symmetry()];
        let column = values.index.column(turn.apply(waiter), turn.apply(occupied - waiter));
        values.rows[class.row].column(column).get(0)
    };
    let numbers = index.numbers(block);
    let rows = &Rows::of(rules, table.on_board()).sets()[(numbers.start / index.columns()) as usize..];
    let positions =
        rows.iter().flat_map(|&row| subsets(table.on_board(), table.waiter).map(move |column| (row, column)));
    let in_block = positions.skip((numbers.start % index.columns()) as usize).take(numbers.count());
    in_block.map(|(occupied, column)| score(occupied, column)).collect()
}

fn to_block(scores: &[Score], metric: Metric) -> Block {
    let outcomes: Vec<Value> = scores.iter().map(|score| score.outcome().into()).collect();
    let entries = |outcome: Outcome| {
        let lengths = scores.iter().filter(|score| score.outcome() == outcome).filter_map(|score| score.length());
        lengths.map(|length| if metric == Metric::Plies { length / 2 } else { length }).collect()
    };
    let lengths =
        (metric != Metric::Results).then(|| Lengths { wins: entries(Outcome::Win), losses: entries(Outcome::Loss) });
    (Results::from_values(&outcomes).0, lengths)
}
