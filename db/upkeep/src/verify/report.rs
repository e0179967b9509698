//! What a verification has shown, in words that claim no more.

use morris_db::Metric;
use morris_game::Rules;
use morris_verify::{Table, Value, Verifier};

use super::passes::Pass;

/// What a verification that has passed has tested.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub rules: Rules,
    /// Whether all of its tables were taken.
    pub whole_game: bool,
    /// The tables that were taken.
    pub tables: usize,
    /// Those whose plies were tested.
    pub tables_with_plies: usize,
    /// Those whose distances were tested.
    pub tables_with_distances: usize,
    /// The positions in the tables.
    pub positions: u64,
    /// The seed, if this is a sample.
    pub sample: Option<u64>,
    /// The stored value of the start, with its plies if it has them, if a proof of the whole game has covered it.
    pub start: Option<Value>,
    /// Whether every table is tested with lengths of some kind, which show that its wins make progress.
    proves_wins: bool,
    sampled: u64,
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

    /// Whether the [value of the start](Self::start) is proved. Results alone prove no win.
    pub fn proves_start(&self) -> bool {
        self.start.is_some_and(|start| start == Value::Draw || self.proves_wins)
    }

    /// How many positions were tested.
    pub fn tested(&self) -> u64 {
        // A position that is sampled for both its plies and its distance counts twice.
        if self.sample.is_some() { self.sampled.min(self.positions) } else { self.positions }
    }

    /// What follows from it, a sentence a line.
    pub fn conclusions(&self) -> Vec<String> {
        let mut lines = vec!["Each value tested is the best of its moves' values.".to_owned()];
        if self.sample.is_some() {
            lines.push("This is a sample, not a proof: a proof tests every position.".into());
            return lines;
        }
        if self.rules.bound().is_some() {
            lines.push("No move leads beyond the bound, and nothing is said of the positions there.".into());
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
