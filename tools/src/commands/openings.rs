//! `morris openings`: the distinct lines from a position, and how hard each is to hold.

use morris_api::Failure;
use morris_api::json::side_name;
use morris_engine::openings::{self, Opening};
use morris_game::Position;
use serde_json::{Value, json};

use crate::context::Context;
use crate::opponent::{self, HorizonArg};
use crate::{columns, drawing, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Moves from the start, `WHITE BLACK [HANDS] SIDE`, a FEN or a game record [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// The length of the lines
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=20))]
    plies: u8,
    #[command(flatten)]
    horizon: HorizonArg,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let start = context.position(&args.position)?;
    if let Some(end) = start.end() {
        return Err(Failure::input(format!("the game is over, as {end}")));
    }
    let lines = openings::openings(&context.database()?, &start, args.plies, args.horizon.chosen())?;
    let json = json!({
        "rules": start.rules().to_string(),
        "position": start.to_string(),
        "plies": args.plies,
        "lines": lines.iter().map(line_json).collect::<Value>(),
    });
    context.answer(&json, text(&start, &lines, &args))
}

fn line_json(line: &Opening) -> Value {
    json!({
        "moves": opponent::names(&line.moves),
        "count": line.count,
        "position": line.position.to_string(),
        "to_move": side_name(line.position.to_move()),
        "result": line.value.outcome().to_string(),
        "winner": drawing::winner(&line.position, line.value.outcome()).map(side_name),
        "plies": line.value.plies(),
        "trap": line.trap,
    })
}

fn text(start: &Position, lines: &[Opening], args: &Args) -> String {
    let mut rows = vec![columns::row(&["line", "ways", "trap", "value"])];
    for line in lines {
        rows.push(vec![
            opponent::names(&line.moves).join(" "),
            units::count(line.count),
            columns::or_dash(line.trap.map(units::percent)),
            drawing::verdict(&line.position, line.value),
        ]);
    }
    let last_mover = if args.plies % 2 == 1 { start.to_move() } else { !start.to_move() };
    format!(
        "{}: {start}\nThe distinct lines, best first for {last_mover}. A trap is the chance that a casual {} goes wrong \
         {}.\n\n{}",
        start.rules(),
        !last_mover,
        args.horizon.words(),
        columns::aligned("lrrl", &rows)
    )
}
