//! `morris export`: positions with their values, one for each symmetry class.

mod rows;

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use morris_api::Failure;
use morris_dataset::{Export, Population, Selection};
use morris_db::Database;
use morris_engine::phase::Phase;
use morris_game::{Outcome, Table};

use self::rows::Rows;
use crate::context::Context;
use crate::unpack::unpack;

/// The rows of a sample that are written at once.
const ROWS_AT_ONCE: usize = 1 << 12;
/// The steps of the progress bar.
const STEPS: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Tables such as 4-3 or 4-3+5-5 [default: the whole game]
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Only positions with this result for the side to move: win, draw or loss
    #[arg(long, value_name = "R", value_parser = parse_outcome)]
    result: Option<Outcome>,
    /// Only positions that end in so many plies: A..B with both ends included, A.., ..B, or one number
    #[arg(long, value_name = "A..B", value_parser = morris_api::json::parse_plies)]
    plies: Option<RangeInclusive<u16>>,
    /// Only positions in which the side to move is placing, moving or flying
    #[arg(long)]
    phase: Option<Phase>,
    /// Only positions in which some legal move throws away the result
    #[arg(long)]
    choice_matters: bool,
    /// Only N of them, chosen at random, none twice
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Picks the sample: the same seed gives the same positions
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Take the sample from games; otherwise over half of its placing positions cannot occur in one
    #[arg(long, requires = "sample")]
    played: bool,
    /// In those games, the chance that a move is any legal one, and not one that keeps the result
    #[arg(long, value_name = "P", default_value_t = Population::DEFAULT_NOISE, requires = "played")]
    noise: f64,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let mut selection = Selection::new(context.rules);
    selection.tables = args.tables;
    selection.phase = args.phase;
    selection.outcome = args.result;
    selection.plies = args.plies;
    selection.choice_matters = args.choice_matters;
    let database = context.database()?;
    let export = Export::new(&database, selection)?;
    let rows = Rows::new(context, export.metrics(), args.played);

    // Games need only probes, which any form can answer.
    let tables = if args.played { Vec::new() } else { export.tables_to_unpack(args.sample) };
    let unpacked = unpack(context, &tables, export.metrics())?;
    let unpacked_database = Database::over(unpacked.directory.clone(), context.cache);
    let export = if tables.is_empty() { export } else { export.with_unpacked(&unpacked_database) };

    let Some(size) = args.sample else { return write_all(&export, &rows, context) };
    let source = if args.played { Population::Played { noise: args.noise } } else { Population::Uniform };
    let sample = export.sample(source, size, args.seed, &mut progress("sampling", context))?;
    if (sample.len() as u64) < size {
        let found = if args.played { "all that the games reached" } else { "all that match" };
        context.note(format_args!("{size} positions were asked for, and {found} are {}", sample.len()));
    }
    let mut out = io::stdout().lock();
    out.write_all(rows.header().as_bytes())?;
    Ok(sample.chunks(ROWS_AT_ONCE).try_for_each(|part| out.write_all(&rows.of(part)))?)
}

fn write_all(export: &Export<'_>, rows: &Rows, context: &Context) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    // A bar would be drawn in among the rows.
    let mut show = (!out.is_terminal()).then(|| progress("exporting", context));
    out.write_all(rows.header().as_bytes())?;
    export.each(
        |part| rows.of(part),
        |text, share| {
            show.iter_mut().for_each(|show| show(share));
            Ok(out.write_all(&text)?)
        },
    )
}

/// A progress bar, as a function that takes the share of the work that is done.
fn progress(doing: &str, context: &Context) -> impl FnMut(f64) + use<> {
    let bar = context.progress(doing, STEPS);
    let mut shown = 0;
    move |share| {
        let done = shown.max((share * STEPS as f64) as u64);
        bar.advance(done - shown);
        shown = done;
    }
}

fn parse_outcome(text: &str) -> Result<Outcome, &'static str> {
    let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
    outcomes.into_iter().find(|outcome| outcome.to_string() == text).ok_or("the results are win, draw and loss")
}
