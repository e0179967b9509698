//! `morris probe`: the value of a position, and of each of its moves.

mod traps;

use std::fmt;
use std::path::PathBuf;

use morris_api::Failure;
use morris_api::json::{Probe, Reply};
use morris_db::shown;
use morris_engine::diagram;

use crate::context::Context;
use crate::opponent::HorizonArg;
use crate::{batch, columns, drawing, first_run};

/// The characters of moves in one line of the list.
const WIDTH: usize = 64;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Moves from the start, `WHITE BLACK [HANDS] SIDE`, a FEN or a game record [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// Read a position a line from FILE or standard input, and print `result<TAB>plies` for each
    #[arg(long, value_name = "FILE", conflicts_with = "horizon")]
    batch: Option<Option<PathBuf>>,
    /// Rank the drawing moves by the chance that a casual player then goes wrong
    #[arg(long, conflicts_with = "batch")]
    traps: bool,
    /// Only draw the position, as an SVG image; this needs no tables
    #[arg(long, conflicts_with_all = ["batch", "traps", "horizon"])]
    svg: bool,
    #[command(flatten)]
    horizon: HorizonArg,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let file = match (args.batch, args.position.as_slice()) {
        (None, _) if args.svg && context.json => {
            return Err(Failure::input("--svg and --json are two forms of output: choose one"));
        }
        (None, words) if args.svg => return context.answer(&(), diagram::svg(&context.position(words)?)),
        (None, words) => {
            let position = context.position(words)?;
            first_run::offer_a_solve(&[position.table()], context)?;
            let database = context.database()?;
            let probe = Probe::new(&database, &position)?;
            if args.traps || args.horizon.is_given() {
                let traps = traps::Rated::new(&database, &position, &args.horizon)?;
                return context.answer(&traps.added_to(&probe)?, format_args!("{}{traps}", Text(&probe)));
            }
            return context.answer(&probe, Text(&probe));
        }
        (Some(file), []) => file,
        // Another option has come between `--batch` and its file.
        (Some(None), [file]) => Some(file.into()),
        (Some(_), [.., extra]) => {
            return Err(Failure::input(format!("--batch reads one file, so {} is too much", shown(extra.as_ref()))));
        }
    };
    batch::run(file.as_deref().filter(|&file| file != "-"), context)
}

/// The board, the verdict, and the moves of each value together.
struct Text<'a>(&'a Probe);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Probe { position, value, distance, moves, .. } = self.0;
        write!(f, "{}\n\n{}: {position}\n", drawing::board(position), position.rules())?;
        f.write_str(&drawing::verdict(position, *value))?;
        if let Some(distance) = distance.filter(|&distance| distance > 0) {
            write!(f, "\nDistance {distance}: the plies to the next capture, placement or end")?;
        }
        let mut rows = Vec::new();
        for equals in moves.chunk_by(|a, b| worth(a) == worth(b)) {
            let names: Vec<String> = equals.iter().map(|reply| reply.mv.to_string()).collect();
            let widest = names.iter().map(String::len).max().unwrap_or(0);
            let lines = names.chunks(WIDTH / (widest + 1));
            rows.extend(lines.map(|line| vec![String::new(), worth(&equals[0]), line.join(" ")]));
        }
        if !rows.is_empty() {
            write!(f, "\n\n{}'s moves, best first:\n{}", position.to_move(), columns::aligned("lll", &rows))?;
        }
        Ok(())
    }
}

/// What ranks a move: its result, with its plies or else its distance.
fn worth(reply: &Reply) -> String {
    match reply.distance.filter(|_| reply.value.plies().is_none()) {
        Some(distance) => format!("{}, distance {distance}", reply.value),
        None => reply.value.to_string(),
    }
}
