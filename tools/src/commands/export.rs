//! `morris export`: positions with their values, one for each symmetry class.

mod rows;

use std::io::{self, IsTerminal, Write};

use morris_api::Failure;
use morris_dataset::{Export, Population};

use self::rows::Rows;
use crate::choosing::{Choices, with_unpacked};
use crate::context::Context;

/// The rows of a sample that are written at once.
const ROWS_AT_ONCE: usize = 1 << 12;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    choices: Choices,
    /// Only N of them, chosen at random from the possible ones, none twice
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Picks the sample: the same seed gives the same positions
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Take the sample from games
    #[arg(long, requires = "sample")]
    played: bool,
    /// In those games, the chance that a move is any legal one, and not one that keeps the result
    #[arg(long, value_name = "P", default_value_t = Population::DEFAULT_NOISE, requires = "played")]
    noise: f64,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let database = context.database()?;
    let export = Export::new(&database, args.choices.selection(context.rules)?)?;
    let rows = Rows::new(context, export.metrics(), args.played);
    // Games need only probes, which any form can answer.
    let tables = if args.played { Vec::new() } else { export.tables_to_unpack(args.sample) };
    let Some(size) = args.sample else {
        return with_unpacked(export, &tables, context, |export| write_all(export, &rows, context));
    };
    let source = if args.played { Population::Played { noise: args.noise } } else { Population::Uniform };
    let sample = with_unpacked(export, &tables, context, |export| {
        Ok(export.sample(source, size, args.seed, &mut context.progress_by_share("sampling"))?)
    })?;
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
    let mut show = (!out.is_terminal()).then(|| context.progress_by_share("exporting"));
    out.write_all(rows.header().as_bytes())?;
    export.each(
        |part| rows.of(part),
        |text, share| {
            show.iter_mut().for_each(|show| show(share));
            Ok(out.write_all(&text)?)
        },
    )
}
