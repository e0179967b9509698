//! `morris verify`: hands the stored tables to the independent verifier, and says what it has proved.

mod claims;
mod fingerprints;
mod jobs;
mod passes;
mod refusal;
mod report;

use std::num::NonZeroU64;
use std::time::Instant;

use morris_db::{Metric, Metrics};
use morris_game::{Rules, Table};
use morris_verify::Verifier;

use self::claims::{Stored, theirs};
use self::fingerprints::Fingerprints;
use self::passes::Pass;
use self::refusal::refusal;
use self::report::Report;
use crate::context::Context;
use crate::failure::Failure;
use crate::unpack::unpack;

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
    let (started, rules) = (Instant::now(), context.rules);
    let unknown = || Failure::input(format!("the verifier does not know the rules {rules}"));
    let verifier = Verifier::new(rules).ok_or_else(unknown)?;
    if args.results_only && rules.no_capture_limit().is_some() {
        return Err(Failure::input(
            "under a limit the results follow only from the distances: leave out --results-only",
        ));
    }
    // What the whole game consists of is for the verifier to say.
    let mut tables = match args.tables.as_slice() {
        [] => verifier.tables().to_vec(),
        named => context.tables(named)?.into_iter().map(theirs).collect(),
    };
    if let Some(job) = &args.job {
        tables = jobs::tables_of(job, tables, rules)?;
    }
    if args.plan {
        return jobs::show(context, &verifier, &tables, args.planned_metrics(rules));
    }
    let passes = passes::plan(context, &verifier, &tables, args.results_only)?;

    let mut report = Report::new(rules, &verifier, &tables, &passes, args.sample.map(|_| args.seed));
    let work: u64 = passes.iter().map(|pass| verifier.size(&pass.tables)).sum();
    let seen = Fingerprints::default();
    for pass in &passes {
        match args.sample {
            None => report.add_start(prove(context, &verifier, pass, &seen)?, pass.metric),
            Some(count) => {
                let share = u128::from(count.get()) * u128::from(verifier.size(&pass.tables)) / u128::from(work);
                report.add_sampled(sample(context, &verifier, pass, share as u64, args.seed)?);
            }
        }
    }
    report.print(args.job.as_deref(), started.elapsed(), context)
}

/// Tests every position of a pass, and gives the value of the start if that is among them.
fn prove(
    context: &Context,
    verifier: &Verifier,
    pass: &Pass,
    seen: &Fingerprints,
) -> Result<Option<morris_verify::Value>, Failure> {
    let unpacked = unpack(context, &pass.reads, pass.metric)?;
    let claim = Stored::open(context, &unpacked.directory, &pass.reads, pass.metric, seen)?;
    let progress = context.progress("verifying", verifier.size(&pass.tables));
    let proved = verifier.prove(&claim, &pass.tables, |table, positions| {
        progress.at(table);
        progress.advance(positions);
    });
    drop(progress);
    proved.map_err(|error| refusal(error, context))
}

/// Tests about `count` positions of a pass, and gives their number. It probes, and so needs no derived table unpacked.
fn sample(context: &Context, verifier: &Verifier, pass: &Pass, count: u64, seed: u64) -> Result<u64, Failure> {
    let seen = Fingerprints::default();
    let claim = Stored::open(context, &context.directory(), &pass.reads, pass.metric, &seen)?;
    let progress = context.progress("verifying", count.clamp(pass.tables.len() as u64, verifier.size(&pass.tables)));
    let tested = verifier.sample(&claim, &pass.tables, count, seed, |table, positions| {
        progress.at(table);
        progress.advance(positions);
    });
    drop(progress);
    tested.map_err(|error| refusal(error, context))
}
