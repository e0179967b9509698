//! Flights, as a lift and a drop.
//!
//! A side that flies has ten times the moves, in a few columns of each row. But all flights of one stone pass through
//! the same *airborne* position, with that stone in the air. So its best drop is found once, and shared by all the
//! points that it may have been lifted from. The second best stands in where the best would put it back.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable, zeroed_vec};
use morris_game::{PointSet, Rules, Table};
use morris_sets::Rows;
use rayon::prelude::*;

use super::scratch::with_scratch;
use crate::kernel::cell::{Column, Row};
use crate::kernel::encoding::{Code, Encoding};
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::ReadableRows;
use crate::kernel::hop::{Hop, Motion};
use crate::kernel::hop_list::HopList;
use crate::kernel::points::{Points, Stones};
use crate::kernel::values::{Mover, Values};
use crate::simd::dispatch::with_bit_instructions;
use crate::simd::prefetch::prefetch_start;

/// The most stones on the board while a side flies: three against twelve.
const MOST_STONES: usize = 15;
/// A variable that stands for no stone, for a side that flies with some of its three stones still in hand.
const NO_STONE: u8 = MOST_STONES as u8;
/// The choices that are worked on together, in one vector.
const BUNDLE: usize = 16;
/// Room for the ways to choose the two stones that stay, in whole bundles.
const MOST_CHOICES: usize = bundles(MOST_STONES) * BUNDLE;
/// The most rows in one task.
const TASK: usize = 1024;

/// The bundles that hold the choices of an airborne row, in a table with so many stones.
const fn bundles(stones: usize) -> usize {
    let on_board = stones.saturating_sub(1);
    let pairs = on_board * on_board.saturating_sub(1) / 2;
    if pairs == 0 { 1 } else { pairs.div_ceil(BUNDLE) }
}

/// The variables of the flying side's stones that stay on the board.
type Staying = [u8; 2];

/// A code for each choice of the stones that stay.
type ByChoice = [Code; MOST_CHOICES];

/// For each variable of one row, its bit in the columns of another. That of [`NO_STONE`] is zero.
struct Bits([u32; MOST_STONES + 1]);

impl Bits {
    /// From the row of `occupied` to `reached`, the hop's row. A placed stone is the variable after the last.
    #[inline(always)]
    fn new(geometry: &Geometry, hop: Hop, occupied: PointSet, reached: PointSet) -> Self {
        let renaming = hop.renaming(geometry, occupied, reached, occupied.len());
        let mut bits = [0; MOST_STONES + 1];
        for (bit, variable) in bits[..MOST_STONES].iter_mut().zip(renaming) {
            *bit = 1 << variable;
        }
        Self(bits)
    }

    #[inline(always)]
    fn of(&self, [first, second]: Staying) -> u32 {
        self.0[usize::from(first)] | self.0[usize::from(second)]
    }
}

/// The two best drops from a bundle of airborne positions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Drops {
    best: [Code; BUNDLE],
    second: [Code; BUNDLE],
    /// The index of the point where the best one lands.
    landing: [u16; BUNDLE],
}

impl Drops {
    /// Takes account of a drop on `point`, which has these values.
    #[inline(always)]
    fn consider(&mut self, point: u16, values: &[Code; BUNDLE]) {
        for (i, &value) in values.iter().enumerate() {
            self.landing[i] = select_unpredictable(value > self.best[i], point, self.landing[i]);
            self.second[i] = self.second[i].max(self.best[i].min(value));
            self.best[i] = self.best[i].max(value);
        }
    }

    /// Writes the values of the best drops on any point but `origin`.
    #[inline(always)]
    fn best_except(&self, origin: u16, values: &mut [Code; BUNDLE]) {
        for (i, value) in values.iter_mut().enumerate() {
            *value = select_unpredictable(self.landing[i] == origin, self.second[i], self.best[i]);
        }
    }
}

/// One way to lift a stone of a column.
#[derive(Clone, Copy)]
struct Lift {
    variable: u8,
    staying: Staying,
}

/// The numbering of the ways to choose the stones that stay, in an airborne row.
struct Choices {
    staying: Vec<Staying>,
    /// For the column of each choice, its number.
    numbers: Vec<u8>,
}

/// The flights of the mover in one table.
pub(super) struct Flights {
    /// The table's columns as the mover sees them, each with its three lifts. With fewer stones, some are repeated.
    columns: Vec<(Column, [Lift; 3])>,
    choices: Choices,
    /// Whether the mover has three stones on the board, and so can close a mill.
    can_close: bool,
    airborne_rows: &'static [PointSet],
    /// For each airborne row, this many [`Drops`].
    bundles: usize,
    drops: Vec<Drops>,
}

/// The variables of a column with at most two.
fn staying(column: Column) -> Staying {
    let mut variables = column.variables();
    [variables.next().unwrap_or(NO_STONE), variables.next().unwrap_or(NO_STONE)]
}

fn lifts(column: Column) -> [Lift; 3] {
    let variables: Vec<u8> = column.variables().collect();
    std::array::from_fn(|i| {
        let variable = variables[i % variables.len()];
        Lift { variable, staying: staying(Column(column.0 ^ 1 << variable)) }
    })
}

impl Flights {
    /// The bytes that the flights of a table take.
    pub(super) fn bytes(rules: Rules, table: Table) -> usize {
        let rows = Rows::of(rules, table.on_board() - 1).sets().len();
        rows * bundles(table.on_board().into()) * size_of::<Drops>()
    }

    /// Flights that lead nowhere until their drops are [found](Self::find_drops). The mover must have a stone to lift.
    pub(super) fn new(rules: Rules, table: Table) -> Self {
        let stones = table.on_board();
        let columns_with = |stones: u8, own: u8| Column::all(stones).filter(move |column| column.count() == own);
        let mut choices = Choices { staying: Vec::new(), numbers: vec![0; 1 << (stones - 1)] };
        for column in columns_with(stones - 1, table.mover - 1) {
            choices.numbers[column.index()] = choices.staying.len() as u8;
            choices.staying.push(staying(column));
        }
        let airborne_rows = Rows::of(rules, stones - 1).sets();
        let bundles = bundles(stones.into());
        Self {
            columns: columns_with(stones, table.mover).map(|column| (column, lifts(column))).collect(),
            choices,
            can_close: table.mover == 3,
            airborne_rows,
            bundles,
            drops: zeroed_vec(airborne_rows.len() * bundles),
        }
    }

    /// Reads off all that the flights need of these grids: `quiet` for those that take nothing, and `capture` for
    /// the rest. Where a grid is missing, those flights are left out.
    pub(super) fn find_drops<E: Encoding>(
        &mut self,
        geometry: &Geometry,
        quiet: Option<ReadableRows<'_, E>>,
        capture: Option<ReadableRows<'_, E>>,
    ) {
        let landings = Landings { geometry, choices: &self.choices, can_close: self.can_close, quiet, capture };
        let rows = self.drops.par_chunks_mut(self.bundles).zip(self.airborne_rows);
        rows.with_max_len(TASK).for_each(|(drops, &occupied)| {
            with_scratch(|buffers| {
                buffers.hop_list.list(geometry, occupied, Motion::Place);
                // The last hops lead to rows near by, which need no fetching, and so go first.
                buffers.hop_list.hops.reverse();
                with_bit_instructions!(geometry.isa, landings.find_drops(occupied, &buffers.hop_list.hops, drops));
            });
        });
    }

    /// Raises the flying side's columns of `best` to the value of their best flight.
    pub(super) fn offer<E: Encoding>(
        &self,
        geometry: &Geometry,
        hop_list: &mut HopList,
        occupied: PointSet,
        best: &mut Values<E, Mover>,
    ) {
        // To lift a stone is to take it off the board. The hops come in the order of the variables.
        hop_list.list(geometry, occupied, Motion::Take);
        with_bit_instructions!(geometry.isa, {
            for hop in &hop_list.hops {
                prefetch_start(self.drops(hop.class.row()), usize::MAX);
            }
            let mut lifted = [const { ([0; MOST_CHOICES], Bits([0; MOST_STONES + 1])) }; MOST_STONES];
            for ((values, bits), &hop) in lifted.iter_mut().zip(&hop_list.hops) {
                self.best_flights(geometry, hop, values);
                *bits = Bits::new(geometry, hop, occupied, self.airborne_rows[hop.class.row().index()]);
            }
            for (column, lifts) in &self.columns {
                let mut value = 0;
                for lift in lifts {
                    let (values, bits) = &lifted[usize::from(lift.variable)];
                    let choice = self.choices.numbers[bits.of(lift.staying) as usize];
                    value = values[usize::from(choice)].max(value);
                }
                best.raise(*column, value);
            }
        });
    }

    /// Writes what the best flight of the stone that `lift` takes off the board is worth.
    #[inline(always)]
    fn best_flights(&self, geometry: &Geometry, lift: Hop, values: &mut ByChoice) {
        let origin = geometry.image(lift.class, lift.from).first_index() as u16;
        for (values, drops) in values.as_chunks_mut().0.iter_mut().zip(self.drops(lift.class.row())) {
            drops.best_except(origin, values);
        }
    }

    #[inline(always)]
    fn drops(&self, airborne: Row) -> &[Drops] {
        &self.drops[airborne.index() * self.bundles..][..self.bundles]
    }
}

/// Where drops lead.
struct Landings<'a, E> {
    geometry: &'a Geometry,
    choices: &'a Choices,
    can_close: bool,
    quiet: Option<ReadableRows<'a, E>>,
    capture: Option<ReadableRows<'a, E>>,
}

impl<E: Encoding> Landings<'_, E> {
    /// How many hops ahead a row is asked for, and how much of it.
    const AHEAD: usize = 2;
    const PREFETCHED_BYTES: usize = 2048;

    /// Finds the `drops` of the airborne row of `occupied`, whose placements are `hops`.
    #[inline(always)]
    fn find_drops(&self, occupied: PointSet, hops: &[Hop], drops: &mut [Drops]) {
        drops.fill(Drops::zeroed());
        for (number, &hop) in hops.iter().enumerate() {
            let mut values = [0; MOST_CHOICES];
            if let Some(quiet) = self.quiet {
                if let Some(later) = hops.get(number + Self::AHEAD) {
                    prefetch_start(&quiet.row(later.class.row()).strips, Self::PREFETCHED_BYTES);
                }
                self.read_as_quiet(quiet, occupied, hop, &mut values);
            }
            if self.can_close {
                self.mend_mills(occupied, hop, &mut values);
            }
            let point = hop.to.first_index() as u16;
            for (drops, values) in drops.iter_mut().zip(values.as_chunks().0) {
                drops.consider(point, values);
            }
        }
    }

    /// Writes what one drop is worth for each choice, if it takes nothing.
    #[inline(always)]
    fn read_as_quiet(&self, quiet: ReadableRows<'_, E>, occupied: PointSet, hop: Hop, values: &mut ByChoice) {
        let row = quiet.row(hop.class.row());
        let bits = Bits::new(self.geometry, hop, occupied, quiet.occupied(hop.class.row()));
        let dropped = bits.of([occupied.len(), NO_STONE]);
        for (value, &staying) in values.iter_mut().zip(&self.choices.staying) {
            *value = row.get(Column(bits.of(staying) | dropped));
        }
    }

    /// Replaces the values of the choices with which a drop closes a mill and takes a stone.
    #[inline(always)]
    fn mend_mills(&self, occupied: PointSet, hop: Hop, values: &mut ByChoice) {
        let geometry = self.geometry;
        for &pair in geometry.lines.partners(hop.to) {
            if !occupied.contains(pair) || geometry.lines.immune(occupied - pair) {
                continue;
            }
            let choice = self.choices.numbers[geometry.column(occupied, pair).index()];
            let with_mill = Stones { occupied: occupied | hop.to, waiter: pair | hop.to };
            values[usize::from(choice)] = match self.capture {
                Some(capture) => capture.get(geometry.cell(with_mill)),
                None => 0,
            };
        }
    }
}
