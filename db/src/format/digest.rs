//! Hashes of decoded values.

use super::block::{Lengths, Results};
use super::header::Digest;
use crate::states::row::StateRow;

/// The hash of one block's lengths if they are given, and else of its results.
pub fn block_digest(results: &Results, lengths: Option<&Lengths>) -> [u8; 32] {
    let bytes = match lengths {
        Some(Lengths { wins, losses }) => {
            let entries = wins.iter().chain(losses);
            entries.map(|entry| entry.to_le_bytes()).collect::<Vec<_>>().into_flattened()
        }
        None => {
            let words = results.wins().iter().chain(results.losses());
            words.map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
        }
    };
    blake3::hash(&bytes).into()
}

/// The hash of one row of states.
pub fn state_row_digest(row: &StateRow) -> [u8; 32] {
    blake3::hash(&row.to_bytes().concat()).into()
}

/// A file's digest, from those of [its blocks](block_digest) in order and then those of any rows of states.
pub fn combine_digests(blocks: &[[u8; 32]]) -> Digest {
    let mut digest = [0; 16];
    blake3::Hasher::new().update(blocks.as_flattened()).finalize_xof().fill(&mut digest);
    Digest(digest)
}
