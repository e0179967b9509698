//! `morris verify`: hands the stored tables to the independent verifier, and says what it has proved.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use morris_api::{Failure, Kind};
use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};
use morris_upkeep::verify::{Error, Job, Report, Request};
use morris_verify::{Measure, Mismatch, Value};
use serde_json::json;

use crate::context::Context;
use crate::units;
use crate::unpack::with_progress;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The tables to verify, such as 4-3 or 4-3+5-5 [default: the whole game]
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Test only about this many positions, drawn at random from all of the tables
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// Which sample to draw
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Leave out the plies and the distances, even where they are stored
    #[arg(long)]
    results_only: bool,
    /// Only list the jobs that the proof can be split into
    #[arg(long, conflicts_with = "sample")]
    plan: bool,
    /// Plan for tables that will have plies
    #[arg(long, requires = "plan", conflicts_with = "results_only")]
    depth: bool,
    /// Plan for tables that will have distances
    #[arg(long, requires = "plan", conflicts_with = "results_only")]
    distance: bool,
    /// Test only the tables of this job of the plan
    #[arg(long, value_name = "NAME")]
    job: Option<String>,
}

impl Args {
    /// The metrics that a plan is for.
    fn planned_metrics(&self, rules: Rules) -> Metrics {
        let asked = [(self.depth, Metric::Plies), (self.distance, Metric::Distances)];
        asked
            .into_iter()
            .filter(|&(is_asked, _)| is_asked)
            .fold(Metrics::needed(rules), |all, (_, more)| all.with(more))
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let started = Instant::now();
    let mut request = Request::new(context.rules);
    request.tables = args.tables.clone();
    request.job = args.job.clone();
    request.results_only = args.results_only;
    request.sample = args.sample;
    request.seed = args.seed;
    if args.plan {
        return show_jobs(&request.jobs(args.planned_metrics(context.rules))?, context);
    }
    match with_progress(context, |work| Ok::<_, Failure>(request.run(&context.directory(), work)))? {
        Ok(report) => show_report(&report, args.job.as_deref(), started.elapsed(), context),
        Err(error) => Err(refusal(error, context)),
    }
}

fn show_jobs(jobs: &[Job], context: &Context) -> Result<(), Failure> {
    let mut text = format!("{:<10}{:>7}{:>12}", "job", "tables", "memory");
    for job in jobs {
        text += &format!("\n{:<10}{:>7}{:>12}", job.name, job.tables.len(), units::memory(job.memory));
    }
    context.answer(&json!({ "rules": context.rules.to_string(), "jobs": jobs }), text)
}

fn show_report(report: &Report, job: Option<&str>, time: Duration, context: &Context) -> Result<(), Failure> {
    let conclusions = report.conclusions();
    let start = report.start.map(|start| {
        json!({ "result": start.without_plies().to_string(), "plies": start.plies(), "proved": report.proves_start() })
    });
    let json = json!({
        "rules": report.rules.to_string(),
        "whole_game": report.whole_game,
        "sample": report.sample.is_some(),
        "seed": report.sample,
        "tables": report.tables,
        "tables_with_plies": report.tables_with_plies,
        "tables_with_distances": report.tables_with_distances,
        "positions": report.positions,
        "tested": report.tested(),
        "start": start,
        "seconds": time.as_secs_f64(),
        "processor_seconds": morris_solver::processor_time().map(|time| time.as_secs_f64()),
        "job": job,
        "conclusions": conclusions,
    });
    context.answer(&json, format_args!("{} ({}).\n{}", extent(report), units::time(time), conclusions.join("\n")))
}

/// What was tested.
fn extent(report: &Report) -> String {
    let [tested, positions] = [report.tested(), report.positions].map(units::count);
    let which = match report.sample {
        Some(seed) => format!("a sample of {tested} of the {positions} positions (seed {seed})"),
        None => format!("all {positions} positions"),
    };
    let tables = format!("{}{}", if report.whole_game { "all " } else { "" }, units::tables(report.tables));
    let with = |metric: Metric, count: usize| match count {
        0 => None,
        all if all == report.tables => Some(format!("with {metric}")),
        some => Some(format!("with {metric} in {some}")),
    };
    let lengths =
        [with(Metric::Plies, report.tables_with_plies), with(Metric::Distances, report.tables_with_distances)];
    let lengths: Vec<String> = lengths.into_iter().flatten().collect();
    let depth = if lengths.is_empty() { "results only".into() } else { lengths.join(" and ") };
    format!("Tested {which} in {tables} of {}, {depth}", report.rules)
}

/// The failure for a verification that has not passed. With `--json`, a mismatch is printed here, with its fields.
fn refusal(error: Error, context: &Context) -> Failure {
    let Error::Refuted { reason, solve } = &error else { return error.into() };
    let advice =
        "The wrong value is in this table or in one that it leads to, and others may have been solved from it.";
    let failure = Failure::new(Kind::Damaged, format!("{error}\n{advice} `{solve} --afresh` makes them all again."));
    match &**reason {
        morris_verify::Error::Mismatch(mismatch) if context.json => {
            let mut json = failure.to_json();
            json["error"]["mismatch"] = mismatch_json(mismatch);
            context.answer_and_fail(&json, "", failure)
        }
        morris_verify::Error::Unrepeatable { .. } => error.into(),
        _ => failure,
    }
}

fn mismatch_json(mismatch: &Mismatch) -> serde_json::Value {
    let moves = mismatch.moves.iter().map(|(turn, value)| {
        let mut fields = value_json(*value, mismatch.measure);
        fields["move"] = turn.as_str().into();
        fields
    });
    json!({
        "table": mismatch.table.to_string(),
        "number": mismatch.number,
        "position": mismatch.position,
        "stored": value_json(mismatch.stored, mismatch.measure),
        "expected": value_json(mismatch.expected, mismatch.measure),
        "moves": moves.collect::<Vec<_>>(),
    })
}

fn value_json(value: Value, measure: Measure) -> serde_json::Value {
    let result = value.without_plies().to_string();
    match measure {
        Measure::Distances => json!({ "result": result, "plies": null, "distance": value.plies() }),
        _ => json!({ "result": result, "plies": value.plies() }),
    }
}
