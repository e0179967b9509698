//! The options that choose positions, which `count`, `export` and `puzzles` share.

use std::ops::RangeInclusive;

use morris_api::Failure;
use morris_api::json::parse_plies;
use morris_dataset::{Condition, Export, Selection};
use morris_db::Database;
use morris_engine::phase::Phase;
use morris_game::{Outcome, Rules, Table};

use crate::context::Context;
use crate::unpack::unpack;

#[derive(Debug, clap::Args)]
pub(crate) struct Choices {
    /// Tables such as 4-3 or 4-3+5-5 [default: the whole game]
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Only positions in which the side to move is placing, moving or flying; or several, as in moving,flying
    #[arg(long, value_delimiter = ',')]
    phase: Vec<Phase>,
    /// Only positions with this result for the side to move: win, draw or loss
    #[arg(long, value_name = "R", value_parser = parse_outcome)]
    result: Option<Outcome>,
    /// Only positions that end in so many plies: A..B with both ends included, A.., ..B, or one number
    #[arg(long, value_name = "A..B", value_parser = parse_plies)]
    plies: Option<RangeInclusive<u16>>,
    /// Only positions with so many plies to the next capture, placement or end
    #[arg(long, value_name = "A..B", value_parser = parse_plies)]
    distance: Option<RangeInclusive<u16>>,
    /// Only positions in which some legal move throws away the result
    #[arg(long)]
    choice_matters: bool,
    /// Only positions that meet this, such as d6=mover, 'waiter.slides<3' or swapped=loss; may be repeated
    ///
    /// The names are the points; mills, slides, threats and double-mills, each after `mover.` or `waiter.`; good-moves,
    /// swapped and possible.
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
}

impl Choices {
    pub(crate) fn selection(self, rules: Rules) -> Result<Selection, Failure> {
        let conditions = self.conditions.iter().map(|text| Condition::parse(rules, text));
        let mut selection = Selection::new(rules);
        selection.conditions = conditions.collect::<Result<_, _>>().map_err(Failure::input)?;
        selection.tables = self.tables;
        selection.phases = self.phase;
        selection.outcome = self.result;
        selection.plies = self.plies;
        selection.distance = self.distance;
        selection.choice_matters = self.choice_matters;
        Ok(selection)
    }
}

/// Does `work` with an export whose `tables` have been unpacked.
pub(crate) fn with_unpacked<T>(
    export: Export<'_>,
    tables: &[Table],
    context: &Context,
    work: impl FnOnce(&Export<'_>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    if tables.is_empty() {
        return work(&export);
    }
    let unpacked = unpack(context, tables, export.metrics_to_unpack())?;
    work(&export.with_unpacked(&Database::over(unpacked.directory.clone(), context.cache)))
}

fn parse_outcome(text: &str) -> Result<Outcome, &'static str> {
    let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
    outcomes.into_iter().find(|outcome| outcome.to_string() == text).ok_or("the results are win, draw and loss")
}
