//! Files of distances that have only the losses' entries, and those that keep the wins.

use std::fs;
use std::path::Path;

use morris_db::storage::{Directory, NewFile, StoredTable, encode_block};
use morris_db::{Database, Index, Metric};
use morris_game::{Outcome, Position};
use morris_tests::Solution;

use crate::harness::{files, morris, solved, solved_copy};

const RULES: &str = "five,stones=4";
const FAST: &[&str] = &["--rules", RULES, "--distance"];
const SMALL: &[&str] = &["--rules", RULES, "--distance", "--compression", "small"];

/// Asserts the version and the byte for "losses only" of each file of distances, and that all others have version 2.
#[track_caller]
fn assert_marks(db: &Path, of_distances: [u8; 2]) {
    let files = files(db);
    assert!(files.keys().any(|name| name.ends_with(".distances")));
    for (name, bytes) in files.iter().filter(|(name, _)| name.starts_with("board")) {
        assert_eq!([bytes[8], bytes[86]], if name.ends_with(".distances") { of_distances } else { [2, 0] }, "{name}");
    }
}

#[test]
fn only_distances_that_can_spare_their_wins_have_version_3() {
    assert_marks(&solved(FAST), [3, 1]);
    assert_marks(&solved(SMALL), [2, 0]);
    assert_marks(&solved(&["--rules", "three,no-capture-limit=3"]), [2, 0]);
    assert_marks(&solved(&["--rules", "three,same-stone=no", "--distance"]), [2, 0]);
}

#[test]
fn a_change_of_form_gives_the_files_of_a_solve_in_that_form() {
    let db = solved_copy(FAST);
    for (form, fresh) in [("small", SMALL), ("fast", FAST)] {
        morris(db.path(), &["solve", "--rules", RULES, "--distance", "--compression", form]).ok();
        assert!(files(db.path()) == files(&solved(fresh)), "{form}");
    }
}

#[test]
fn a_look_up_of_many_positions_has_the_distances_of_the_wins() {
    let (solution, db) = (Solution::new(RULES.parse().unwrap()), Database::open(solved(FAST)).unwrap());
    for (state, answer) in solution.states().iter().zip(db.measure_all(solution.states(), Metric::Distances)) {
        assert_eq!(answer.unwrap().distance, solution.distance(state), "{state:?}");
    }
}

#[test]
fn the_digest_of_distances_is_the_same_with_the_wins_and_without() {
    let digest = |args| {
        let report = morris(&solved(args), &["check", "--digests", "--json", "--rules", RULES]).json();
        let whole = report["digests"].as_array().unwrap().iter().find(|digests| digests["table"] == "4-3").unwrap();
        whole["distances"].as_str().unwrap().to_owned()
    };
    assert_eq!(digest(FAST), digest(SMALL));
}

#[test]
fn check_finds_a_wrong_loss_under_sound_checksums() {
    let db = solved_copy(FAST);
    let directory = Directory::new(db.path());
    let stored = StoredTable::open(&directory, RULES.parse().unwrap(), "4-4".parse().unwrap(), Metric::Distances);
    let stored = stored.unwrap();
    let (header, (results, mut lengths)) = (stored.file().header().clone(), stored.block(0).unwrap());
    assert!(!stored.has_win_entries() && lengths.as_ref().unwrap().wins.is_empty() && stored.index().blocks() == 1);
    drop(stored);
    lengths.as_mut().unwrap().losses[0] += 2;
    let pieces = encode_block(&header, &results, lengths.as_ref());
    directory.store(&NewFile::new(header, pieces)).unwrap();
    morris(db.path(), &["check", "--rules", RULES]).fails(1, "4-4.distances");
}

#[test]
fn wins_beside_derived_losses_have_no_wrong_distance_and_a_solve_mends_them() {
    let (solution, db) = (Solution::new(RULES.parse().unwrap()), solved_copy(FAST));
    let name = "board16-noflying/3-4.distances";
    fs::copy(solved(SMALL).join(name), db.path().join(name)).unwrap();
    let index = Index::new(solution.rules(), "4-3".parse().unwrap());
    let is_win = |state: &&Position| state.table() == index.table() && solution.value(state).outcome() == Outcome::Win;
    let unknown_distances = || {
        let database = Database::open(db.path()).unwrap();
        let is_unknown = |win: &&Position| {
            let distance = database.answer(win).unwrap().distance;
            assert!(distance.is_none() || distance == solution.distance(win), "{win:?}");
            distance.is_none()
        };
        solution.states().iter().filter(is_win).filter(is_unknown).count()
    };
    assert!(unknown_distances() > 0);
    morris(db.path(), &[&["solve"], FAST].concat()).ok();
    assert_eq!(unknown_distances(), 0);
}
