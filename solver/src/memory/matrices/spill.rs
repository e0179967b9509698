//! The worths that a search has found, kept on the disk until the table's files are made.
//!
//! In memory they would lie scattered among all that the search has freed, and leave no room for anything larger.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Mutex;

use morris_db::Error;
use rayon::prelude::*;

use super::row::WorthRow;
use super::scale::Scale;

/// Many matrices of a row are alike, which even the quickest level finds.
const COMPRESSION_LEVEL: i32 = 1;

/// Where a row is in the file.
struct Place {
    start: u64,
    bytes: usize,
}

/// The rows of one table in a temporary file. That has no name, so even a killed solve leaves nothing behind.
pub(super) struct Spill<'a, S> {
    folder: &'a Path,
    file: Mutex<File>,
    places: Vec<Place>,
    scale: PhantomData<S>,
}

impl<'a, S: Scale> Spill<'a, S> {
    /// Writes some `rows` to a file in `folder`, each as soon as it is made.
    pub(super) fn new(folder: &'a Path, rows: impl IndexedParallelIterator<Item = WorthRow<S>>) -> Result<Self, Error> {
        let write = || {
            let file = Mutex::new(tempfile::tempfile_in(folder)?);
            let places = rows.map(|row| append(&file, &compress(&row.to_bytes())?)).collect::<io::Result<_>>()?;
            Ok(Self { folder, file, places, scale: PhantomData })
        };
        write().map_err(Error::io("write a temporary file in", folder))
    }

    /// The row with this `number`.
    pub(super) fn row(&self, number: usize) -> Result<WorthRow<S>, Error> {
        let bytes = read(&self.file, &self.places[number]).and_then(|compressed| zstd::decode_all(&compressed[..]));
        Ok(WorthRow::from_bytes(&bytes.map_err(Error::io("read a temporary file in", self.folder))?))
    }
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
    // A fault of the disk must not become a wrong value.
    compressor.include_checksum(true)?;
    compressor.compress(bytes)
}

fn append(file: &Mutex<File>, bytes: &[u8]) -> io::Result<Place> {
    let mut file = file.lock().expect("no writer panics");
    let start = file.stream_position()?;
    file.write_all(bytes)?;
    Ok(Place { start, bytes: bytes.len() })
}

fn read(file: &Mutex<File>, place: &Place) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; place.bytes];
    let mut file = file.lock().expect("no reader panics");
    file.seek(SeekFrom::Start(place.start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::super::matrix::Worths;
    use super::super::row::RowBuilder;
    use super::super::scale::Results;
    use super::*;

    /// Has so many columns as its `number` says, each with bytes of its own.
    fn row(number: usize) -> WorthRow<Results> {
        let mut builder = RowBuilder::new();
        (0..number).for_each(|column| builder.push(Worths::Mixed(&(number * column).to_le_bytes())));
        builder.finish()
    }

    #[test]
    fn rows_read_back_in_any_order_and_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let spill = Spill::new(folder.path(), (0..200).into_par_iter().map(row)).unwrap();
        for number in (0..200).rev() {
            assert_eq!(spill.row(number).unwrap().to_bytes(), row(number).to_bytes());
        }
        drop(spill);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_damaged_row_and_a_missing_folder_are_errors() {
        let folder = tempfile::tempdir().unwrap();
        let mut spill = Spill::new(folder.path(), (9..10).into_par_iter().map(row)).unwrap();
        let file = spill.file.get_mut().unwrap();
        file.seek(SeekFrom::End(-8)).unwrap();
        file.write_all(b"junk").unwrap();
        assert!(spill.row(0).err().unwrap().to_string().starts_with("cannot read a temporary file in"));

        let error = Spill::new(&folder.path().join("absent"), (0..1).into_par_iter().map(row)).err().unwrap();
        assert!(error.to_string().starts_with("cannot write a temporary file in"));
    }
}
