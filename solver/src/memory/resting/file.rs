//! From the final gains of a table to its file.

use bytemuck::{cast_slice, cast_slice_mut};
use morris_db::Metric;
use morris_db::storage::NewFile;
use morris_db::storage::states::{Standing, StateRow, encode_state_row};
use morris_game::Outcome;
use rayon::prelude::*;

use super::gains::Gains;
use super::judge::Judge;
use super::verdict::{MOST_MEMORIES, Results, Verdict};
use crate::error::Error;
use crate::kernel::buffer::Buffer;
use crate::kernel::geometry::Geometry;
use crate::memory::files;
use crate::simd::dispatch::with_bit_instructions;

/// The file of results. The gains are dropped on the way, to make room.
pub(super) fn of_gains(geometry: &Geometry, gains: Gains<'_>) -> Result<NewFile, Error> {
    let index = gains.layout.index;
    let (columns, positions) = (index.columns(), index.rows().len() * index.columns());
    let memories = 1 + usize::from(index.table().waiter);

    // For each position, the standing in which the waiter's memory is empty.
    let mut firsts = Buffer::new(positions)?;
    let rows = cast_slice_mut(&mut firsts)[..positions].par_chunks_mut(columns).enumerate();
    let encode_row = |(by_stone, standings): &mut (Vec<Results>, Vec<Standing>),
                      (row, firsts): (usize, &mut [Standing])| {
        let judge = Judge::new(geometry, gains.layout, row, gains.row(row));
        // Each column's standings are written in full, and the next column's overwrite those that it does not have.
        standings.resize(columns * memories + MOST_MEMORIES, Standing::plain(Outcome::Draw));
        with_bit_instructions!(geometry.isa, {
            judge.judge_all(by_stone);
            for (column, verdict) in by_stone.chunks_exact(gains.layout.slots).map(Verdict).enumerate() {
                let own = verdict.standings(1..MOST_MEMORIES as u8);
                standings[column * memories..][..MOST_MEMORIES].copy_from_slice(&own);
                firsts[column] = own[0];
            }
        });
        encode_state_row(&StateRow::from_standings(&standings[..columns * memories], memories as u8))
    };
    let state_pieces: Vec<Vec<u8>> = rows.map_init(Default::default, encode_row).collect();
    drop(gains);

    let firsts: &[Standing] = cast_slice(&firsts);
    let with_empty_memory = |row: usize, column: usize| firsts[row * columns + column].usual().into();
    let mut file = files::without_states(geometry, index, Metric::Results, with_empty_memory);
    file.pieces.extend(state_pieces);
    Ok(file)
}
