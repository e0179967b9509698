//! A row of states as the two streams of a piece.
//!
//! The first has an entry for each column. The second has the lists of the mixed columns, whose sizes the index gives.

use super::codec::Piece;
use super::stream::inflate;
use crate::states::index::StateIndex;
use crate::states::packing::{MIXED, Packed, Packing};
use crate::states::row::StateRow;
use crate::states::score::Score;

/// The number of the codec for each packing.
fn codec(packing: Packing) -> u8 {
    match packing {
        Packing::Results => 5,
        Packing::Lengths => 6,
        Packing::Standings { .. } => 8,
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
    let entries = inflate(entries, packing.of_entries().bytes(index.columns()))?;
    let entries = Packed::new(packing.of_entries(), &entries);
    let entries: Vec<Score> = (0..index.columns()).map(|column| entries.get(column)).collect();
    let inflate_lists = |size: usize| {
        let lists = inflate(lists, size)?;
        if packing.has_no_score(&lists) { Err("a state has no value") } else { Ok(lists) }
    };
    if let Some(size) = packing.fixed_bytes() {
        let lists = inflate_lists(size * entries.iter().filter(|&&entry| entry == MIXED).count())?;
        return Ok(StateRow::from_fixed_lists(packing, &entries, lists, size));
    }

    let waiter = index.rows()[number];
    let mut row = StateRow::new(packing, index.columns());
    let mut mixed = Vec::new();
    for (column, mover) in index.movers(waiter).enumerate() {
        match entries[column] {
            MIXED => mixed.push((column, packing.bytes(index.states(waiter, mover)))),
            score => row.set(column, &[score]),
        }
    }
    let lists = inflate_lists(mixed.iter().map(|&(_, size)| size).sum())?;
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
    use morris_game::Outcome;

    use super::*;
    use crate::metric::Metric;
    use crate::states::standing::Standing;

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

    #[test]
    fn standings_read_back_and_pack_as_their_scores_do() {
        let index = StateIndex::new("five,same-stone=no".parse().unwrap(), "4-3".parse().unwrap()).unwrap();
        let (packing, mut rng) = (Packing::of(index, Metric::Results), fastrand::Rng::with_seed(9));
        assert_eq!(packing, Packing::Standings { movers: 5, waiters: 4 });
        let mut standings = Vec::new();
        let mut by_scores = StateRow::new(Packing::Results, index.columns());
        for column in 0..index.columns() {
            let outcomes = &[Outcome::Loss, Outcome::Draw, Outcome::Win][rng.usize(..3)..];
            let mut outcome = || outcomes[rng.usize(..outcomes.len())];
            let own = [1, 2, 3, 4].map(|memory| Standing::new(outcome(), outcome(), memory));
            let scores: Vec<Score> = (0..20).map(|state| own[state % 4].outcome(state / 4).into()).collect();
            by_scores.set(column, &scores);
            standings.extend(own);
        }
        let bytes = encode_state_row(&StateRow::from_standings(packing, &standings));
        assert_eq!(encode_state_row(&by_scores.results(index, 0)), bytes);
        let decoded = decode_state_row(Piece { values: 0, bytes: &bytes }, index, 0, packing).unwrap();
        assert_eq!(decoded.standings(), Some(standings));
        for column in 0..index.columns() {
            assert!((0..20).all(|state| decoded.column(column).get(state) == by_scores.column(column).get(state)));
        }
    }
}
