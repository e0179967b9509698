//! The gains of the moves that close a mill.
//!
//! The table beyond a capture has a row for the stones of the side that made it. So one stored row holds every choice
//! of victim, and the tables beyond are read a row at a time.

use std::hint::select_unpredictable;

use morris_db::storage::states::Standing;
use morris_db::storage::{Directory, TableFile};
use morris_db::{Error, Metric};
use morris_game::{FromMills, Outcome, PointSet, Table};
use morris_sets::{Class, Rows};
use rayon::prelude::*;

use super::layout::{Layout, MOST_SLOTS, last_moved, slot};
use super::row::{News, StandingRow};
use super::sender::{Writer, send};
use super::verdict::Results;
use crate::kernel::points::Points;
use crate::memory::columns::Columns;
use crate::memory::gains::GainRow;
use crate::memory::news::{Outbox, spread};
use crate::simd::dispatch::with_bit_instructions;

/// Every memory of the victim's side. Only this set has a bit that is no point, which stands for the empty memory.
const ALWAYS: PointSet = PointSet::from_bits(u32::MAX);

/// The best capture after one move: the resting stones of the victim's side with which it wins, and does not lose.
#[derive(Clone, Copy, Default)]
struct Capture {
    wins: PointSet,
    holds: PointSet,
}

/// Writes the best capture into each slot of a table's `rows` whose stone stands in a mill.
pub(super) fn send_captures(
    directory: &Directory,
    readers: &Layout<'_>,
    rows: &mut [GainRow<StandingRow<'_>>],
) -> Result<(), Error> {
    let (geometry, table) = (readers.geometry, readers.index.table());
    let beyond = Table { mover: table.waiter - 1, ..table.mirror() };
    let file = (!beyond.is_lost()).then(|| directory.require(geometry.rules, beyond, Metric::Results)).transpose()?;
    let columns = |victims| Columns::new(geometry.all.len() - table.mover, victims, geometry.isa.bmi);
    let choices = Choices { readers, file, before: columns(table.waiter), after: columns(table.waiter - 1) };

    let takers = Rows::of(geometry.rules, table.mover).sets().iter().copied().enumerate();
    let mut takers = Vec::from_iter(takers.filter(|&(_, taker)| !geometry.lines.in_mills(taker).is_empty()));
    let send = |&mut (row, taker): &mut (usize, PointSet), outbox: &mut Outbox<News>| choices.send(row, taker, outbox);
    spread(geometry.isa, &mut takers, choices.before.count(), rows, send)?;
    rows.par_iter_mut().for_each(|row| {
        row.gains.wide.sort_unstable();
        row.gains.wide.dedup();
        row.gains.wide.shrink_to_fit();
    });
    Ok(())
}

/// The choices of victim in one table.
struct Choices<'a> {
    readers: &'a Layout<'a>,
    /// The results beyond the captures, unless those end the game.
    file: Option<TableFile>,
    /// The stones of the victim's side before the capture, and after it.
    before: Columns,
    after: Columns,
}

impl Choices<'_> {
    /// Sends the best captures of the side that has just arrived at `taker`, which are the stones of this `row`.
    fn send(&self, row: usize, taker: PointSet, outbox: &mut Outbox<News>) -> Result<(), Error> {
        let (readers, geometry) = (self.readers, self.readers.geometry);
        let (in_mills, free) = (geometry.lines.in_mills(taker), geometry.all - taker);
        let beyond = match &self.file {
            Some(file) => file.state_row(row)?.standings().expect("results without marks are standings"),
            None => vec![Standing::plain(Outcome::Loss); self.after.count() * (1 + readers.slots)],
        };
        with_bit_instructions!(geometry.isa, {
            let mut classes: Vec<Class> = Vec::with_capacity(self.before.count());
            for column in 0..self.before.count() {
                classes.push(geometry.class(self.before.stones(column, free)));
            }
            for (column, class) in classes.into_iter().enumerate() {
                let victims = self.before.stones(column, free);
                let arrivals = last_moved(geometry, readers.mover_flies, in_mills, taker | victims);
                if arrivals.is_empty() {
                    continue;
                }
                let captures = self.best(&beyond, taker, victims, arrivals);
                send(
                    outbox,
                    readers,
                    class,
                    [victims, taker],
                    #[inline(always)]
                    |writer| {
                        for (arrival, capture) in arrivals.singles().zip(&captures) {
                            capture.write(arrival.first_index(), writer);
                        }
                    },
                );
            }
        });
        Ok(())
    }

    /// The best capture after each of the `arrivals`, in order. `beyond` is the row of the `taker`'s stones.
    #[inline(always)]
    fn best(
        &self,
        beyond: &[Standing],
        taker: PointSet,
        victims: PointSet,
        arrivals: PointSet,
    ) -> [Capture; MOST_SLOTS] {
        let geometry = self.readers.geometry;
        let loose = victims - geometry.lines.in_mills(victims);
        let takeable =
            if loose.is_empty() || geometry.rules.from_mills() == FromMills::Always { victims } else { loose };
        let mut captures = [Capture::default(); MOST_SLOTS];
        for (arrival, capture) in arrivals.singles().zip(&mut captures) {
            let memory = 1 + slot(arrival, taker);
            for victim in takeable.singles() {
                let left = victims - victim;
                let standing = beyond[self.after.of(left, geometry.all - taker) * (1 + self.readers.slots) + memory];
                let nth_stone = 1 << standing.exceptional_memory() >> 1;
                let resting = PointSet::from_bits(geometry.isa.bmi.scatter(nth_stone, left.bits().into()) as u32);
                // A side whose best stone rests does no better than usual.
                let no_better_than = |outcome: Outcome| {
                    let if_resting = select_unpredictable(standing.exception() <= outcome, resting, PointSet::EMPTY);
                    select_unpredictable(standing.usual() <= outcome, ALWAYS, if_resting)
                };
                capture.wins = capture.wins | no_better_than(Outcome::Loss);
                capture.holds = capture.holds | no_better_than(Outcome::Draw);
            }
        }
        captures
    }
}

impl Capture {
    /// Makes this the gain of arriving on the point with this index.
    #[inline(always)]
    fn write(self, arrival: usize, writer: &mut Writer<'_>) {
        let Self { wins, holds } = self;
        let (usual, exceptions) = match (wins, holds) {
            (ALWAYS, _) => (Outcome::Win, PointSet::EMPTY),
            (_, ALWAYS) => (Outcome::Draw, wins),
            _ => (Outcome::Loss, holds),
        };
        if exceptions.len() > 1 {
            let memories = |stones: PointSet| match stones {
                ALWAYS => u16::MAX,
                _ => stones.indices().map(|index| 1 << writer.memory(index)).sum(),
            };
            return writer.set_wide(arrival, Results::new(memories(wins), memories(holds)));
        }
        let raised = if wins.is_empty() { Outcome::Draw } else { Outcome::Win };
        let exception = if exceptions.is_empty() { usual } else { raised };
        writer.set(arrival, Standing::new(usual, exception, writer.memory(exceptions.first_index())));
    }
}
