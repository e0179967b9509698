//! The losses of the two commonest distances, which are held and tested as planes of cubes.
//!
//! Nearly nine losses in ten have one of these distances. The others are too thinly spread for planes, and are listed.

use std::array;

use super::NO_WIN;
use crate::claim::Block;
use crate::set::members;
use crate::sweep::cube::{Cube, update, update2, width};
use crate::sweep::load::{Planes, bit_of_each};
use crate::sweep::vectors::widely;

/// The distances, in order. A row's cube of common losses has a plane for each.
pub(super) const COMMON: [u16; 2] = [2, 4];

/// A row's cube of long wins has a plane for each distance from 1 up to this, with the wins that are longer than that.
const LONGEST_BOUND: usize = 3;

// The planes of the long wins are written out for just these distances.
const _: () = assert!(matches!(COMMON, [2, 4]));

/// Takes the common losses out of a block that has no flaw, and gives their planes.
pub(super) fn take_out(block: &mut Block) -> Planes {
    widely(
        #[inline(always)]
        || {
            let mut planes = COMMON.map(|_| vec![0; block.losses.len()]);
            let (mut unread, mut rare) = (block.loss_lengths.as_slice(), Vec::new());
            for (word, losses) in block.losses.iter_mut().enumerate() {
                let (mut distances, mut read) = ([0; 64], 0);
                for bit in members(*losses) {
                    distances[bit % 64] = unread[read];
                    read += 1;
                }
                unread = &unread[read..];
                if read == 0 {
                    continue;
                }
                let kinds = distances.map(|distance| flags(COMMON.map(|common| distance == common)));
                for (kind, plane) in planes.iter_mut().enumerate() {
                    plane[word] = bit_of_each(&kinds, kind);
                    *losses &= !plane[word];
                }
                rare.extend(members(*losses).map(|bit| distances[bit % 64]));
            }
            block.loss_lengths = rare;
            planes.into()
        },
    )
}

/// A bit for each of these, from the lowest.
fn flags<const N: usize>(facts: [bool; N]) -> u8 {
    facts.iter().rev().fold(0, |flags, &fact| flags << 1 | u8::from(fact))
}

/// Gives each cell the distance that it has without the listed losses: 1 if it is a immediate win, and else 1 more than the
/// least of the common losses that it has `reached`.
pub(super) fn start_wins(distances: &mut [u16], immediate: &[u64], reached: &Cube) {
    /// For each set of eight cells, zero in its members and no win in the others.
    static OUTSIDE: [[u16; 8]; 256] = {
        let mut eights = [[NO_WIN; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            let (set, cell) = (entry / 8, entry % 8);
            if set >> cell & 1 == 1 {
                eights[set][cell] = 0;
            }
            entry += 1;
        }
        eights
    };
    let [near, far] = COMMON;
    let (eights, _) = distances.as_chunks_mut::<8>();
    widely(
        #[inline(always)]
        || {
            for (word, eights) in eights.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let sets = [immediate[word], reached.plane(0)[word], reached.plane(1)[word]].map(u64::to_le_bytes);
                for (byte, eight) in eights.iter_mut().enumerate() {
                    let [immediate, to_near, to_far] = sets.map(|set| &OUTSIDE[usize::from(set[byte])]);
                    *eight = array::from_fn(|cell| {
                        (immediate[cell] | 1).min(to_near[cell] | (near + 1)).min(to_far[cell] | (far + 1))
                    });
                }
            }
        },
    )
}

/// The cube of a row's long wins, with the distances that [`start_wins`] gives them.
pub(super) fn long_wins(points: usize, immediate: &[u64], reached: &Cube) -> Cube {
    let mut long = Cube::default();
    long.reshape(points, LONGEST_BOUND);
    update(long.plane_mut(0), immediate, |_, immediate| !immediate);
    update(long.plane_mut(1), immediate, |_, immediate| !immediate);
    update2(long.plane_mut(2), immediate, reached.plane(0), |_, immediate, to_near| !immediate & !to_near);
    long
}

/// Whether a turn to a loss of this distance keeps a win out of some plane of the long ones.
pub(super) fn makes_short_wins(distance: u16) -> bool {
    usize::from(distance) < LONGEST_BOUND
}

/// Takes a cell out of each plane of the `long` wins that its distance is too short for.
pub(super) fn shorten_long_win(long: &mut Cube, cell: usize, distance: u16) {
    for bound in usize::from(distance)..=LONGEST_BOUND {
        long.plane_mut(bound - 1)[cell / 64] &= !(1 << (cell % 64));
    }
}

/// The first of a row's `common` losses whose distance is not 1 more than the longest win that a quiet turn leads to.
///
/// Some cells have `any` quiet turn, and some have `reached` each plane of long wins with one. In these two, set bits
/// stand for the loser's stones.
pub(super) fn first_wrong(points: usize, common: &Cube, any: &[u64], reached: &Cube) -> Option<usize> {
    let wrong_in = |word: usize| {
        let longer_than = |bound: u16| {
            let cells = if bound == 0 { any } else { reached.plane(usize::from(bound) - 1) };
            cells[cells.len() - 1 - word]
        };
        let wrong_with = |(plane, distance): (usize, u16)| {
            let right = longer_than(distance - 2) & !longer_than(distance - 1);
            common.plane(plane)[word] & !right.reverse_bits()
        };
        COMMON.into_iter().enumerate().map(wrong_with).fold(0, |all, wrong| all | wrong)
    };
    let first = (0..width(points)).find_map(|word| Some(64 * word + members(wrong_in(word)).next()?));
    // With fewer than 64 cells, the rest of the word means nothing.
    first.filter(|&cell| cell < 1 << points)
}
