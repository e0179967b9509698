//! The lines that `export` prints.

use std::io::{self, Write};

use morris_dataset::Labelled;
use morris_db::{Answer, Metric, Metrics};
use morris_game::{Point, Position, Reclosing, Side};

use crate::context::Context;

const USUAL_COLUMNS: &str = "white\tblack\twhite_hand\tblack_hand\tto_move\tresult\tplies";

/// Writes positions with their values, one a line.
pub(super) struct Rows {
    json: bool,
    /// The board's points and their names, in the order of those.
    points: Vec<(Point, String)>,
    has_distance: bool,
    /// The fields of a position's memory that get a column.
    memory: Vec<&'static str>,
}

impl Rows {
    /// `with_memory` says that the positions come from games, and so have whatever memory their rules keep.
    pub(super) fn new(context: &Context, metrics: Metrics, with_memory: bool) -> Self {
        let rules = context.rules;
        let mut points: Vec<(Point, String)> = rules.board().points().iter().map(|&p| (p, p.to_string())).collect();
        points.sort();
        let kept = [
            ("clock", rules.no_capture_limit().is_some()),
            ("resting", !rules.same_stone()),
            ("marks", rules.reclosing() != Reclosing::Free),
        ];
        let memory = kept.into_iter().filter(|&(_, is_kept)| with_memory && is_kept).map(|(name, _)| name).collect();
        Self { json: context.json, points, has_distance: metrics.contains(Metric::Distances), memory }
    }

    /// The line that names the columns, or nothing for JSON.
    pub(super) fn header(&self) -> String {
        let mut columns = vec![USUAL_COLUMNS];
        columns.extend(self.has_distance.then_some("distance"));
        columns.extend(&self.memory);
        if self.json { String::new() } else { columns.join("\t") + "\n" }
    }

    pub(super) fn of(&self, found: &[Labelled]) -> Vec<u8> {
        let mut text = Vec::new();
        for (position, answer) in found {
            let written = if self.json {
                write_json(&mut text, position, answer)
            } else {
                self.write(&mut text, position, answer)
            };
            written.expect("memory takes any text");
        }
        text
    }

    fn write(&self, text: &mut Vec<u8>, position: &Position, answer: &Answer) -> io::Result<()> {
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
        write!(text, "{white}\t{black}\t{side}\t{}", answer.value.outcome())?;
        write_length(text, answer.value.plies())?;
        if self.has_distance {
            write_length(text, answer.distance)?;
        }
        for &name in &self.memory {
            let printed = position.to_string();
            let value = printed.split(' ').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
            write!(text, "\t{}", value.unwrap_or(if name == "clock" { "0" } else { "-" }))?;
        }
        writeln!(text)
    }
}

fn write_length(text: &mut Vec<u8>, length: Option<u16>) -> io::Result<()> {
    match length {
        Some(length) => write!(text, "\t{length}"),
        None => write!(text, "\t-"),
    }
}

fn write_json(text: &mut Vec<u8>, position: &Position, answer: &Answer) -> io::Result<()> {
    let object = serde_json::json!({
        "position": position.to_string(),
        "result": answer.value.outcome().to_string(),
        "plies": answer.value.plies(),
        "distance": answer.distance,
    });
    writeln!(text, "{object}")
}
