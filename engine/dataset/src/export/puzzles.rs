//! Puzzles among the positions of a selection.

use fastrand::Rng;
use morris_db::Error;
use morris_engine::puzzles::{Puzzle, Puzzles};
use morris_game::Position;

use super::Export;
use super::reader::Reader;
use crate::error::ExportError;
use crate::selection::{mask, probed};

/// The positions that are taken from one block. They are much alike, and yield one puzzle at most.
const FROM_A_BLOCK: usize = 96;
/// The blocks that are tried for one batch, where few have a position of the kind.
const BLOCKS_FOR_A_BATCH: usize = 32;

pub(super) fn find(
    export: &Export<'_>,
    search: &Puzzles<'_>,
    count: usize,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Puzzle>, ExportError> {
    let readers: Vec<Reader<'_>> =
        export.candidates.iter().map(|candidate| export.reader(candidate, true)).collect::<Result<_, _>>()?;
    // The tables are sorted by their hands. Few games end while stones are placed, so those tables get half the tries.
    let is_placed = |table: morris_game::Table| table.mover_hand + table.waiter_hand == 0;
    let placed = export.candidates.partition_point(|candidate| is_placed(candidate.index.table()));
    let next_batch = |rng: &mut Rng| {
        let among = if placed > 0 && rng.bool() { placed } else { readers.len() };
        for _ in (0..BLOCKS_FOR_A_BATCH).filter(|_| among > 0) {
            let table = rng.u32(..among as u32) as usize;
            let block = rng.u64(..export.candidates[table].index.blocks());
            let found = some_of_block(export, &readers[table], block, rng)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    };
    Ok(search.find_among(count, next_batch, progress)?)
}

fn some_of_block(export: &Export<'_>, reader: &Reader<'_>, block: u64, rng: &mut Rng) -> Result<Vec<Position>, Error> {
    let Some(survivors) = reader.survivors(block)? else { return Ok(Vec::new()) };
    let places = rng.choose_multiple(mask::places(&survivors.mask), FROM_A_BLOCK);
    let mut found = reader.valued(block, places.into_iter(), survivors.values.as_ref())?;
    probed::retain(reader.db, &export.selection, &mut found)?;
    Ok(probed::positions(&found))
}
