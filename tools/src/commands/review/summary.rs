//! `morris review --summary`: accuracy and mistakes by side and phase.

use morris_engine::phase::Phase;
use morris_engine::summary::{Summary, Tally};
use morris_game::{Rules, Side};
use serde_json::{Map, Value, json};

use crate::{columns, units};

const HEADINGS: [&str; 9] =
    ["side", "phase", "moves", "at stake", "mistakes", "accuracy", "win>draw", "win>loss", "draw>loss"];

pub(super) fn text(summary: &Summary, rules: Rules) -> String {
    let mut rows = vec![columns::row(&HEADINGS)];
    for side in [Side::White, Side::Black] {
        for (phase, tally) in by_phase(summary, side).filter(|(_, tally)| tally.moves > 0) {
            let mut row = vec![side.to_string(), phase];
            row.extend([tally.moves, tally.at_stake, tally.mistakes()].map(units::count));
            row.push(columns::or_dash(tally.accuracy().map(units::percent)));
            row.extend([tally.win_to_draw, tally.win_to_loss, tally.draw_to_loss].map(units::count));
            rows.push(row);
        }
    }
    let games = if summary.games() == 1 { "game" } else { "games" };
    format!(
        "{} {games} of {rules}\n\n{}\n\nA result is at stake in a won or drawn position. Accuracy is the share of those \
         moves that kept it.",
        units::count(summary.games()),
        columns::aligned("llrrrrrrr", &rows)
    )
}

pub(super) fn json(summary: &Summary, rules: Rules) -> Value {
    let phases = |side: Side| -> Map<String, Value> {
        by_phase(summary, side).map(|(phase, tally)| (phase, tally_json(tally))).collect()
    };
    json!({
        "rules": rules.to_string(),
        "games": summary.games(),
        "white": phases(Side::White),
        "black": phases(Side::Black),
    })
}

fn tally_json(tally: Tally) -> Value {
    json!({
        "moves": tally.moves,
        "at_stake": tally.at_stake,
        "mistakes": tally.mistakes(),
        "accuracy": tally.accuracy(),
        "win_to_draw": tally.win_to_draw,
        "win_to_loss": tally.win_to_loss,
        "draw_to_loss": tally.draw_to_loss,
    })
}

/// A side's counts under the name of each phase, and then under `all`.
fn by_phase(summary: &Summary, side: Side) -> impl Iterator<Item = (String, Tally)> {
    let phases = Phase::ALL.map(|phase| (phase.to_string(), summary.tally(side, phase)));
    phases.into_iter().chain([("all".into(), summary.total(side))])
}
