//! Tables that leave out the states beyond the bound on marks, and older ones that have them all.

use std::path::Path;

use morris_db::storage::states::{Packing, Score, StateRow, encode_state_row};
use morris_db::storage::{Directory, StoredTable, rewrite};
use morris_db::{Database, Error, Form, Metric};
use morris_game::{Outcome, Position, Rules, Scope};
use morris_solver::{Plan, Request};
use morris_tests::Solution;
use serde_json::json;

use crate::golden::golden;
use crate::harness::{copy_of, files, morris, scratch, solved};

const GAME: &str = "three,stones=4,reclosing=two-moved";
/// White has a mill, and Black all its stones.
const IMPOSSIBLE: &str = "a1,a2,a3,b1 b2,b3,c1,c2 0 0 b";

/// Stores these tables with all their states, as earlier releases did.
fn solve_all_states(db: &Path, game: &str, tables: &[&str]) {
    let mut request = Request::new(game.parse::<Rules>().unwrap().with_scope(Scope::All), db);
    request.tables = tables.iter().map(|table| table.parse().unwrap()).collect();
    Plan::new(request).unwrap().run(&|_| {}).unwrap();
}

#[track_caller]
fn assert_answers(db: &Path, game: &str, is_stored: impl Fn(&Position) -> bool) {
    let (db, solution) = (Database::open(db).unwrap(), Solution::new(game.parse().unwrap()));
    assert!(solution.states().iter().any(|state| !state.is_possible()));
    for (state, outcome) in solution.states().iter().zip(db.outcomes(solution.states())) {
        match outcome {
            Err(Error::Impossible(_)) => assert!(!is_stored(state), "{state:?}"),
            outcome => assert!(is_stored(state) && outcome.unwrap() == solution.value(state).outcome(), "{state:?}"),
        }
    }
}

#[test]
fn a_position_beyond_the_bound_is_refused_with_the_reason() {
    let db = solved(&["--rules", GAME, "--depth"]);
    assert_answers(&db, GAME, Position::is_possible);
    morris(&db, &["probe", "--rules", GAME, IMPOSSIBLE]).fails(2, "need more captures than it has made");
    morris(&db, &["count", "--rules", GAME, "--where", "possible=no"]).fails(2, "only possible positions");
}

#[test]
fn counts_and_exports_are_of_the_possible_positions() {
    let (db, solution) = (solved(&["--rules", GAME, "--depth"]), Solution::new(GAME.parse().unwrap()));
    let mut classes: Vec<Position> = solution.states().to_vec();
    classes.retain(|state| state.memory() == Default::default() && state.is_possible());
    let images =
        |state: &Position| std::collections::BTreeSet::from_iter(state.images().map(|image| image.to_string()));
    classes.sort_by_cached_key(images);
    classes.dedup_by_key(|state| images(state));

    let stats = &morris(&db, &["stats", "--rules", GAME, "--json"]).json()["total"];
    let count = &morris(&db, &["count", "--rules", GAME, "--json"]).json()["total"];
    for (name, outcome) in [("wins", Outcome::Win), ("draws", Outcome::Draw), ("losses", Outcome::Loss)] {
        let own = classes.iter().filter(|state| solution.value(state).outcome() == outcome);
        assert_eq!(stats[name], json!(own.clone().map(|state| images(state).len()).sum::<usize>()), "{name}");
        assert_eq!(count[name], json!(own.count()), "{name}");
    }
    let plies = classes.iter().filter_map(|state| solution.value(state).plies());
    assert_eq!(stats["longest_loss"], json!(plies.filter(|plies| plies % 2 == 0).max()));
    for example in ["example", "loss_example"] {
        morris(&db, &["probe", "--rules", GAME, stats[example].as_str().unwrap()]).ok();
    }
    assert_eq!(morris(&db, &["export", "--rules", GAME, "--json"]).ok().lines().count(), classes.len());
}

#[test]
fn the_tables_of_version_2_answer_for_every_state() {
    let game = "three,no-capture-limit=3,reclosing=two-moved";
    for form in [Form::Fast, Form::Small] {
        let db = copy_of(&golden(2, form));
        let before = files(db.path());
        for command in ["solve", "check", "verify", "stats", "count"] {
            morris(db.path(), &[command, "--rules", game]).ok();
        }
        assert!(files(db.path()).iter().all(|(name, bytes)| name == "lock" || before[name] == *bytes));
        assert_answers(db.path(), game, |_| true);
    }
}

#[test]
fn a_whole_game_with_all_states_is_mended_and_added_to_and_leaves_a_larger_game_its_bound() {
    let (db, larger) = (scratch(), "three,stones=5,reclosing=two-moved");
    solve_all_states(db.path(), GAME, &[]);
    std::fs::remove_file(db.path().join("board9-diagonals-noflying-marks/3-3.results")).unwrap();
    for args in [&["solve", "--depth"][..], &["solve", "--compression", "small"], &["check", "--depth"], &["verify"]] {
        morris(db.path(), &[args, &["--rules", GAME]].concat()).ok();
    }
    assert!(files(db.path()).keys().all(|name| !name.contains("-stones")));

    for command in ["solve", "check", "verify"] {
        morris(db.path(), &[command, "--rules", larger]).ok();
    }
    assert!(db.path().join("board9-diagonals-noflying-marks-stones5/3-3.results").exists());
    assert_answers(db.path(), GAME, |_| true);
    let games = morris(db.path(), &["list", "--json"]).json()["games"].as_array().unwrap().clone();
    assert!(games.len() == 2 && games.iter().all(|game| game["complete"] == true), "{games:?}");
}

#[test]
fn some_tables_with_all_states_still_answer_when_the_game_is_solved_within_the_bound() {
    let db = scratch();
    solve_all_states(db.path(), GAME, &["4-4"]);
    let value = || morris(db.path(), &["probe", "--json", "--rules", GAME, IMPOSSIBLE]).json()["result"].clone();
    let before = value();
    for command in ["solve", "check", "verify"] {
        morris(db.path(), &[command, "--rules", GAME]).ok();
    }
    assert_eq!(value(), before);
    assert_answers(db.path(), GAME, |state| {
        state.is_possible() || state.table().mover_hand + state.table().waiter_hand == 0
    });
}

#[test]
fn a_proof_of_lengths_holds_the_results_of_the_states_to_them() {
    let db = copy_of(&solved(&["--rules", GAME, "--depth"]));
    let (directory, table) = (Directory::new(db.path()), "4-3".parse().unwrap());
    let stored = StoredTable::open(&directory, GAME.parse().unwrap(), table, Metric::Results).unwrap();
    let mut file = rewrite(&stored, stored.file().header().clone()).unwrap();
    let mut all_lost = StateRow::new(Packing::Results);
    (0..stored.file().state_row(0).unwrap().columns()).for_each(|_| all_lost.push(&[Score::LOST]));
    *file.pieces.last_mut().unwrap() = encode_state_row(&all_lost);
    directory.store(&file).unwrap();
    morris(db.path(), &["verify", "--rules", GAME]).fails(1, "has other results than the plies");
}
