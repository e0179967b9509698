//! For which of a row's losses a link is a quiet turn, 64 losses at a time.
//!
//! A set of losses has a bit for each place in the row's list.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use super::common::{COMMON, makes_short_wins};
use super::links::{Link, is_flight};
use super::list::{Entry, List};
use crate::game::Game;
use crate::set::{Set, members};
use crate::subject::Subject;
use crate::sweep::captures::with_takeable_stone;
use crate::sweep::cube::{update, update2};
use crate::sweep::layer::bits_of;
use crate::sweep::load::bit_of_each;
use crate::table::Table;

/// The side that makes a turn: the winner into a loss, or the loser out of it.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Winner,
    Loser,
}

impl Role {
    /// The losses in which a stone is this side's, given those in which it is the winner's.
    fn owns(self, winners: u64) -> u64 {
        match self {
            Self::Winner => winners,
            Self::Loser => !winners,
        }
    }

    /// The table in which this side is to move, given that of the losses.
    fn table(self, losers: Table) -> Table {
        match self {
            Self::Winner => losers.mirror(),
            Self::Loser => losers,
        }
    }
}

/// The losses of a row.
pub(super) struct Losses {
    pub(super) list: List,
    /// The rare ones that [make short wins](makes_short_wins).
    pub(super) short: Vec<Entry>,
    /// Whether the row has copies.
    pub(super) is_symmetric: bool,
    /// For each bit of the cells in turn, the set of losses in which it is set.
    winners: Vec<u64>,
    /// By [`Role`].
    sides: [Side; 2],
}

/// What one side can do in a row's losses.
struct Side {
    has_hand: bool,
    /// The places of the losses in which it flies.
    flies: Range<usize>,
    /// The losses in which its mills would take a stone.
    takes: Vec<u64>,
}

impl Losses {
    /// The losses of each row of `tables`, which are of one layer and in the order of their waiters' stones.
    pub(super) fn of_each_row(subject: Subject, tables: &[Table], lists: Vec<List>) -> Vec<Self> {
        let rows = subject.index.rows(tables[0].on_board());
        lists.into_par_iter().zip(rows).map(|(list, &row)| Self::new(subject, tables, row, list)).collect()
    }

    fn new(Subject { game, index, .. }: Subject, tables: &[Table], row: Set, list: List) -> Self {
        let (points, words, bits) = (tables[0].on_board(), list.words().len(), bits_of(row));
        let mut winners = vec![0; points * words];
        for (word, entries) in list.words().iter().enumerate() {
            for first in (0..points).step_by(8) {
                let mut bytes = [0; 64];
                iter::zip(&mut bytes, entries).for_each(|(byte, entry)| *byte = entry.bits_from(first) as u8);
                (first..points.min(first + 8))
                    .for_each(|bit| winners[bit * words + word] = bit_of_each(&bytes, bit % 8));
            }
        }

        let side = |role: Role| {
            let victims = |word: usize, point: usize| !role.owns(winners[usize::from(bits[point]) * words + word]);
            let flying = tables.iter().find(|&&table| game.flies(role.table(table)));
            Side {
                has_hand: role.table(tables[0]).mover_hand > 0,
                flies: flying.map_or(0..0, |&table| list.range_of(table)),
                takes: (0..words).map(|word| with_takeable_stone(game, row, |point| victims(word, point))).collect(),
            }
        };
        let sides = [Role::Winner, Role::Loser].map(side);
        let is_short = |distance: u16| makes_short_wins(distance) && !COMMON.contains(&distance);
        let short = list.entries().iter().copied().filter(|entry| is_short(entry.distance(points))).collect();
        Self { list, short, is_symmetric: index.keeping(row).next().is_some(), winners, sides }
    }

    /// Whether this side has flights here that links must serve. A loser that can only fly is tested without them.
    pub(super) fn needs_flights(&self, role: Role) -> bool {
        let side = &self.sides[role as usize];
        !side.flies.is_empty() && (side.has_hand || matches!(role, Role::Winner))
    }

    /// Sets `quiet` to the losses for which `link` is a quiet turn of this side. It has only some words of that set,
    /// whose range is given, and the others are empty. `None` if all are.
    pub(super) fn select(&self, game: &Game, link: &Link, role: Role, quiet: &mut Vec<u64>) -> Option<Range<usize>> {
        let is_flight = is_flight(&game.board, link.path);
        let places = if is_flight { self.sides[role as usize].flies.clone() } else { 0..self.list.len() };
        if places.is_empty() || is_flight && !self.needs_flights(role) {
            return None;
        }
        let words = places.start / 64..places.end.div_ceil(64);
        match link.path {
            Some(path) => self.select_moves(game, link, path, role, words.clone(), quiet),
            None => *quiet = self.blocked(game, link.image, role),
        }
        quiet[0] &= u64::MAX << (places.start % 64);
        quiet[words.len() - 1] &= u64::MAX >> (64 * words.end - places.end);
        Some(words)
    }

    /// Sets `quiet` to these words of the losses in which the stone of a link is this side's, and takes none.
    fn select_moves(
        &self,
        game: &Game,
        link: &Link,
        (from, to): (usize, usize),
        role: Role,
        words: Range<usize>,
        quiet: &mut Vec<u64>,
    ) {
        let (board, side) = (&game.board, &self.sides[role as usize]);
        let winners_at = |point: usize| &self.winners(link.bit_in_losses(point))[words.clone()];

        // First those in which the turn would close a mill.
        let arrival = match role {
            Role::Winner => to,
            Role::Loser => from,
        };
        let lines = board.spots_at.of(1 << arrival) & board.spots_between(link.start & !(1 << from));
        quiet.clear();
        quiet.resize(words.len(), 0);
        for spot in members(lines).map(|spot| board.spots[spot]) {
            let [first, second] = spot.other_points().map(winners_at);
            update2(quiet, first, second, |closes, first, second| closes | role.owns(first) & role.owns(second));
        }
        // In the losses, the stone stands at the end of the link.
        let (stone, takes) = (winners_at(to), &side.takes[words.clone()]);
        update2(quiet, stone, takes, |closes, stone, takes| role.owns(stone) & !(closes & takes));
    }

    /// The losses in whose stones this side could neither place nor move. `row` is not a full board.
    pub(super) fn blocked(&self, game: &Game, row: Set, role: Role) -> Vec<u64> {
        let side = &self.sides[role as usize];
        let mut blocked = vec![if side.has_hand { 0 } else { u64::MAX }; self.list.words().len()];
        for (bit, point) in members(row).enumerate() {
            if game.board.neighbours[point] & !row != 0 {
                update(&mut blocked, self.winners(bit), |blocked, stone| blocked & !role.owns(stone));
            }
        }
        side.flies.clone().for_each(|nth| blocked[nth / 64] &= !(1 << (nth % 64)));
        blocked
    }

    /// The losses in which the winner has the stone of this bit.
    fn winners(&self, bit: usize) -> &[u64] {
        let words = self.list.words().len();
        &self.winners[bit * words..][..words]
    }
}
