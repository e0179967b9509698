//! From values to the bytes of a piece.

use std::borrow::Cow;

use morris_game::Outcome;
use morris_sets::Bmi;

use super::{DIGITS, NARROW, ORDERS, WIDE, digits};
use crate::bits::{BitWriter, to_bytes};
use crate::format::block::Results;
use crate::format::block_digits::Digits;
use crate::format::stream::deflate;
use crate::metric::Metric;

/// Appends a piece of results to `out`.
pub(crate) fn encode_results(results: &Results, out: &mut Vec<u8>) {
    let size = results.size();
    let wins = results.count(Outcome::Win, 0..size);
    let losses = results.count(Outcome::Loss, 0..size);
    let (commonest, codec) = [wins, losses, size - wins - losses].into_iter().zip(0..).max().unwrap_or_default();
    let [first, second, _] = ORDERS[usize::from(codec)];
    let (first, second) = (plane(results, first), plane(results, second));

    let bmi = Bmi::detect();
    let mut packed = vec![0; first.len() + 1];
    let mut writer = BitWriter::new(&mut packed);
    for (&first, &second) in first.iter().zip(second.iter()) {
        writer.push(bmi.gather(second, !first), bmi.count(!first));
    }
    writer.finish();
    join(codec, [deflate(&to_bytes(&first, size)), deflate(&to_bytes(&packed, size - commonest))], out);
}

/// Appends a piece of lengths to `out`: the entries of its wins, and those of its losses.
pub(crate) fn encode_entries(metric: Metric, entries: [&[u16]; 2], out: &mut Vec<u8>) {
    let all_bits = entries.iter().map(|list| list.iter().fold(0, |all, entry| all | entry));
    if all_bits.max() > Some(u8::MAX.into()) {
        let to_bytes = |list: &[u16]| list.iter().flat_map(|entry| entry.to_le_bytes()).collect::<Vec<u8>>();
        join(WIDE, entries.map(|list| deflate(&to_bytes(list))), out);
    } else if metric == Metric::Distances {
        let [wins, losses] = entries;
        join(DIGITS, [digits::encode(wins, Outcome::Win), digits::encode(losses, Outcome::Loss)], out);
    } else {
        let to_bytes = |list: &[u16]| list.iter().map(|&entry| entry as u8).collect::<Vec<u8>>();
        join(NARROW, entries.map(|list| deflate(&to_bytes(list))), out);
    }
}

/// Appends the piece of a block's distances to `out`, with or without the wins. Each must fit in a byte.
pub(crate) fn encode_digit_planes(results: &Results, distances: &Digits, with_wins: bool, out: &mut Vec<u8>) {
    let stream = |plane: &[u64], outcome: Outcome| {
        let unusual: Vec<u8> = distances.unusual.of(outcome).iter().map(|&distance| distance as u8).collect();
        digits::store(&distances.packed(plane), &unusual)
    };
    let wins = if with_wins { stream(results.wins(), Outcome::Win) } else { digits::store(&[], &[]) };
    join(DIGITS, [wins, stream(results.losses(), Outcome::Loss)], out);
}

/// A bit for each value that has this result.
fn plane(results: &Results, outcome: Outcome) -> Cow<'_, [u64]> {
    match outcome {
        Outcome::Win => results.wins().into(),
        Outcome::Loss => results.losses().into(),
        Outcome::Draw => {
            let decided = results.wins().iter().zip(results.losses());
            let mut draws: Vec<u64> = decided.map(|(wins, losses)| !(wins | losses)).collect();
            if let Some(last) = draws.last_mut() {
                *last &= u64::MAX >> (results.size().wrapping_neg() % 64);
            }
            draws.into()
        }
    }
}

/// The number of the codec, the size of the first stream, and both streams as they are stored.
pub(in crate::format) fn join(codec: u8, [first, second]: [Vec<u8>; 2], out: &mut Vec<u8>) {
    let [s0, s1, s2, beyond] = (first.len() as u32).to_le_bytes();
    assert_eq!(beyond, 0, "the first stream of a piece takes less than 16 MiB");
    out.reserve_exact(4 + first.len() + second.len());
    out.extend([codec, s0, s1, s2]);
    out.extend(first);
    out.extend(second);
}

#[cfg(test)]
mod tests {
    use morris_game::Value;

    use super::*;
    use crate::format::codec::{Piece, decode_entries, decode_results};
    use crate::index::BLOCK;

    #[test]
    fn pieces_read_back() {
        let mut rng = fastrand::Rng::with_seed(3);
        for round in 0..140 {
            let size = [0, 1, 63, 64, 65, 1024, BLOCK][round % 7];
            let (usual, odds, longest) = (rng.u16(..3), rng.u32(1..200), [2, 20, 200, 2000][rng.usize(..4)]);
            let value = |plies: u16| if plies % 3 == 2 { Outcome::Draw.into() } else { Value::in_plies(plies) };
            let values: Vec<Value> =
                (0..size).map(|_| value(if rng.u32(..odds) == 0 { rng.u16(..longest) } else { usual })).collect();
            let (results, lengths) = Results::from_values(&values);

            let mut bytes = Vec::new();
            encode_results(&results, &mut bytes);
            assert_eq!(decode_results(Piece { values: size, bytes: &bytes }), Ok(results));

            bytes.clear();
            encode_entries([Metric::Plies, Metric::Distances][round % 2], [&lengths.wins, &lengths.losses], &mut bytes);
            for outcome in [Outcome::Win, Outcome::Loss] {
                let entries = lengths.of(outcome);
                let decoded = decode_entries(Piece { values: size, bytes: &bytes }, outcome, entries.len());
                assert_eq!(decoded.as_deref(), Ok(entries));
            }
        }
    }
}
