//! A sparse round: only the positions one move before those just decided are looked at.
//!
//! A new loss makes its open predecessors wins. A new win makes them *suspects*, which are lost unless some quiet move
//! is an escape. Most suspects are cleared by the first move or two that is tried.
//!
//! Each look at a position is a miss in two large tables, that of the classes and the ledger. So positions go through
//! every step in batches, in short loops that let the misses overlap.

use morris_db::storage::Rows;
use morris_game::PointSet;
use rayon::prelude::*;

use super::decided::{Decided, Verdict};
use super::ledger::Ledger;
use super::member::mirror;
use super::quiet::{QuietMoves, Untried};
use crate::kernel::cell::Cell;
use crate::kernel::classes::Class;
use crate::kernel::geometry::Geometry;
use crate::kernel::points::{Points, Stones};
use crate::layer::key::Layer;
use crate::simd::dispatch::vectorize;

/// The decided positions in one batch.
const BATCH: usize = 128;
/// The most batches in one task. Wins take several times as long as losses, so the last tasks must be short.
const TASK: usize = 32;

/// A position that is being looked at. Its class and its cell are known once it has been [located](Tail::locate).
#[derive(Clone, Copy, Default)]
struct Look {
    stones: Stones,
    class: Class,
    cell: Cell,
}

impl Look {
    #[inline(always)]
    fn at(stones: Stones) -> Self {
        Self { stones, ..Self::default() }
    }
}

/// An open position that no move tried so far has saved.
#[derive(Clone, Copy)]
struct Suspect {
    look: Look,
    untried: Untried,
}

/// One thread's lists.
#[derive(Default)]
struct Lists {
    /// The positions that may be decided.
    candidates: Vec<Look>,
    suspects: Vec<Suspect>,
    /// For each candidate, whether it is open.
    are_open: Vec<bool>,
    /// For each suspect, where the move that is being tried leads, and whether that move saves it.
    successors: Vec<Look>,
    are_saved: Vec<bool>,
    decided: Vec<Decided>,
}

/// What a list of positions is given to the tail for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    /// They have just been decided, and their predecessors are the candidates.
    Recent,
    /// They are candidates themselves.
    Due,
}

pub(super) struct Tail<'a, L> {
    geometry: &'a Geometry,
    rows: &'static [PointSet],
    /// For each member of the cycle: how its mover moves, and its ledger.
    movers: Vec<QuietMoves<'a>>,
    ledgers: Vec<L>,
}

impl<'a, L: Ledger> Tail<'a, L> {
    pub(super) fn new(geometry: &'a Geometry, layers: &[Layer], ledgers: Vec<L>) -> Self {
        let movers = layers.iter().map(|layer| QuietMoves::new(geometry, layer.mover_hand)).collect();
        Self { geometry, rows: Rows::of(geometry.rules, layers[0].stones).sets(), movers, ledgers }
    }

    /// Follows up the `recent` decisions, and tries the verdicts that are `due`. Returns what that decides.
    pub(super) fn round(&self, mut recent: Vec<Decided>, due: &[Decided]) -> Vec<Decided> {
        recent.par_sort_unstable();
        let recent = recent.par_chunks(BATCH).map(|batch| (batch, Reason::Recent));
        let due = due.par_chunks(BATCH).map(|batch| (batch, Reason::Due));
        let tasks = recent.chain(due).with_max_len(TASK).fold(Lists::default, |mut lists, (batch, reason)| {
            for alike in batch.chunk_by(Decided::is_like) {
                vectorize!(self.geometry.isa, self.batch(alike, reason, &mut lists));
            }
            lists
        });
        tasks.map(|lists| lists.decided).collect::<Vec<_>>().concat()
    }

    /// Works through positions that all have the same member and verdict.
    #[inline(always)]
    fn batch(&self, batch: &[Decided], reason: Reason, lists: &mut Lists) {
        let mut member = batch[0].member();
        let mut verdict = batch[0].verdict();
        lists.candidates.clear();
        for position in batch {
            let stones = self.stones(position.cell());
            match reason {
                Reason::Recent => self.add_predecessors(member, stones, verdict, &mut lists.candidates),
                Reason::Due => lists.candidates.push(Look::at(stones)),
            }
        }
        if reason == Reason::Recent {
            member = self.mirror(member);
            verdict = verdict.opposite();
        }
        self.keep_the_open(member, lists);
        if verdict == Verdict::Lost {
            self.keep_the_hopeless(member, lists);
        }
        self.decide(member, verdict, lists);
    }

    /// Adds the positions from which a quiet move leads to `stones`, and that its verdict may decide.
    #[inline(always)]
    fn add_predecessors(&self, member: usize, stones: Stones, verdict: Verdict, looks: &mut Vec<Look>) {
        let waiter = &self.movers[self.mirror(member)];
        let arrived = waiter.quietly_arrived(stones);
        if waiter.flies(stones.waiter) {
            for to in arrived.singles() {
                let origins = match verdict {
                    Verdict::Lost => self.geometry.all - stones.occupied,
                    Verdict::Won => self.origins_without_escape(member, stones, to),
                };
                for from in origins.singles() {
                    looks.push(Look::at(stones.before(from | to)));
                }
            }
        } else if waiter.can_have_passed(stones) {
            looks.push(Look::at(stones.before(PointSet::EMPTY)));
        } else {
            for link in self.geometry.links.slides(arrived, stones.occupied) {
                looks.push(Look::at(stones.before(link)));
            }
        }
    }

    /// The points from which the stone on `to` could have flown here, leaving out those from which another flight of
    /// the same stone is an escape.
    ///
    /// All those positions share their flights of this stone, so most are ruled out together, after a look or two.
    #[inline(always)]
    fn origins_without_escape(&self, member: usize, stones: Stones, to: PointSet) -> PointSet {
        let empty = self.geometry.all - stones.occupied;
        let mut origins = empty;
        for drop in empty.singles() {
            let changed = to | drop;
            let instead = Stones { occupied: stones.occupied.toggled(changed), waiter: stones.waiter.toggled(changed) };
            let is_quiet = !self.geometry.lines.closes(drop, instead.waiter);
            if is_quiet && self.ledgers[member].is_escape(self.geometry.cell(instead)) {
                // A stone cannot fly to where it stands, so this saves every origin but that one.
                origins = origins & drop;
            }
            if origins.is_empty() {
                break;
            }
        }
        origins
    }

    #[inline(always)]
    fn keep_the_open(&self, member: usize, lists: &mut Lists) {
        let Lists { candidates, are_open, .. } = lists;
        self.locate(member, candidates);
        let ledger = &self.ledgers[member];
        are_open.resize(candidates.len(), false);
        for (candidate, is_open) in candidates.iter().zip(&mut *are_open) {
            *is_open = ledger.is_open(candidate.cell);
        }
        retain_unpredictably(
            candidates,
            #[inline(always)]
            |number, _| are_open[number],
        );
    }

    /// Keeps the candidates that have no escape. Each turn of the loop tries one move of each that is still in doubt.
    #[inline(always)]
    fn keep_the_hopeless(&self, member: usize, lists: &mut Lists) {
        let Lists { candidates, suspects, successors, are_saved, .. } = lists;
        let mover = &self.movers[member];
        suspects.clear();
        retain_unpredictably(
            candidates,
            #[inline(always)]
            |_, &look| {
                let untried = mover.all(look.stones);
                if !untried.is_empty() {
                    suspects.push(Suspect { look, untried });
                }
                untried.is_empty()
            },
        );
        let ledger_after = &self.ledgers[self.mirror(member)];
        while !suspects.is_empty() {
            successors.resize(suspects.len(), Look::default());
            are_saved.resize(suspects.len(), false);
            for ((suspect, successor), is_saved) in suspects.iter_mut().zip(&mut *successors).zip(&mut *are_saved) {
                let (stones, is_quiet) = mover.try_next(suspect.look.stones, &mut suspect.untried);
                successor.stones = stones;
                *is_saved = is_quiet;
            }
            self.locate(self.mirror(member), successors);
            for (successor, is_saved) in successors.iter().zip(&mut *are_saved) {
                *is_saved &= ledger_after.is_escape(successor.cell);
            }
            retain_unpredictably(
                suspects,
                #[inline(always)]
                |number, suspect| {
                    let is_saved = are_saved[number];
                    if !is_saved & suspect.untried.is_empty() {
                        candidates.push(suspect.look);
                    }
                    !is_saved & !suspect.untried.is_empty()
                },
            );
        }
    }

    /// Gives the candidates their verdict, and lists those to which it is new.
    #[inline(always)]
    fn decide(&self, member: usize, verdict: Verdict, lists: &mut Lists) {
        let ledger = &self.ledgers[member];
        for look in &lists.candidates {
            ledger.prefetch_for_decision(look.cell);
        }
        for look in &lists.candidates {
            if !ledger.decide(look.cell, verdict) {
                continue;
            }
            lists.decided.push(Decided::new(member, verdict, look.cell));
            if look.class.is_symmetric() {
                for copy in self.geometry.copies(look.stones) {
                    ledger.decide(copy, verdict);
                }
            }
        }
    }

    /// Finds the class and the cell of each look, and asks for its entry in the member's ledger.
    #[inline(always)]
    fn locate(&self, member: usize, looks: &mut [Look]) {
        for look in &mut *looks {
            look.class = self.geometry.class(look.stones.occupied);
        }
        let ledger = &self.ledgers[member];
        for look in looks {
            look.cell = self.geometry.cell_in_class(look.class, look.stones);
            ledger.prefetch(look.cell);
        }
    }

    #[inline(always)]
    fn stones(&self, cell: Cell) -> Stones {
        let occupied = self.rows[cell.row.index()];
        Stones { occupied, waiter: self.geometry.points(occupied, cell.column) }
    }

    #[inline(always)]
    fn mirror(&self, member: usize) -> usize {
        mirror(member, self.ledgers.len())
    }
}

/// Like [`Vec::retain`], with each item's place, and with no branch on the answer.
///
/// Each step waits for the answer before it, so `keep` should read nothing that may be far away.
#[inline(always)]
fn retain_unpredictably<T: Copy>(list: &mut Vec<T>, mut keep: impl FnMut(usize, &T) -> bool) {
    let items = list.as_mut_slice();
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        items[kept] = item;
        kept += usize::from(keep(place, &item));
    }
    list.truncate(kept);
}
