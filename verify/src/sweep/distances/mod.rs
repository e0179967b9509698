//! The test of distances that are claimed only for losses. `plain.rs` is its twin, and has the last word on every
//! mismatch.
//!
//! A **quiet** turn is one that neither places nor takes a stone. A **sudden** win has a winning turn that is not quiet.
//!
//! The distances of the wins are worked out for one row at a time, and never kept. Every quiet turn can be made
//! backwards, so the losses that a row's wins lead to lie in the same few rows as those that lead to its wins. The
//! first give each win its distance, and each of the second then notes the longest win that it has led to.
//!
//! In this folder, a set bit of a cell stands for a stone of the winner, whichever side is to move.

mod links;
mod list;
mod quiet;

use std::iter;
use std::sync::Mutex;

use rayon::prelude::*;

use self::links::{CellMap, Links};
use self::list::{Entry, List};
use self::quiet::{Losses, Role};
use super::layer::{Place, place};
use crate::claim::{Claim, Decided};
use crate::error::Error;
use crate::game::Blocked;
use crate::index::Index;
use crate::set::{Set, members};
use crate::source::Bulk;
use crate::subject::Subject;
use crate::table::Table;

/// The distance of a position from which no turn wins. It is greater than any that can be claimed.
const NO_WIN: u16 = u16::MAX;

/// The most positions whose losses are in memory together, unless a single table has more.
const POSITIONS_AT_ONCE: usize = 1 << 29;

/// The first loss of `tables` whose distance is not the longest that its turns give. The tables are of one layer, and
/// their results have passed. `sudden` has a plane for each row, with the sudden wins of their mirrors.
pub(super) fn first_wrong_loss<C: Claim>(
    source: &Bulk<C>,
    tables: &[Table],
    sudden: &[Vec<u64>],
) -> Result<Option<Place>, Error<C::Error>> {
    for tables in groups(source.subject.index, tables) {
        let lists = list::load(source, &tables, Decided::Losses)?;
        if let Some((number, cell)) = Wins::new(source.subject, &tables, lists, sudden).first_wrong_loss() {
            return Ok(Some(place(&tables, number, cell)));
        }
    }
    Ok(None)
}

/// The first win of a table that does claim their distances, whose distance is not the one that the losses give it.
/// `sudden` has a plane for each row, with the table's own sudden wins.
pub(super) fn first_wrong_win<C: Claim>(
    source: &Bulk<C>,
    table: Table,
    sudden: &[Vec<u64>],
) -> Result<Option<Place>, Error<C::Error>> {
    let losers = [table.mirror()];
    let wins = Wins::new(source.subject, &losers, list::load(source, &losers, Decided::Losses)?, sudden);
    let claimed = list::load(source, &[table], Decided::Wins)?;
    Ok(wins.first_difference(&claimed).map(|(number, cell)| place(&[table], number, cell)))
}

/// The tables of a layer, in the order of their waiters' stones, cut into groups that fit in memory.
fn groups(index: &Index, tables: &[Table]) -> Vec<Vec<Table>> {
    let mut tables = tables.to_vec();
    tables.sort_by_key(|table| table.waiter);
    let mut groups: Vec<Vec<Table>> = Vec::new();
    for table in tables {
        let size_with = |group: &[Table]| group.iter().chain([&table]).map(|&table| index.size(table)).sum::<usize>();
        match groups.last_mut() {
            Some(group) if size_with(group) <= POSITIONS_AT_ONCE => group.push(table),
            _ => groups.push(vec![table]),
        }
    }
    groups
}

/// The cell of a row's first wrong loss, given for each the longest win that its quiet turns lead to, or 0.
fn wrong_loss(subject: Subject, row: Set, losses: &Losses, longest: &[[u16; 64]]) -> Option<usize> {
    let game = subject.game;
    let mut expected: Vec<u16> = longest.as_flattened().iter().map(|longest| longest.saturating_add(1)).collect();
    if game.blocked != Blocked::Passes {
        for (expected, blocked) in iter::zip(expected.chunks_mut(64), losses.blocked(game, row, Role::Loser)) {
            members(blocked).for_each(|bit| expected[bit] = 0);
        }
    }
    let ((cell, _), _) = losses.list.iter().zip(expected).find(|&((_, distance), expected)| distance != expected)?;
    Some(cell)
}

/// The wins of the mirrors of some tables, as they follow from the losses in those tables.
struct Wins<'a> {
    subject: Subject<'a>,
    /// The tables of the losses.
    losers: &'a [Table],
    rows: &'a [Set],
    losses: Vec<Losses>,
    sudden: &'a [Vec<u64>],
}

/// What one thread works in.
struct Room<'a> {
    /// For each cell of the row at hand, the distance of its win.
    distances: Vec<u16>,
    links: Links<'a>,
    map: CellMap,
    /// Those of a row's losses for which a link is a quiet turn.
    quiet: Vec<u64>,
}

impl<'a> Wins<'a> {
    fn new(subject: Subject<'a>, losers: &'a [Table], lists: Vec<List>, sudden: &'a [Vec<u64>]) -> Self {
        let losses = Losses::of_each_row(subject, losers, lists);
        Self { subject, losers, rows: subject.index.rows(losers[0].on_board()), losses, sudden }
    }

    /// The row and cell of the first loss whose distance is not the longest that its turns give.
    fn first_wrong_loss(&self) -> Option<(usize, usize)> {
        self.longest_after_each_loss().par_iter().enumerate().find_map_first(|(number, longest)| {
            Some((number, wrong_loss(self.subject, self.rows[number], &self.losses[number], longest)?))
        })
    }

    /// The row and cell of the first of the `claimed` wins that has another distance here.
    fn first_difference(&self, claimed: &[List]) -> Option<(usize, usize)> {
        // The claimed cells have the bits of their waiter, who is the loser.
        let every_stone = (1 << self.losers[0].on_board()) - 1;
        let differing = |room: &mut Room, (number, claimed): (usize, &List)| {
            self.work_out(number, room);
            let (cell, _) = claimed.iter().find(|&(cell, distance)| room.distances[cell ^ every_stone] != distance)?;
            Some((number, cell))
        };
        claimed.par_iter().enumerate().map_init(|| self.room(), differing).find_map_first(|found| found)
    }

    fn room(&self) -> Room<'a> {
        Room {
            distances: vec![NO_WIN; 64 * self.sudden[0].len()],
            links: Links::new(self.subject, self.losers),
            map: CellMap::new(self.losers[0].on_board()),
            quiet: Vec::new(),
        }
    }

    /// For each loss of each row, the longest win that its quiet turns lead to, or 0 if it has none.
    fn longest_after_each_loss(&self) -> Vec<Vec<[u16; 64]>> {
        let none_yet = |losses: &Losses| Mutex::new(vec![[0; 64]; losses.list.words().len()]);
        let longest: Vec<_> = self.losses.par_iter().map(none_yet).collect();
        let test_row = |room: &mut Room, number: usize| {
            self.work_out(number, room);
            self.tell_losses(room, &longest);
        };
        (0..self.rows.len()).into_par_iter().for_each_init(|| self.room(), test_row);
        longest.into_iter().map(|longest| longest.into_inner().expect("no thread has failed")).collect()
    }

    /// Leaves in `room` the links of the row with this number, and the distances of its wins.
    fn work_out(&self, number: usize, Room { distances, links, map, quiet }: &mut Room) {
        start_from_sudden_wins(distances, &self.sudden[number]);
        links.find(self.rows[number], &self.losses);
        for link in links.iter() {
            let losses = &self.losses[link.row];
            if let Some(words) = losses.select(self.subject.game, link, Role::Winner, quiet) {
                map.follow(link);
                shorten_wins(distances, map, quiet, &losses.list.words()[words]);
            }
        }
    }

    /// Has each loss that leads to the row in `room` take note of the win that it finds there.
    fn tell_losses(&self, Room { distances, links, map, quiet }: &mut Room, longest: &[Mutex<Vec<[u16; 64]>>]) {
        for link in links.iter() {
            let losses = &self.losses[link.row];
            if let Some(words) = losses.select(self.subject.game, link, Role::Loser, quiet) {
                map.follow(link);
                let mut longest = longest[link.row].lock().expect("no thread has failed");
                lengthen_losses(&mut longest[words.clone()], distances, map, quiet, &losses.list.words()[words]);
            }
        }
    }
}

/// Makes each win that has a quiet turn to one of these losses no longer than that turn makes it.
#[inline(never)]
fn shorten_wins(wins: &mut [u16], map: &CellMap, quiet: &[u64], losses: &[[Entry; 64]]) {
    for (&quiet, losses) in iter::zip(quiet, losses) {
        for loss in members(quiet).map(|bit| losses[bit % 64]) {
            let win = &mut wins[map.of(loss)];
            *win = (*win).min(loss.distance(map.points()) + 1);
        }
    }
}

/// Raises what is noted for each of these losses that has a quiet turn to one of the `wins` to that win's distance.
#[inline(never)]
fn lengthen_losses(longest: &mut [[u16; 64]], wins: &[u16], map: &CellMap, quiet: &[u64], losses: &[[Entry; 64]]) {
    for ((longest, &quiet), losses) in iter::zip(longest, quiet).zip(losses) {
        for bit in members(quiet).map(|bit| bit % 64) {
            longest[bit] = longest[bit].max(wins[map.of(losses[bit])]);
        }
    }
}

/// Gives the sudden wins the distance 1, and all other cells none.
fn start_from_sudden_wins(distances: &mut [u16], sudden: &[u64]) {
    /// The distances of eight cells, for each set of them.
    static EIGHTS: [[u16; 8]; 256] = {
        let mut eights = [[NO_WIN; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            let (set, cell) = (entry / 8, entry % 8);
            if set >> cell & 1 == 1 {
                eights[set][cell] = 1;
            }
            entry += 1;
        }
        eights
    };
    let (eights, _) = distances.as_chunks_mut::<8>();
    for (eights, word) in eights.chunks_exact_mut(8).zip(sudden) {
        eights.iter_mut().zip(word.to_le_bytes()).for_each(|(eight, set)| *eight = EIGHTS[usize::from(set)]);
    }
}
