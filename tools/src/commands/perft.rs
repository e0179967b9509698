//! `morris perft`: counts sequences of moves, to compare move generators.

use morris_api::Failure;
use morris_game::Position;
use rayon::prelude::*;

use crate::context::Context;

/// The moves that are played before the threads take over: enough for hundreds of even shares.
const SPLIT: u32 = 2;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The length of the sequences; a capture is part of its move
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    /// Where they begin, in any form that `probe` takes [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
}

pub(crate) fn run(Args { depth, position }: Args, context: &Context) -> Result<(), Failure> {
    let position = context.position(&position)?;
    let split = SPLIT.min(depth);
    let shares = (0..split).fold(vec![position], |positions, _| {
        positions.iter().flat_map(Position::successors).map(|(_, next)| next).collect()
    });
    let progress = context.progress("counting", shares.len() as u64);
    let count: u64 = shares.par_iter().map(|share| share.perft(depth - split)).inspect(|_| progress.advance(1)).sum();
    drop(progress);
    let json = serde_json::json!({
        "rules": context.rules.to_string(), "position": position.to_string(), "depth": depth, "count": count,
    });
    context.answer(&json, format!("move sequences of length {depth}: {count}"))
}
