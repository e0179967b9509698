//! A row of states as the two streams of a piece.
//!
//! The first has an entry for each column. The second has the lists of the mixed columns, whose sizes the index gives.

use super::codec::Piece;
use super::stream::inflate;
use crate::states::index::StateIndex;
use crate::states::row::{MIXED, Packed, Packing, StateRow};

/// The number of the codec for each packing.
fn codec(packing: Packing) -> u8 {
    match packing {
        Packing::Results => 5,
        Packing::Lengths => 6,
    }
}

/// Compresses a row of states into its piece.
#[cfg(feature = "write")]
pub fn encode_state_row(row: &StateRow) -> Vec<u8> {
    let [entries, lists] = row.to_bytes();
    let mut piece = Vec::new();
    super::codec::encode::join(
        codec(row.packing()),
        [&entries, &lists].map(|list| super::stream::deflate(list)),
        &mut piece,
    );
    piece
}

/// The row with this number.
pub(super) fn decode_state_row(
    piece: Piece<'_>,
    index: StateIndex,
    number: usize,
    packing: Packing,
) -> Result<StateRow, &'static str> {
    let (stated_codec, [entries, lists]) = piece.split()?;
    if stated_codec != codec(packing) {
        return Err("its codec is unknown");
    }
    let waiter = index.rows()[number];
    let entries = inflate(entries, packing.bytes(index.columns()))?;
    let mut row = StateRow::new(packing, index.columns());
    let mut mixed = Vec::new();
    for (column, mover) in index.movers(waiter).enumerate() {
        match Packed::new(packing, &entries).get(column) {
            MIXED => mixed.push((column, packing.bytes(index.states(waiter, mover)))),
            score => row.set(column, &[score]),
        }
    }

    let lists = inflate(lists, mixed.iter().map(|&(_, size)| size).sum())?;
    if packing.has_no_score(&lists) {
        return Err("a state has no value");
    }
    let mut unread = &lists[..];
    for (column, size) in mixed {
        let (list, rest) = unread.split_at(size);
        row.adopt(column, list);
        unread = rest;
    }
    row.tidy();
    Ok(row)
}

#[cfg(all(test, feature = "write"))]
mod tests {
    use super::*;
    use crate::states::score::Score;

    #[test]
    fn rows_read_back_however_they_were_filled() {
        let rules = "five,same-stone=no,reclosing=two-moved".parse().unwrap();
        let index = StateIndex::new(rules, "4-3".parse().unwrap()).unwrap();
        let (number, mut rng) = (5, fastrand::Rng::with_seed(8));
        let waiter = index.rows()[number];
        let long = Score::LOST.before_move(1, 9);
        for (packing, won) in [(Packing::Results, Score::WON), (Packing::Lengths, long)] {
            let mut row = StateRow::new(packing, index.columns());
            let mut plain: Vec<Vec<Score>> = index.movers(waiter).map(|m| vec![won; index.states(waiter, m)]).collect();
            for _ in 0..3 {
                for (column, scores) in plain.iter_mut().enumerate() {
                    let choices = &[Score::LOST, Score::DRAW, won][rng.usize(..3)..];
                    scores.fill_with(|| choices[rng.usize(..choices.len())]);
                    row.set(column, scores);
                }
                row.tidy();
            }
            let bytes = encode_state_row(&row);
            let decode = |bytes| decode_state_row(Piece { values: 0, bytes }, index, number, packing);
            let decoded = decode(&bytes).unwrap();
            for (column, scores) in plain.iter().enumerate() {
                assert!((0..scores.len()).map(|state| decoded.column(column).get(state)).eq(scores.iter().copied()));
            }
            assert_eq!(decode(&bytes[..bytes.len() - 1]).err(), Some("a stream does not decode to its size"));
        }
    }
}
