//! `morris list`: what is solved in the directory.

use morris_api::{Failure, printable};
use morris_upkeep::list::{Game, List};

use crate::context::Context;
use crate::{columns, units};

/// The column that is left out while no game has distances.
const DISTANCES: usize = 6;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, context: &Context) -> Result<(), Failure> {
    let list = List::new(&context.directory())?;
    let mut paragraphs = vec![format!("Directory: {}", list.directory)];
    if !list.games.is_empty() {
        paragraphs.push(table(&list.games));
    } else if list.unreadable.is_empty() {
        paragraphs.push("Nothing is solved here yet: `morris solve` does that.".into());
    }
    if list.games.len() > 1 {
        paragraphs.push("Files that games share count in the size of each.".into());
    }
    paragraphs.extend(list.unreadable.iter().map(|path| format!("{path} cannot be read.")));
    context.answer(&list, printable(&paragraphs.join("\n\n")))
}

fn table(games: &[Game]) -> String {
    let mut rows = vec![columns::row(&["rules", "tables", "plies", "positions", "size", "form", "distances"])];
    rows.extend(games.iter().map(row));
    if games.iter().all(|game| game.tables_with_distances == 0 && !game.finishing) {
        rows.iter_mut().for_each(|row| drop(row.remove(DISTANCES)));
    }
    columns::aligned("lllrrlll", &rows)
}

fn row(game: &Game) -> Vec<String> {
    let part = |done: usize| format!("{done} of {}", game.tables);
    let extent = |tables: usize, whole: bool, some: String| match tables {
        0 => "no".into(),
        _ if whole => "yes".into(),
        _ => some,
    };
    vec![
        game.rules.clone(),
        if game.complete { format!("all {}", game.tables) } else { part(game.tables_solved) },
        extent(game.tables_with_plies, game.plies, part(game.tables_with_plies)),
        units::count(game.positions),
        units::disk(game.bytes),
        columns::or_dash(game.compression.as_ref()),
        match game.tables_with_distances {
            0 if game.finishing => "finishing".into(),
            tables => extent(tables, game.distances, format!("in {tables}")),
        },
        if game.bad_files > 0 { format!("bad files: {}; see `morris check`", game.bad_files) } else { String::new() },
    ]
}
