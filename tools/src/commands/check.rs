//! `morris check`: are a game's files all there, whole, and those that are known to be right?

use std::collections::BTreeMap;

use morris_api::{Failure, Kind, printable};
use morris_db::storage::{Family, as_stored};
use morris_db::{Metric, Metrics};
use morris_upkeep::check::{Check, Fault, Problem, Request};
use serde_json::json;

use crate::columns::or_dash;
use crate::context::Context;
use crate::{units, unpack};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Expect the plies of every table too
    #[arg(long)]
    depth: bool,
    /// Expect the distances too, in every table where play can cycle
    #[arg(long)]
    distance: bool,
    /// Print the digests of the values, and do not compare them with the known ones
    #[arg(long)]
    digests: bool,
}

/// The JSON of a check, which has the error in it if there are faults.
#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    check: &'a Check,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<serde_json::Value>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let mut request = Request::new(context.rules);
    let asked = [args.depth.then_some(Metric::Plies), args.distance.then_some(Metric::Distances)];
    request.metrics = Metrics::from_iter(asked.into_iter().flatten());
    request.compare_digests = !args.digests;
    let check = unpack::with_progress(context, |work| Check::new(&context.directory(), request, work))?;

    let Some(failure) = failure(&check) else {
        if args.digests {
            return print_digests(context, &check);
        }
        return context.answer(&Report { check: &check, error: None }, printable(&text(&check)));
    };
    let report = Report { check: &check, error: Some(failure.to_json()["error"].take()) };
    Err(context.answer_and_fail(&report, printable(&text(&check)), failure))
}

/// The gravest kind of fault decides the exit status.
fn failure(check: &Check) -> Option<Failure> {
    let kind_of = |fault: &Fault| match fault.problem {
        Problem::Missing => Kind::Missing,
        Problem::Unreadable => Kind::Io,
        _ => Kind::Damaged,
    };
    let count = |kind: Kind| check.faults.iter().filter(|fault| kind_of(fault) == kind).count();
    let kind = [Kind::Damaged, Kind::Io, Kind::Missing].into_iter().find(|&kind| count(kind) > 0)?;

    let missing = count(Kind::Missing);
    let counts = format!("bad files: {}, missing files: {missing}", check.faults.len() - missing);
    let needs_only_a_solve = check.faults.iter().all(|fault| fault.problem.is_mended_by_a_solve());
    let first = if needs_only_a_solve { "" } else { "do as is said for each, then " };
    let commands = check.commands.join("` and `");
    Some(Failure::new(kind, format!("{} fails the check ({counts}); {first}run `{commands}`", check.rules)))
}

fn text(check: &Check) -> String {
    let Check { rules, directory, files, digests_compared, faults, other_games, .. } = check;
    let is_unsolved = *files == 0 && faults.iter().all(|fault| fault.problem == Problem::Missing);
    let mut lines: Vec<String> = if is_unsolved { Vec::new() } else { faults.iter().map(Fault::to_string).collect() };
    let digests = match *digests_compared {
        0 => "No digests are known for them: `morris verify` proves their values".into(),
        all if all == *files => "All have the known digests".into(),
        some => format!("The {some} whose digests are known have them"),
    };
    lines.push(match (files, faults.len()) {
        (0, _) => format!("No sound file of {rules} is in {directory}."),
        (_, 0) => format!("All {files} files of {rules} are sound ({}). {digests}.", units::disk(check.bytes)),
        _ => format!("Sound files of {rules}: {files}."),
    });
    if !other_games.is_empty() {
        lines.push(format!("The directory also holds {}: check each with --rules.", other_games.join("; ")));
    }
    lines.join("\n")
}

/// The lines of the files in `data/digests`, each file's under a comment with its name.
fn print_digests(context: &Context, check: &Check) -> Result<(), Failure> {
    let mut families: BTreeMap<String, String> = BTreeMap::new();
    let mut objects = Vec::new();
    let rules = as_stored(&context.directory(), context.rules);
    for &table in context.rules.tables() {
        let family = Family::of(rules, table).to_string();
        let digest = |metric: Metric| check.digests.get(&(table, metric)).map(ToString::to_string);
        let [results, plies, distances] = [Metric::Results, Metric::Plies, Metric::Distances].map(digest);
        objects.push(json!({
            "family": family, "table": table.to_string(), "results": results, "plies": plies, "distances": distances,
        }));
        let cells = [table.to_string(), or_dash(results), or_dash(plies)].into_iter().chain(distances);
        *families.entry(family).or_default() += &format!("\n{}", Vec::from_iter(cells).join("\t"));
    }
    let text: Vec<String> = families.iter().map(|(family, lines)| format!("# {family}{lines}")).collect();
    context.answer(&json!({ "rules": context.rules.to_string(), "digests": objects }), text.join("\n"))
}
