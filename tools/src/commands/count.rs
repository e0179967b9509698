//! `morris count`: how many positions of some kind are won, drawn and lost.

use morris_api::Failure;
use morris_dataset::{Count, Export, Grid, Tally};
use morris_engine::phase::Phase;

use crate::choosing::{Choices, with_unpacked};
use crate::context::Context;
use crate::{columns, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    choices: Choices,
    /// Print the shares by the two sides' stones [default tables: those in which the mover's hand is empty]
    #[arg(long)]
    grid: bool,
    /// Draw those shares, as an SVG image
    #[arg(long, conflicts_with = "grid")]
    svg: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let is_by_stones = args.grid || args.svg;
    if is_by_stones && context.json {
        return Err(Failure::input("--grid, --svg and --json are three forms of output: choose one"));
    }
    let mut selection = args.choices.selection(context.rules)?;
    if is_by_stones && selection.tables.is_empty() && selection.phases.is_empty() {
        selection.phases = vec![Phase::Moving, Phase::Flying];
    }
    let database = context.database()?;
    let export = Export::new(&database, selection)?.without_lengths();
    let tables = export.tables_to_unpack(None);
    let count =
        with_unpacked(
            export,
            &tables,
            context,
            |export| Ok(export.count(&mut context.progress_by_share("counting"))?),
        )?;
    let text = match (args.svg, args.grid) {
        (true, _) => count.svg(),
        (_, true) => grids_text(&count),
        _ => list_text(&count),
    };
    context.answer(&count, text)
}

fn list_text(count: &Count) -> String {
    let row = |name: String, tally: Tally| {
        let mut row = vec![name, units::count(tally.classes())];
        for (place, part) in [tally.wins, tally.draws, tally.losses].into_iter().enumerate() {
            row.extend([
                units::count(part),
                columns::or_dash(tally.shares().map(|shares| units::percent(shares[place]))),
            ]);
        }
        row
    };
    let mut rows = vec![columns::row(&["table", "positions", "wins", "", "draws", "", "losses", ""])];
    let with_matches = count.tables.iter().filter(|table| table.tally.classes() > 0);
    rows.extend(with_matches.map(|table| row(table.table.to_string(), table.tally)));
    if rows.len() != 2 {
        rows.push(row("total".into(), count.total));
    }
    let note = "Each position counts once with all its symmetric images, and results are for the side to move.";
    format!("{}\n\nTables of {}. {note}", columns::aligned("lrrrrrrr", &rows), count.rules)
}

fn grids_text(count: &Count) -> String {
    let grids: Vec<String> = count.grids().iter().map(grid_text).collect();
    let note = "A cell has the percentages that the side to move wins, draws and loses.";
    format!("{}\n\nTables of {}. {note}", grids.join("\n\n"), count.rules)
}

fn grid_text(grid: &Grid) -> String {
    let mut rows = vec![["mover \\ waiter".into()].into_iter().chain(grid.waiters.iter().map(u8::to_string)).collect()];
    for &mover in &grid.movers {
        let cell = |&waiter: &u8| {
            let percentages = |shares: [f64; 3]| shares.map(|share| format!("{:.0}", 100.0 * share)).join("/");
            columns::or_dash(grid.shares(mover, waiter).map(percentages))
        };
        rows.push([mover.to_string()].into_iter().chain(grid.waiters.iter().map(cell)).collect());
    }
    format!("{}\n{}", grid.title(), columns::aligned(&"r".repeat(1 + grid.waiters.len()), &rows))
}
