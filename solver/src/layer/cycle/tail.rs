//! A sparse round: only the positions one move before those just decided are looked at.
//!
//! A new loss makes its open predecessors wins. A new win makes them *loss candidates*, which are lost unless some
//! quiet move is an escape. Most are cleared by the first move or two that is tried.
//!
//! Each look at a position is a miss in the cache. So positions go through every step in batches: one loop finds the
//! cells and asks for them, and the next reads them.

use morris_game::PointSet;
use morris_sets::Rows;
use rayon::prelude::*;

use super::access::CellAccess;
use super::member::{Positions, mirror, sort};
use super::quiet::{QuietMoves, Untried};
use super::verdict::Verdict;
use crate::kernel::cell::Cell;
use crate::kernel::geometry::Geometry;
use crate::kernel::locator::Locator;
use crate::kernel::points::{Points, Stones};
use crate::layer::key::Layer;
use crate::simd::dispatch::with_bit_instructions;

/// The decided positions in one batch.
const BATCH: usize = 128;
/// The most batches in one task, so that the threads finish together.
const TASK: usize = 32;

/// A position that the round may decide.
#[derive(Clone, Copy)]
struct Candidate {
    stones: Stones,
    cell: Cell,
}

/// An open position that no move tried so far has saved.
#[derive(Clone, Copy)]
struct LossCandidate {
    candidate: Candidate,
    untried: Untried,
    /// Where the move that is being tried leads, and whether it is quiet.
    successor: Cell,
    is_quiet: bool,
}

/// One task's lists.
#[derive(Default)]
struct Lists {
    candidates: Vec<Candidate>,
    losses: Vec<LossCandidate>,
    decided: Vec<Cell>,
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
    layers: &'a [Layer],
    /// For each member of the cycle.
    accesses: Vec<L>,
    verdict: Verdict,
}

impl<'a, L: CellAccess> Tail<'a, L> {
    pub(super) fn new(geometry: &'a Geometry, layers: &'a [Layer], accesses: Vec<L>, verdict: Verdict) -> Self {
        Self { geometry, layers, accesses, verdict }
    }

    /// Follows up the `recent` decisions, and tries the positions that are `due`. Returns what that decides, in order,
    /// so that the looks of the next round share pages and cache lines.
    pub(super) fn round(&self, recent: &Positions, due: &Positions) -> Positions {
        let mut decided = Positions::default();
        for (member, decided) in decided.iter_mut().enumerate().take(self.layers.len()) {
            let other = mirror(member, self.layers.len());
            let Layer { stones, mover_hand, .. } = self.layers[member];
            let worker = RoundWorker {
                geometry: self.geometry,
                locator: self.geometry.locator(stones),
                rows: Rows::of(self.geometry.rules, stones).sets(),
                mover: QuietMoves::new(self.geometry, mover_hand),
                access: self.accesses[member],
                access_after: self.accesses[other],
                verdict: self.verdict,
            };
            *decided = worker.examine(&recent[other], &due[member]);
        }
        decided
    }
}

/// The work of a round on the positions of one member.
#[derive(Clone, Copy)]
struct RoundWorker<'a, L> {
    geometry: &'a Geometry,
    locator: Locator<'a>,
    rows: &'static [PointSet],
    mover: QuietMoves<'a>,
    access: L,
    /// That of the member which the quiet moves lead to.
    access_after: L,
    verdict: Verdict,
}

impl<L: CellAccess> RoundWorker<'_, L> {
    fn examine(&self, recent: &[Cell], due: &[Cell]) -> Vec<Cell> {
        let recent = recent.par_chunks(BATCH).map(|batch| (batch, Reason::Recent));
        let due = due.par_chunks(BATCH).map(|batch| (batch, Reason::Due));
        let tasks = recent.chain(due).with_max_len(TASK).fold(Lists::default, |mut lists, (batch, reason)| {
            with_bit_instructions!(self.geometry.isa, self.batch(batch, reason, &mut lists));
            lists
        });
        let mut decided = tasks.map(|lists| lists.decided).collect::<Vec<_>>().concat();
        sort(&mut decided);
        decided.dedup();
        decided
    }

    /// It takes a copy of `self`, which the compiler knows that no write to the lists can change.
    #[inline(always)]
    fn batch(self, batch: &[Cell], reason: Reason, lists: &mut Lists) {
        lists.candidates.clear();
        for &cell in batch {
            let stones = self.stones(cell);
            match reason {
                Reason::Recent => self.add_predecessors(stones, &mut lists.candidates),
                Reason::Due => lists.candidates.push(self.candidate(stones)),
            }
        }
        retain_unpredictably(
            &mut lists.candidates,
            #[inline(always)]
            |candidate| self.access.is_open(candidate.cell),
        );
        if self.verdict == Verdict::Lost {
            self.keep_the_hopeless(lists);
        }
        self.decide(lists);
    }

    /// Finds the cell of a position, and asks for its memory to be brought near.
    #[inline(always)]
    fn candidate(&self, stones: Stones) -> Candidate {
        let cell = self.locator.cell(stones);
        self.access.prefetch(cell);
        Candidate { stones, cell }
    }

    /// Adds the positions from which a quiet move leads to `stones`, and that this round may decide.
    #[inline(always)]
    fn add_predecessors(&self, stones: Stones, candidates: &mut Vec<Candidate>) {
        let arrived = self.mover.quietly_arrived(stones);
        if self.mover.flies(stones.waiter) {
            for to in arrived.singles() {
                let origins = match self.verdict {
                    Verdict::Won => self.geometry.all - stones.occupied,
                    Verdict::Lost => self.origins_without_escape(stones, to),
                };
                for from in origins.singles() {
                    candidates.push(self.candidate(stones.before(from | to)));
                }
            }
        } else if self.mover.can_have_passed(stones) {
            candidates.push(self.candidate(stones.before(PointSet::EMPTY)));
        } else {
            for link in self.geometry.links.slides(arrived, stones.occupied) {
                candidates.push(self.candidate(stones.before(link)));
            }
        }
    }

    /// The points from which the stone on `to` could have flown here, leaving out those from which another flight of
    /// the same stone is an escape.
    ///
    /// All those positions share their flights of this stone, so most are ruled out together, after a look or two.
    #[inline(always)]
    fn origins_without_escape(&self, stones: Stones, to: PointSet) -> PointSet {
        let empty = self.geometry.all - stones.occupied;
        let mut origins = empty;
        for drop in empty.singles() {
            let changed = to | drop;
            let instead = Stones { occupied: stones.occupied.toggled(changed), waiter: stones.waiter.toggled(changed) };
            let is_quiet = !self.geometry.lines.closes(drop, instead.waiter);
            if is_quiet && self.access_after.is_escape(self.locator.cell(instead)) {
                // A stone cannot fly to where it stands, so this saves every origin but that one.
                origins = origins & drop;
            }
            if origins.is_empty() {
                break;
            }
        }
        origins
    }

    /// Keeps the candidates that have no escape. Each turn of the loop tries one move of each that is still in doubt.
    #[inline(always)]
    fn keep_the_hopeless(&self, lists: &mut Lists) {
        let Lists { candidates, losses, .. } = lists;
        losses.clear();
        retain_unpredictably(
            candidates,
            #[inline(always)]
            |&candidate| {
                let untried = self.mover.all(candidate.stones);
                if !untried.is_empty() {
                    losses.push(self.try_next(candidate, untried));
                }
                untried.is_empty()
            },
        );
        while !losses.is_empty() {
            retain_unpredictably(
                losses,
                #[inline(always)]
                |loss| {
                    let is_saved = loss.is_quiet & self.access_after.is_escape(loss.successor);
                    if !is_saved & loss.untried.is_empty() {
                        self.access.prefetch_for_loss(loss.candidate.cell);
                        candidates.push(loss.candidate);
                    }
                    !is_saved & !loss.untried.is_empty()
                },
            );
            for loss in &mut *losses {
                *loss = self.try_next(loss.candidate, loss.untried);
            }
        }
    }

    /// Makes one of the `untried` moves, and asks for the entry of the position that it leads to.
    #[inline(always)]
    fn try_next(&self, candidate: Candidate, mut untried: Untried) -> LossCandidate {
        let (after, is_quiet) = self.mover.try_next(candidate.stones, &mut untried);
        let successor = self.locator.cell(after);
        self.access_after.prefetch(successor);
        LossCandidate { candidate, untried, successor, is_quiet }
    }

    /// Gives the candidates the verdict, and lists those to which it is new.
    #[inline(always)]
    fn decide(&self, lists: &mut Lists) {
        for &Candidate { stones, cell } in &lists.candidates {
            if !self.access.decide(cell, self.verdict) {
                continue;
            }
            lists.decided.push(cell);
            if self.locator.class(stones.occupied).is_symmetric() {
                let copies = self.geometry.copies(stones);
                lists.decided.extend(copies.filter(|&copy| self.access.decide(copy, self.verdict)));
            }
        }
    }

    #[inline(always)]
    fn stones(&self, cell: Cell) -> Stones {
        let occupied = self.rows[cell.row.index()];
        Stones { occupied, waiter: self.geometry.points(occupied, cell.column) }
    }
}

/// Like [`Vec::retain`], with no branch on the answer.
#[inline(always)]
fn retain_unpredictably<T: Copy>(list: &mut Vec<T>, mut keep: impl FnMut(&T) -> bool) {
    let items = list.as_mut_slice();
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        items[kept] = item;
        kept += usize::from(keep(&item));
    }
    list.truncate(kept);
}
