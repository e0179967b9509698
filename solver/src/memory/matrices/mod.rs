//! Solving under any rules with memory, with a matrix of states for each position.
//!
//! Each file uses only those before it.
//!
//! | File | Says |
//! |---|---|
//! | `scale`, `matrix`, `row` | what states are worth, and how that is held for a position and for a row |
//! | `spill` | how rows wait on the disk |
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
mod spill;
mod steps;

use std::collections::BTreeSet;

use morris_db::Metric;
use morris_game::Table;
use rayon::prelude::*;

use self::exits::Search;
use self::scale::{Lengths, Results, Role, Scale};
use self::spill::Spill;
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

impl<'a> Pass<'a> {
    /// Searches for the wins of each side, and stores those of the `unwritten` files that it can.
    fn solve<S: Scale>(&self, scale: S, unwritten: &mut BTreeSet<(Table, Metric)>) -> Result<(), Error> {
        let searches = (0..self.tables.len()).map(|own| self.search(scale, own)).collect::<Result<Vec<_>, _>>()?;
        for (own, steps) in self.tables.iter().enumerate() {
            let is_wanted = |&metric: &Metric| unwritten.remove(&(steps.index.table(), metric));
            let metrics: Vec<Metric> = [Metric::Results, self.metric].into_iter().filter(is_wanted).collect();
            if metrics.is_empty() {
                continue;
            }
            let (to_attacker, to_defender) = (&searches[own].attacker, &searches[self.mirror(own)].defender);
            let rows = steps.index.rows().par_iter().enumerate().map(|(number, &waiter)| {
                let worths = [&to_attacker.row(number)?, &to_defender.row(number)?];
                Ok(scores::of_row(self.geometry.isa, steps, waiter, worths, &metrics))
            });
            files::store(self.task.directory, self.geometry, steps.index, &metrics, rows)?;
        }
        Ok(())
    }

    /// Searches for the wins of the side that is to move in the table with this number.
    fn search<S: Scale>(&self, scale: S, own: usize) -> Result<Found<'a, S>, Error> {
        let member = |table: usize, role: Role| {
            let search = Search { geometry: self.geometry, steps: &self.tables[table], scale, role };
            Member::new(self.task.directory, self.metric, search)
        };
        let mut members = [member(own, Role::Attacker)?, member(self.mirror(own), Role::Defender)?];
        if self.tables[own].is_cycle() {
            settle(self.task, self.geometry.isa, &mut members)?;
        }
        let [attacker, defender] = members;
        let folder = self.task.directory.root();
        Ok(Found {
            attacker: Spill::new(folder, attacker.into_worths())?,
            defender: Spill::new(folder, defender.into_worths())?,
        })
    }

    /// The number of the other table. One that is alone in its group is searched in both roles.
    fn mirror(&self, own: usize) -> usize {
        self.tables.len() - 1 - own
    }
}

/// The worths that one search has found: in the table where the attacker is to move, and in the defender's.
struct Found<'a, S> {
    attacker: Spill<'a, S>,
    defender: Spill<'a, S>,
}
