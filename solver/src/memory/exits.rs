//! The scores that a table would have if it had only the turns that leave its cycle.

use morris_db::storage::Directory;
use morris_db::storage::states::{Column, Score, StateIndex, StateRow};
use morris_db::{Error, Metric};
use morris_game::{Rules, Table};
use rayon::prelude::*;

use super::files::load;
use super::gains::Target;
use super::judge::{Judge, Targets};
use super::renumberings::Renumberings;
use super::steps::{Kind, Steps};
use super::values::{Scale, Values};
use crate::kernel::geometry::Geometry;

/// A turn, as far as it decides the next table.
#[derive(Clone, Copy)]
struct Exit {
    places: bool,
    taken: u8,
}

impl Exit {
    fn leads_to(self, table: Table) -> Table {
        let placed = u8::from(self.places);
        Table {
            mover: table.waiter - self.taken,
            waiter: table.mover + placed,
            mover_hand: table.waiter_hand,
            waiter_hand: table.mover_hand - placed,
        }
    }
}

/// The metric in which a solve of `metric` reads the tables beyond its exits. A distance ends with the exit.
pub(super) fn metric_beyond(metric: Metric) -> Metric {
    if metric == Metric::Plies { Metric::Plies } else { Metric::Results }
}

/// The best exit in each state. A state that has none gets the worst score.
pub(super) fn best_exits(
    directory: &Directory,
    geometry: &Geometry,
    index: StateIndex,
    metric: Metric,
    steps: &Steps,
) -> Result<Values, Error> {
    let (rules, table) = (index.rules(), index.table());
    let mut targets: Targets<'_> = Default::default();
    let mut loaded = Vec::new();
    for exit in exits(rules, table, steps) {
        let next = exit.leads_to(table);
        let runs_out_the_clock = !exit.places && exit.taken == 0 && rules.no_capture_limit() == Some(1);
        let constant = match StateIndex::new(rules, next) {
            _ if runs_out_the_clock => Score::DRAW,
            _ if next.is_lost() => Score::LOST,
            None => rules.full_board().into(),
            Some(next_index) => {
                loaded.push((exit, load(directory, next_index, metric_beyond(metric))?));
                continue;
            }
        };
        targets[usize::from(exit.places)][usize::from(exit.taken)] = Some(Target::Constant(constant));
    }
    let renumberings = [false, true].map(|places| {
        let (_, values) = loaded.iter().find(|(exit, _)| exit.places == places)?;
        Some(Renumberings::new(geometry, values.index.table().waiter, values.index.table().waiter_hand))
    });
    for (exit, values) in &loaded {
        let target =
            renumberings[usize::from(exit.places)].as_ref().map(|renumberings| Target::Table(values, renumberings));
        targets[usize::from(exit.places)][usize::from(exit.taken)] = target;
    }

    let scale = Scale::new(rules, metric);
    let rows = (0..index.rows().len()).into_par_iter().map(|row| judge_row(index, scale, steps, &targets, row));
    Ok(Values { index, rows: rows.collect() })
}

/// The exits that the mover's steps can make.
fn exits(rules: Rules, table: Table, steps: &Steps) -> Vec<Exit> {
    let mut exits = Vec::new();
    for places in [false, true] {
        let possible = if places { table.mover_hand > 0 } else { rules.may_move(table.mover_hand) };
        let most_earned = (1..=2).rfind(|&earned| steps.has(Kind { places, earned })).unwrap_or(0);
        let least_taken = u8::from(!places && table.both_may_move(rules));
        let counts = (least_taken..=most_earned.min(table.waiter)).filter(|_| possible);
        exits.extend(counts.map(|taken| Exit { places, taken }));
    }
    exits
}

fn judge_row(index: StateIndex, scale: Scale, steps: &Steps, targets: &Targets<'_>, row: usize) -> StateRow {
    let mut judge = Judge::new(index, scale, steps, targets, row);
    let mut scores = StateRow::new(scale.packing, index.columns());
    for (column, stones) in index.movers(index.rows()[row]).enumerate() {
        scores.set(column, judge.verdict(stones, Column::Plain(Score::LOST)).scores());
    }
    scores.tidy();
    scores
}
