//! The layout of a predicted piece: the sizes of its segments' streams, and the streams.
//!
//! A value can be decoded only after all before it in its stream. So streams are short, far shorter than a checksum
//! and an entry in the file's list would be worth, and a piece holds many.

use std::ops::Range;

use crate::format::codec::Piece;

/// A segment has 2 to this power positions.
pub(crate) const SEGMENT_BITS: u8 = 10;
/// The positions that share a stream. A probe decodes half as many on average, and a stream costs some ten bits.
pub(crate) const SEGMENT: usize = 1 << SEGMENT_BITS;
/// The most bits in which a piece may give a size.
const WIDEST: usize = 16;

/// The numbers of each segment of a piece that has these numbers.
pub(super) fn segments(numbers: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    numbers.clone().step_by(SEGMENT).map(move |first| first..numbers.end.min(first + SEGMENT as u64))
}

/// The streams of a piece, one for each of its segments.
pub(crate) fn split(piece: Piece<'_>) -> Result<Vec<&[u8]>, &'static str> {
    const SHORT: &str = "it is too short";
    let (&width, mut rest) = piece.bytes.split_first().ok_or(SHORT)?;
    let width = usize::from(width);
    if width > WIDEST {
        return Err("its sizes are too wide");
    }
    let count = piece.values.div_ceil(SEGMENT);
    let sizes = rest.split_off(..(count * width).div_ceil(8)).ok_or(SHORT)?;
    let mut streams = Vec::with_capacity(count);
    for segment in 0..count {
        let first_bit = segment * width;
        let bytes = [0, 1, 2, 3].map(|further| sizes.get(first_bit / 8 + further).copied().unwrap_or(0));
        let size = (u32::from_le_bytes(bytes) >> (first_bit % 8)) % (1 << width);
        streams.push(rest.split_off(..size as usize).ok_or(SHORT)?);
    }
    if rest.is_empty() { Ok(streams) } else { Err("it is too long") }
}

/// The piece that holds these streams.
#[cfg(feature = "write")]
pub(super) fn join(streams: &[Vec<u8>]) -> Vec<u8> {
    let largest = streams.iter().map(Vec::len).max().unwrap_or(0);
    let width = largest.checked_ilog2().map_or(0, |highest_bit| highest_bit as usize + 1);
    let mut sizes = vec![0; (streams.len() * width).div_ceil(8)];
    for (segment, stream) in streams.iter().enumerate() {
        for bit in 0..width {
            let place = segment * width + bit;
            sizes[place / 8] |= ((stream.len() >> bit & 1) as u8) << (place % 8);
        }
    }
    [vec![width as u8], sizes, streams.concat()].concat()
}

#[cfg(all(test, feature = "write"))]
mod tests {
    use super::*;

    #[test]
    fn streams_read_back_and_a_piece_of_another_size_is_refused() {
        let mut rng = fastrand::Rng::with_seed(8);
        for (count, longest) in [(1, 0), (64, 0), (1, 1), (5, 7), (64, 8), (64, 100), (3, 5000)] {
            let streams: Vec<Vec<u8>> = (0..count).map(|_| vec![rng.u8(..); rng.usize(..=longest)]).collect();
            let (bytes, values) = (join(&streams), count * SEGMENT - 3);
            assert_eq!(split(Piece { values, bytes: &bytes }).unwrap(), streams);
            assert_eq!(split(Piece { values, bytes: &bytes[..bytes.len() - 1] }), Err("it is too short"));
            assert_eq!(split(Piece { values, bytes: &[&bytes[..], &[0]].concat() }), Err("it is too long"));
        }
        assert_eq!(split(Piece { values: 1, bytes: &[17, 0, 0, 0] }), Err("its sizes are too wide"));
    }
}
