//! The test of whole tables, 64 positions at a time. `plain.rs` is its twin, and has the last word on every mismatch.
//!
//! The tables of a [layer](Layer) are tested together, with a [cube](Cube) of values for each row. A turn is cut in two.
//! `captures.rs` finds, once for a layer, the best capture from each position just moved into. `moves.rs` then needs one
//! [shuffle] of a cube for each placement or move, whether or not it closes a mill. Where only results
//! count, `flights.rs` takes over the table of a side that can only fly.
//!
//! Where a claim leaves out the distances of wins, the cubes hold only results, and `distances/` tests the rest.

mod captures;
mod cube;
mod distances;
mod face;
mod flights;
mod layer;
mod load;
mod moves;
mod shuffle;
mod vectors;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(crate) use self::cube::Cube;
use self::layer::{Landing, Layer, Place};
pub(crate) use self::load::cubes as load_cubes;
use self::moves::{ImmediateWins, Turns};
use crate::claim::Claim;
use crate::error::Error;
use crate::game::Game;
use crate::measure::Measure;
use crate::plain::Plain;
use crate::set::members;
use crate::source::Bulk;
use crate::subject::{Lengths, Subject};
use crate::table::Table;
use crate::tables::stage;

/// Tests every position of `tables`, which have no states.
pub(crate) fn prove<C: Claim>(
    source: &Bulk<C>,
    tables: &BTreeSet<Table>,
    progress: &(dyn Fn(Table, u64) + Sync),
) -> Result<(), Error<C::Error>> {
    let subject = source.subject;
    let read = subject.reads(tables.iter().copied());
    let mut cache = CubeCache { source, tables: by_layer(&read), kept: BTreeMap::new() };

    let mut layers: Vec<Vec<Table>> = by_layer(tables).into_values().collect();
    layers.sort_by_key(|tables| stage(tables[0]));
    for tables in &layers {
        if let Some((table, number)) = first_mismatch(&mut cache, tables, progress)? {
            Plain { subject, values: source }.test_number(table, number)?;
            return Err(Error::Unrepeatable { table, number: number as u64 });
        }
    }
    Ok(())
}

fn by_layer(tables: &BTreeSet<Table>) -> BTreeMap<Layer, Vec<Table>> {
    let mut layers: BTreeMap<Layer, Vec<Table>> = BTreeMap::new();
    tables.iter().for_each(|&table| layers.entry(Layer::of(table)).or_default().push(table));
    layers
}

/// The table and number of the first wrong value in `tables`, which are of one layer.
fn first_mismatch<C: Claim>(
    cache: &mut CubeCache<C>,
    tables: &[Table],
    progress: &(dyn Fn(Table, u64) + Sync),
) -> Result<Option<Place>, Error<C::Error>> {
    let source = cache.source;
    let (subject, table) = (source.subject, tables[0]);
    let layers = [Layer::of(table), Layer::of(table.mirror())];
    let mut sharing_cubes = layers.iter().filter_map(|layer| cache.tables.get(layer)).flatten();
    let omits_wins = sharing_cubes.any(|&table| source.omits_wins(table));
    let has_no_distances = subject.has_free_distances() && subject.stored(table) == Measure::Results;
    let in_cubes = if omits_wins || has_no_distances { subject.of_results() } else { subject };

    let own = Key { layer: Layer::of(table), lengths: in_cubes.own_lengths(table), taken: 0 };
    let test = |turns: Turns, stored: &[Cube]| Turns { notes_sudden_wins: omits_wins, ..turns }.test(stored, progress);
    match with_turns(cache, in_cubes, tables, own, test)? {
        Err(wrong) => Ok(Some(wrong)),
        Ok(immediate) if omits_wins => first_wrong_distance(cache, tables, own, immediate),
        Ok(_) => Ok(None),
    }
}

/// The same for the distances of `tables`, whose results have passed and have given these `immediate` wins.
fn first_wrong_distance<C: Claim>(
    cache: &mut CubeCache<C>,
    tables: &[Table],
    own: Key,
    mut immediate: ImmediateWins,
) -> Result<Option<Place>, Error<C::Error>> {
    let source = cache.source;
    for &table in tables.iter().filter(|&&table| !source.omits_wins(table)) {
        if let Some(wrong) = distances::first_wrong_win(source, table, &immediate)? {
            return Ok(Some(wrong));
        }
    }

    let mirrors: Vec<Table> = tables.iter().map(|table| table.mirror()).collect();
    if !mirrors.iter().all(|mirror| tables.contains(mirror)) {
        let find = |turns: Turns, _: &[Cube]| Turns { notes_sudden_wins: true, ..turns }.immediate_wins();
        immediate = with_turns(cache, source.subject.of_results(), &mirrors, own, find)?;
    }
    // The lists of losses need the room.
    cache.keep_only(&[own]);
    distances::first_wrong_loss(source, tables, &immediate)
}

/// Loads all that the turns from `tables` lead to, and hands those turns and the cubes of `own` to `work`.
fn with_turns<C: Claim, T>(
    cache: &mut CubeCache<C>,
    subject: Subject,
    tables: &[Table],
    own: Key,
    work: impl FnOnce(Turns, &[Cube]) -> T,
) -> Result<T, Error<C::Error>> {
    let (game, table) = (subject.game, tables[0]);
    let is_over = game.ending(table).is_some();
    let landing = |next: Option<Table>, resets_clock: bool, most_taken: usize| match next.filter(|_| !is_over) {
        Some(next) => Vec::from_iter((0..=most_taken).map(|taken| Key::after_turn(subject, next, resets_clock, taken))),
        None => Vec::new(),
    };
    let placed = landing(table.after_placement(), true, game.most_taken);
    let moved = landing(game.after_move(table), false, most_taken_by_a_move(game));

    cache.keep_only(&[&placed[..], &moved, &[own]].concat());
    let placed_cubes = placed.iter().map(|&key| cache.keep(key)).collect::<Result<Vec<_>, _>>()?;
    let moved_cubes = moved.iter().map(|&key| cache.keep(key)).collect::<Result<Vec<_>, _>>()?;
    let stored = cache.keep(own)?;

    let [placed, moved] = [(&placed, &placed_cubes), (&moved, &moved_cubes)].map(|(keys, cubes)| {
        Some(Landing::new(subject.index, keys.first()?.layer, cubes.iter().map(|cubes| cubes.as_slice()).collect()))
    });
    Ok(work(Turns { subject, tables, placed, moved, notes_sudden_wins: false }, &stored))
}

/// A slide cannot fill a line that it leaves, and the three stones of a side that flies fill only one.
fn most_taken_by_a_move(game: &Game) -> usize {
    let board = &game.board;
    let lines_closed = |from: usize, to: usize| {
        board.lines.iter().filter(|&&line| line & 1 << to != 0 && line & 1 << from == 0).count()
    };
    let slides = (0..board.names.len()).flat_map(|from| members(board.neighbours[from]).map(move |to| (from, to)));
    slides.map(|(from, to)| lines_closed(from, to)).fold(1, usize::max).min(game.most_taken)
}

/// Names the cubes of a layer after the waiter's best captures, of up to so many stones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    layer: Layer,
    lengths: Lengths,
    taken: usize,
}

impl Key {
    fn after_turn(subject: Subject, next: Table, resets_clock: bool, taken: usize) -> Self {
        Self { layer: Layer::of(next), lengths: subject.lengths_after(next, resets_clock), taken }
    }
}

/// The cubes that are in memory. Those of one layer's test often serve the next as well.
struct CubeCache<'a, C> {
    source: &'a Bulk<'a, C>,
    /// The tables that are read, by layer.
    tables: BTreeMap<Layer, Vec<Table>>,
    kept: BTreeMap<Key, Rc<Vec<Cube>>>,
}

impl<C: Claim> CubeCache<'_, C> {
    fn keep_only(&mut self, keys: &[Key]) {
        self.kept.retain(|key, _| keys.contains(key));
    }

    fn keep(&mut self, key: Key) -> Result<Rc<Vec<Cube>>, Error<C::Error>> {
        let cubes = self.get(key)?;
        self.kept.insert(key, Rc::clone(&cubes));
        Ok(cubes)
    }

    fn get(&self, key: Key) -> Result<Rc<Vec<Cube>>, Error<C::Error>> {
        let (subject, Key { layer, lengths, taken }) = (self.source.subject, key);
        if let Some(cubes) = self.kept.get(&key) {
            return Ok(Rc::clone(cubes));
        }
        if taken == 0 {
            let tables = self.tables.get(&layer).map_or(&[][..], Vec::as_slice);
            return Ok(Rc::new(load::cubes(self.source, layer.points, tables, lengths)?));
        }
        let untouched = self.get(Key { taken: 0, ..key })?;
        let Some(lower) = layer.after_capture() else { return Ok(untouched) };
        let rest = self.get(Key { layer: lower, lengths: subject.lengths_after_reset(), taken: taken - 1 })?;
        let landing = Landing::new(subject.index, lower, vec![&rest]);
        Ok(Rc::new(captures::after_capture(subject, layer.points, &untouched, &landing)))
    }
}
