//! Solving under any rules with memory, with a matrix of states for each position.
//!
//! Each file uses only those before it.
//!
//! | File | Says |
//! |---|---|
//! | `scale`, `matrix`, `row` | what states are worth, and how that is held for a position and for a row |
//! | `sides`, `steps` | what follows from one side's stones alone. Only `steps` asks the rules about memories. |
//! | `judge`, `sender` | how a position is judged by its steps, and how the verdict becomes a gain |
//! | `exits`, `member`, `scores` | what a table does before the rounds, in them, and after them |

mod exits;
mod judge;
mod matrix;
mod member;
mod row;
mod scale;
mod scores;
mod sender;
mod sides;
mod steps;

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_game::Table;
use rayon::prelude::*;

use self::exits::Search;
use self::row::WorthRow;
use self::scale::{Lengths, Results, Role, Scale};
use self::steps::Steps;
use super::files;
use super::rounds::{Member, settle};
use super::task::Task;
use crate::error::Error;
use crate::kernel::geometry::Geometry;

/// Does a `task` in some `passes`, each of which solves one metric.
pub(super) fn solve(task: Task<'_>, geometry: &Geometry, passes: &[Metric]) -> Result<(), Error> {
    let tables: Vec<Steps> = task.group.iter().map(|&index| Steps::new(geometry, index)).collect();
    let mut unwritten = task.files.clone();
    for &metric in passes {
        let pass = Pass { task, geometry, tables: &tables, metric };
        if metric == Metric::Results {
            pass.solve(Results, &mut unwritten)?;
        } else {
            pass.solve(Lengths::new(geometry.rules), &mut unwritten)?;
        }
    }
    Ok(())
}

/// The solve of a group in one metric.
struct Pass<'a> {
    task: Task<'a>,
    geometry: &'a Geometry,
    tables: &'a [Steps],
    metric: Metric,
}

impl Pass<'_> {
    /// Searches for the wins of each side, and stores those of the `unwritten` files that it can.
    fn solve<S: Scale>(&self, scale: S, unwritten: &mut BTreeSet<(Table, Metric)>) -> Result<(), Error> {
        // For each table, its worths to the attacker and to the defender.
        let mut worths: Vec<[Vec<WorthRow<S>>; 2]> = vec![Default::default(); self.tables.len()];
        // The side with fewer stones comes first. It has fewer wins, so less is held during the second search.
        for own in 0..self.tables.len() {
            // A table that is alone in its group is searched in both roles.
            let other = self.tables.len() - 1 - own;
            let member = |table: usize, role: Role| {
                let search = Search { geometry: self.geometry, steps: &self.tables[table], scale, role };
                Member::new(self.task.directory, self.metric, search)
            };
            let mut members = [member(own, Role::Attacker)?, member(other, Role::Defender)?];
            if self.tables[own].is_cycle() {
                settle(self.task, self.geometry.isa, &mut members)?;
            }
            let [attacker, defender] = members;
            worths[own][0] = attacker.into_worths();
            worths[other][1] = defender.into_worths();
        }

        for (steps, [to_attacker, to_defender]) in self.tables.iter().zip(worths) {
            let is_wanted = |&metric: &Metric| unwritten.remove(&(steps.index.table(), metric));
            let metrics: Vec<Metric> = [Metric::Results, self.metric].into_iter().filter(is_wanted).collect();
            if !metrics.is_empty() {
                // The worths are dropped on the way, to make room.
                let rows = (steps.index.rows(), to_attacker, to_defender).into_par_iter();
                let rows = rows.map(|(&waiter, to_attacker, to_defender)| {
                    scores::of_row(self.geometry.isa, steps, waiter, [&to_attacker, &to_defender], &metrics)
                });
                files::store(self.task.directory, self.geometry, steps.index, &metrics, rows)?;
            }
        }
        Ok(())
    }
}
