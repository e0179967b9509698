//! Which positions of a table we do not lose, decoded whole for quick look-ups.

use std::io;

use memmap2::MmapMut;
use morris_db::Metric;
use morris_db::storage::{BLOCK, Directory, StoredTable};
use morris_game::{PointSet, Rules, Symmetry, Table};
use morris_sets::{Bmi, Class, Classes, rank};
use rayon::prelude::*;

use crate::error::Error;
use crate::format::Turn;

/// Finds positions in their tables as [`Index`](morris_db::Index) does, but from a list of the row of every set of points.
pub(crate) struct Locator {
    symmetries: &'static [Symmetry],
    classes: Classes,
    bmi: Bmi,
}

/// Where some stones are in their table.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    row: u32,
    /// The column if the turn is ours, so that they wait.
    column: u32,
}

impl Locator {
    /// For positions with up to so many `stones` on the board.
    pub(crate) fn new(rules: Rules, stones: u8) -> io::Result<Self> {
        Ok(Self { symmetries: rules.board().symmetries(), classes: Classes::new(rules, stones)?, bmi: Bmi::detect() })
    }

    /// The class of a set of occupied points.
    #[inline]
    pub(crate) fn class(&self, occupied: PointSet) -> Class {
        self.classes.of(occupied)
    }

    /// Where the stones are in their table, given the `class` of the points that they occupy.
    #[inline]
    pub(crate) fn place(&self, class: Class, ours: PointSet, theirs: PointSet) -> Place {
        let symmetry = &self.symmetries[class.symmetry()];
        let column = self.bmi.gather(symmetry.apply(theirs).bits().into(), symmetry.apply(ours | theirs).bits().into());
        Place { row: class.row().0, column: rank(PointSet::from_bits(column as u32)) as u32 }
    }
}

/// A bit for each position of one table, which is set if we lose it.
pub(crate) struct Safety {
    turn: Turn,
    rows: usize,
    columns: usize,
    /// With a word to spare.
    lost: MmapMut,
}

impl Safety {
    /// Decodes `table`, whose mover has this `turn`.
    pub(crate) fn load(directory: &Directory, rules: Rules, table: Table, turn: Turn) -> Result<Self, Error> {
        let stored = StoredTable::open(directory, rules, table, Metric::Results)?;
        let index = stored.index();
        let words = index.size().div_ceil(64) as usize;
        let mut lost = huge_pages((words + 1) * size_of::<u64>())?;
        lost.as_chunks_mut().0[..words].par_chunks_mut(BLOCK / 64).enumerate().try_for_each(|(number, words)| {
            let (results, _) = stored.block(number as u64)?;
            let plane = if turn == Turn::Ours { results.losses() } else { results.wins() };
            words.iter_mut().zip(plane).for_each(|(word, bits): (&mut [u8; 8], _)| *word = bits.to_le_bytes());
            Ok::<(), morris_db::Error>(())
        })?;
        let (rows, columns) = ((index.size() / index.columns()) as usize, index.columns() as usize);
        Ok(Self { turn, rows, columns, lost })
    }

    /// Whether we do not lose the position at `place`.
    #[inline]
    pub(crate) fn is_safe(&self, place: Place) -> bool {
        let column = place.column as usize;
        // When we wait, every bit of the column is the opposite. That reverses the order of the columns.
        let column = if self.turn == Turn::Ours { column } else { self.columns - 1 - column };
        let number = place.row as usize * self.columns + column;
        self.lost_from(number) & 1 == 0
    }

    /// The bits of the 32 positions from this `number` on.
    #[inline]
    fn lost_from(&self, number: usize) -> u32 {
        let bytes = self.lost[number / 8..].first_chunk().expect("there is a word to spare");
        (u64::from_le_bytes(*bytes) >> (number % 8)) as u32
    }
}

/// The [`Safety`] of the same stones with either turn, side by side so that one read of memory finds both.
pub(crate) struct EitherTurn {
    words_in_a_row: usize,
    /// A word for each 32 columns. Its low half is for our turn, and its high half for theirs.
    lost: MmapMut,
}

impl EitherTurn {
    pub(crate) fn new(our_turn: &Safety, their_turn: &Safety) -> io::Result<Self> {
        let Safety { rows, columns, .. } = *our_turn;
        let words_in_a_row = columns.div_ceil(32);
        let mut lost = huge_pages(rows * words_in_a_row * size_of::<u64>())?;
        lost.as_chunks_mut().0.par_chunks_mut(words_in_a_row).enumerate().for_each(|(row, words)| {
            for (word, first) in words.iter_mut().zip((0..columns).step_by(32)) {
                let count = (columns - first).min(32);
                let low = our_turn.lost_from(row * columns + first);
                let backwards = their_turn.lost_from((row + 1) * columns - first - count);
                let high = backwards.reverse_bits() >> (32 - count);
                *word = u64::to_le_bytes(u64::from(high) << 32 | u64::from(low));
            }
        });
        Ok(Self { words_in_a_row, lost })
    }

    /// Whether we do not lose the position at `place` with our turn, and with theirs.
    #[inline]
    pub(crate) fn is_safe(&self, place: Place) -> [bool; 2] {
        let word = self.lost.as_chunks().0[place.row as usize * self.words_in_a_row + place.column as usize / 32];
        let lost = u64::from_le_bytes(word) >> (place.column % 32);
        [lost & 1 == 0, lost >> 32 & 1 == 0]
    }
}

/// Memory for a table whose look-ups are spread all over it.
fn huge_pages(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // Only a wish: small pages give the same certificate.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_turns_side_by_side_are_as_each_on_its_own() {
        let mut rng = fastrand::Rng::with_seed(1);
        for columns in [20, 32, 35, 126] {
            let rows = 3;
            let [our_turn, their_turn] = [Turn::Ours, Turn::Theirs].map(|turn| {
                let mut lost = huge_pages(rows * columns / 8 + 16).unwrap();
                rng.fill(&mut lost);
                Safety { turn, rows, columns, lost }
            });
            let both = EitherTurn::new(&our_turn, &their_turn).unwrap();
            for number in 0..rows * columns {
                let place = Place { row: (number / columns) as u32, column: (number % columns) as u32 };
                assert_eq!(both.is_safe(place), [our_turn.is_safe(place), their_turn.is_safe(place)]);
            }
        }
    }
}
