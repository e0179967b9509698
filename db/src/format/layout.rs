//! The bytes of a header, in each version of the format.

use morris_game::{Outcome, Table};

use super::family::Family;
use super::header::{Coverage, Digest, Form, Header};
use super::rounding::Rounding;
use super::summary::Summary;
use crate::metric::Metric;

const MAGIC: [u8; 8] = *b"\x89MORRIS\n";
/// The latest version. Every earlier one is read.
const LATEST_VERSION: u16 = 3;
/// The magic, the version and the header's size. They and the closing checksum are the same in every version.
const PREAMBLE: usize = 16;
/// The bytes of a checksum.
pub(super) const CHECKSUM: usize = 4;

/// A file holds each of these as its place in the list.
const METRICS: [Metric; 4] = [Metric::Results, Metric::Plies, Metric::Distances, Metric::Finishing];
const FORMS: [Form; 3] = [Form::Fast, Form::Small, Form::Tiny];
const COVERAGES: [Coverage; 3] = [Coverage::All, Coverage::EvenRows, Coverage::Nothing];
/// Version 1 has one byte for both.
const FORMS_IN_VERSION_1: [(Form, Coverage); 4] = [
    (Form::Fast, Coverage::All),
    (Form::Small, Coverage::All),
    (Form::Small, Coverage::Nothing),
    (Form::Small, Coverage::EvenRows),
];

/// More than any table has values, and so little that sums of counts cannot overflow.
const COUNT_BOUND: u64 = 1 << 47;

/// What a header of version 2 or 3 says of the rest of its file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub(super) file_bytes: u64,
    pub(super) model_bytes: u32,
    pub(super) model_checksum: u32,
    /// The bytes in which the list gives the size of a piece.
    pub(super) size_bytes: u8,
}

/// Where the parts of a file lie, and how its pieces are checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) header_bytes: u64,
    /// `None` in version 1.
    pub(super) extent: Option<Extent>,
    /// The checksum of the bytes that every piece's checksum begins with.
    seed: u32,
}

impl Layout {
    /// A piece's checksum covers its file's header and its own number, so a sound piece in the wrong place fails it.
    pub(super) fn checksum(&self, number: u64, piece: &[u8]) -> [u8; CHECKSUM] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.seed);
        hasher.update(&number.to_le_bytes());
        hasher.update(piece);
        hasher.finalize().to_le_bytes()
    }
}

/// Why some bytes are not a header.
pub(super) enum Unreadable {
    Damaged(&'static str),
    TooNew(u16),
}

const SHORT: Unreadable = Unreadable::Damaged("it ends within its header");

/// The size that the header at the start of a file gives for itself.
pub(super) fn header_bytes(start: &[u8]) -> Result<usize, Unreadable> {
    let &[ref magic @ .., _, _, _, _, s0, s1, s2, s3] = start.first_chunk::<PREAMBLE>().ok_or(SHORT)?;
    if *magic != MAGIC {
        return Err(Unreadable::Damaged("it does not begin as a table file does"));
    }
    Ok(u32::from_le_bytes([s0, s1, s2, s3]) as usize)
}

/// The header at the start of a file.
pub(super) fn parse(start: &[u8]) -> Result<(Header, Layout), Unreadable> {
    let size = header_bytes(start)?;
    let (covered, checksum) = start.get(..size).and_then(<[u8]>::split_last_chunk).ok_or(SHORT)?;
    let checksum = u32::from_le_bytes(*checksum);
    if crc32fast::hash(covered) != checksum {
        return Err(Unreadable::Damaged("its header fails its checksum"));
    }
    let version = u16::from_le_bytes([start[8], start[9]]);
    if version > LATEST_VERSION {
        return Err(Unreadable::TooNew(version));
    }
    let body = covered.get(PREAMBLE..).unwrap_or_default();
    let (header, extent) = parse_body(Fields(body), version).ok_or(Unreadable::Damaged("its header is malformed"))?;
    // In version 1 a piece is bound only to the family, the table and the metric.
    let seed = if version == 1 { crc32fast::hash(&body[..7]) } else { checksum };
    Ok((header, Layout { header_bytes: size as u64, extent, seed }))
}

/// The bytes of a header that are still to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }

    fn count(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes).filter(|&count| count < COUNT_BOUND)
    }
}

fn parse_body(mut fields: Fields<'_>, version: u16) -> Option<(Header, Option<Extent>)> {
    let [points, flags, mover, waiter, mover_hand, waiter_hand, metric, form] = fields.bytes()?;
    let digest = Digest(fields.bytes()?);
    let positions = fields.count()?;
    let [wins, draws, losses] = [fields.count()?, fields.count()?, fields.count()?];
    let example = fields.count()?;
    let mut header = Header {
        family: Family { points, flags: flags.into(), limit: 0, bound: 0 },
        table: Table { mover, waiter, mover_hand, waiter_hand },
        metric: *METRICS.get(usize::from(metric))?,
        form: Form::Fast,
        coverage: Coverage::All,
        losses_only: false,
        rounding: None,
        digest: None,
        positions,
        piece_bits: 16,
        state_rows: 0,
        summary: Summary { wins, draws, losses, ..Summary::default() },
    };
    let extent = match version {
        1 => {
            (header.form, header.coverage) = *FORMS_IN_VERSION_1.get(usize::from(form))?;
            None
        }
        2 | 3 => {
            header.form = *FORMS.get(usize::from(form))?;
            Some(parse_version_2(&mut fields, &mut header)?)
        }
        _ => return None,
    };
    header.digest = header.states_its_digest().then_some(digest);
    if version.max(2) != version_for(&header) {
        return None;
    }
    if header.losses_only && !may_have_losses_only(&header, extent?) {
        return None;
    }

    let summary = &mut header.summary;
    while !fields.0.is_empty() {
        summary.histogram.push(fields.count().filter(|_| summary.histogram.len() < u16::MAX.into())?);
    }
    // The length of a win in plies is its place in the histogram.
    summary.longest_win = summary.longest(Metric::Plies, Outcome::Win).map(|place| (place, example));
    Some((header, extent))
}

/// A file is written in version 2 wherever that can hold it, so that readers of that version can use it.
fn version_for(header: &Header) -> u16 {
    let needs_version_3 = header.losses_only || header.metric == Metric::Finishing || header.family.bound > 0;
    if needs_version_3 { LATEST_VERSION } else { 2 }
}

fn may_have_losses_only(header: &Header, extent: Extent) -> bool {
    let is_fast = header.form == Form::Fast && extent.model_bytes == 0;
    header.coverage == Coverage::All && (header.metric == Metric::Finishing || is_fast && header.can_spare_wins())
}

/// Reads the fields that versions 2 and 3 have before their histogram.
fn parse_version_2(fields: &mut Fields<'_>, header: &mut Header) -> Option<Extent> {
    let [more_flags] = fields.bytes()?;
    header.family.flags |= u16::from(more_flags) << 8;
    let [coverage] = fields.bytes()?;
    header.coverage = *COVERAGES.get(usize::from(coverage))?;
    header.family.limit = u16::from_le_bytes(fields.bytes()?);
    let [piece_bits @ 9..=16, size_bytes @ 1..=4, losses_only @ 0..=1, bound] = fields.bytes()? else { return None };
    header.family.bound = bound;
    header.losses_only = losses_only == 1;
    header.state_rows = u32::from_le_bytes(fields.bytes()?);
    header.piece_bits = piece_bits;
    let extent = Extent {
        file_bytes: fields.count()?,
        model_bytes: u32::from_le_bytes(fields.bytes()?),
        model_checksum: u32::from_le_bytes(fields.bytes()?),
        size_bytes,
    };
    if header.metric == Metric::Finishing {
        let [horizon @ 1..=u8::MAX, step @ 1..=u8::MAX] = fields.bytes()? else { return None };
        header.rounding = Some(Rounding { horizon, step });
    }
    Some(extent)
}

/// The bytes of a header. Their number does not depend on `extent`.
#[cfg(feature = "write")]
pub(super) fn to_bytes(header: &Header, extent: Extent) -> (Vec<u8>, Layout) {
    fn place<T: PartialEq>(list: &[T], item: T) -> u8 {
        list.iter().position(|other| *other == item).expect("the list has every variant") as u8
    }
    let Header { family, table, summary, .. } = header;
    let [flags, more_flags] = family.flags.to_le_bytes();
    let example = summary.longest_win.map_or(0, |(_, number)| number);

    let mut body = vec![family.points, flags, table.mover, table.waiter, table.mover_hand, table.waiter_hand];
    body.extend([place(&METRICS, header.metric), place(&FORMS, header.form)]);
    body.extend(header.digest.map_or([0; 16], |digest| digest.0));
    for count in [header.positions, summary.wins, summary.draws, summary.losses, example] {
        body.extend(count.to_le_bytes());
    }
    body.extend([more_flags, place(&COVERAGES, header.coverage)]);
    body.extend(family.limit.to_le_bytes());
    body.extend([header.piece_bits, extent.size_bytes, header.losses_only.into(), family.bound]);
    body.extend(header.state_rows.to_le_bytes());
    body.extend(extent.file_bytes.to_le_bytes());
    body.extend(extent.model_bytes.to_le_bytes());
    body.extend(extent.model_checksum.to_le_bytes());
    body.extend(header.rounding.iter().flat_map(|rounding| [rounding.horizon, rounding.step]));
    body.extend(summary.histogram.iter().flat_map(|count| count.to_le_bytes()));

    let size = (PREAMBLE + body.len() + CHECKSUM) as u32;
    let version = version_for(header);
    let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &[0; 2], &size.to_le_bytes(), &body].concat();
    let seed = crc32fast::hash(&bytes);
    bytes.extend(seed.to_le_bytes());
    (bytes, Layout { header_bytes: size.into(), extent: Some(extent), seed })
}
