//! A row of states as the two streams of a piece.
//!
//! The first has an entry for each column. The second has the lists of the mixed columns, whose sizes the index gives.

use morris_game::PointSet;

use super::codec::Piece;
use super::stream::inflate;
use crate::states::index::StateIndex;
use crate::states::packing::{MIXED, Packed, Packing};
use crate::states::row::StateRow;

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

/// The row with this number. `mover_memories` counts the memories of a mover with some stones.
pub(super) fn decode_state_row(
    piece: Piece<'_>,
    index: StateIndex,
    number: usize,
    packing: Packing,
    mover_memories: impl Fn(PointSet) -> usize,
) -> Result<StateRow, &'static str> {
    let (stated_codec, [entries, lists]) = piece.split()?;
    if stated_codec != codec(packing) {
        return Err("its codec is unknown");
    }
    let entries = inflate(entries, packing.of_entries().bytes(index.columns()))?;
    let mut scores = Vec::new();
    let entries = Packed::new(packing.of_entries(), &entries).unpack(index.columns(), &mut scores);

    let waiter = index.rows()[number];
    let waiter_memories = index.waiter().count(waiter);
    let mixed = index.movers(waiter).zip(entries).filter(|(_, entry)| **entry == MIXED);
    let sizes: Vec<usize> = mixed.map(|(mover, _)| packing.bytes(mover_memories(mover) * waiter_memories)).collect();
    if sizes.contains(&0) {
        return Err("a column without states is mixed");
    }
    let lists = inflate(lists, sizes.iter().sum())?;
    if packing.has_no_score(&lists) {
        return Err("a state has no value");
    }
    Ok(StateRow::from_lists(packing, entries, &sizes, lists))
}

#[cfg(all(test, feature = "write"))]
mod tests {
    use super::*;
    use crate::metric::Metric;
    use crate::states::score::Score;

    const NUMBER: usize = 5;

    fn index(rules: &str) -> StateIndex {
        StateIndex::new(rules.parse().unwrap(), "4-3".parse().unwrap()).unwrap()
    }

    fn assert_reads_back(index: StateIndex, packing: Packing, columns: &[Vec<Score>]) -> StateRow {
        let mut row = StateRow::new(packing);
        columns.iter().for_each(|scores| row.push(if scores.is_empty() { &[Score::DRAW] } else { scores }));
        let bytes = encode_state_row(&row);
        let decode = |bytes| {
            decode_state_row(Piece { values: 0, bytes }, index, NUMBER, packing, |mover| index.mover().count(mover))
        };
        let decoded = decode(&bytes).unwrap();
        for (column, scores) in columns.iter().enumerate() {
            assert!((0..scores.len()).map(|state| decoded.column(column).get(state)).eq(scores.iter().copied()));
        }
        assert_eq!(decode(&bytes[..bytes.len() - 1]).err(), Some("a stream does not decode to its size"));
        decoded
    }

    #[test]
    fn results_and_lengths_read_back() {
        let (index, mut rng) = (index("five,same-stone=no,reclosing=two-moved"), fastrand::Rng::with_seed(8));
        let waiter = index.rows()[NUMBER];
        for (packing, won) in [(Packing::Results, Score::WON), (Packing::Lengths, Score::LOST.before_move(1, 9))] {
            let column = |mover| {
                let choices = &[Score::LOST, Score::DRAW, won][rng.usize(..3)..];
                Vec::from_iter((0..index.states(waiter, mover)).map(|_| choices[rng.usize(..choices.len())]))
            };
            assert_reads_back(index, packing, &Vec::from_iter(index.movers(waiter).map(column)));
        }
    }

    #[test]
    fn standings_read_back() {
        let (index, mut rng) = (index("five,same-stone=no"), fastrand::Rng::with_seed(9));
        let packing = Packing::of(index, Metric::Results);
        assert_eq!(packing, Packing::Standings { waiters: 4 });
        let column = |_| {
            let choices = &[Score::LOST, Score::DRAW, Score::WON][rng.usize(..3)..];
            let mut scores = [(); 4].map(|()| choices[rng.usize(..choices.len())]).repeat(5);
            for waiter_memory in 0..4 {
                scores[4 * rng.usize(1..5) + waiter_memory] = choices[rng.usize(..choices.len())];
            }
            scores
        };
        let row = assert_reads_back(index, packing, &Vec::from_iter((0..index.columns()).map(column)));
        assert_eq!(StateRow::from_standings(&row.standings().unwrap(), 4).to_bytes(), row.to_bytes());
    }
}
