//! `morris solve`: solves a game, stores its tables, and says what the start is worth.

use std::time::{Duration, Instant};

use morris_api::Failure;
use morris_db::{Form, Index, Metric, Metrics};
use morris_game::notation::printable;
use morris_game::{Outcome, Position, Rules, Table};
use morris_solver::{Estimate, Job, Plan, Request};
use serde_json::json;

use crate::context::Context;
use crate::solving::{self, KernelArg};
use crate::{drawing, interrupt, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Solve only these tables and all that they need, as in 4-3 or 4-3+5-5
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Store the plies to the end in place of the distances
    #[arg(long)]
    depth: bool,
    /// Store the exact plies to the next capture, placement or end even with --depth, a compact form, or rules with memory
    #[arg(long)]
    distance: bool,
    /// Store the results alone, with which the opponent may not finish a win; nothing that is stored is removed
    #[arg(long, conflicts_with_all = ["depth", "distance"])]
    results_only: bool,
    /// Trust no stored value, and make every file of these tables again
    #[arg(long)]
    afresh: bool,
    /// The form to store, and to convert stored tables to [default: that of the stored tables, or fast]
    #[arg(long, value_name = "FORM")]
    compression: Option<Compression>,
    /// The most memory to use [default: what the machine has free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
    /// Only print the tables, positions, memory, disk and time that it would take
    #[arg(long)]
    plan: bool,
    /// Do only this job of `--plan --json`; any number of jobs may share a directory
    #[arg(long, value_name = "NAME")]
    job: Option<String>,
    #[command(flatten)]
    kernel: KernelArg,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Compression {
    /// Quick to write and to probe
    Fast,
    /// A quarter of the size; probes search a few plies
    Small,
    /// A third of that again, by a learned predictor; takes minutes to convert to
    Tiny,
}

impl From<Compression> for Form {
    fn from(compression: Compression) -> Self {
        match compression {
            Compression::Fast => Self::Fast,
            Compression::Small => Self::Small,
            Compression::Tiny => Self::Tiny,
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let started = Instant::now();
    let mut request = Request::new(context.rules, &context.db);
    request.tables = args.tables;
    request.afresh = args.afresh;
    request.job = args.job.clone();
    request.content = solving::content(args.results_only, args.distance, args.depth);
    request.form = args.compression.map(Form::from);
    request.kernel = args.kernel.chosen();
    request.memory = args.memory.or_else(morris_solver::free_memory);
    if args.plan {
        return show_plan(&Plan::new(request)?, context);
    }
    interrupt::catch("interrupted: finished tables are kept; run the same command again to resume")?;
    let plan = Plan::new(request)?;
    let (tables, solved) = (plan.tables().to_vec(), plan.tables_to_solve().len());
    solving::run(plan, "solving", context)?;

    summarise(&tables, solved, args.job.as_deref(), started.elapsed(), context)
}

/// Says what is stored now, and what the start is worth if it is among `tables`.
fn summarise(
    tables: &[Table],
    solved: usize,
    job: Option<&str>,
    time: Duration,
    context: &Context,
) -> Result<(), Failure> {
    let (rules, directory) = (context.rules, context.directory());
    let mut bytes = 0;
    for &table in tables {
        let files = Metrics::ALL.files(rules, table).flat_map(|metric| directory.path(rules, table, metric).metadata());
        bytes += files.map(|file| file.len()).sum::<u64>();
    }
    let positions = positions(rules, tables);
    let mut text = format!(
        "{rules}: {} ({solved} solved now), {} positions, {} in \"{}\", {}",
        units::tables(tables.len()),
        units::count(positions),
        units::disk(bytes),
        printable(&context.db.to_string_lossy()),
        units::time(time)
    );
    let start = Position::start(rules);
    let value = if tables.contains(&start.table()) { Some(context.database()?.value(&start)?) } else { None };
    match value {
        Some(value) if value.outcome() == Outcome::Draw => text += "\nThe game is a draw.",
        Some(value) => text += &format!("\n{}.", drawing::verdict(&start, value)),
        None => {}
    }
    let json = json!({
        "rules": rules.to_string(), "tables": tables.len(), "solved": solved, "positions": positions, "bytes": bytes,
        "seconds": time.as_secs_f64(), "result": value.map(|value| value.outcome().to_string()),
        "plies": value.and_then(|value| value.plies()), "job": job,
        "processor_seconds": morris_solver::processor_time().map(|time| time.as_secs_f64()),
    });
    context.answer(&json, text)
}

fn positions(rules: Rules, tables: &[Table]) -> u64 {
    tables.iter().map(|&table| Index::classes(rules, table)).sum()
}

fn show_plan(plan: &Plan, context: &Context) -> Result<(), Failure> {
    let (rules, left) = (context.rules, plan.tables_to_solve());
    let [all_positions, left_positions] = [plan.tables(), &left].map(|tables| positions(rules, tables));
    let mut json = json!({
        "rules": rules.to_string(), "tables": plan.tables().len(), "positions": all_positions,
        "tables_to_solve": left.len(), "positions_to_solve": left_positions, "memory": plan.memory(), "disk": plan.disk(),
        "disk_when_done": plan.disk_when_done(), "seconds": plan.time().as_secs_f64(),
        "distances": plan.metrics().contains(Metric::Distances),
        "jobs": context.json.then(|| plan.jobs().iter().map(job_json).collect::<Vec<serde_json::Value>>()),
    });
    let mut text = format!(
        "rules      {rules}\ntables     {} ({} to solve)\npositions  {} ({} to solve)\nmemory     {}\ndisk       about {}",
        plan.tables().len(),
        left.len(),
        units::count(all_positions),
        units::count(left_positions),
        units::memory(plan.memory()),
        units::disk(plan.disk())
    );
    if plan.form() != Form::Fast {
        text += &format!(" on the way, and {} in the {} form", units::disk(plan.disk_when_done()), plan.form());
    }
    text += &format!("\ntime       {}", units::rough_time(plan.time()));
    let Err(refusal) = plan.check().map_err(Failure::from) else { return context.answer(&json, text) };
    json["error"] = refusal.to_json()["error"].take();
    Err(context.answer_and_fail(&json, text, refusal))
}

fn job_json((job, estimate): &(Job, Estimate)) -> serde_json::Value {
    json!({
        "name": job.name, "needs": estimate.needs, "memory": estimate.memory, "threads": estimate.threads,
        "seconds": estimate.time.as_secs_f64(), "files": estimate.files,
    })
}
