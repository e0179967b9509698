//! Which positions of a table we do not lose, decoded whole for quick look-ups.

use std::io;

use memmap2::MmapMut;
use morris_db::Metric;
use morris_db::storage::{BLOCK, Bmi, Directory, Rows, StoredTable, rank};
use morris_game::{PointSet, Rules, Symmetry, Table};
use rayon::prelude::*;

use crate::error::Error;
use crate::format::{POINTS, Turn};

/// Finds positions in their tables as [`Index`](morris_db::Index) does, but from a list of the row of every set of points.
pub(crate) struct Locator {
    symmetries: &'static [Symmetry],
    classes: Vec<u32>,
    bmi: Bmi,
}

/// The row of a set of occupied points times 16, and the number of a symmetry that takes it there.
#[derive(Clone, Copy)]
pub(crate) struct Class(u32);

/// Where some stones are in their table.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    row: u32,
    /// The column if the turn is ours, so that they wait.
    column: u32,
}

impl Locator {
    /// For positions with up to so many `stones` on the board.
    pub(crate) fn new(rules: Rules, stones: u8) -> Self {
        let symmetries = rules.board().symmetries();
        let inverse = |forth: usize| {
            let undoes = |back: &usize| {
                let mut points = rules.board().points().iter().map(|&point| PointSet::from(point));
                points.all(|point| symmetries[*back].apply(symmetries[forth].apply(point)) == point)
            };
            (0..symmetries.len()).find(undoes).expect("a symmetry has an inverse") as u32
        };
        let inverses: Vec<u32> = (0..symmetries.len()).map(inverse).collect();
        let mut classes = vec![0; 1 << POINTS];
        for count in 0..=stones {
            for (row, &set) in (0..).zip(Rows::of(rules, count).sets()) {
                for (symmetry, inverse) in symmetries.iter().zip(&inverses) {
                    classes[symmetry.apply(set).bits() as usize] = 16 * row + inverse;
                }
            }
        }
        Self { symmetries, classes, bmi: Bmi::detect() }
    }

    /// The class of a set of occupied points.
    #[inline]
    pub(crate) fn class(&self, occupied: PointSet) -> Class {
        Class(self.classes[occupied.bits() as usize])
    }

    /// Where the stones are in their table, given the `class` of the points that they occupy.
    #[inline]
    pub(crate) fn place(&self, class: Class, ours: PointSet, theirs: PointSet) -> Place {
        let symmetry = &self.symmetries[class.0 as usize % 16];
        let column = self.bmi.gather(symmetry.apply(theirs).bits().into(), symmetry.apply(ours | theirs).bits().into());
        Place { row: class.0 / 16, column: rank(PointSet::from_bits(column as u32)) as u32 }
    }
}

/// A bit for each position of one table, which is set if we lose it.
pub(crate) struct Safety {
    turn: Turn,
    columns: usize,
    /// Look-ups are spread all over it, so it asks for huge pages.
    lost: MmapMut,
}

impl Safety {
    /// Decodes `table`, whose mover has this `turn`.
    pub(crate) fn load(directory: &Directory, rules: Rules, table: Table, turn: Turn) -> Result<Self, Error> {
        let stored = StoredTable::open(directory, rules, table, Metric::Results)?;
        let index = stored.index();
        let mut lost = huge_pages(index.size().div_ceil(64) as usize * size_of::<u64>())?;
        lost.as_chunks_mut().0.par_chunks_mut(BLOCK / 64).enumerate().try_for_each(|(number, words)| {
            let (results, _) = stored.block(number as u64)?;
            let plane = if turn == Turn::Ours { results.losses() } else { results.wins() };
            words.iter_mut().zip(plane).for_each(|(word, bits): (&mut [u8; 8], _)| *word = bits.to_le_bytes());
            Ok::<(), morris_db::Error>(())
        })?;
        Ok(Self { turn, columns: index.columns() as usize, lost })
    }

    /// Whether we do not lose the position at `place`.
    #[inline]
    pub(crate) fn is_safe(&self, place: Place) -> bool {
        let column = place.column as usize;
        // When we wait, every bit of the column is the opposite. That reverses the order of the columns.
        let column = if self.turn == Turn::Ours { column } else { self.columns - 1 - column };
        let number = place.row as usize * self.columns + column;
        self.lost[number / 8] >> (number % 8) & 1 == 0
    }
}

fn huge_pages(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Only a wish: small pages give the same certificate.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
