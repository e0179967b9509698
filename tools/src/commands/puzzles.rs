//! `morris puzzles`: positions in which just one move wins, or holds the draw.

mod own;
mod sheet;
mod wording;

use std::io::{self, Write};
use std::path::PathBuf;

use morris_api::Failure;
use morris_dataset::Selection;
use morris_db::Metric;
use morris_engine::puzzles::{MOST_SEARCHED_PLIES, Puzzle};
use morris_game::Position;

use self::sheet::Sheet;
use crate::choosing::Choices;
use crate::context::Context;
use crate::drawing;

#[derive(Debug, clap::Args)]
#[command(mut_arg("plies", |arg| arg.help("The lengths of the solutions: A..B, A.., ..B or one number [default: 3..9]")))]
#[command(mut_arg("result", |arg| arg.help("What the side to move is to keep: win or draw [default: win]")))]
pub(crate) struct Args {
    #[command(flatten)]
    choices: Choices,
    /// Make a puzzle of each position in this file, which is read as by `probe --batch`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["Choices", "count", "seed"])]
    from: Option<PathBuf>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Which puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print a web page with diagrams, and the solutions at the end
    #[arg(long)]
    html: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    if args.html && context.json {
        return Err(Failure::input("--html and --json are two forms of output: choose one"));
    }
    let puzzles = match &args.from {
        Some(file) => own::read(file, context)?,
        None => find(args.choices.selection(context.rules)?, args.count.into(), args.seed, context)?,
    };
    if context.json {
        return puzzles.iter().try_for_each(|puzzle| context.answer(&morris_api::json::Puzzle::from(puzzle), ""));
    }
    let mut out = io::stdout().lock();
    if args.html {
        write!(
            out,
            "{}",
            Sheet { puzzles: &puzzles, rules: context.rules, seed: args.from.is_none().then_some(args.seed) }
        )?;
    } else {
        write_text(&mut out, &puzzles)?;
    }
    Ok(())
}

fn find(selection: Selection, count: usize, seed: u64, context: &Context) -> Result<Vec<Puzzle>, Failure> {
    let (db, rules) = (context.database()?, context.rules);
    let wants_long_ones = selection.plies.as_ref().is_some_and(|plies| *plies.end() > MOST_SEARCHED_PLIES);
    let puzzles =
        morris_dataset::puzzles(&db, selection, count, seed, &mut context.progress_by_share("finding puzzles"))?;
    if puzzles.is_empty() {
        return Err(Failure::input(format!(
            "{rules} yielded no puzzle of this kind: try other --plies, or fewer conditions"
        )));
    }
    if puzzles.len() < count {
        context.note(format!("{rules} yielded only {} of the {count} puzzles", puzzles.len()));
    }
    if wants_long_ones && !db.metrics(&Position::start(rules))?.contains(Metric::Plies) {
        context.note(format!("without stored plies, no solution is longer than {MOST_SEARCHED_PLIES} plies"));
    }
    Ok(puzzles)
}

fn write_text(out: &mut impl Write, puzzles: &[Puzzle]) -> io::Result<()> {
    for (number, puzzle) in (1..).zip(puzzles) {
        writeln!(out, "Puzzle {number}. {}: {}\n", wording::task(puzzle), puzzle.position)?;
        writeln!(out, "{}\n", drawing::board(&puzzle.position))?;
    }
    writeln!(out, "Solutions")?;
    for (number, puzzle) in (1..).zip(puzzles) {
        writeln!(out, "Puzzle {number}: {}", wording::solution(puzzle))?;
    }
    Ok(())
}
