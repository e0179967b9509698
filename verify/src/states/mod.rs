//! The test of whole tables with states. `plain.rs` is its twin, and has the last word on every mismatch.
//!
//! A table is tested a stored row at a time, so the waiter stands still. A turn that takes nothing leaves the waiter's
//! memory as it is, so those memories are the lanes of a [word](Word), and a move costs one operation for them all.
//!
//! The tables that turns lead to are stored by the other side's stones. `landing.rs` reads them a few rows at a time,
//! makes the best captures, and hands each waiter its part. Only those parts are held. If they outgrow the room, the last
//! waiters are put off until another reading.

mod compare;
mod copies;
mod landing;
mod moves;
mod sides;
mod waiter;
mod word;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use self::compare::Test;
use self::landing::{Landing, Part, Rows};
use self::moves::Moves;
use self::sides::Movers;
use self::waiter::{Waiter, losses};
use self::word::{Results, Word};
use crate::claim::Claim;
use crate::error::Error;
use crate::measure::Measure;
use crate::plain::Plain;
use crate::position::{Position, Step};
use crate::ranks::Ranks;
use crate::row::Row;
use crate::score::Score;
use crate::source::Bulk;
use crate::sweep::{Cube, load_cubes};
use crate::table::Table;
use crate::tables::stage;

/// The bytes of room for each column that is read at a time. Few columns stay in the cache, and many make few parts.
const ROOM_A_COLUMN: u64 = 6 << 10;

/// The two steps that take the time, for one kind of word.
///
/// Code that is generic in the claim is compiled in the caller's crate, which need not be optimised. These are
/// compiled here.
struct Kernel<W> {
    part: fn(&Landing, &Waiter, &[Rows]) -> Part<W>,
    first_mismatch: fn(&Test, &Waiter, &Row, &Held<W>) -> Option<Position>,
}

impl<W: Word> Kernel<W> {
    const NEW: Self = Self {
        part: |landing, waiter, rows| landing.part(waiter, rows),
        first_mismatch: |test, waiter, row, held| test.first_mismatch(waiter, row, &held.parts),
    };
}

static OF_RESULTS: Kernel<Results> = Kernel::NEW;
static OF_LENGTHS: Kernel<Score> = Kernel::NEW;

/// Tests every kept state of `tables`, and that their usual files agree with them. The bound must have been proved.
/// It holds about `room` bytes of states at most.
pub(crate) fn prove<C: Claim>(
    source: &Bulk<C>,
    tables: &BTreeSet<Table>,
    room: u64,
    progress: &(dyn Fn(Table, u64) + Sync),
) -> Result<(), Error<C::Error>> {
    let mut order: Vec<Table> = tables.iter().copied().collect();
    order.sort_by_key(|&table| stage(table));
    order.into_iter().try_for_each(|table| match source.subject.measure {
        Measure::Results => prove_table(source, &OF_RESULTS, table, room, progress),
        _ => prove_table(source, &OF_LENGTHS, table, room, progress),
    })
}

fn prove_table<C: Claim, W: Word>(
    source: &Bulk<C>,
    kernel: &Kernel<W>,
    table: Table,
    room: u64,
    progress: &(dyn Fn(Table, u64) + Sync),
) -> Result<(), Error<C::Error>> {
    let subject = source.subject;
    let index = subject.index;
    let rows = index.rows(table.waiter.into()).len();
    let waiters: Vec<Waiter> = (0..rows).into_par_iter().map(|row| Waiter::new(subject, table, row)).collect();
    let (moves, targets) = Moves::of_table(subject, table);

    // The waiter's memories after each loss of stones that a turn can bring about.
    let all_losses = BTreeSet::from_iter(targets.keys().flat_map(|kind| losses(&waiters, kind.takes)));
    let after_loss = |taken: usize| (taken, Movers::new(subject, Step::Pass.leads_to(table, taken)));
    let after_losses = BTreeMap::from_iter(all_losses.into_iter().map(after_loss));
    let landings = Vec::from_iter(targets.iter().map(|(&kind, rows)| {
        let movers = losses(&waiters, kind.takes).into_iter().map(|taken| (taken, &after_losses[&taken])).collect();
        Landing::new(subject, table, kind, rows, &movers, (room / ROOM_A_COLUMN) as usize)
    }));

    let usual = load_cubes(source, table.on_board(), &[table], subject.own_lengths(table))?;
    let (movers, ranks) = (&Movers::new(subject, table), Ranks::new(table.mover.into()));
    let test = Test { subject, table, movers, moves: &moves, landings: &landings, ranks };
    let numbers_before = |row: usize| index.size(table) as u64 * row as u64 / rows as u64;
    let mut untested = &waiters[..];
    while !untested.is_empty() {
        let held = gather(source, kernel, &landings, untested, room)?;
        let (tested, rest) = untested.split_at(held.len());
        let failure = tested.par_iter().zip(held).find_map_first(|(waiter, held)| {
            let outcome = test_row(source, kernel, &test, waiter, &held, &usual);
            progress(table, numbers_before(waiter.row + 1) - numbers_before(waiter.row));
            outcome.err()
        });
        failure.map_or(Ok(()), Err)?;
        untested = rest;
    }
    Ok(())
}

/// What is held for one waiter.
struct Held<W> {
    /// For each landing, a part for each run of its targets.
    parts: Vec<Vec<Part<W>>>,
    bytes: u64,
}

/// Reads all that the turns lead to, for as many of the first `waiters` as there is room for, and at least one.
fn gather<C: Claim, W: Word>(
    source: &Bulk<C>,
    kernel: &Kernel<W>,
    landings: &[Landing],
    waiters: &[Waiter],
    room: u64,
) -> Result<Vec<Held<W>>, Error<C::Error>> {
    let nothing = |_| Held { parts: landings.iter().map(|_| Vec::new()).collect(), bytes: 0 };
    let mut held = Vec::from_iter(waiters.iter().map(nothing));
    for (nth, landing) in landings.iter().enumerate() {
        for targets in &landing.targets {
            let rows = landing.read(source, targets)?;
            held.par_iter_mut().zip(waiters).filter(|(_, waiter)| waiter.memories > 0).for_each(|(held, waiter)| {
                let part = (kernel.part)(landing, waiter, &rows);
                held.bytes += part.bytes();
                held.parts[nth].push(part);
            });
            let mut bytes = 0;
            let fitting = held.iter().take_while(|held| {
                bytes += held.bytes;
                bytes <= room
            });
            held.truncate(fitting.count().max(1));
        }
    }
    Ok(held)
}

/// Tests a waiter's row. The plain test has to find any fault again, and describes it.
fn test_row<C: Claim, W: Word>(
    source: &Bulk<C>,
    kernel: &Kernel<W>,
    test: &Test,
    waiter: &Waiter,
    held: &Held<W>,
    usual: &[Cube],
) -> Result<(), Error<C::Error>> {
    let Test { subject, table, movers, .. } = *test;
    if waiter.memories == 0 {
        return Ok(());
    }
    let row = source.state_row(table, waiter.row, subject.own_lengths(table), |stones| movers.count(stones))?;
    if let Some((position, copies)) = test.unequal_copies(waiter, &row) {
        return Err(Error::UnequalStates {
            table,
            position: position.spell(&subject.game.board),
            copies: copies.into(),
        });
    }

    let plain = Plain { subject, values: source };
    let wrong = if let Some(position) = test.unlike_usual(waiter, &row, usual) {
        plain.test_files_agree(table, subject.index.number(position))?;
        position
    } else if let Some(position) = (kernel.first_mismatch)(test, waiter, &row, held) {
        plain.test_state(position)?;
        position
    } else {
        return Ok(());
    };
    Err(Error::Unrepeatable { table, number: subject.index.number(wrong) as u64 })
}
