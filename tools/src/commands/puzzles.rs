//! `morris puzzles`: positions from games in which just one move wins.

mod sheet;
mod wording;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use morris_api::Failure;
use morris_db::Metric;
use morris_engine::puzzles::{MOST_SEARCHED_PLIES, Puzzle, Puzzles};
use morris_game::Position;

use self::sheet::Sheet;
use crate::context::Context;
use crate::drawing;

/// The steps of the progress bar.
const STEPS: u64 = 1000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// The lengths of the solutions: `5..9` with both ends, `5..`, `..9` or `7`
    #[arg(long, value_name = "A..B", default_value = "3..9", value_parser = morris_api::json::parse_plies)]
    plies: RangeInclusive<u16>,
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
    let puzzles = find(&args, context)?;
    if context.json {
        return puzzles.iter().try_for_each(|puzzle| context.answer(&morris_api::json::Puzzle::from(puzzle), ""));
    }
    let mut out = io::stdout().lock();
    if args.html {
        write!(out, "{}", Sheet { puzzles: &puzzles, rules: context.rules, seed: args.seed })?;
    } else {
        write_text(&mut out, &puzzles)?;
    }
    Ok(())
}

fn find(args: &Args, context: &Context) -> Result<Vec<Puzzle>, Failure> {
    let (db, rules, count) = (context.database()?, context.rules, usize::from(args.count));
    let search = Puzzles::new(&db, rules, args.seed).with_plies(args.plies.clone());
    let (bar, mut shown) = (context.progress("Finding puzzles", STEPS), 0);
    let puzzles = search.find_with_progress(count, |share| {
        let step = (share * STEPS as f64) as u64;
        bar.advance(step - shown);
        shown = step;
    })?;
    drop(bar);

    if puzzles.is_empty() {
        return Err(Failure::input(format!("games of {rules} yielded no puzzle of these lengths: try other --plies")));
    }
    if puzzles.len() < count {
        context.note(format!("games of {rules} yielded only {} of the {count} puzzles", puzzles.len()));
    }
    if *args.plies.end() > MOST_SEARCHED_PLIES && !db.metrics(&Position::start(rules))?.contains(Metric::Plies) {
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
