//! Applying the hops of a row: for each column, the best that they offer.

use morris_game::PointSet;

use super::address::Address;
use super::buffer::Scratch;
use super::encoding::Encoding;
use super::geometry::Geometry;
use super::grid::ReadableRows;
use super::guard::Mills;
use super::hop::{Hop, Motion};
use super::relabel::ahead::{Ahead, Span};
use super::relabel::gather::Operands;
use super::relabel::permutation::Permutation;
use super::relabel::shift::Shift;
use super::values::Values;
use crate::simd::dispatch::{vectorize, with_bit_instructions};
use crate::simd::ops::{Strip, Vector};

/// How many steps of each source are fetched before the work on a row begins.
const FIRST_STEPS: usize = 2;

/// The hops of the row that one thread works on.
#[derive(Default)]
pub(crate) struct HopList {
    /// The row's points.
    occupied: PointSet,
    /// The hops that [`offer`](Self::offer) applies.
    pub(crate) hops: Vec<Hop>,
    /// Those of them that can have the mills that are asked for, in the order in which they are applied.
    chosen: Vec<Hop>,
    /// Memory that the caller will need after the next offer, which fetches it after its own.
    pub(crate) needed_later: Vec<Span>,
    /// The sources of the chosen hops, and then the memory that is needed later.
    spans: Vec<Span>,
    scratch: Scratch,
}

impl HopList {
    /// Takes up the row of `occupied`, and lists its hops of one motion.
    pub(crate) fn list(&mut self, geometry: &Geometry, occupied: PointSet, motion: Motion) {
        self.occupied = occupied;
        with_bit_instructions!(geometry.isa, Hop::list(geometry, occupied, motion, &mut self.hops));
    }

    /// Raises each column of `target` to what `source` holds after each listed hop that has these `mills` there.
    ///
    /// The target must be as the side that makes the hops sees it. That side is the waiter in `source`.
    pub(crate) fn offer<E: Encoding, S>(
        &mut self,
        geometry: &Geometry,
        source: ReadableRows<'_, E>,
        mills: Mills,
        target: &mut Values<E, S>,
    ) {
        self.offer_to_strips(geometry, source, mills, &mut target.strips);
    }

    /// Apart from [`offer`](Self::offer), so that the kernels are compiled once for both points of view.
    fn offer_to_strips<E: Encoding>(
        &mut self,
        geometry: &Geometry,
        source: ReadableRows<'_, E>,
        mills: Mills,
        target: &mut [Strip],
    ) {
        vectorize!(geometry.isa, V => {
            self.choose(geometry, source, mills);
            if self.chosen.is_empty() {
                return;
            }
            self.list_spans(geometry, source);
            let mut ahead = Ahead::new(&self.spans);
            let scratch = self.scratch.strips(2 * target.len());
            for (number, &hop) in self.chosen.iter().enumerate() {
                ahead.skip_to(number + 1);
                let operands = Operands { source: &source.row(hop.class.row()).strips, target, scratch };
                let reached = source.occupied(hop.class.row());
                apply::<V, E>(geometry, self.occupied, hop, reached, mills, operands, &mut ahead);
            }
        });
    }

    /// Fills `chosen`.
    #[inline(always)]
    fn choose<E: Encoding>(&mut self, geometry: &Geometry, source: ReadableRows<'_, E>, mills: Mills) {
        self.chosen.resize(self.hops.len(), Hop::default());
        let mut count = 0;
        // The last hops are those in the last ring. They lead to rows near by, which need no fetching, and so go first.
        for &hop in self.hops.iter().rev() {
            source.prefetch_occupied(hop.class.row());
            // Every hop is written, and only a useful one is kept: a branch on this cannot be predicted.
            self.chosen[count] = hop;
            count += usize::from(hop.most_mills(geometry, self.occupied) >= mills.fewest());
        }
        self.chosen.truncate(count);
    }

    /// Fills `spans`, and asks for the start of each source at once. For a short row that is all of it.
    #[inline(always)]
    fn list_spans<E: Encoding>(&mut self, geometry: &Geometry, source: ReadableRows<'_, E>) {
        self.spans.clear();
        for &hop in &self.chosen {
            let span = read_by(geometry, source, hop);
            (0..FIRST_STEPS).fold(Address::ZERO, |at, _| span.fetch(at));
            self.spans.push(span);
        }
        self.spans.append(&mut self.needed_later);
    }
}

/// The part of `source` that a hop will read: the columns of its row in which the stone that arrives is the waiter's.
#[inline(always)]
fn read_by<E: Encoding>(geometry: &Geometry, source: ReadableRows<'_, E>, hop: Hop) -> Span {
    let row = hop.class.row();
    let arrived = geometry.column(source.occupied(row), geometry.image(hop.class, hop.to));
    Span::part(&source.row(row).strips, E::address(arrived))
}

/// Applies one hop from the row of `occupied` to that of `reached`, in the cheapest way that it allows.
#[inline(always)]
fn apply<V: Vector, E: Encoding>(
    geometry: &Geometry,
    occupied: PointSet,
    hop: Hop,
    reached: PointSet,
    mills: Mills,
    operands: Operands<'_>,
    ahead: &mut Ahead<'_>,
) {
    let guard = hop.guard::<E>(geometry, occupied, mills);
    if hop.class.symmetry() == 0 {
        let left: Address = E::address(geometry.column(occupied, hop.from));
        let arrived: Address = E::address(geometry.column(reached, hop.to));
        if let Some(shift) = Shift::new(left, arrived) {
            return shift.apply::<V, E>(&guard, operands, ahead);
        }
    }
    // A short row's idle variables go to idle ones. A placed stone's variable comes after them all.
    let stones = occupied.len();
    let placed = u8::from(hop.from.is_empty());
    let with_idle = stones.max(E::IN_STRIP);
    let mut renaming = hop.renaming(geometry, occupied, reached, with_idle);
    for idle in stones..with_idle {
        renaming[usize::from(idle)] = idle + placed;
    }
    Permutation::<E>::new(&renaming, with_idle + placed).apply::<V>(&guard, operands, ahead);
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::*;
    use crate::kernel::cell::Column;
    use crate::kernel::encoding::Code;
    use crate::kernel::grid::Grid;
    use crate::kernel::planes::Planes;
    use crate::kernel::points::{Points, Stones};
    use crate::kernel::pool::Pool;
    use crate::kernel::values::Mover;
    use crate::simd::isa::Isa;

    /// The plain twin of [`HopList::offer`]: one column, one stone and one line at a time.
    fn plain<E: Encoding>(
        geometry: &Geometry,
        occupied: PointSet,
        hop: Hop,
        source: ReadableRows<'_, E>,
        mills: Mills,
        column: Column,
    ) -> Code {
        let own = geometry.points(occupied, column);
        let owners = if hop.to.is_empty() { occupied - own } else { own };
        let with_pivot = (owners - hop.from) | hop.pivot();
        let lines = geometry.rules.board().lines().iter();
        let count = lines.filter(|&&line| line.contains(hop.pivot()) && with_pivot.contains(line)).count();
        let accepted = match mills {
            Mills::Any => true,
            Mills::None => count == 0,
            Mills::One => count == 1,
            Mills::Some => count >= 1,
            Mills::Several => count >= 2,
        };
        let after = Stones { occupied: occupied.toggled(hop.changed()), waiter: (own - hop.from) | hop.to };
        if accepted && owners.contains(hop.from) { source.get(geometry.cell(after)) } else { 0 }
    }

    fn compare_row<E: Encoding>(geometry: &Geometry, stones: u8, motion: Motion, rng: &mut fastrand::Rng) {
        let reached = stones + u8::from(motion == Motion::Place) - u8::from(motion == Motion::Take);
        let mut grid = Grid::<E>::new(geometry.rules, reached, &Pool::without_reuse()).unwrap();
        let set: PointSet = rng.choose_multiple(geometry.all.singles(), stones.into()).into_iter().collect();
        // From a row, unlike from any set, both kinds of relabelling are common.
        let occupied = geometry.image(geometry.class(set), set);
        let mut hop_list = HopList::default();
        hop_list.list(geometry, occupied, motion);
        for hop in std::mem::take(&mut hop_list.hops).into_iter().step_by(2) {
            grid.row_mut(hop.class.row()).strips.fill_with(|| [rng.u128(..), rng.u128(..)]);
            let choices = [Mills::Any, Mills::None, Mills::None, Mills::One, Mills::Some, Mills::Several];
            let mills = rng.choice(choices).unwrap();
            let mut target = vec![[0; 2]; E::strips(stones)];
            let target = Values::<E, Mover>::of_mut(&mut target);
            hop_list.hops = vec![hop];
            hop_list.offer(geometry, grid.source(), mills, target);
            for column in (0..200).map(|_| Column(rng.u32(..1 << stones))) {
                let expected = plain(geometry, occupied, hop, grid.source(), mills, column);
                assert_eq!(target.get(column), expected, "{occupied:?} {hop:?} {mills:?} {column:?} {}", E::BITS);
            }
        }
    }

    #[test]
    fn every_kernel_offers_what_the_plain_twin_does() {
        let mut rng = fastrand::Rng::with_seed(6);
        for rules in ["twelve", "six", "three"] {
            for isa in Isa::all() {
                let geometry = Geometry::new(rules.parse::<Rules>().unwrap(), isa, 16).unwrap();
                for stones in 1..geometry.all.len().min(16) {
                    for motion in [Motion::Place, Motion::Slide, Motion::Take] {
                        compare_row::<Planes>(&geometry, stones, motion, &mut rng);
                        compare_row::<u8>(&geometry, stones, motion, &mut rng);
                        compare_row::<u16>(&geometry, stones, motion, &mut rng);
                    }
                }
            }
        }
    }
}
