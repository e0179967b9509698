//! `morris solve`: solves a game, stores its tables, and says what the start is worth.

use std::io::{self, Write};
use std::time::Instant;

use morris_db::{Content, Form, Index};
use morris_game::{Position, Rules, Table};
use morris_solver::{Plan, Request};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Kind};
use crate::solving::{self, KernelArg};
use crate::{drawing, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Solve only these tables and all that they need, as in 4-3 or 4-3+5-5
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Store the plies to the end as well as the results
    #[arg(long)]
    depth: bool,
    /// The form to store, and to convert stored tables to [default: that of the stored tables, or fast]
    #[arg(long, value_name = "FORM")]
    compression: Option<Compression>,
    /// The most memory to use [default: what the machine has free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
    /// Only print the tables, positions, memory and disk that it would take
    #[arg(long)]
    plan: bool,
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
    request.content = if args.depth { Content::Plies } else { Content::Results };
    request.form = args.compression.map(Form::from);
    request.kernel = args.kernel.chosen();
    request.memory = args.memory.or_else(solving::free_memory);
    if args.plan {
        return show_plan(&Plan::new(request)?, context);
    }
    stop_on_interrupt()?;
    let plan = Plan::new(request)?;
    let (tables, solved) = (plan.tables().to_vec(), plan.tables_to_solve().len());
    solving::run(plan, "solving", context)?;

    let (rules, directory, start) = (context.rules, context.directory(), Position::start(context.rules));
    let paths = tables.iter().flat_map(|&table| {
        [Content::Results, Content::Plies].map(|content| directory.path(rules, table, content.into()))
    });
    let bytes: u64 = paths.flat_map(std::fs::metadata).map(|file| file.len()).sum();
    let value =
        tables.contains(&start.table()).then(|| Ok::<_, Failure>(context.database()?.value(&start)?)).transpose()?;
    let (time, positions) = (started.elapsed(), positions(rules, &tables));
    let mut text = format!(
        "{rules}: {} ({solved} solved now), {} positions, {} in {:?}, {}",
        units::tables(tables.len()),
        units::count(positions),
        units::disk(bytes),
        context.db,
        units::time(time)
    );
    if let Some(value) = value {
        let verdict = if value.outcome() == morris_game::Outcome::Draw {
            "The game is a draw".into()
        } else {
            drawing::verdict(&start, value)
        };
        text += &format!("\n{verdict}.");
    }
    let json = json!({
        "rules": rules.to_string(), "tables": tables.len(), "solved": solved, "positions": positions, "bytes": bytes,
        "seconds": time.as_secs_f64(), "result": value.map(|value| value.outcome().to_string()),
        "plies": value.and_then(|value| value.plies()),
    });
    context.answer(&json, text)
}

fn positions(rules: Rules, tables: &[Table]) -> u64 {
    tables.iter().map(|&table| Index::classes(rules, table)).sum()
}

fn show_plan(plan: &Plan, context: &Context) -> Result<(), Failure> {
    let (rules, left) = (context.rules, plan.tables_to_solve());
    let [all_positions, left_positions] = [plan.tables(), &left].map(|tables| positions(rules, tables));
    let json = json!({
        "rules": rules.to_string(), "tables": plan.tables().len(), "positions": all_positions,
        "tables_to_solve": left.len(), "positions_to_solve": left_positions, "memory": plan.memory(), "disk": plan.disk(),
    });
    let text = format!(
        "rules      {rules}\ntables     {} ({} to solve)\npositions  {} ({} to solve)\nmemory     {}\ndisk       about {}",
        plan.tables().len(),
        left.len(),
        units::count(all_positions),
        units::count(left_positions),
        units::memory(plan.memory()),
        units::disk(plan.disk())
    );
    // With `--json` the one value printed is the plan, or else the refusal.
    let fits = plan.check();
    if fits.is_ok() || !context.json {
        context.answer(&json, text)?;
    }
    Ok(fits?)
}

/// Files appear only when whole and the lock goes with the process, so there is nothing to finish first.
fn stop_on_interrupt() -> Result<(), Failure> {
    let stop = || {
        let _ = writeln!(io::stderr(), "\ninterrupted: finished tables are kept; run the same command again to resume");
        std::process::exit(130);
    };
    ctrlc::set_handler(stop).map_err(|error| Failure::new(Kind::Io, format!("cannot catch Ctrl-C: {error}")))
}
