//! Reading one file of a table.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use morris_game::{Outcome, PointSet, Rules, Table};

use super::block::{Lengths, Results};
use super::codec::{Piece, decode_entries, decode_results};
use super::family::Family;
use super::header::{Coverage, Header};
use super::layout::{self, CHECKSUM, Layout, Unreadable};
use super::list::{GROUP, Group, List};
use super::state_codec::decode_state_row;
use super::tiny::Predictor;
use crate::error::Error;
use crate::index::{BLOCK, Index};
use crate::metric::Metric;
use crate::scope::as_stored;
use crate::source::{Backend, Source};
use crate::states::index::StateIndex;
use crate::states::memories::Party;
use crate::states::packing::Packing;
use crate::states::row::StateRow;

/// The bytes that are read first. Nearly every header lies within them.
const FIRST_READ: u64 = 4096;

/// An open file, whose header has been checked. Each piece is checked when it is read.
#[derive(Debug)]
pub struct TableFile {
    path: PathBuf,
    source: Box<dyn Source>,
    index: Index,
    header: Header,
    layout: Layout,
    list: List,
    groups: Vec<OnceLock<Group>>,
    predictor: OnceLock<Predictor>,
    serial: usize,
}

impl TableFile {
    /// Opens the file that holds this metric of this table. `None` if there is no such file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or its header is damaged, too new, or that of another file.
    pub fn open(backend: &dyn Backend, rules: Rules, table: Table, metric: Metric) -> Result<Option<Self>, Error> {
        static OPENED: AtomicUsize = AtomicUsize::new(0);
        let rules = as_stored(backend, rules);
        let family = Family::of(rules, table);
        let name = family.file_name(table, metric);
        let path = backend.path(&name);
        let Some(source) = backend.source(&name).map_err(Error::io("open", &path))? else { return Ok(None) };
        let (header, layout) = read_header(&*source, &path)?;
        if (header.family, header.table, header.metric) != (family, table, metric) {
            let holds = format!("the {} of table {} of {}", header.metric, header.table, header.family);
            return Err(Error::Foreign { path, holds });
        }
        let index = Index::new(rules, table);
        if header.positions != index.size() {
            return Err(Error::Damaged { path, reason: "its header gives the wrong number of positions".into() });
        }
        let has_all_states = header.state_rows == 0 || header.coverage == Coverage::All;
        if header.state_rows != Header::new(rules, table, metric).state_rows || !has_all_states {
            return Err(Error::Damaged { path, reason: "its header gives the wrong number of states".into() });
        }
        let list = List::new(&layout, header.all_pieces());
        let groups = (0..list.groups()).map(|_| OnceLock::new()).collect();
        let serial = OPENED.fetch_add(1, Ordering::Relaxed);
        let file = Self { path, source, index, header, layout, list, groups, predictor: OnceLock::new(), serial };
        file.check_size()?;
        Ok(Some(file))
    }

    /// Opens a file that must be there.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), and if the file is [missing](Error::is_missing).
    pub fn require(backend: &dyn Backend, rules: Rules, table: Table, metric: Metric) -> Result<Self, Error> {
        Self::open(backend, rules, table, metric)?.ok_or_else(|| Error::missing(rules, table, metric, backend.root()))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file says of itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The index of its table.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.source.size()
    }

    /// The size of all that comes before its pieces: its header, its model and its list.
    pub fn head_bytes(&self) -> u64 {
        self.list.end()
    }

    /// Tests every checksum.
    ///
    /// # Errors
    ///
    /// If one fails, or the file cannot be read.
    pub fn check(&self) -> Result<(), Error> {
        self.predictor()?;
        (0..self.list.groups()).try_for_each(|group| self.decode(self.list.pieces_of(group), |_, _| Ok(())).map(drop))
    }

    /// What the file's codec needs besides a piece, such as the weights of a predictor. Most files have none.
    ///
    /// # Errors
    ///
    /// If it fails its checksum, or cannot be read.
    pub fn model(&self) -> Result<Cow<'_, [u8]>, Error> {
        let extent = self.layout.extent.unwrap_or_default();
        let start = self.layout.header_bytes;
        let model = self.read(start..start + u64::from(extent.model_bytes))?;
        if crc32fast::hash(&model) != extent.model_checksum {
            return Err(self.damaged("its model fails its checksum"));
        }
        Ok(model)
    }

    /// Decodes a block of a file of results, as it is stored: with draws in the rows that the file does not cover.
    ///
    /// # Errors
    ///
    /// If the block is damaged, or cannot be read.
    pub fn results(&self, block: u64) -> Result<Results, Error> {
        let pieces = self.header.pieces_of(block);
        let mut parts = match self.predictor()? {
            Some(predictor) => {
                self.decode(pieces, |number, piece| predictor.results(piece, self.header.numbers(number)))
            }
            None => self.decode(pieces, |_, piece| decode_results(piece)),
        }?;
        Ok(if parts.len() == 1 { parts.remove(0) } else { Results::join(&parts) })
    }

    /// Decodes a block of a file of lengths, given the same block's results in the rows that the file covers.
    ///
    /// The list of the wins is empty unless the file [has their entries](Header::has_win_entries).
    ///
    /// # Errors
    ///
    /// If the block is damaged, does not fit the results, or cannot be read.
    pub fn lengths(&self, block: u64, results: &Results) -> Result<Lengths, Error> {
        let mut lengths = Lengths::default();
        let mut done = 0;
        let predictor = self.predictor()?;
        let results = if self.header.losses_only { &results.without_wins() } else { results };
        self.decode(self.header.pieces_of(block), |number, piece| {
            let values = done..done + piece.values;
            if values.end > results.size() {
                return Err("it does not fit the results");
            }
            done = values.end;
            if let Some(predictor) = predictor {
                return predictor.lengths(piece, self.header.numbers(number), &results.outcomes(values), &mut lengths);
            }
            lengths.wins.extend(decode_entries(piece, Outcome::Win, results.count(Outcome::Win, values.clone()))?);
            lengths.losses.extend(decode_entries(piece, Outcome::Loss, results.count(Outcome::Loss, values))?);
            Ok(())
        })?;
        if done < results.size() {
            return Err(self.inconsistent(format!("block {block}: it does not fit the results")));
        }
        Ok(lengths)
    }

    /// Decodes a row of [states](crate::storage::states). Unlike a block of lengths, it needs no other file.
    ///
    /// # Errors
    ///
    /// If the file has no such row, or it is damaged or cannot be read.
    pub fn state_row(&self, row: usize) -> Result<StateRow, Error> {
        let mover = Party::mover(self.index.rules(), self.index.table());
        self.state_row_with(row, |stones| mover.count(stones))
    }

    /// The same, for a caller that has a quicker way to count the mover's memories, such as
    /// [`MemoryCounts`](crate::storage::states::MemoryCounts).
    ///
    /// # Errors
    ///
    /// As for [`state_row`](Self::state_row).
    pub fn state_row_with(&self, row: usize, mover_memories: impl Fn(PointSet) -> usize) -> Result<StateRow, Error> {
        let index = StateIndex::new(self.index.rules(), self.index.table());
        let index = index.ok_or_else(|| self.inconsistent("it has no states"))?;
        let packing = Packing::of(index, self.header.metric);
        let number = self.header.pieces() + row as u64;
        self.decode_piece(number, |piece| decode_state_row(piece, index, row, packing, &mover_memories))
    }

    /// The pieces of all its states. They are the same in every form.
    ///
    /// # Errors
    ///
    /// If one is damaged or cannot be read.
    pub fn state_pieces(&self) -> Result<Vec<Vec<u8>>, Error> {
        let copy = |number: u64| self.decode_piece(number, |piece| Ok(piece.bytes.to_vec()));
        (self.header.pieces()..self.header.all_pieces()).map(copy).collect()
    }

    /// The predictor in the file's model, if it has one. It is read on first use, and kept.
    pub(crate) fn predictor(&self) -> Result<Option<&Predictor>, Error> {
        if self.layout.extent.is_none_or(|extent| extent.model_bytes == 0) {
            return Ok(None);
        }
        if let Some(predictor) = self.predictor.get() {
            return Ok(Some(predictor));
        }
        let predictor = Predictor::read(self.index, &self.header, &self.model()?);
        let predictor = predictor.map_err(|reason| self.inconsistent(format!("its model: {reason}")))?;
        Ok(Some(self.predictor.get_or_init(|| predictor)))
    }

    /// A number that no other open file has had, for the keys of caches.
    pub(crate) fn serial(&self) -> usize {
        self.serial
    }

    /// Hands one piece to `decode`, if it passes its checksum.
    pub(crate) fn decode_piece<T>(
        &self,
        number: u64,
        mut decode: impl FnMut(Piece<'_>) -> Result<T, &'static str>,
    ) -> Result<T, Error> {
        Ok(self.decode(number..number + 1, |_, piece| decode(piece))?.remove(0))
    }

    /// The error for a fault that the checksums show, as a solve will see for itself.
    fn damaged(&self, reason: impl Into<String>) -> Error {
        Error::Damaged { path: self.path.clone(), reason: reason.into() }
    }

    /// The error for a fault under sound checksums.
    pub(crate) fn inconsistent(&self, reason: impl Into<String>) -> Error {
        Error::Inconsistent { path: self.path.clone(), reason: reason.into() }
    }

    /// The same, for a fault in one piece.
    pub(crate) fn inconsistent_piece(&self, number: u64, reason: &str) -> Error {
        self.inconsistent(self.in_piece(number, reason))
    }

    fn in_piece(&self, number: u64, reason: &str) -> String {
        match number.checked_sub(self.header.pieces()).filter(|_| self.header.state_rows > 0) {
            Some(row) => format!("row {row} of the states: {reason}"),
            None => format!("block {}: {reason}", (number << self.header.piece_bits) / BLOCK as u64),
        }
    }

    /// Reads some pieces of one group at once, and hands each to `decode`, with its number, if it passes its checksum.
    fn decode<T>(
        &self,
        pieces: Range<u64>,
        mut decode: impl FnMut(u64, Piece<'_>) -> Result<T, &'static str>,
    ) -> Result<Vec<T>, Error> {
        if pieces.is_empty() || pieces.end > self.header.all_pieces() {
            return Err(self.inconsistent_piece(pieces.start, "the file does not hold it"));
        }
        let group = self.group(pieces.start / GROUP)?;
        let span = group.bytes_of(pieces.clone());
        let bytes = self.read(span.clone())?;
        let decode_one = |number: u64| {
            let own = group.bytes_of(number..number + 1);
            let stored = &bytes[(own.start - span.start) as usize..(own.end - span.start) as usize];
            let piece = self.unwrap(number, stored).map_err(|reason| self.damaged(self.in_piece(number, reason)))?;
            decode(number, piece).map_err(|reason| self.inconsistent_piece(number, reason))
        };
        pieces.map(decode_one).collect()
    }

    /// Takes the checksum off a stored piece.
    fn unwrap<'a>(&self, number: u64, stored: &'a [u8]) -> Result<Piece<'a>, &'static str> {
        let (bytes, checksum) = stored.split_last_chunk::<CHECKSUM>().ok_or("it is too short")?;
        if self.layout.checksum(number, bytes) != *checksum {
            return Err("it fails its checksum");
        }
        let numbers = self.header.numbers(number);
        Ok(Piece { values: (numbers.end - numbers.start) as usize, bytes })
    }

    fn group(&self, number: u64) -> Result<&Group, Error> {
        let slot = &self.groups[number as usize];
        if let Some(group) = slot.get() {
            return Ok(group);
        }
        let group = self.list.parse(&self.read(self.list.bytes_of(number))?);
        let group = group.ok_or_else(|| self.damaged("its list of blocks is malformed"))?;
        Ok(slot.get_or_init(|| group))
    }

    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, Error> {
        if range.end > self.bytes() {
            return Err(self.damaged("it points beyond its own end"));
        }
        read(&*self.source, &self.path, range)
    }

    /// Tests that the file is neither cut short nor too long.
    fn check_size(&self) -> Result<(), Error> {
        let stated = match self.layout.extent {
            Some(extent) => Some(extent.file_bytes),
            // The list of version 1 ends with the size.
            None if self.list.end() <= self.bytes() => {
                self.read(self.list.end() - 8..self.list.end())?.first_chunk().copied().map(u64::from_le_bytes)
            }
            None => None,
        };
        if stated != Some(self.bytes()) {
            return Err(self.damaged(format!("its size, {} bytes, is not what it states", self.bytes())));
        }
        Ok(())
    }
}

/// Exactly the bytes in `range`, whatever the source does.
fn read<'a>(source: &'a dyn Source, path: &Path, range: Range<u64>) -> Result<Cow<'a, [u8]>, Error> {
    let length = (range.end - range.start) as usize;
    if length == 0 {
        return Ok(Cow::default());
    }
    let bytes = source.read_at(range.start, length).map_err(Error::io("read", path))?;
    if bytes.len() != length {
        return Err(Error::io("read", path)(std::io::ErrorKind::UnexpectedEof.into()));
    }
    Ok(bytes)
}

fn read_header(source: &dyn Source, path: &Path) -> Result<(Header, Layout), Error> {
    let refuse = |fault: Unreadable| match fault {
        Unreadable::Damaged(reason) => Error::Damaged { path: path.into(), reason: reason.into() },
        Unreadable::TooNew(version) => Error::TooNew { path: path.into(), version },
    };
    let mut start = read(source, path, 0..source.size().min(FIRST_READ))?;
    let size = layout::header_bytes(&start).map_err(refuse)? as u64;
    if FIRST_READ < size && size <= source.size() {
        start = read(source, path, 0..size)?;
    }
    layout::parse(&start).map_err(refuse)
}
