//! The tiny form: what the small form keeps, coded with a predictor that is trained for each file.

use morris_db::Error;
use morris_db::storage::{Coverage, NewFile, StoredTable, halve, train_predictor};
use rayon::prelude::*;

/// Gives a `file` that was made from `source` a predictor, unless it is smaller as it is.
pub(super) fn add_predictor(source: &StoredTable, file: &mut NewFile) -> Result<(), Error> {
    let coverage = file.header.coverage;
    let Some(predictor) = train_predictor(source, coverage)? else { return Ok(()) };
    let model = predictor.to_bytes();
    if coverage == Coverage::Nothing {
        file.model = model;
        return Ok(());
    }

    let index = source.index();
    let encode = |number: u64| {
        let (mut results, mut lengths) = source.block(number)?;
        if coverage == Coverage::EvenRows {
            (results, lengths) = halve(index, number, &results, lengths.as_ref());
        }
        Ok(predictor.encode_block(&file.header, number, &results, lengths.as_ref()))
    };
    let blocks: Vec<Vec<Vec<u8>>> = (0..index.blocks()).into_par_iter().map(encode).collect::<Result<_, Error>>()?;
    let pieces: Vec<Vec<u8>> = blocks.into_iter().flatten().collect();
    // The pieces of any states come after these, and are the same in every form.
    let values = ..pieces.len();
    if model.len() + bytes(&pieces) < bytes(&file.pieces[values]) {
        file.model = model;
        file.pieces.splice(values, pieces);
    }
    Ok(())
}

fn bytes(pieces: &[Vec<u8>]) -> usize {
    pieces.iter().map(Vec::len).sum()
}
