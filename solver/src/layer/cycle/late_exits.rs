//! The exits that are still to come into play, by round.
//!
//! With plies, an exit to a position that ends in `n` decides nothing before round `n + 1`. A sweep sees those exits as
//! it goes. The tail must be told of them.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::decided::{Decided, Verdict};
use super::judge::{Judge, OpenRun};
use super::member::Member;
use crate::kernel::cell::{Cell, Row};
use crate::kernel::geometry::Geometry;
use crate::layer::wanted::Wanted;
use crate::simd::dispatch::vectorize;
use crate::simd::ops::{Half, Lane, Vector};

/// For each round, the verdicts that the exits of open positions may then bring about. The last list is not empty.
#[derive(Default)]
pub(super) struct LateExits(Vec<Vec<Decided>>);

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
    pub(super) fn take(&mut self, round: u16) -> Vec<Decided> {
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
        let notes = member.notes.row(row);
        let mut added = 0;
        for (run, (state, wanted)) in member.state.row(row).runs().zip(masks).enumerate() {
            let open = OpenRun { row, run, open: state.draws() & wanted };
            member.judge.late_exits::<H>(notes, open, round, |column, due| {
                let verdict = Decided::new(number, Verdict::of_round(due), Cell { row, column });
                self.list(due.into()).push(verdict);
                added += 1;
            });
        }
        added
    }

    fn list(&mut self, round: usize) -> &mut Vec<Decided> {
        if self.0.len() <= round {
            self.0.resize_with(round + 1, Vec::new);
        }
        &mut self.0[round]
    }

    fn merge(mut self, other: Self) -> Self {
        for (round, list) in other.0.into_iter().enumerate() {
            self.list(round).extend(list);
        }
        self
    }
}
