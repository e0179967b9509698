//! `morris export`: positions with their values, one for each symmetry class.

mod filter;
mod sample;
mod scan;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use morris_db::Metric;
use morris_game::{Outcome, Point, Position, Side, Table, Value};
use rayon::prelude::*;

use self::filter::Filter;
use self::scan::{Candidate, Reader};
use crate::context::Context;
use crate::failure::Failure;
use crate::unpack::unpack;

const HEADER: &str = "white\tblack\twhite_hand\tblack_hand\tto_move\tresult\tplies";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Tables such as 4-3 or 4-3+5-5 [default: the whole game]
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Only positions with this result for the side to move: win, draw or loss
    #[arg(long, value_name = "R", value_parser = filter::parse_outcome)]
    result: Option<Outcome>,
    /// Only positions that end in so many plies: A..B with both ends included, A.., ..B, or one number
    #[arg(long, value_name = "A..B", value_parser = morris_json::parse_plies)]
    plies: Option<RangeInclusive<u16>>,
    /// Only N of them, chosen at random, none twice
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Picks the sample: the same seed gives the same positions
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let filter = Filter { outcome: args.result, plies: args.plies };
    let tables = context.tables(&args.tables)?;
    let metric = metric(context, &tables, &args.tables, filter.plies.is_some())?;
    let candidates = Candidate::among(context, &tables, metric, &filter)?;
    let rows = Rows::new(context);
    let mut out = io::stdout().lock();
    let header = if context.json { String::new() } else { format!("{HEADER}\n") };

    if let Some(size) = args.sample {
        let sample = sample::draw(context, &candidates, metric, &filter, size, args.seed)?;
        if (sample.len() as u64) < size {
            context.note(format_args!("{size} positions were asked for, and all that match are {}", sample.len()));
        }
        out.write_all(header.as_bytes())?;
        return Ok(sample.chunks(1 << 12).try_for_each(|part| out.write_all(&rows.of(part)))?);
    }

    let unpacked = unpack(context, &candidates.iter().map(|c| c.table).collect::<Vec<Table>>(), metric)?;
    // A bar would be drawn in among the rows.
    let progress = (!io::IsTerminal::is_terminal(&out))
        .then(|| context.progress("exporting", candidates.iter().map(Candidate::blocks).sum()));
    out.write_all(header.as_bytes())?;
    for candidate in &candidates {
        let reader = Reader::blocks(&unpacked.directory, context.rules, candidate, metric)?;
        // A few blocks at a time keep every thread busy, the rows in order and the memory bounded.
        for blocks in Vec::from_iter(0..candidate.blocks()).chunks(2 * rayon::current_num_threads()) {
            let text = |&block: &u64| Ok(rows.of(&reader.matches(block, candidate.numbers(block), &filter)?));
            for text in blocks.par_iter().map(text).collect::<Result<Vec<Vec<u8>>, Failure>>()? {
                out.write_all(&text)?;
            }
            progress.iter().for_each(|progress| progress.advance(blocks.len() as u64));
        }
    }
    Ok(())
}

/// Plies if all the tables have them, and else results, if that is enough.
fn metric(context: &Context, tables: &[Table], named: &[Table], needs_plies: bool) -> Result<Metric, Failure> {
    let absent = |metric: Metric| -> Vec<Table> {
        let is_absent =
            |&table: &Table| matches!(context.directory().path(context.rules, table, metric).try_exists(), Ok(false));
        tables.iter().copied().filter(is_absent).collect()
    };
    match (absent(Metric::Results), absent(Metric::Plies)) {
        (_, plies) if needs_plies && !plies.is_empty() => Err(context.missing(&plies, named, Metric::Plies)),
        (results, _) if !results.is_empty() => Err(context.missing(&results, named, Metric::Results)),
        (_, plies) => Ok(if plies.is_empty() { Metric::Plies } else { Metric::Results }),
    }
}

/// Writes positions with their values, one a line.
struct Rows {
    json: bool,
    /// The board's points and their names, in the order of those.
    points: Vec<(Point, String)>,
}

impl Rows {
    fn new(context: &Context) -> Self {
        let mut points: Vec<(Point, String)> =
            context.rules.board().points().iter().map(|&p| (p, p.to_string())).collect();
        points.sort();
        Self { json: context.json, points }
    }

    fn of(&self, found: &[(Position, Value)]) -> Vec<u8> {
        let mut text = Vec::new();
        found
            .iter()
            .try_for_each(|(position, value)| self.write(&mut text, position, *value))
            .expect("memory takes any text");
        text
    }

    fn write(&self, text: &mut Vec<u8>, position: &Position, value: Value) -> io::Result<()> {
        if self.json {
            let (position, result) = (position.to_string(), value.outcome().to_string());
            return writeln!(
                text,
                "{}",
                serde_json::json!({ "position": position, "result": result, "plies": value.plies() })
            );
        }
        // A position's own printing sorts and allocates, which would be most of the time of a long export.
        for stones in [Side::White, Side::Black].map(|side| position.stones(side)) {
            for (_, name) in self.points.iter().filter(|(point, _)| stones.contains(*point)) {
                text.extend(name.bytes().chain(*b","));
            }
            if stones.is_empty() {
                text.push(b'-')
            } else {
                text.truncate(text.len() - 1)
            }
            text.push(b'\t');
        }
        let [white, black] = position.setup().hands;
        let side = if position.to_move() == Side::White { 'w' } else { 'b' };
        write!(text, "{white}\t{black}\t{side}\t{}\t", value.outcome())?;
        match value.plies() {
            Some(plies) => writeln!(text, "{plies}"),
            None => writeln!(text, "-"),
        }
    }
}
