//! What a verification has shown, in words that claim no more.

use std::time::Duration;

use morris_db::Metric;
use morris_game::Rules;
use morris_verify::{Table, Value, Verifier};
use serde_json::json;

use super::passes::Pass;
use crate::context::Context;
use crate::failure::Failure;
use crate::units;

pub(super) struct Report {
    rules: Rules,
    whole_game: bool,
    tables: usize,
    tables_with_plies: usize,
    tables_with_distances: usize,
    /// Whether every table is tested with lengths of some kind, which show that its wins make progress.
    proves_wins: bool,
    positions: u64,
    /// The seed, if this is a sample.
    sample: Option<u64>,
    sampled: u64,
    /// The stored value of the start, with its plies if it has them, if a proof of the whole game has covered it.
    start: Option<Value>,
}

impl Report {
    pub(super) fn new(
        rules: Rules,
        verifier: &Verifier,
        tables: &[Table],
        passes: &[Pass],
        sample: Option<u64>,
    ) -> Self {
        let tested_in =
            |metric: Metric| passes.iter().filter(move |pass| pass.metric == metric).flat_map(|pass| &pass.tables);
        Self {
            rules,
            whole_game: tables.len() == verifier.tables().len(),
            tables: tables.len(),
            tables_with_plies: tested_in(Metric::Plies).count(),
            tables_with_distances: tested_in(Metric::Distances).filter(|&&table| verifier.has_distances(table)).count(),
            proves_wins: tested_in(Metric::Results).count() == 0,
            positions: verifier.size(tables),
            sample,
            sampled: 0,
            start: None,
        }
    }

    /// Counts positions of a sample that have passed.
    pub(super) fn add_sampled(&mut self, count: u64) {
        self.sampled += count;
    }

    /// Takes note of the start's value, if a pass in `metric` has come upon it.
    pub(super) fn add_start(&mut self, start: Option<Value>, metric: Metric) {
        let start = if metric == Metric::Plies { start } else { start.map(Value::without_plies) };
        self.start = self.start.or(start).filter(|_| self.whole_game);
    }

    pub(super) fn print(&self, job: Option<&str>, time: Duration, context: &Context) -> Result<(), Failure> {
        let conclusions = self.conclusions();
        let start = self.start.map(|start| {
            let proved = start == Value::Draw || self.proves_wins;
            json!({ "result": start.without_plies().to_string(), "plies": start.plies(), "proved": proved })
        });
        let json = json!({
            "rules": self.rules.to_string(),
            "whole_game": self.whole_game,
            "sample": self.sample.is_some(),
            "seed": self.sample,
            "tables": self.tables,
            "tables_with_plies": self.tables_with_plies,
            "tables_with_distances": self.tables_with_distances,
            "positions": self.positions,
            "tested": self.tested(),
            "start": start,
            "seconds": time.as_secs_f64(),
            "processor_seconds": morris_solver::processor_time().map(|time| time.as_secs_f64()),
            "job": job,
            "conclusions": conclusions,
        });
        context.answer(&json, format_args!("{} ({}).\n{}", self.extent(), units::time(time), conclusions.join("\n")))
    }

    fn tested(&self) -> u64 {
        // A position that is sampled for both its plies and its distance counts twice.
        if self.sample.is_some() { self.sampled.min(self.positions) } else { self.positions }
    }

    /// What was tested.
    fn extent(&self) -> String {
        let [tested, positions] = [self.tested(), self.positions].map(units::count);
        let which = match self.sample {
            Some(seed) => format!("a sample of {tested} of the {positions} positions (seed {seed})"),
            None => format!("all {positions} positions"),
        };
        let tables = format!("{}{}", if self.whole_game { "all " } else { "" }, units::tables(self.tables));
        let with = |metric: Metric, count: usize| match count {
            0 => None,
            all if all == self.tables => Some(format!("with {metric}")),
            some => Some(format!("with {metric} in {some}")),
        };
        let lengths =
            [with(Metric::Plies, self.tables_with_plies), with(Metric::Distances, self.tables_with_distances)];
        let lengths: Vec<String> = lengths.into_iter().flatten().collect();
        let depth = if lengths.is_empty() { "results only".into() } else { lengths.join(" and ") };
        format!("Tested {which} in {tables} of {}, {depth}", self.rules)
    }

    /// What follows from it, a sentence a line.
    fn conclusions(&self) -> Vec<String> {
        let mut lines = vec!["Each value tested is the best of its moves' values.".to_owned()];
        if self.sample.is_some() {
            lines.push("This is a sample, not a proof: run `morris verify` without --sample for one.".into());
            return lines;
        }
        let proved = if self.whole_game { "Proved" } else { "Proved, given the tables that these lead to" };
        let (lengths, everything) = match (self.tables_with_plies > 0, self.tables_with_distances > 0) {
            (true, true) => ("plies or distances", "every result, and every stored distance and number of plies"),
            (true, false) => ("plies", "every result and every number of plies"),
            (false, true) => ("distances", "every result and every distance"),
            (false, false) => ("", "every result"),
        };
        if self.proves_wins {
            lines.push(format!("{proved}: {everything}."));
        } else {
            lines
                .push(format!("{proved}: every draw is a draw, every win at least a draw, every loss at most a draw."));
            if !lengths.is_empty() {
                lines.push(format!("{proved}: in the tables with {lengths}, {everything}."));
            }
            lines.push(
                "Not proved without plies or distances: that a win can be forced, as wins could rest on each other in a \
                 circle."
                    .into(),
            );
        }
        lines.extend(self.start.map(|start| self.verdict(start)));
        lines
    }

    fn verdict(&self, start: Value) -> String {
        let winner = match start {
            Value::Draw => return "Proved: the game is a draw.".into(),
            Value::Win(_) => "White",
            Value::Loss(_) => "Black",
        };
        match start.plies() {
            Some(plies) => format!("Proved: {winner} wins in {plies} plies."),
            None if self.proves_wins => format!("Proved: {winner} wins."),
            None => format!("The start is stored as a win for {winner}. Proved: {winner} does not lose."),
        }
    }
}
