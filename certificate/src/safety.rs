//! Which positions of a table we do not lose, decoded whole for quick look-ups.

use morris_db::storage::{BLOCK, Bmi, Directory, Rows, StoredTable, rank};
use morris_db::{Error, Metric};
use morris_game::{PointSet, Rules, Table};
use rayon::prelude::*;

use crate::format::{POINTS, Turn};

/// Finds positions in their tables as [`Index`](morris_db::Index) does, but from a list of the row of every set of points.
pub(crate) struct Locator {
    rules: Rules,
    /// For each set of occupied points, its row times 16 and the number of a symmetry that takes it there.
    classes: Vec<u32>,
    bmi: Bmi,
}

/// Where some stones are in their table.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    row: usize,
    /// The column if the turn is ours, so that they wait.
    column: usize,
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
        Self { rules, classes, bmi: Bmi::detect() }
    }

    #[inline]
    pub(crate) fn place(&self, ours: PointSet, theirs: PointSet) -> Place {
        let class = self.classes[(ours | theirs).bits() as usize] as usize;
        let symmetry = &self.rules.board().symmetries()[class % 16];
        let column = self.bmi.gather(symmetry.apply(theirs).bits().into(), symmetry.apply(ours | theirs).bits().into());
        Place { row: class / 16, column: rank(PointSet::from_bits(column as u32)) }
    }
}

/// A bit for each position of one table, which is set if we lose it.
pub(crate) struct Safety {
    turn: Turn,
    columns: usize,
    lost: Vec<u64>,
}

impl Safety {
    /// Decodes `table`, whose mover has this `turn`.
    pub(crate) fn load(directory: &Directory, rules: Rules, table: Table, turn: Turn) -> Result<Self, Error> {
        let stored = StoredTable::open(directory, rules, table, Metric::Results)?;
        let index = stored.index();
        let mut lost = vec![0; index.size().div_ceil(64) as usize];
        lost.par_chunks_mut(BLOCK / 64).enumerate().try_for_each(|(number, words)| {
            let (results, _) = stored.block(number as u64)?;
            words.copy_from_slice(if turn == Turn::Ours { results.losses() } else { results.wins() });
            Ok::<(), Error>(())
        })?;
        Ok(Self { turn, columns: index.columns() as usize, lost })
    }

    /// Whether we do not lose the position at `place`.
    #[inline]
    pub(crate) fn is_safe(&self, place: Place) -> bool {
        // When we wait, every bit of the column is the opposite. That reverses the order of the columns.
        let column = if self.turn == Turn::Ours { place.column } else { self.columns - 1 - place.column };
        let number = place.row * self.columns + column;
        self.lost[number / 64] >> (number % 64) & 1 == 0
    }
}
