//! `morris bench`: fixed work, its timings, and a signature of its values.

use std::time::Instant;

use morris_api::Failure;
use morris_db::storage::{Directory, StoredTable, block_digest, combine_digests};
use morris_db::{Error, Index, Metric};
use morris_game::Rules;
use morris_solver::{Plan, Request};
use morris_upkeep::scratch::Scratch;
use serde_json::json;

use crate::context::Context;
use crate::solving::{self, KernelArg};
use crate::{interrupt, units};

/// Large enough for every phase and for the caches to matter, and over in seconds.
const GAME: &str = "nine,stones=6";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    kernel: KernelArg,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let rules: Rules = GAME.parse().map_err(Failure::input)?;
    interrupt::catch("interrupted")?;
    let scratch = Scratch::new()?;
    let mut request = Request::new(rules, scratch.path());
    request.content = morris_db::Content::Results;
    request.kernel = args.kernel.chosen();
    let (kernel, threads, started) = (request.kernel, rayon::current_num_threads(), Instant::now());
    let report = solving::run(Plan::new(request)?, "solving", context)?;
    let seconds = started.elapsed().as_secs_f64();

    let positions: u64 = rules.tables().iter().map(|&table| Index::classes(rules, table)).sum();
    let (rate, signature) = ((positions as f64 / seconds) as u64, signature(&Directory::new(scratch.path()), rules)?);
    let phases = report.phases.iter().map(|(phase, time)| (phase.clone(), time.as_secs_f64()));
    let mut lines = vec![
        ("rules".into(), rules.to_string()),
        ("kernel".into(), kernel.to_string()),
        ("threads".into(), threads.to_string()),
    ];
    lines.extend(
        phases.clone().chain([("total".into(), seconds)]).map(|(name, seconds)| (name, format!("{seconds:.2} s"))),
    );
    lines.push(("positions".into(), format!("{}, {} a second", units::count(positions), units::count(rate))));
    lines.push(("signature".into(), signature.clone()));
    let json = json!({
        "rules": rules.to_string(), "kernel": kernel.to_string(), "threads": threads,
        "phases": phases.map(|(phase, seconds)| (phase, seconds.into())).collect::<serde_json::Map<_, _>>(),
        "seconds": seconds, "positions": positions, "positions_per_second": rate, "signature": signature,
    });
    context.answer(&json, lines.iter().map(|(name, value)| format!("{name:10} {value}")).collect::<Vec<_>>().join("\n"))
}

/// A digest of every value, read back from the files.
fn signature(directory: &Directory, rules: Rules) -> Result<String, Error> {
    let mut blocks = Vec::new();
    for &table in rules.tables() {
        let stored = StoredTable::open(directory, rules, table, Metric::Results)?;
        for number in 0..stored.index().blocks() {
            blocks.push(block_digest(&stored.block(number)?.0, None));
        }
    }
    Ok(combine_digests(&blocks).to_string())
}
