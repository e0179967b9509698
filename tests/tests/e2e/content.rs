//! What a solve stores, asked and unasked.

use std::collections::BTreeSet;
use std::path::Path;

use morris_db::{Content, Metric, Metrics};
use morris_solver::{Plan, Request};

use crate::harness::{files, morris, scratch, solved, solved_copy};

/// The endings of the files of tables in a directory, in alphabetical order.
fn metrics_in(db: &Path) -> String {
    let names = files(db).into_keys().filter(|name| name.starts_with("board"));
    let endings: BTreeSet<String> = names.map(|name| name.rsplit('.').next().unwrap().into()).collect();
    Vec::from_iter(endings).join(" ")
}

#[test]
fn each_command_line_stores_its_metrics() {
    for (options, stored) in [
        ("three", "distances results"),
        ("three --distance", "distances results"),
        ("three --compression fast", "distances results"),
        ("three --results-only", "results"),
        ("three --depth", "plies results"),
        ("three --depth --distance", "distances plies results"),
        ("three --compression small", "finishing results"),
        ("three --compression tiny", "finishing results"),
        ("three --compression tiny --results-only", "results"),
        ("three,same-stone=no --compression small", "results"),
        ("three --compression small --distance", "distances results"),
        ("three,no-capture-limit=3", "distances results"),
        ("three,same-stone=no", "results"),
        ("three,reclosing=two-moved", "results"),
        ("three,same-stone=no --distance", "distances results"),
    ] {
        let args: Vec<&str> = ["--rules"].into_iter().chain(options.split(' ')).collect();
        assert_eq!(metrics_in(&solved(&args)), stored, "{options}");
        let plan = morris(scratch().path(), &[&["solve", "--plan", "--json"], &args[..]].concat()).json();
        assert_eq!(plan["distances"], stored.contains("distances"), "{options}");
    }
}

#[test]
fn a_plain_solve_completes_results_and_results_only_removes_nothing() {
    let db = solved_copy(&["--rules", "three", "--results-only"]);
    for options in [&[][..], &["--results-only"]] {
        morris(db.path(), &[&["solve", "--rules", "three"], options].concat()).ok();
        assert!(files(db.path()) == files(&solved(&["--rules", "three"])), "{options:?}");
    }
}

#[test]
fn a_plain_solve_leaves_a_compact_directory_as_it_is_unless_it_is_made_fast() {
    let small = ["--rules", "five,stones=4", "--compression", "small"];
    let db = solved_copy(&small);
    morris(db.path(), &["solve", "--rules", small[1]]).ok();
    assert!(files(db.path()) == files(&solved(&small)));
    morris(db.path(), &["solve", "--rules", small[1], "--compression", "fast"]).ok();
    assert!(files(db.path()) == files(&solved(&small[..2])));
}

#[test]
fn exact_distances_are_rounded_only_when_a_compact_form_is_named_and_they_are_fast() {
    for (first, then, like) in [
        ("", "--compression small", "--compression small"),
        ("--results-only", "--compression tiny", "--compression tiny"),
        ("--compression small", "--compression tiny", "--compression tiny"),
        ("--compression small --results-only", "", "--compression small"),
        ("--compression small", "--results-only", "--compression small"),
        ("--compression small", "--distance", "--compression small --distance"),
        ("--compression small", "--compression fast --results-only", ""),
        ("--compression small --distance", "", "--compression small --distance"),
        ("--compression small --distance", "--compression tiny", "--compression tiny --distance"),
        ("", "--compression small --results-only", "--compression small --distance"),
    ] {
        let args = |options: &'static str| {
            [&["--rules", "five,stones=4"][..], &Vec::from_iter(options.split_whitespace())].concat()
        };
        let db = solved_copy(&args(first));
        morris(db.path(), &[&["solve"][..], &args(then)].concat()).ok();
        assert!(files(db.path()) == files(&solved(&args(like))), "{first}, then {then}");
    }
}

#[test]
fn results_only_is_refused_with_lengths_and_under_a_limit() {
    let db = scratch();
    for flag in ["--depth", "--distance"] {
        morris(db.path(), &["solve", "--rules", "three", "--results-only", flag]).fails(2, "cannot be used with");
    }
    morris(db.path(), &["solve", "--rules", "three,no-capture-limit=3", "--results-only"]).fails(2, "under a limit");
    assert!(files(db.path()).is_empty());
}

#[test]
fn the_library_has_the_defaults_of_the_command() {
    let db = scratch();
    let mut request = Request::new("three".parse().unwrap(), db.path());
    let planned = |request: &Request| Plan::new(request.clone()).map(|plan| plan.metrics());
    assert_eq!(planned(&request).unwrap(), Metrics::RESULTS.with(Metric::Distances));
    request.content = Content::Plies;
    assert_eq!(planned(&request).unwrap(), Metrics::RESULTS.with(Metric::Plies));
    request.content = Content::Results;
    assert_eq!(planned(&request).unwrap(), Metrics::RESULTS);
}
