//! The test of distances that are claimed only for losses. `plain.rs` is its twin, and has the last word on every
//! mismatch.
//!
//! A **quiet** turn is one that neither places nor takes a stone. A **immediate** win has a winning turn that is not quiet.
//!
//! The distances of the wins are worked out for one row at a time. Every quiet turn can be made backwards, so the losses
//! that a row's wins lead to lie in the same few rows as those that lead to its wins. The first give each win its
//! distance, and each of the second then notes the longest win that it has led to.
//!
//! That takes a step for each turn of each loss, so only the rare losses are [listed](list) and treated in this way. The
//! [common] ones are planes of cubes, whose [slides] are made 64 at a time. To test them, a row keeps of its wins only
//! which are longer than 1, 2 and 3. Where a side flies, a row has too many turns for that, and every loss is listed.
//! The losses of a side that can only fly have a [test of their own](flyer).
//!
//! In this folder a set bit of a cell stands for a stone of the winner, whichever side is to move, unless it is said
//! otherwise.

mod common;
mod flyer;
mod links;
mod list;
mod quiet;
mod slides;

use std::iter;
use std::sync::Mutex;

use rayon::prelude::*;

use self::links::{CellMap, Links, rows_with_flights};
use self::list::{Claimed, Entry, List, Listed};
use self::quiet::{Losses, Role};
use self::slides::Slider;
use super::cube::Cube;
use super::flights::flying_table;
use super::layer::{Place, place};
use crate::claim::{Claim, Decided};
use crate::error::Error;
use crate::game::Blocked;
use crate::set::{Set, members};
use crate::source::Bulk;
use crate::subject::Subject;
use crate::sweep::vectors::widely;
use crate::table::Table;

/// The distance of a position from which no turn wins. It is greater than any that can be claimed.
const NO_WIN: u16 = u16::MAX;

/// The first loss of `tables` whose distance is not the longest that its turns give. The tables are of one layer, and
/// their results have passed. `immediate` has a plane for each row, with the immediate wins of their mirrors.
pub(super) fn first_wrong_loss<C: Claim>(
    source: &Bulk<C>,
    tables: &[Table],
    immediate: &[Vec<u64>],
) -> Result<Option<Place>, Error<C::Error>> {
    let game = source.subject.game;
    let mut tables = tables.to_vec();
    tables.sort_by_key(|table| table.waiter);
    let (with_flights, without): (Vec<Table>, _) =
        tables.iter().partition(|&&table| game.flies(table) || game.flies(table.mirror()));

    let groups = [(with_flights, Listed::All(Decided::Losses)), (without, Listed::RareLosses)];
    for (tables, listed) in groups.into_iter().filter(|(tables, _)| !tables.is_empty()) {
        let claimed = list::load(source, &tables, listed)?;
        if let Some((number, cell)) = Wins::new(source.subject, &tables, claimed, immediate).first_wrong_loss() {
            return Ok(Some(place(&tables, number, cell)));
        }
    }
    Ok(None)
}

/// The first win of a table that does claim their distances, whose distance is not the one that the losses give it.
/// `immediate` has a plane for each row, with the table's own immediate wins.
pub(super) fn first_wrong_win<C: Claim>(
    source: &Bulk<C>,
    table: Table,
    immediate: &[Vec<u64>],
) -> Result<Option<Place>, Error<C::Error>> {
    let losers = [table.mirror()];
    let wins =
        Wins::new(source.subject, &losers, list::load(source, &losers, Listed::All(Decided::Losses))?, immediate);
    let claimed = list::load(source, &[table], Listed::All(Decided::Wins))?;
    Ok(wins.first_difference(&claimed.lists).map(|(number, cell)| place(&[table], number, cell)))
}

/// The wins of the mirrors of some tables, as they follow from the losses in those tables.
struct Wins<'a> {
    subject: Subject<'a>,
    /// The tables of the losses.
    losers: &'a [Table],
    rows: &'a [Set],
    /// The listed losses of each row.
    losses: Vec<Losses>,
    /// The common losses of each row, or no cubes if all are listed.
    common: Vec<Cube>,
    /// The table in which the loser can only fly.
    flying: Option<Table>,
    /// The [`rows_with_flights`].
    with_flights: Vec<bool>,
    immediate: &'a [Vec<u64>],
}

/// What one thread works in.
struct ThreadScratch<'a> {
    /// For each cell of the row at hand, the distance of its win.
    distances: Vec<u16>,
    /// The winner's turns into the common losses, if those are not listed.
    slider: Option<Slider<'a>>,
    links: Links<'a>,
    map: CellMap,
    /// Those of a row's losses for which a link is a quiet turn.
    quiet: Vec<u64>,
}

impl<'a> Wins<'a> {
    fn new(
        subject: Subject<'a>,
        losers: &'a [Table],
        Claimed { lists, common }: Claimed,
        immediate: &'a [Vec<u64>],
    ) -> Self {
        let losses = Losses::of_each_row(subject, losers, lists);
        let (flying, with_flights) = (flying_table(subject.game, losers), rows_with_flights(&losses));
        Self {
            subject,
            losers,
            rows: subject.index.rows(losers[0].on_board()),
            losses,
            common,
            flying,
            with_flights,
            immediate,
        }
    }

    /// The row and cell of the first loss whose distance is not the longest that its turns give.
    fn first_wrong_loss(&self) -> Option<(usize, usize)> {
        let none_yet = |losses: &Losses| Mutex::new(vec![[0; 64]; losses.list.words().len()]);
        let longest: Vec<_> = self.losses.par_iter().map(none_yet).collect();
        let (long_wins, of_flyer) = self.work_out_all(&longest);

        let listed = longest.into_par_iter().enumerate().find_map_first(|(number, longest)| {
            let longest = longest.into_inner().expect("no thread has failed");
            Some((number, self.wrong_listed_loss(number, &longest)?))
        });
        let flying = self.flying.and_then(|table| flyer::first_wrong_loss(self.subject, table, &of_flyer));
        [listed, flying, self.first_wrong_common_loss(&long_wins)].into_iter().flatten().min()
    }

    /// The cell of a row's first wrong listed loss, given for each the longest win that its links lead to, or 0.
    fn wrong_listed_loss(&self, number: usize, longest: &[[u16; 64]]) -> Option<usize> {
        let (game, losses) = (self.subject.game, &self.losses[number]);
        let mut expected: Vec<u16> = longest.as_flattened().iter().map(|longest| longest.saturating_add(1)).collect();
        if game.blocked != Blocked::Passes {
            for (expected, blocked) in
                iter::zip(expected.chunks_mut(64), losses.blocked(game, self.rows[number], Role::Loser))
            {
                members(blocked).for_each(|bit| expected[bit] = 0);
            }
        }
        let is_linked = |cell: usize| self.flying.is_none_or(|table| !flyer::has_cell(table, cell));
        let is_wrong = |&((cell, distance), expected): &((usize, u16), u16)| distance != expected && is_linked(cell);
        losses.list.iter().zip(expected).find(is_wrong).map(|((cell, _), _)| cell)
    }

    /// The row and cell of the first wrong common loss, given the long wins of each row.
    fn first_wrong_common_loss(&self, long_wins: &[Cube]) -> Option<(usize, usize)> {
        if self.common.is_empty() {
            return None;
        }
        let new_slider = || Slider::new(self.subject, self.losers[0], long_wins);
        let in_row = |slider: &mut Slider, (number, losses): (usize, &Cube)| {
            let (any, reached) = slider.reach(self.rows[number]);
            Some((number, common::first_wrong(self.losers[0].on_board(), losses, any, reached)?))
        };
        self.common.par_iter().enumerate().map_init(new_slider, in_row).flatten_iter().min()
    }

    /// The row and cell of the first of the `claimed` wins that has another distance here.
    fn first_difference(&self, claimed: &[List]) -> Option<(usize, usize)> {
        // The claimed cells have the bits of their waiter, who is the loser.
        let every_stone = (1 << self.losers[0].on_board()) - 1;
        let differing = |scratch: &mut ThreadScratch, (number, claimed): (usize, &List)| {
            self.work_out(number, scratch);
            let (cell, _) =
                claimed.iter().find(|&(cell, distance)| scratch.distances[cell ^ every_stone] != distance)?;
            Some((number, cell))
        };
        claimed.par_iter().enumerate().map_init(|| self.scratch(), differing).find_map_first(|found| found)
    }

    fn scratch(&self) -> ThreadScratch<'_> {
        let new_slider = || Slider::new(self.subject, self.losers[0].mirror(), &self.common);
        ThreadScratch {
            distances: vec![NO_WIN; 64 * self.immediate[0].len()],
            slider: (!self.common.is_empty()).then(new_slider),
            links: Links::new(self.subject, self.losers[0].on_board(), &self.with_flights),
            map: CellMap::new(self.losers[0].on_board()),
            quiet: Vec::new(),
        }
    }

    /// Works out the wins of every row, and has each listed loss note the `longest` that its quiet turns lead to. Gives
    /// what the other losses need of each row: its long wins, and the distances beside a side that can only fly.
    fn work_out_all(&self, longest: &[Mutex<Vec<[u16; 64]>>]) -> (Vec<Cube>, Vec<Vec<flyer::Distances>>) {
        let in_row = |scratch: &mut ThreadScratch, number: usize| {
            self.work_out(number, scratch);
            self.tell_losses(scratch, longest);
            let of_flyer =
                self.flying.map(|table| flyer::distances(table, &scratch.distances, &self.losses[number].list));
            (self.long_wins(number, scratch), of_flyer.unwrap_or_default())
        };
        let rows: Vec<_> = (0..self.rows.len()).into_par_iter().map_init(|| self.scratch(), in_row).collect();
        rows.into_iter().unzip()
    }

    /// Leaves in `scratch` the links of the row with this number, and the distances of its wins.
    fn work_out(&self, number: usize, ThreadScratch { distances, slider, links, map, quiet }: &mut ThreadScratch) {
        let reached = match slider {
            Some(slider) => slider.reach(self.rows[number]).1,
            None => &Cube::lost(map.points()),
        };
        common::start_wins(distances, &self.immediate[number], reached);
        links.find(self.rows[number], &self.losses);
        for link in links.iter() {
            let losses = &self.losses[link.row];
            if let Some(words) = losses.select(self.subject.game, link, Role::Winner, quiet) {
                map.follow(link);
                shorten_wins(distances, map, quiet, &losses.list.words()[words]);
            }
        }
    }

    /// The long wins of the row in `scratch`, whose set bits stand for the loser's stones. No planes, if all losses are listed.
    fn long_wins(
        &self,
        number: usize,
        ThreadScratch { distances, slider, links, map, .. }: &mut ThreadScratch,
    ) -> Cube {
        let Some(slider) = slider else { return Cube::default() };
        let mut long = common::long_wins(map.points(), &self.immediate[number], slider.reached());
        // Few listed losses are short enough to matter. Whether or not the link is a turn, its end has its distance.
        for link in links.iter().filter(|link| !self.losses[link.row].short.is_empty()) {
            map.follow(link);
            for cell in self.losses[link.row].short.iter().map(|&loss| map.of(loss)) {
                common::shorten_long_win(&mut long, cell, distances[cell]);
            }
        }
        long.exchange_sides();
        long
    }

    /// Has each listed loss that leads to the row in `scratch` take note of the win that it finds there.
    fn tell_losses(
        &self,
        ThreadScratch { distances, links, map, quiet, .. }: &mut ThreadScratch,
        longest: &[Mutex<Vec<[u16; 64]>>],
    ) {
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
    widely(
        #[inline(always)]
        || {
            for (&quiet, losses) in iter::zip(quiet, losses) {
                for loss in members(quiet).map(|bit| losses[bit % 64]) {
                    let win = &mut wins[map.of(loss)];
                    *win = (*win).min(loss.distance(map.points()) + 1);
                }
            }
        },
    )
}

/// Raises what is noted for each of these losses that has a quiet turn to one of the `wins` to that win's distance.
#[inline(never)]
fn lengthen_losses(longest: &mut [[u16; 64]], wins: &[u16], map: &CellMap, quiet: &[u64], losses: &[[Entry; 64]]) {
    widely(
        #[inline(always)]
        || {
            for ((longest, &quiet), losses) in iter::zip(longest, quiet).zip(losses) {
                for bit in members(quiet).map(|bit| bit % 64) {
                    longest[bit] = longest[bit].max(wins[map.of(losses[bit])]);
                }
            }
        },
    )
}
