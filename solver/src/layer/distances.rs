//! The distances of a layer: for each win and loss, the plies to the next capture, placement or end.
//!
//! Each wanted position has a byte, its *stamp*. Within a row the stamps lie table by table, each in the order of its
//! index, so that a block's can be copied out. The few distances that a byte cannot hold are kept in a map.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::cast_slice;
use morris_db::Index;
use morris_db::storage::{BLOCK, Bmi, Results};
use morris_game::{Rules, Table};

use super::wanted::Wanted;
use crate::kernel::cell::{Cell, Column, Row};
use crate::kernel::encoding::Encoding;
use crate::kernel::planes::Planes;
use crate::kernel::sheet::Sheet;
use crate::simd::ops::{Lane, Strip};

/// The stamp of every distance that is too long for a byte. Tests lower it, since small games have short distances.
pub(super) const LONG: u8 = if cfg!(test) { 9 } else { u8::MAX };

/// Where the stamps are in a row of a sheet, and the distances that they cannot hold.
///
/// The row begins with a lane for each run of columns, which the search uses for a bit of its own.
pub(super) struct Stamps {
    /// For each wanted column, the byte of the row that is its stamp.
    places: Vec<u32>,
    /// The bytes of a row that each table's stamps take.
    tables: Vec<(Table, Range<usize>)>,
    /// By row and place.
    long: Mutex<BTreeMap<(Row, usize), u16>>,
}

/// The bytes before the first stamp of a row.
fn lead(wanted: Wanted) -> usize {
    Planes::strips(wanted.layer.stones) * size_of::<Lane>()
}

impl Stamps {
    pub(super) fn new(wanted: Wanted) -> Self {
        let mut places = vec![0; 1 << wanted.layer.stones];
        let mut tables = Vec::new();
        let mut next = lead(wanted);
        for table in wanted.tables() {
            let first = next;
            for column in Wanted::only(table).columns() {
                places[column.index()] = next as u32;
                next += 1;
            }
            tables.push((table, first..next));
        }
        Self { places, tables, long: Mutex::default() }
    }

    /// The strips in a row of the sheet.
    pub(super) fn width(rules: Rules, wanted: Wanted) -> usize {
        let stamps: u64 = wanted.tables().map(|table| Index::new(rules, table).columns()).sum();
        (lead(wanted) + stamps as usize).div_ceil(size_of::<Strip>())
    }

    /// The byte of a row that is its first stamp.
    pub(super) fn first_place(&self) -> usize {
        self.tables.first().map_or(0, |(_, places)| places.start)
    }

    /// The byte of a row that is this wanted column's stamp.
    #[inline(always)]
    pub(super) fn place(&self, column: Column) -> usize {
        self.places[column.index()] as usize
    }

    /// The stamp for a distance of this cell. If that is [`LONG`], the distance itself is put away.
    #[inline(always)]
    pub(super) fn stamp(&self, cell: Cell, distance: u16) -> u8 {
        if distance >= LONG.into() {
            self.put_away(cell, distance);
        }
        distance.min(LONG.into()) as u8
    }

    /// The distance that the stamp at some place of a row stands for.
    #[inline(always)]
    pub(super) fn distance(&self, row: Row, place: usize, stamp: u8) -> u16 {
        if stamp == LONG { self.look_up(row, place) } else { stamp.into() }
    }

    #[cold]
    fn put_away(&self, cell: Cell, distance: u16) {
        self.long().insert((cell.row, self.place(cell.column)), distance);
    }

    #[cold]
    fn look_up(&self, row: Row, place: usize) -> u16 {
        self.long()[&(row, place)]
    }

    fn long(&self) -> MutexGuard<'_, BTreeMap<(Row, usize), u16>> {
        self.long.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The distances of a solved layer.
pub(crate) struct Distances {
    pub(super) stamps: Stamps,
    pub(super) sheet: Sheet,
}

impl Distances {
    /// The memory that the distances of these tables take: a little over a byte for each position.
    pub(crate) fn bytes(rules: Rules, wanted: Wanted) -> usize {
        wanted.layer.rows(rules) * Stamps::width(rules, wanted) * size_of::<Strip>()
    }

    /// The distances of block `number` of `table`, whose results are given: those of its wins, and those of its losses.
    pub(crate) fn of_block(&self, table: Table, number: u64, results: &Results) -> [Vec<u16>; 2] {
        let (_, places) = self.stamps.tables.iter().find(|(own, _)| *own == table).expect("a table of this layer");
        let first = number as usize * BLOCK;
        let stamps = self.copy_stamps(places, first..first + results.size());
        [results.wins(), results.losses()].map(|plane| {
            let selected = Bmi::detect().select(&stamps, plane);
            let mut distances: Vec<u16> = selected.iter().map(|&stamp| stamp.into()).collect();
            if selected.contains(&LONG) {
                let positions = set_bits(plane).map(|at| first + at);
                for (distance, position) in distances.iter_mut().zip(positions) {
                    let row = Row::at(position / places.len());
                    *distance = self.stamps.distance(row, places.start + position % places.len(), *distance as u8);
                }
            }
            distances
        })
    }

    /// The stamps of some positions of the table that has these `places` in each row.
    fn copy_stamps(&self, places: &Range<usize>, positions: Range<usize>) -> Vec<u8> {
        let mut stamps = Vec::with_capacity(positions.len());
        let mut next = positions.start;
        while next < positions.end {
            let row: &[u8] = cast_slice(self.sheet.row(Row::at(next / places.len())));
            let rest_of_row = &row[places.clone()][next % places.len()..];
            let count = rest_of_row.len().min(positions.end - next);
            stamps.extend_from_slice(&rest_of_row[..count]);
            next += count;
        }
        stamps
    }
}

fn set_bits(plane: &[u64]) -> impl Iterator<Item = usize> {
    (0..64 * plane.len()).filter(|at| plane[at / 64] >> (at % 64) & 1 == 1)
}
