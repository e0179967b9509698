//! Tests that need the solver's insides. Its values are compared with a plain solver's in the end-to-end tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use morris_db::storage::{Coverage, Directory, StoredTable};
use morris_db::{Content, Form, Metric};
use morris_game::Rules;

use crate::{Error, Plan, Progress, Request};

fn request(rules: Rules, directory: &Path, longest_narrow: u16) -> Request {
    Request { content: Content::Plies, longest_narrow, ..Request::new(rules, directory) }
}

fn files(rules: Rules, root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = rules.tables().iter().flat_map(|&table| {
        [Metric::Results, Metric::Plies].map(|metric| Directory::new("").path(rules, table, metric))
    });
    paths.map(|path| (path.clone(), std::fs::read(root.join(path)).unwrap())).collect()
}

#[test]
fn games_too_long_for_a_byte_are_solved_in_two_to_the_same_files() {
    for rules in ["five,flying=yes,double-mill=2", "five,stones=4,early-moves=yes", "nine,stones=3"] {
        let rules: Rules = rules.parse().unwrap();
        let [narrow, mixed, wide] = [252, 20, 0].map(|longest| {
            let directory = tempfile::tempdir().unwrap();
            Plan::new(request(rules, directory.path(), longest)).unwrap().run(&|_| {}).unwrap();
            files(rules, directory.path())
        });
        assert!(narrow == mixed && narrow == wide, "{rules}");
    }
}

#[test]
fn memory_is_checked_again_when_plies_outgrow_a_byte() {
    let directory = tempfile::tempdir().unwrap();
    let mut request = request("five".parse().unwrap(), directory.path(), 5);
    request.memory = Some(Plan::new(request.clone()).unwrap().memory());
    let plan = Plan::new(request).unwrap();
    plan.check().unwrap();
    assert!(matches!(plan.run(&|_| {}), Err(Error::Memory { .. })));
}

#[test]
fn a_plan_that_another_solve_has_overtaken_is_made_again() {
    let (rules, directory) = ("five,stones=4".parse().unwrap(), tempfile::tempdir().unwrap());
    let small = Request { form: Some(Form::Small), ..request(rules, directory.path(), 252) };
    Plan::new(request(rules, directory.path(), 252)).unwrap().run(&|_| {}).unwrap();
    let [first, second] = [0; 2].map(|_| Plan::new(small.clone()).unwrap());
    first.run(&|_| {}).unwrap();
    let converted = files(rules, directory.path());
    second.run(&|_| {}).unwrap();
    assert!(files(rules, directory.path()) == converted);
}

#[test]
fn a_stopped_solve_keeps_its_tables_and_can_be_finished() {
    let (rules, directory) = ("five,stones=4".parse::<Rules>().unwrap(), tempfile::tempdir().unwrap());
    let stop = Arc::new(AtomicBool::new(false));
    let whole = Request::new(rules, directory.path());
    let plan = Plan::new(Request { stop: Some(Arc::clone(&stop)), ..whole.clone() }).unwrap();
    let stop_after_a_job = |step: Progress<'_>| {
        stop.fetch_or(matches!(step, Progress::Done(_)), Ordering::Relaxed);
    };
    assert!(matches!(plan.run(&stop_after_a_job), Err(Error::Stopped)));
    let rest = Plan::new(whole).unwrap();
    assert!((1..rules.tables().len()).contains(&rest.tables_to_solve().len()));
    rest.run(&|_| {}).unwrap();
}

#[test]
fn a_halved_table_is_never_loaded_as_if_it_were_whole() {
    let (rules, directory) = ("nine,stones=3,flying=no".parse::<Rules>().unwrap(), tempfile::tempdir().unwrap());
    let table = "3-3".parse().unwrap();
    let small = Request { tables: vec![table], form: Some(Form::Small), ..Request::new(rules, directory.path()) };
    Plan::new(small).unwrap().run(&|_| {}).unwrap();
    let stored = StoredTable::open(&Directory::new(directory.path()), rules, table, Metric::Results).unwrap();
    assert_eq!(stored.coverage(), Coverage::EvenRows);
    assert!(stored.block(0).is_err() && stored.covered_block(0).is_ok());
}
