//! `morris line`: best play from a position, as a game record.

use std::io::{self, Write};

use morris_api::Failure;
use morris_engine::line::Line;
use morris_game::notation::Record;

use crate::context::Context;
use crate::{drawing, opponent};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Moves from the start, `WHITE BLACK [HANDS] SIDE`, a FEN or a game record [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let start = context.position(&args.position)?;
    let line = Line::new(&context.database()?, &start)?;
    let json = morris_api::json::Line::from(&line);

    let mut record = Record::from_moves(start, line.steps.iter().map(|step| step.mv)).map_err(Failure::input)?;
    record.set_tag("Value", drawing::verdict(&start, line.value));
    record.set_tag("Result", opponent::score(drawing::winner(&start, line.value.outcome())));
    context.answer(&json, record)?;
    for warning in json.warnings.iter().filter(|_| !context.json) {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    if let Some(advice) = line.advice.filter(|_| !context.json) {
        context.note(advice);
    }
    Ok(())
}
