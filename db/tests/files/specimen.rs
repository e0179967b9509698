//! A directory with one table of made-up values, whose files a test can replace.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use morris_db::storage::{BLOCK, Directory, Header, NewFile, Results, Summary, encode_block};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Outcome, Position, Rules, Table, Value};
use tempfile::TempDir;

pub const METRICS: [Metric; 2] = [Metric::Results, Metric::Plies];

pub struct Specimen {
    pub rules: Rules,
    pub table: Table,
    pub values: Vec<Value>,
    pub directory: Directory,
    /// The file of each of the [`METRICS`].
    files: [NewFile; 2],
    _scratch: TempDir,
}

impl Specimen {
    /// Stores a table of `five` with the value that `value` gives to each number.
    pub fn new(table: &str, value: impl FnMut(u64) -> Value) -> Self {
        Self::with_headers(table, value, |_| {})
    }

    /// The same, in files whose headers are as `adjust` leaves them.
    pub fn with_headers(table: &str, value: impl FnMut(u64) -> Value, adjust: impl Fn(&mut Header)) -> Self {
        let (rules, table): (Rules, Table) = ("five".parse().unwrap(), table.parse().unwrap());
        let index = Index::new(rules, table);
        let values: Vec<Value> = (0..index.size()).map(value).collect();
        let files = METRICS.map(|metric| {
            let (mut header, mut pieces) = (Header::new(rules, table, metric), Vec::new());
            adjust(&mut header);
            for (number, (results, lengths)) in (0..).zip(values.chunks(BLOCK).map(Results::from_values)) {
                let lengths = (metric == Metric::Plies).then_some(&lengths);
                header.summary = header.summary.merge(Summary::of_block(&index, number, &results, lengths));
                pieces.extend(encode_block(&header, &results, lengths));
            }
            NewFile::new(header, pieces)
        });
        let scratch = tempfile::tempdir().unwrap();
        let directory = Directory::new(scratch.path());
        files.iter().for_each(|file| directory.store(file).unwrap());
        Self { rules, table, values, directory, files, _scratch: scratch }
    }

    /// Two blocks, and files so small that a test can afford to spoil every bit.
    pub fn regular() -> Self {
        let value = |number: u64| match number / 40 % 3 {
            0 => Outcome::Draw.into(),
            turn => Value::in_plies(turn as u16 + 2 * (number / 30_000) as u16),
        };
        let specimen = Self::new("5-4", value);
        assert_eq!(specimen.file(Metric::Results).pieces.len(), 2);
        specimen
    }

    pub fn file(&self, metric: Metric) -> NewFile {
        self.files[usize::from(metric == Metric::Plies)].clone()
    }

    /// The bytes of the sound file.
    pub fn image(&self, metric: Metric) -> Vec<u8> {
        self.file(metric).to_bytes()
    }

    pub fn path(&self, metric: Metric) -> PathBuf {
        self.directory.path(self.rules, self.table, metric)
    }

    /// Writes over a file in place.
    pub fn replace(&self, metric: Metric, bytes: &[u8]) {
        // Some file systems wait for the disk when a file is emptied first.
        let mut file = fs::File::options().write(true).create(true).truncate(false).open(self.path(metric)).unwrap();
        file.write_all(bytes).unwrap();
        file.set_len(bytes.len() as u64).unwrap();
    }

    pub fn database(&self) -> Database {
        Database::open(self.directory.root()).unwrap()
    }

    /// A win, a draw and a loss from each block where it has them, with their values.
    pub fn samples(&self) -> Vec<(Position, Value)> {
        let index = Index::new(self.rules, self.table);
        let first_copy =
            |number: usize| index.position(number as u64).filter(|p| index.number(p) == Some(number as u64));
        let find = |block: usize, outcome: Outcome| {
            let numbers = (block * BLOCK..self.values.len()).take(BLOCK).rev();
            numbers
                .filter(|&n| self.values[n].outcome() == outcome)
                .find_map(|n| Some((first_copy(n)?, self.values[n])))
        };
        let blocks = 0..self.values.len().div_ceil(BLOCK);
        blocks
            .flat_map(|block| [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|o| find(block, o)))
            .flatten()
            .collect()
    }

    /// Opens a file and tests its checksums, as a solve does before it trusts one.
    pub fn check(&self, metric: Metric) -> Result<(), Error> {
        self.directory.require(self.rules, self.table, metric)?.check()
    }
}

/// The size that the header at the start of a file gives for itself.
pub fn header_size(image: &[u8]) -> usize {
    u32::from_le_bytes(image[12..16].try_into().unwrap()) as usize
}

/// Makes the header's checksum fit its bytes, if it lies within the file.
pub fn repair_header(image: &mut [u8]) {
    let size = header_size(image);
    if let Some((covered, checksum)) = image.get_mut(..size).and_then(<[u8]>::split_last_chunk_mut) {
        *checksum = crc32fast::hash(covered).to_le_bytes();
    }
}
