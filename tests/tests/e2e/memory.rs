//! Rules with memory, against the plain solver in every state that moves can reach.

use std::path::Path;

use morris_db::{Database, Error};
use morris_game::Position;
use morris_tests::Solution;
use rayon::prelude::*;

use crate::harness::{files, morris, scratch, solved, solved_copy};

const BOTH: &str = "five,stones=4:3,same-stone=no,reclosing=two-moved,blocked=pass";

/// Compares the value of every state, and its plies and distance if `with_lengths`. One beyond the bound may be refused.
#[track_caller]
fn compare(db: &Path, solution: &Solution, with_lengths: bool) {
    let (db, limited) = (Database::open(db).unwrap(), solution.rules().no_capture_limit().is_some());
    solution.states().par_iter().for_each(|state| {
        let (value, is_kept) = (solution.value(state), state.is_within_bound(state.rules()));
        match db.outcome(state) {
            Err(Error::Impossible(_)) if !is_kept => {}
            outcome => assert_eq!(outcome.unwrap(), value.outcome(), "{state:?}"),
        }
        if with_lengths && is_kept {
            let answer = db.answer(state).unwrap();
            let plies = value.plies().filter(|_| !limited);
            assert_eq!((answer.value.plies(), answer.distance), (plies, solution.distance(state)), "{state:?}");
        }
    });
}

/// Solves the game for its results and again with its lengths, and compares and verifies each.
fn assert_exact(rules: &str) {
    let solution = Solution::new(rules.parse().unwrap());
    let lengths: &[&str] = if solution.rules().no_capture_limit().is_some() { &[] } else { &["--depth", "--distance"] };
    for (args, with_lengths) in [(&[][..], false), (lengths, true)] {
        let db = scratch();
        morris(db.path(), &[&["solve", "--rules", rules], args].concat()).ok();
        compare(db.path(), &solution, with_lengths);
        morris(db.path(), &["verify", "--rules", rules]).ok();
    }
}

#[test]
#[ignore = "long"]
fn random_combinations_of_options_are_exact_on_9_points() {
    let choices: [&[&str]; 10] = [
        &["stones=3", "stones=4", "stones=4:3", "stones=3:5", "stones=5:4"],
        &["same-stone=no", "reclosing=two-moved", "same-stone=no,reclosing=two-moved"],
        &["diagonals=no", "diagonals=yes"],
        &["double-mill=1", "double-mill=2"],
        &["early-moves=no", "early-moves=no", "early-moves=yes"],
        &["flying=no", "flying=yes"],
        &["from-mills=if-no-other", "from-mills=never", "from-mills=always"],
        &["full-board=draw", "full-board=loss"],
        &["blocked=loss", "blocked=draw", "blocked=pass"],
        &["no-capture-limit=0", "no-capture-limit=0", "no-capture-limit=1", "no-capture-limit=4"],
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..30 {
        assert_exact(&format!("three,{}", choices.map(|options| options[rng.usize(..options.len())]).join(",")));
    }
}

#[test]
fn each_rule_with_memory_is_exact_on_9_points() {
    ["three,same-stone=no", "three,stones=4,reclosing=two-moved"].into_iter().for_each(assert_exact);
}

#[test]
#[ignore = "long"]
fn games_on_16_points_are_exact() {
    assert_exact(BOTH);
    assert_exact("five,stones=3,reclosing=two-moved,flying=yes,no-capture-limit=5");
}

#[test]
#[ignore = "long"]
fn a_game_on_24_points_is_exact() {
    assert_exact("nine,stones=3,flying=no,reclosing=two-moved");
}

#[test]
#[ignore = "long"]
fn results_under_resting_stones_are_those_that_come_with_the_lengths() {
    // Lengths are found with matrices, and results alone with standings.
    for game in [
        &["five,same-stone=no"][..],
        &["five,stones=4,same-stone=no,flying=yes,from-mills=always"],
        &["nine,same-stone=no,flying=no", "4-3"],
        &["three,stones=5:4,same-stone=no,diagonals=no,flying=yes"],
    ] {
        let [alone, with_lengths] = [&[][..], &["--distance"]].map(|more| solved(&[&["--rules"], game, more].concat()));
        let mut expected = files(&with_lengths);
        expected.retain(|name, _| !name.ends_with(".distances"));
        assert!(files(&alone) == expected, "{game:?}");
    }
    assert_exact("five,stones=4:3,same-stone=no");
}

#[test]
#[ignore = "long"]
fn the_compact_forms_keep_every_state() {
    let args = ["--rules", BOTH, "--depth", "--distance"];
    let (db, solution) = (solved_copy(&args), Solution::new(BOTH.parse().unwrap()));
    for form in ["small", "tiny", "fast"] {
        morris(db.path(), &["solve", "--rules", BOTH, "--compression", form]).ok();
        compare(db.path(), &solution, false);
        morris(db.path(), &["check", "--rules", BOTH]).ok();
    }
    assert!(files(db.path()) == files(&solved(&args)));
}

#[test]
fn a_damaged_state_is_an_error_until_a_solve_mends_it() {
    let args = ["--rules", BOTH, "--depth", "--distance"];
    let db = solved_copy(&args);
    let path = db.path().join("board16-noflying-pass-resting-marks-stones4/3-4.results");
    let mut bytes = std::fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&path, bytes).unwrap();
    morris(db.path(), &["check", "--rules", BOTH]).fails(1, "of the states: it fails its checksum");
    assert_eq!(morris(db.path(), &["solve", "--rules", BOTH, "--json"]).json()["solved"], 1);
    assert!(files(db.path()) == files(&solved(&args)));
}

#[test]
fn games_with_equal_and_unequal_hands_share_a_directory() {
    let db = scratch();
    let games = ["three,stones=4,same-stone=no", "three,stones=3:4,same-stone=no"];
    games.iter().for_each(|rules| drop(morris(db.path(), &["solve", "--rules", rules]).ok()));
    games.iter().for_each(|rules| compare(db.path(), &Solution::new(rules.parse().unwrap()), false));
}

#[test]
fn a_game_that_cannot_fit_is_refused_before_any_work() {
    let db = scratch();
    let run = morris(db.path(), &["solve", "--rules", "nine,reclosing=two-moved", "--memory", "8GiB"]);
    run.fails(4, "too little memory: the solve needs");
    assert!(files(db.path()).is_empty());
}

#[test]
fn a_printed_state_has_the_value_of_the_game_that_led_to_it() {
    let (rules, game) = ("three,same-stone=no", "b2 a3 b3 b1 a1 c3 a1-a2 c3-c2");
    let probe =
        |text: &str| morris(&solved(&["--rules", rules, "--depth"]), &["probe", "--json", "--rules", rules, text]);
    let after_the_game = probe(game).json();
    let printed = after_the_game["position"].as_str().unwrap();
    assert!(printed.ends_with(" resting=a2,c2"), "{printed}");
    assert_eq!(probe(printed).json(), after_the_game);
    let start = Position::start(rules.parse().unwrap());
    assert_eq!(probe(&start.to_string()).json()["plies"], 13);
    probe(&format!("{game} a2-a1")).fails(2, "same-stone=no");
}
