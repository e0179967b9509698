//! Writing one file of a table.

use std::io::{self, Write};

use morris_game::Outcome;

use super::block::{Lengths, Results};
use super::block_digits::Digits;
use super::codec::encode::{encode_digit_planes, encode_entries, encode_results};
use super::header::Header;
use super::layout::{self, CHECKSUM, Extent};
use super::list::List;
use crate::metric::Metric;

/// A file that is ready to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewFile {
    /// Its header.
    pub header: Header,
    /// Its [model](crate::storage::TableFile::model).
    pub model: Vec<u8>,
    /// Its pieces in order, as [`encode_block`] makes them, and then those of any states.
    pub pieces: Vec<Vec<u8>>,
}

impl NewFile {
    /// A file without a model.
    pub fn new(header: Header, pieces: Vec<Vec<u8>>) -> Self {
        Self { header, model: Vec::new(), pieces }
    }

    /// Writes the file, in version 2 of the format, or in version 3 if it needs that.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let sizes: Vec<u64> = self.pieces.iter().map(|piece| (piece.len() + CHECKSUM) as u64).collect();
        let largest = sizes.iter().copied().max().unwrap_or(1);
        let mut extent = Extent {
            file_bytes: 0,
            model_bytes: self.model.len() as u32,
            model_checksum: crc32fast::hash(&self.model),
            size_bytes: (largest.ilog2() / 8 + 1) as u8,
        };
        // The header states the size of the file, which depends on the header's own.
        let (_, draft) = layout::to_bytes(&self.header, extent);
        let list = List::new(&draft, sizes.len() as u64);
        extent.file_bytes = list.end() + sizes.iter().sum::<u64>();
        let (header, layout) = layout::to_bytes(&self.header, extent);

        out.write_all(&header)?;
        out.write_all(&self.model)?;
        out.write_all(&list.to_bytes(&sizes))?;
        for (number, piece) in (0..).zip(&self.pieces) {
            out.write_all(piece)?;
            out.write_all(&layout.checksum(number, piece))?;
        }
        Ok(())
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("a vector takes every write");
        bytes
    }
}

/// Compresses one block into the pieces of a file with this header.
///
/// A file that has [only the losses' entries](Header::losses_only) needs no wins in `lengths`, and ignores any.
///
/// # Panics
///
/// If a file of lengths is not given the `lengths` that go with these results.
pub fn encode_block(header: &Header, results: &Results, lengths: Option<&Lengths>) -> Vec<Vec<u8>> {
    let piece_size = 1 << header.piece_bits;
    let size = results.size();
    let mut unwritten = [Outcome::Win, Outcome::Loss].map(|outcome| (outcome, lengths.map(|all| all.of(outcome))));

    let encode = |start: usize| {
        let values = start..size.min(start + piece_size);
        let mut piece = Vec::new();
        match header.metric {
            Metric::Results if values.len() == size => encode_results(results, &mut piece),
            Metric::Results => encode_results(&results.slice(values), &mut piece),
            _ => {
                let entries = unwritten.each_mut().map(|(outcome, entries)| {
                    if header.losses_only && *outcome == Outcome::Win {
                        return &[][..];
                    }
                    let own = ..results.count(*outcome, values.clone());
                    entries.as_mut().and_then(|entries| entries.split_off(own)).expect("the lengths fit the results")
                });
                encode_entries(header.metric, entries, &mut piece);
            }
        }
        piece
    };
    (0..size).step_by(piece_size).map(encode).collect()
}

/// The same as [`encode_block`] gives for the [lengths](Digits::lengths) of these digits, but quicker.
pub fn encode_digits(header: &Header, results: &Results, digits: &Digits) -> Vec<Vec<u8>> {
    let with_wins = header.has_win_entries();
    let fit_in_bytes = |outcome: Outcome| digits.unusual.of(outcome).iter().all(|&distance| distance <= u8::MAX.into());
    let is_one_piece = results.size() <= 1 << header.piece_bits;
    if !(is_one_piece && fit_in_bytes(Outcome::Loss) && (!with_wins || fit_in_bytes(Outcome::Win))) {
        return encode_block(header, results, Some(&digits.lengths(results)));
    }
    let mut piece = Vec::new();
    encode_digit_planes(results, digits, with_wins, &mut piece);
    vec![piece]
}
