//! The search of a cycle, round by round: dense while much changes, and sparse when little does.

use morris_game::{Blocked, Rules, Table};

use super::access::SearchAccess;
use super::judge::Judge;
use super::late_exits::LateExits;
use super::member::{Member, Positions, count, list_cells};
use super::sweeper::Sweeper;
use super::tail::Tail;
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::cell::Cell;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::layer::blocked;
use crate::layer::environment::{Environment, Phase};
use crate::layer::key::Layer;
use crate::layer::wanted::Wanted;

/// To follow up one decided position costs about as much as to sweep this many cells.
const CELLS_PER_FOLLOW_UP: u64 = 2200;
/// The same where a side flies, and has ten times the moves.
const CELLS_PER_FLYING_FOLLOW_UP: u64 = 2800;
/// The exits that are still to come are listed once they are fewer than one for this many cells of a sweep's effort.
/// Until then every round must be a sweep, however little it decides.
const CELLS_PER_LISTED_EXIT: u64 = 100;

/// The first round that is swept. Round 0 is the blocked positions, and round 1 the wins in one ply.
const FIRST_SWEPT: u16 = 2;

/// The most bytes that the lists for one layer of a cycle take.
pub(in crate::layer) fn list_bytes(rules: Rules, layer: Layer, plies: bool) -> usize {
    // A round's list may be twice the limit and give a longer one, and each is held twice while it is joined up.
    let decisions = 8 * layer.effort(rules) / CELLS_PER_FOLLOW_UP;
    let late_exits = if plies { 2 * layer.effort(rules) / CELLS_PER_LISTED_EXIT } else { 0 };
    (decisions + late_exits) as usize * size_of::<Cell>()
}

/// How a search has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Nothing more can be decided.
    Settled,
    /// The last round that was allowed has left something to follow up.
    Cut,
}

/// Decides all that can be decided up to round `last`.
pub(super) fn search<E: Encoding, J: Judge>(
    env: &impl Environment<E>,
    members: &mut [Member<J>],
    last: u16,
) -> Result<Ending, Error> {
    let rules = env.geometry().rules;
    if rules.blocked() == Blocked::Loss {
        env.timed(Phase::Tail, || decide_blocked(env.geometry(), members));
    }
    // No quiet move leads from a table in which a side flies to one in which none does. The two kinds take very
    // different numbers of rounds, and so each goes on its own.
    let mut ending = Ending::Settled;
    for with_flying in [false, true] {
        let is_of_this_kind = |table: Table| has_flying(rules, table) == with_flying;
        let tables: Vec<Wanted> = members.iter().map(|member| member.wanted.filter(is_of_this_kind)).collect();
        if tables.iter().any(|wanted| !wanted.is_empty()) && search_tables(env, members, &tables, last)? == Ending::Cut
        {
            ending = Ending::Cut;
        }
    }
    Ok(ending)
}

fn has_flying(rules: Rules, table: Table) -> bool {
    rules.flies(table.mover, table.mover_hand) || rules.flies(table.waiter, table.waiter_hand)
}

/// Rounds 0 and 1: the blocked positions are lost, and those with a quiet move to one are won.
fn decide_blocked<J: Judge>(geometry: &Geometry, members: &mut [Member<J>]) {
    let mut blocked = Positions::default();
    for (blocked, member) in blocked.iter_mut().zip(&*members) {
        let positions = |_, occupied| blocked::positions(geometry, member.wanted, occupied);
        *blocked = list_cells(geometry, member.state.sets(), positions);
    }
    let lost = tail_round(geometry, members, 0, &Positions::default(), &blocked);
    tail_round(geometry, members, 1, &lost, &Positions::default());
}

/// Searches these tables of each member, which no quiet move leads out of.
fn search_tables<E: Encoding, J: Judge>(
    env: &impl Environment<E>,
    members: &mut [Member<J>],
    tables: &[Wanted],
    last: u16,
) -> Result<Ending, Error> {
    let geometry = env.geometry();
    let rules = geometry.rules;
    let flies = tables.iter().flat_map(|wanted| wanted.tables()).any(|table| has_flying(rules, table));
    let sweep_phase = if flies { Phase::Flights } else { Phase::Sweeps };
    let effort: u64 = tables.iter().map(|wanted| wanted.layer.effort(rules)).sum();
    let few = (effort / if flies { CELLS_PER_FLYING_FOLLOW_UP } else { CELLS_PER_FOLLOW_UP }) as usize;
    let most_late_exits = (effort / CELLS_PER_LISTED_EXIT) as usize;

    let mut sweeper = Sweeper::new(geometry, env.pool(), tables, few);
    // What the last round has decided, and the exits to come. Each is `None` while it is too much to list.
    let mut recent: Option<Positions> = None;
    let mut late_exits: Option<LateExits> = (!J::HAS_LATE_EXITS).then(LateExits::default);
    for round in FIRST_SWEPT..=last {
        let due = late_exits.as_mut().map(|late_exits| late_exits.take(round));
        recent = match (recent, due) {
            (Some(recent), Some(due)) if count(&recent) + count(&due) <= 2 * few => {
                Some(env.timed(Phase::Tail, || tail_round(geometry, members, round, &recent, &due)))
            }
            _ => env.timed(sweep_phase, || swept_round(&mut sweeper, members, round, round == last))?,
        };
        let Some(recent) = &recent else { continue };
        if late_exits.is_none() {
            late_exits = env.timed(Phase::Tail, || LateExits::new(geometry, members, tables, round, most_late_exits));
        }
        if count(recent) == 0 && late_exits.as_ref().is_some_and(|late_exits| !late_exits.has_any_after(round)) {
            return Ok(Ending::Settled);
        }
    }
    Ok(Ending::Cut)
}

/// Returns what the round has decided, if the tail may follow that up.
fn swept_round<J: Judge>(
    sweeper: &mut Sweeper<'_>,
    members: &mut [Member<J>],
    round: u16,
    is_last: bool,
) -> Result<Option<Positions>, Error> {
    let decided = sweeper.round(members, round, is_last)?;
    let suits_the_tail = decided.is_few() && !sweeper.has_head_start();
    let decided = decided.into_positions();
    if J::needs_list(round) {
        record(members, round, decided.as_ref().expect("the judge has asked for all of them"));
    }
    Ok(decided.filter(|_| suits_the_tail))
}

fn tail_round<J: Judge>(
    geometry: &Geometry,
    members: &mut [Member<J>],
    round: u16,
    recent: &Positions,
    due: &Positions,
) -> Positions {
    let layers: Vec<Layer> = members.iter().map(|member| member.wanted.layer).collect();
    let accesses = members.iter_mut().map(|member| SearchAccess::new(member, round)).collect();
    let decided = Tail::new(geometry, &layers, accesses, Verdict::of_round(round)).round(recent, due);
    record(members, round, &decided);
    decided
}

fn record<J: Judge>(members: &mut [Member<J>], round: u16, decided: &Positions) {
    members.iter_mut().zip(decided).for_each(|(member, cells)| member.judge.record_list(round, cells));
}
