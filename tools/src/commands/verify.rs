//! `morris verify`: hands the stored tables to the independent verifier, and says what it has proved.

mod claims;
mod report;

use std::num::NonZeroU64;
use std::time::Instant;

use morris_db::Metric;
use morris_db::storage::StoredTable;
use morris_game::Table;
use morris_verify::Verifier;

use self::claims::{Stored, ours, theirs};
use self::report::{Report, refusal};
use crate::context::Context;
use crate::failure::Failure;
use crate::unpack::Unpacked;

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
    /// Leave out the plies, even where they are stored
    #[arg(long)]
    results_only: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let (started, rules, directory) = (Instant::now(), context.rules, context.directory());
    let unknown = || Failure::input(format!("the verifier does not know the rules {rules}"));
    let verifier = Verifier::new(rules).ok_or_else(unknown)?;
    // What the whole game consists of is for the verifier to say.
    let tables = match args.tables.as_slice() {
        [] => verifier.tables().to_vec(),
        named => context.tables(named)?.into_iter().map(theirs).collect(),
    };

    let (mut with_plies, mut without) = (Vec::new(), Vec::new());
    for &table in &tables {
        let has_plies = !args.results_only && directory.open(rules, ours(table), Metric::Plies)?.is_some();
        if has_plies { &mut with_plies } else { &mut without }.push(table);
    }
    let mut parts = Vec::new();
    for (metric, tables) in [(Metric::Plies, &with_plies), (Metric::Results, &without)] {
        let reads: Vec<Table> = verifier.reads(tables).into_iter().map(ours).collect();
        // A missing table must not wait until the other part is done.
        reads.iter().try_for_each(|&table| StoredTable::open(&directory, rules, table, metric).map(drop))?;
        parts.extend((!tables.is_empty()).then_some((metric, tables, reads)));
    }

    let size = verifier.size(&tables);
    let mut report = Report::new(rules, &verifier, &tables, with_plies.len(), args.sample.map(|_| args.seed));
    for (metric, tables, reads) in parts {
        let part = verifier.size(tables);
        let count = args.sample.map(|count| (u128::from(count.get()) * u128::from(part) / u128::from(size)) as u64);
        // A sample probes, and so needs no blocks of a derived table.
        let unpacked = count.is_none().then(|| Unpacked::new(context, &reads, metric)).transpose()?;
        let claim = Stored::open(context, unpacked.as_ref().map_or(&directory, |u| &u.directory), &reads, metric)?;

        let progress =
            context.progress("verifying", count.map_or(part, |count| count.clamp(tables.len() as u64, part)));
        let advance = |table, positions| {
            progress.at(table);
            progress.advance(positions);
        };
        let tested = match count {
            Some(count) => verifier.sample(&claim, tables, count, args.seed, advance).map(|tested| (tested, None)),
            None => verifier.prove(&claim, tables, advance).map(|start| (part, start)),
        };
        drop(progress);
        let (tested, start) = tested.map_err(|error| refusal(error, context))?;
        report.add(tested, start);
    }
    report.print(started.elapsed(), context)
}
