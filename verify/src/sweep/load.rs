//! A claim's blocks as cubes.

use std::ops::Range;
use std::sync::LazyLock;
use std::{array, iter};

use rayon::prelude::*;

use super::cube::{Cube, LENGTH, NOT_LOST, WON, WORD_BITS, width};
use super::layer::bits_of;
use super::shuffle::Shuffler;
use super::vectors::widely;
use crate::claim::{BLOCK, Block, Claim};
use crate::error::Error;
use crate::index::{Index, columns};
use crate::ranks::{choose, combinations, rank};
use crate::set::{Union, members, pack, unpack};
use crate::source::Bulk;
use crate::subject::Lengths;
use crate::table::Table;

/// The cells whose rows a thread loads at a time.
const BATCH: usize = 1 << 23;

/// A cube for each row of so many points, with the values of `tables`. The cells of other tables are lost games.
pub(crate) fn cubes<C: Claim>(
    source: &Bulk<C>,
    points: usize,
    tables: &[Table],
    lengths: Lengths,
) -> Result<Vec<Cube>, Error<C::Error>> {
    let (index, measure) = (source.subject.index, source.subject.reading(lengths));
    let layouts = Vec::from_iter(tables.iter().map(|&table| Layout::new(table)));
    let load_batch = |rows: Range<usize>| {
        let planes_of = |&table: &Table| {
            let blocks = blocks_with(table, &rows).into_par_iter();
            let blocks: Vec<_> = blocks.map(|nth| Ok(planes(source.block(table, nth, measure)?, lengths))).collect();
            blocks.into_iter().collect()
        };
        let blocks = tables.iter().map(planes_of).collect::<Result<Vec<_>, _>>()?;
        Ok(spread(points, rows, &layouts, &blocks))
    };
    let batches: Vec<_> = batches(index, points).into_par_iter().map(load_batch).collect();
    let mut cubes = Vec::with_capacity(index.rows(points).len());
    for batch in batches {
        cubes.extend(batch?);
    }

    // A reader may take any copy in a symmetric row, so the proof must not depend on which one it takes.
    let Some((row, cells)) = unequal_copies(index, points, &cubes) else { return Ok(cubes) };
    let table = tables.iter().find(|table| u32::from(table.waiter) == cells[0].count_ones());
    let table = *table.expect("the cells of other tables are all alike");
    let copies = cells.map(|cell| ((row * columns(table) + rank(cell)) as u64, cubes[row].value(cell, measure)));
    let position = index.position(table, copies[0].0 as usize).spell(&source.subject.game.board);
    Err(Error::UnequalCopies { table, position, copies })
}

/// The numbers of the rows of so many points, in batches whose blocks stay in the cache while they are loaded.
pub(super) fn batches(index: &Index, points: usize) -> Vec<Range<usize>> {
    let (rows, batch) = (index.rows(points).len(), BATCH.div_ceil(1 << points));
    (0..rows).step_by(batch).map(|first| first..rows.min(first + batch)).collect()
}

/// The blocks of a table that have positions of these rows.
pub(super) fn blocks_with(table: Table, rows: &Range<usize>) -> Range<usize> {
    rows.start * columns(table) / BLOCK..(rows.end * columns(table)).div_ceil(BLOCK)
}

/// A block's values in the planes of a [`Cube`], but still in the order of their numbers.
pub(super) type Planes = Vec<Vec<u64>>;

fn planes(block: Block, lengths: Lengths) -> Planes {
    let mut planes = vec![Vec::new(); LENGTH];
    match lengths {
        Lengths::Zero => {}
        Lengths::One => planes.push(block.wins.iter().zip(&block.losses).map(|(wins, losses)| wins | losses).collect()),
        Lengths::Stored => planes.extend(planes_of_lengths(&block)),
    }
    planes[NOT_LOST] = block.losses.into_iter().map(|losses| !losses).collect();
    planes[WON] = block.wins;
    planes
}

fn planes_of_lengths(block: &Block) -> Planes {
    let bits_in_use = block.win_lengths.iter().chain(&block.loss_lengths).fold(0, |all, entry| all | entry);
    let mut planes = vec![vec![0; block.wins.len()]; (u16::BITS - bits_in_use.leading_zeros()) as usize];
    let (mut of_wins, mut of_losses) = (block.win_lengths.iter(), block.loss_lengths.iter());
    for (word, (&wins, &losses)) in block.wins.iter().zip(&block.losses).enumerate() {
        let mut entries = [0_u16; 64];
        members(wins).zip(&mut of_wins).for_each(|(place, &entry)| entries[place] = entry);
        members(losses).zip(&mut of_losses).for_each(|(place, &entry)| entries[place] = entry);
        for (byte, planes) in planes.chunks_mut(8).enumerate() {
            let bytes = entries.map(|entry| (entry >> (8 * byte)) as u8);
            planes.iter_mut().enumerate().for_each(|(bit, plane)| plane[word] = bit_of_each(&bytes, bit));
        }
    }
    planes
}

/// One bit of each byte, as a word.
pub(super) fn bit_of_each(bytes: &[u8; 64], bit: usize) -> u64 {
    // The product has the lowest bit of each of eight bytes in its highest byte.
    let of_eight =
        |eight: u64| ((eight >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let (eights, _) = bytes.as_chunks::<8>();
    u64::from_le_bytes(array::from_fn(|nth| of_eight(u64::from_le_bytes(eights[nth]))))
}

/// The columns of a table that are cells of one word. They follow each other, as columns are in numeric order.
struct Run {
    word: usize,
    /// The rank of the first.
    start: usize,
    /// A one for each of them.
    mask: u32,
    /// Where in the word each of them is.
    cells: &'static Union<u64>,
}

fn runs(table: Table) -> Vec<Run> {
    /// For each number of low bits, and each count of those that are set: the cells of a word, with their repeats.
    static CELLS: LazyLock<[[Union<u64>; WORD_BITS + 1]; WORD_BITS + 1]> = LazyLock::new(|| {
        let repeated = |cell: u32, bits: usize| (cell..64).step_by(1 << bits).map(|cell| 1 << cell).sum();
        let cells =
            |bits, ones| Union::new(|nth| combinations(bits, ones).nth(nth).map_or(0, |cell| repeated(cell, bits)));
        array::from_fn(|bits| array::from_fn(|ones| cells(bits, ones)))
    });

    let low_bits = table.on_board().min(WORD_BITS);
    let (mut runs, mut start) = (Vec::new(), 0);
    for word in 0..width(table.on_board()) {
        let low_ones = usize::from(table.waiter).checked_sub(word.count_ones() as usize);
        if let Some(low_ones) = low_ones.filter(|&ones| ones <= low_bits) {
            let count = choose(low_bits, low_ones);
            runs.push(Run { word, start, mask: (1 << count) - 1, cells: &CELLS[low_bits][low_ones] });
            start += count;
        }
    }
    runs
}

/// Where a table's columns are in a cube.
pub(super) struct Layout {
    columns: usize,
    runs: Vec<Run>,
}

impl Layout {
    pub(super) fn new(table: Table) -> Self {
        Self { columns: columns(table), runs: runs(table) }
    }

    /// Writes a row's values into their cells, which must be zeros so far. They begin at position `first` of `blocks`.
    fn write(&self, blocks: &[Planes], first: usize, cube: &mut Cube, bytes: &mut Vec<u8>) {
        let last = first + self.columns - 1;
        let blocks_of_row = &blocks[first / BLOCK..=last / BLOCK];
        for plane in 0..blocks_of_row.iter().map(Vec::len).max().unwrap_or(0) {
            bytes.clear();
            for (nth, planes) in (first / BLOCK..).zip(blocks_of_row) {
                let start = first.saturating_sub(nth * BLOCK) / 64;
                let end = (last - nth * BLOCK).min(BLOCK - 1) / 64 + 1;
                match planes.get(plane) {
                    Some(words) => bytes.extend(words[start..end].iter().flat_map(|word| word.to_le_bytes())),
                    None => bytes.resize(bytes.len() + 8 * (end - start), 0),
                }
            }
            bytes.extend([0; 4]);

            cube.grow(plane + 1);
            deposit(bytes, first % 64, &self.runs, cube.plane_mut(plane));
        }
    }
}

/// The cubes of some rows, given for each table its layout and its [blocks with them](blocks_with).
pub(super) fn spread(points: usize, rows: Range<usize>, layouts: &[Layout], blocks: &[Vec<Planes>]) -> Vec<Cube> {
    let (first_row, mut bytes) = (rows.start, Vec::new());
    let cube_of = |row: usize| {
        let mut cube = Cube::lost(points);
        for (layout, blocks) in iter::zip(layouts, blocks) {
            let before_blocks = first_row * layout.columns / BLOCK * BLOCK;
            layout.write(blocks, row * layout.columns - before_blocks, &mut cube, &mut bytes);
        }
        cube
    };
    rows.map(cube_of).collect()
}

/// Sets the cells of one plane of a row, whose columns' bits start at bit `first` of `bytes`.
fn deposit(bytes: &[u8], first: usize, runs: &[Run], plane: &mut [u64]) {
    widely(
        #[inline(always)]
        || {
            for run in runs {
                let start = first + run.start;
                let around = u32::from_le_bytes(*bytes[start / 8..].first_chunk().expect("four bytes were added"));
                plane[run.word] |= run.cells.of(around >> (start % 8) & run.mask);
            }
        },
    )
}

/// A symmetric row, and two of its cells that stand for one position and have different values.
pub(super) fn unequal_copies(index: &Index, points: usize, cubes: &[Cube]) -> Option<(usize, [u32; 2])> {
    let every_cell = vec![u64::MAX; width(points)];
    index.rows(points).par_iter().zip(cubes).enumerate().find_map_first(|(number, (&row, cube))| {
        index.keeping(row).find_map(|symmetry| {
            let bits = bits_of(row);
            let goes_to: Vec<u8> = members(row).map(|point| bits[symmetry.origins[point]]).collect();
            let mut shuffler = Shuffler::default();
            let cell = shuffler.shuffle(cube, &goes_to, points).first_difference(cube, &every_cell)?;
            Some((number, [cell, pack(symmetry.image(unpack(cell, row)), row)]))
        })
    })
}
