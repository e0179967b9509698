//! The exits that are still to come into play, by round.
//!
//! With plies, an exit to a position that ends in `n` decides nothing before round `n + 1`. A sweep sees those exits as
//! it goes. The tail must be told of them.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::judge::{Judge, OpenRun};
use super::member::{Member, Positions};
use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Vector};

/// For each round, the open positions that their exits may then decide. The last round has some.
#[derive(Default)]
pub(super) struct LateExits(Vec<Positions>);

impl LateExits {
    /// Those of these tables of each member after `round`, unless they are more than `most`.
    pub(super) fn new<J: Judge>(
        geometry: &Geometry,
        members: &[Member<J>],
        tables: &[Wanted],
        round: u16,
        most: usize,
    ) -> Option<Self> {
        let count = AtomicUsize::new(0);
        let mut all = Self::default();
        for (number, (member, wanted)) in members.iter().zip(tables).enumerate() {
            let masks = wanted.masks();
            let rows = (0..member.state.sets().len()).into_par_iter().map(Row::at);
            let pieces = rows.try_fold(Self::default, |mut piece, row| {
                let added = vectorize!(geometry.isa, V => {
                    piece.add_row::<J, <V as Vector>::Half>(number, member, &masks, row, round)
                });
                let has_room = added == 0 || count.fetch_add(added, Relaxed) + added <= most;
                has_room.then_some(piece)
            });
            all = all.merge(pieces.try_reduce(Self::default, |a, b| Some(a.merge(b)))?);
        }
        Some(all)
    }

    /// Takes out the list of a round.
    pub(super) fn take(&mut self, round: u16) -> Positions {
        self.0.get_mut(usize::from(round)).map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn has_any_after(&self, round: u16) -> bool {
        self.0.len() > usize::from(round) + 1
    }

    /// Adds the late exits of one row of member `number`, and returns how many they are.
    #[inline(always)]
    fn add_row<J: Judge, H: Half>(
        &mut self,
        number: usize,
        member: &Member<J>,
        masks: &[Lane],
        row: Row,
        round: u16,
    ) -> usize {
        let mut added = 0;
        for (run, (state, wanted)) in member.state.row(row).runs().zip(masks).enumerate() {
            let open = OpenRun { run, open: state.draws() & wanted };
            member.judge.late_exits::<H>(row, open, round, |column, due| {
                self.list(due.into())[number].push(Cell { row, column });
                added += 1;
            });
        }
        added
    }

    fn list(&mut self, round: usize) -> &mut Positions {
        if self.0.len() <= round {
            self.0.resize_with(round + 1, Positions::default);
        }
        &mut self.0[round]
    }

    fn merge(mut self, other: Self) -> Self {
        for (round, lists) in other.0.into_iter().enumerate() {
            self.list(round).iter_mut().zip(lists).for_each(|(all, list)| all.extend(list));
        }
        self
    }
}
