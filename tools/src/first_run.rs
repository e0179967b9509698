//! Offering a solve to someone at a terminal whose tables are missing.

use std::io::{self, IsTerminal, Write};

use morris_api::Failure;
use morris_db::{Metrics, shown};
use morris_game::Table;
use morris_solver::{Plan, Request};

use crate::context::Context;
use crate::{solving, units};

/// If any of `tables` or of those that they lead to is missing, says what the whole game costs, and solves it on a yes.
///
/// With no tables named, the whole game is meant. A script is never asked, and meets the missing table as an error later.
pub(crate) fn offer_a_solve(tables: &[Table], context: &Context) -> Result<(), Failure> {
    let is_attended =
        !context.json && io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal();
    if !is_attended || !is_lacking(tables, context) {
        return Ok(());
    }
    let mut request = Request::new(context.rules, &context.db);
    request.memory = morris_solver::free_memory();
    let plan = Plan::new(request)?;
    let (rules, cost) = (context.rules, units::cost(plan.time(), plan.memory(), plan.disk()));
    let mut out = io::stderr();
    writeln!(out, "{rules} is not solved yet. That is done once, and takes {cost}, in {}.", shown(&context.db))?;
    if let Err(refusal) = plan.check() {
        context.note(Failure::from(refusal));
    } else if agrees("Solve it now? [Y/n] ")? {
        solving::run(plan, "solving", context)?;
    }
    Ok(())
}

fn is_lacking(tables: &[Table], context: &Context) -> bool {
    let (rules, directory) = (context.rules, context.directory());
    let own = tables.iter().copied().filter(|&table| rules.has_table(table));
    let needed = if tables.is_empty() { rules.tables().to_vec() } else { rules.closure(own) };
    let lacks = |table: Table| {
        Metrics::needed(rules).files(rules, table).any(|metric| !directory.path(rules, table, metric).exists())
    };
    needed.into_iter().any(lacks)
}

/// Asks until it gets a yes or a no. The end of the input is a no.
fn agrees(question: &str) -> io::Result<bool> {
    loop {
        write!(io::stderr(), "{question}")?;
        let Some(answer) = io::stdin().lines().next().transpose()? else {
            return writeln!(io::stderr()).map(|()| false);
        };
        match answer.trim().to_lowercase().as_str() {
            "" | "y" | "yes" => return Ok(true),
            "n" | "no" => return Ok(false),
            _ => {}
        }
    }
}
