//! `morris check`: are a game's files all there, whole, and those that are known to be right?

mod examine;
mod strays;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use morris_db::storage::Family;
use morris_db::{Error, Index, Metric};
use morris_game::{Rules, Table};
use rayon::prelude::*;

use self::examine::Examined;
use crate::columns::or_dash;
use crate::context::Context;
use crate::failure::{Failure, Kind, printable};
use crate::units;
use crate::unpack::Unpacked;
use crate::wire::check::{Check, Fault, Problem};
use crate::wire::list::List;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Expect the plies of every table too
    #[arg(long)]
    depth: bool,
    /// Print the digests of the values, and do not compare them with the known ones
    #[arg(long)]
    digests: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let (rules, directory) = (context.rules, context.directory());
    let others: Vec<Rules> = List::rule_sets(&directory)?.into_iter().filter(|&other| other != rules).collect();
    let paths = |rules: Rules| {
        let files = rules.tables().iter().flat_map(|&table| [(table, Metric::Results), (table, Metric::Plies)]);
        files.map(move |(table, metric)| context.directory().path(rules, table, metric))
    };
    let of_others: BTreeSet<PathBuf> = others.iter().copied().flat_map(paths).collect();
    // The plies of a shared table may be there for another game's sake, and say nothing of what this one should have.
    let mut own_plies = rules.tables().iter().map(|&table| directory.path(rules, table, Metric::Plies));
    let depth = args.depth || own_plies.any(|path| !of_others.contains(&path) && path.exists());
    let metric = if depth { Metric::Plies } else { Metric::Results };

    let progress = context.progress("checking", rules.tables().iter().map(|&t| Index::new(rules, t).size()).sum());
    let examine = |&table: &Table| {
        let examined = Examined::new(&directory, rules, table, metric, !args.digests);
        progress.at(table);
        progress.advance(Index::new(rules, table).size());
        examined
    };
    let tables: Vec<Examined> = rules.tables().par_iter().map(examine).collect();
    drop(progress);

    let mut faults: Vec<Fault> = tables.iter().flat_map(|table| table.faults.clone()).collect();
    faults.extend(strays::find(&directory, rules, &paths(rules).chain(of_others).collect())?);
    if faults.is_empty() {
        // A derived table has been judged by the digest that it states. Now its values are decoded and held to that.
        Unpacked::new(context, rules.tables(), metric)?;
    }
    if args.digests && faults.is_empty() {
        return print_digests(context, &tables);
    }
    let failure = failure(context, &faults, metric);
    let sound = || tables.iter().flat_map(|table| table.results.iter().chain(&table.plies));
    let check = Check {
        rules: rules.to_string(),
        directory: context.db.display().to_string(),
        files: sound().count(),
        bytes: sound().map(|file| file.bytes).sum(),
        digests_compared: sound().filter(|file| file.compared).count(),
        faults,
        other_games: others.iter().map(Rules::to_string).collect(),
        error: failure.as_ref().map(|failure| failure.to_json()["error"].take()),
    };
    context.answer(&check, printable(&text(&check)))?;
    failure.map_or(Ok(()), |failure| Err(if context.json { failure.reported() } else { failure }))
}

/// The gravest kind of fault decides the exit status.
fn failure(context: &Context, faults: &[Fault], metric: Metric) -> Option<Failure> {
    let count = |kind: Kind| faults.iter().filter(|fault| fault.problem.kind() == kind).count();
    let kind = [Kind::Damaged, Kind::Io, Kind::Missing].into_iter().find(|&kind| count(kind) > 0)?;
    let (missing, command) = (count(Kind::Missing), Error::solve_command(context.rules, &[], metric, &context.db));
    let by_hand = |fault: &Fault| !matches!(fault.problem, Problem::Missing | Problem::Damaged | Problem::Foreign);
    let first = if faults.iter().any(by_hand) { "do as is said for each, then " } else { "" };
    let counts = format!("bad files: {}, missing files: {missing}", faults.len() - missing);
    Some(Failure::new(kind, format!("{} fails the check ({counts}); {first}run `{command}`", context.rules)))
}

fn text(check: &Check) -> String {
    let line =
        |Fault { file, problem, reason, remedy }: &Fault| format!("{file} is {}: {reason}; {remedy}", problem.words());
    let unsolved = check.files == 0 && check.faults.iter().all(|fault| fault.problem == Problem::Missing);
    let mut lines: Vec<String> = check.faults.iter().filter(|_| !unsolved).map(line).collect();
    let Check { rules, directory, files, digests_compared, .. } = check;
    let digests = match *digests_compared {
        0 => "No digests are known for them: `morris verify` proves their values".into(),
        all if all == *files => "All have the known digests".into(),
        some => format!("The {some} whose digests are known have them"),
    };
    lines.push(match (files, check.faults.len()) {
        (0, _) => format!("No sound file of {rules} is in {directory}."),
        (_, 0) => format!("All {files} files of {rules} are sound ({}). {digests}.", units::disk(check.bytes)),
        _ => format!("Sound files of {rules}: {files}."),
    });
    if !check.other_games.is_empty() {
        lines.push(format!("The directory also holds {}: check each with --rules.", check.other_games.join("; ")));
    }
    lines.join("\n")
}

/// The lines of the files in `data/digests`, each file's under a comment with its name.
fn print_digests(context: &Context, tables: &[Examined]) -> Result<(), Failure> {
    let mut families: BTreeMap<String, String> = BTreeMap::new();
    let mut objects = Vec::new();
    for Examined { table, results, plies, .. } in tables {
        let family = Family::of(context.rules, *table).to_string();
        let [results, plies] = [results, plies].map(|file| Some(file.as_ref()?.digest?.to_string()));
        objects.push(
            serde_json::json!({ "family": family, "table": table.to_string(), "results": results, "plies": plies }),
        );
        *families.entry(family).or_default() += &format!("\n{table}\t{}\t{}", or_dash(results), or_dash(plies));
    }
    let text: Vec<String> = families.iter().map(|(family, lines)| format!("# {family}{lines}")).collect();
    context.answer(&serde_json::json!({ "rules": context.rules.to_string(), "digests": objects }), text.join("\n"))
}
