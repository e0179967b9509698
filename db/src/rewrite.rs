//! Writing stored values anew: in another form, rounded, or for other rules that have the same values.

use rayon::prelude::*;

use crate::error::Error;
use crate::format::digest::{block_digest, combine_digests};
use crate::format::draft::Draft;
use crate::format::header::{Coverage, Form, Header};
use crate::format::new_file::{NewFile, encode_block};
use crate::metric::Metric;
use crate::table::StoredTable;
use crate::training::train_predictor;

/// The file that holds the values of `source` as `header` says. Its counts and its digest are filled in here.
///
/// The source must store all its values, and any wins' entries that the header asks for. For finishing distances it has
/// the distances. A file of the tiny form gets a predictor, unless it is smaller without one.
///
/// # Errors
///
/// If `source` is derived or damaged, or cannot be read.
pub fn rewrite(source: &StoredTable, mut header: Header) -> Result<NewFile, Error> {
    let counts = &source.file().header().summary;
    header.summary = if header.metric == Metric::Finishing { counts.of_results() } else { counts.clone() };
    let draft = Draft { source, header: &header };
    let (hashes, mut pieces) = plain_pieces(draft)?;
    let mut model = Vec::new();
    if header.form == Form::Tiny
        && let Some(predicted) = predicted(draft)?
        && (header.coverage == Coverage::Nothing || predicted.bytes() < bytes(&pieces))
    {
        Predicted { model, pieces } = predicted;
    }
    header.digest = header.states_its_digest().then(|| combine_digests(&hashes));
    // The pieces of any states come last, and are the same in every form.
    pieces.extend(source.file().state_pieces()?);
    Ok(NewFile { header, model, pieces })
}

type Pieces = Vec<Vec<u8>>;

/// The hashes of the blocks, if the header states their digest, and the pieces in the usual codecs.
fn plain_pieces(draft: Draft<'_>) -> Result<(Vec<[u8; 32]>, Pieces), Error> {
    let header = draft.header;
    if header.coverage == Coverage::Nothing && !header.states_its_digest() {
        return Ok(Default::default());
    }
    let encode = |number: u64| {
        let block = draft.whole_block(number)?;
        let hash = header.states_its_digest().then(|| block_digest(&block.0, block.1.as_ref()));
        let covered = draft.covered(number, block);
        Ok((hash, covered.map(|(results, lengths)| encode_block(header, &results, lengths.as_ref()))))
    };
    let blocks = 0..draft.source.index().blocks();
    let (hashes, pieces): (Vec<_>, Vec<_>) = blocks.into_par_iter().map(encode).collect::<Result<_, Error>>()?;
    Ok((hashes.into_iter().flatten().collect(), pieces.into_iter().flatten().flatten().collect()))
}

/// A model, and the pieces that are coded with it.
struct Predicted {
    model: Vec<u8>,
    pieces: Pieces,
}

impl Predicted {
    fn bytes(&self) -> usize {
        self.model.len() + bytes(&self.pieces)
    }
}

/// `None` if no model could pay for itself.
fn predicted(draft: Draft<'_>) -> Result<Option<Predicted>, Error> {
    let Some(predictor) = train_predictor(draft)? else { return Ok(None) };
    let encode = |number: u64| {
        let covered = draft.covered(number, draft.whole_block(number)?);
        Ok(covered.map(|(results, lengths)| predictor.encode_block(draft.header, number, &results, lengths.as_ref())))
    };
    let blocks = if draft.header.coverage == Coverage::Nothing { 0 } else { draft.source.index().blocks() };
    let pieces: Vec<Option<Pieces>> = (0..blocks).into_par_iter().map(encode).collect::<Result<_, Error>>()?;
    Ok(Some(Predicted { model: predictor.to_bytes(), pieces: pieces.into_iter().flatten().flatten().collect() }))
}

fn bytes(pieces: &[Vec<u8>]) -> usize {
    pieces.iter().map(Vec::len).sum()
}
