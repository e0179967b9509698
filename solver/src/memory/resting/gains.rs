//! What every move of a table is worth.
//!
//! A *gain* is what the mover has after a move, for each memory that the waiter had before it. It is kept at the
//! place of the stone that has arrived. A stone that arrives in a mill captures, so its slot holds the best capture.

use bytemuck::{cast_slice, cast_slice_mut};
use morris_db::storage::states::Standing;
use morris_game::Outcome;
use rayon::prelude::*;

use super::layout::{Layout, MOST_SLOTS};
use super::verdict::Results;
use crate::error::Error;
use crate::kernel::buffer::Buffer;

/// Stands for a [`WideGain`]. Any other gain is a standing, whose exception is for a memory of the waiter.
pub(super) const WIDE: Standing = Standing::from_bits(0xff);

/// A gain with several exceptions. Only a capture can have one, since each choice of victim may add its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WideGain {
    /// Its column and slot, as a byte of the row.
    pub(super) place: u32,
    pub(super) results: Results,
}

/// The places of a row whose gains have changed since its positions were last judged.
pub(super) enum Frontier {
    /// For each change, its column above a bit for each slot.
    Few(Vec<u32>),
    /// So many that all positions may as well be judged.
    Many,
}

impl Frontier {
    /// With changes in more than one column of so many, it is quicker to judge the whole row.
    const COLUMNS_TO_A_CHANGE: usize = 10;

    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, slots: u32, columns: usize) {
        let Self::Few(changes) = self else { return };
        changes.push((column as u32) << MOST_SLOTS | slots);
        if changes.len() * Self::COLUMNS_TO_A_CHANGE > columns {
            *self = Self::Many;
        }
    }

    /// The column and the slots of a change.
    #[inline(always)]
    pub(super) fn read(change: u32) -> (usize, u32) {
        ((change >> MOST_SLOTS) as usize, change % (1 << MOST_SLOTS))
    }
}

/// What a row has besides its bytes.
pub(super) struct RowState {
    /// In the order of their places.
    pub(super) wide: Vec<WideGain>,
    pub(super) frontier: Frontier,
    /// For each column, how much of what its position has to send was known when it was last judged.
    pub(super) progress: Vec<u8>,
}

/// The gains of one table.
pub(super) struct Gains<'a> {
    pub(super) layout: &'a Layout,
    bytes: Buffer,
    row_states: Vec<RowState>,
}

impl<'a> Gains<'a> {
    /// A table in which every move draws.
    pub(super) fn new(layout: &'a Layout) -> Result<Self, Error> {
        let index = layout.index;
        let bytes = Buffer::new(index.rows().len() * layout.row_bytes())?;
        let new_state = |_| RowState { wide: Vec::new(), frontier: Frontier::Many, progress: vec![0; index.columns()] };
        let mut gains = Self { layout, bytes, row_states: index.rows().iter().map(new_state).collect() };
        let (bytes, _) = gains.parts_mut();
        bytes.par_chunks_mut(layout.row_bytes()).for_each(|row| row.fill(Standing::plain(Outcome::Draw)));
        Ok(gains)
    }

    /// The bytes and the wide gains of a row.
    pub(super) fn row(&self, row: usize) -> (&[Standing], &[WideGain]) {
        let size = self.layout.row_bytes();
        (&cast_slice(&self.bytes)[row * size..][..size], &self.row_states[row].wide)
    }

    /// The bytes of all rows, and their states.
    pub(super) fn parts_mut(&mut self) -> (&mut [Standing], &mut [RowState]) {
        let size = self.row_states.len() * self.layout.row_bytes();
        (&mut cast_slice_mut(&mut self.bytes)[..size], &mut self.row_states)
    }
}
