//! What is said of a claim that did not pass, and what to do about it.

use morris_db::{Metric, Metrics};
use morris_upkeep::inventory::roots;
use morris_verify::{Error, Measure, Mismatch, Value};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Kind};

/// The failure for a claim that did not pass. With `--json`, a mismatch is printed here, to give it its fields.
pub(super) fn refusal(error: Error<Failure>, context: &Context) -> Failure {
    let failure = match &error {
        Error::Unreadable(failure) => failure.clone(),
        Error::Unrepeatable { .. } => Failure::new(Kind::Damaged, format_args!("verification failed: {error}")),
        _ => Failure::new(Kind::Damaged, format_args!("verification failed: {error}\n{}", advice(context))),
    };
    match error {
        Error::Mismatch(mismatch) if context.json => {
            let mut json = failure.to_json();
            json["error"]["mismatch"] = mismatch_json(&mismatch);
            context.answer_and_fail(&json, "", failure)
        }
        _ => failure,
    }
}

/// A value that does not follow from its moves may be right, with the fault in another table. And tables that were
/// solved from a wrong one are wrong in turn. So nothing less than solving all of them again is sure to mend it.
fn advice(context: &Context) -> String {
    let (rules, directory) = (context.rules, context.directory());
    let mut stored = rules.tables().to_vec();
    stored.retain(|&table| directory.path(rules, table, Metric::Results).exists());
    let command = morris_db::Error::solve_command(rules, &roots(rules, &stored), Metrics::RESULTS, &context.db);
    format!(
        "The wrong value is in this table or in one that it leads to, and others may have been solved from it. \
         `{command} --afresh` makes them all again."
    )
}

fn mismatch_json(mismatch: &Mismatch) -> serde_json::Value {
    let moves = mismatch.moves.iter().map(|(turn, value)| {
        let mut fields = value_json(*value, mismatch.measure);
        fields["move"] = turn.as_str().into();
        fields
    });
    json!({
        "table": mismatch.table.to_string(),
        "number": mismatch.number,
        "position": mismatch.position,
        "stored": value_json(mismatch.stored, mismatch.measure),
        "expected": value_json(mismatch.expected, mismatch.measure),
        "moves": moves.collect::<Vec<_>>(),
    })
}

fn value_json(value: Value, measure: Measure) -> serde_json::Value {
    let result = value.without_plies().to_string();
    match measure {
        Measure::Distances => json!({ "result": result, "plies": null, "distance": value.plies() }),
        _ => json!({ "result": result, "plies": value.plies() }),
    }
}
