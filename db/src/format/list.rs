//! The list that says where a file's pieces lie. It is read a group of pieces at a time.
//!
//! Version 1 lists every piece's offset. Version 2 lists, for each group, its first offset and its pieces' sizes.

use std::ops::Range;

use super::layout::Layout;

/// The pieces in a group. No block has more, so a block lies within one group.
pub(super) const GROUP: u64 = 128;
/// The bytes of an offset.
const OFFSET: u64 = 8;

/// The list of one file.
#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    start: u64,
    pieces: u64,
    /// The bytes of a piece's size, or `None` in version 1.
    size_bytes: Option<u64>,
}

/// Where the pieces of one group lie.
#[derive(Debug)]
pub(super) struct Group {
    start: u64,
    /// The beginning of each piece and the end of the last, counted from `start`. They never decrease.
    bounds: Vec<u32>,
}

impl List {
    pub(super) fn new(layout: &Layout, pieces: u64) -> Self {
        let model_bytes = layout.extent.map_or(0, |extent| extent.model_bytes);
        let size_bytes = layout.extent.map(|extent| extent.size_bytes.into());
        Self { start: layout.header_bytes + u64::from(model_bytes), pieces, size_bytes }
    }

    pub(super) fn groups(&self) -> u64 {
        self.pieces.div_ceil(GROUP)
    }

    /// The numbers of the pieces in a group.
    pub(super) fn pieces_of(&self, group: u64) -> Range<u64> {
        group * GROUP..self.pieces.min((group + 1) * GROUP)
    }

    /// Where the list ends, and the first piece begins.
    pub(super) fn end(&self) -> u64 {
        match self.size_bytes {
            None => self.start + OFFSET * (self.pieces + 1),
            Some(size_bytes) => self.start + OFFSET * self.groups() + size_bytes * self.pieces,
        }
    }

    /// The bytes of the file that describe a group.
    pub(super) fn bytes_of(&self, group: u64) -> Range<u64> {
        let Range { start: first, end } = self.pieces_of(group);
        match self.size_bytes {
            None => self.start + OFFSET * first..self.start + OFFSET * (end + 1),
            Some(size_bytes) => {
                let start = self.start + OFFSET * group + size_bytes * first;
                start..start + OFFSET + size_bytes * (end - first)
            }
        }
    }

    /// Reads [those bytes](Self::bytes_of), unless they make no sense.
    pub(super) fn parse(&self, bytes: &[u8]) -> Option<Group> {
        let (start, rest) = bytes.split_first_chunk()?;
        let start = u64::from_le_bytes(*start);
        let mut bounds = vec![0_u32];
        for field in rest.chunks(self.size_bytes.unwrap_or(OFFSET) as usize) {
            let number = field.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
            let previous = u64::from(bounds[bounds.len() - 1]);
            let end = if self.size_bytes.is_some() { previous + number } else { number.checked_sub(start)? };
            bounds.push(u32::try_from(end).ok().filter(|_| end >= previous)?);
        }
        start.checked_add(u32::MAX.into())?;
        Some(Group { start, bounds })
    }

    /// The bytes of a list in the current version, for pieces of these sizes.
    #[cfg(feature = "write")]
    pub(super) fn to_bytes(self, sizes: &[u64]) -> Vec<u8> {
        let size_bytes = self.size_bytes.expect("version 1 is never written") as usize;
        let mut bytes = Vec::new();
        let mut offset = self.end();
        for group in sizes.chunks(GROUP as usize) {
            bytes.extend(offset.to_le_bytes());
            for size in group {
                bytes.extend(&size.to_le_bytes()[..size_bytes]);
                offset += size;
            }
        }
        bytes
    }
}

impl Group {
    /// The bytes of the file that some pieces of this group take.
    pub(super) fn bytes_of(&self, pieces: Range<u64>) -> Range<u64> {
        let first = (pieces.start % GROUP) as usize;
        let count = (pieces.end - pieces.start) as usize;
        self.start + u64::from(self.bounds[first])..self.start + u64::from(self.bounds[first + count])
    }
}
