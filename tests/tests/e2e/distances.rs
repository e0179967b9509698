//! Distances, the limit on moves without a capture, and blocked sides: in every state, form and command.

use std::fs;
use std::path::Path;

use morris_data::reference::{GAMES, rows, rules_of};
use morris_db::storage::{Coverage, Directory};
use morris_db::{Answer, Database, Error, Metric, Metrics};
use morris_game::{Outcome, Position};
use morris_tests::Solution;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::harness::{files, morris, morris_with_input, scratch, solved, solved_copy};

const FIVE: &[&str] = &["--rules", "five,stones=4", "--distance"];
const LIMITED: &[&str] = &["--rules", "five,stones=4,no-capture-limit=6"];

/// What the tables should say of a state, if they have distances, and plies as `with_plies` says.
fn right_answer(solution: &Solution, state: &Position, with_plies: bool) -> Answer {
    let value = solution.value(state);
    Answer::new(if with_plies { value } else { value.outcome().into() }, solution.distance(state))
}

/// Compares every `step`-th state, and the moves of some of those.
#[track_caller]
fn compare(db: &Path, solution: &Solution, with_plies: bool, step: usize) {
    let db = Database::open(db).unwrap();
    solution.states().par_iter().step_by(step).enumerate().for_each(|(count, state)| {
        assert_eq!(db.answer(state).unwrap(), right_answer(solution, state, with_plies), "{state:?}");
        if count % 23 > 0 {
            return;
        }
        let answers = db.answers(state).unwrap();
        assert_eq!(answers.len(), state.moves().len());
        for (mv, answer) in &answers {
            let next = state.play(*mv).unwrap();
            let after = solution.value(&next).before_move();
            let distance = solution.distance(&next).map(|distance| if mv.resets_clock() { 1 } else { distance + 1 });
            assert_eq!((answer.value.outcome(), answer.distance), (after.outcome(), distance), "{state:?} {mv}");
        }
        if let Some((_, best)) = answers.first().filter(|_| !with_plies) {
            assert_eq!(
                (best.value.outcome(), best.distance),
                (solution.value(state).outcome(), solution.distance(state))
            );
        }
    });
}

/// Solves a game with distances in each of `forms`, compares it with the plain solver, and has it checked and proved.
fn assert_exact(rules: &str, forms: &[&str], step: usize) -> tempfile::TempDir {
    let (solution, db) = (Solution::new(rules.parse().unwrap()), scratch());
    let with_plies = solution.rules().no_capture_limit().is_none() && rules.contains("blocked");
    let depth: &[&str] = if with_plies { &["--depth"] } else { &[] };
    for form in forms {
        morris(db.path(), &[&["solve", "--rules", rules, "--distance", "--compression", form], depth].concat()).ok();
        compare(db.path(), &solution, with_plies, step);
        morris(db.path(), &["check", "--distance", "--rules", rules]).ok();
        assert_eq!(morris(db.path(), &["verify", "--json", "--rules", rules]).json()["start"]["proved"], true);
    }
    db
}

#[test]
fn random_combinations_of_options_are_exact_on_9_points() {
    let choices: [&[&str]; 9] = [
        &["stones=3", "stones=4", "stones=4:3", "stones=3:5", "stones=5:4"],
        &["diagonals=no", "diagonals=yes"],
        &["double-mill=1", "double-mill=2"],
        &["early-moves=no", "early-moves=no", "early-moves=yes"],
        &["flying=no", "flying=no", "flying=yes"],
        &["from-mills=if-no-other", "from-mills=never", "from-mills=always"],
        &["full-board=draw", "full-board=loss"],
        &["blocked=loss", "blocked=draw", "blocked=pass"],
        &["no-capture-limit=0", "no-capture-limit=1", "no-capture-limit=2", "no-capture-limit=5"],
    ];
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..24 {
        let options = choices.map(|options| options[rng.usize(..options.len())]).join(",");
        assert_exact(&format!("three,{options}"), &["fast", "small"], 1);
    }
}

#[test]
#[ignore = "long"]
fn games_on_16_points_are_exact() {
    assert_exact("five,stones=4:3,blocked=pass,no-capture-limit=7", &["fast", "small"], 1);
    assert_exact("five,stones=3:4,flying=yes,early-moves=yes", &["small", "fast"], 3);
}

#[test]
#[ignore = "long"]
fn halved_tables_on_24_points_are_exact() {
    for rules in ["nine,stones=3,flying=no,blocked=pass", "nine,stones=3,flying=no,no-capture-limit=3"] {
        let db = assert_exact(rules, &["small"], 3);
        for metric in [Metric::Results, Metric::Distances] {
            let file = Directory::new(db.path()).require(rules.parse().unwrap(), "3-3".parse().unwrap(), metric);
            assert_eq!(file.unwrap().header().coverage, Coverage::EvenRows);
        }
    }
}

#[test]
#[ignore = "long"]
fn games_end_in_the_values_of_another_solver() {
    for (rules, text) in GAMES.iter().map(|(name, text)| (rules_of(name), text)) {
        let depth: &[&str] = if rules.contains("limit") { &[] } else { &["--depth"] };
        let db = solved(&[&["--rules", &rules], depth].concat());
        let input: String = rows(text).map(|row| format!("{}\n", row[0])).collect();
        let answers = morris_with_input(&db, &["probe", "--batch", "--json", "--rules", &rules], input.as_bytes()).ok();
        assert_eq!(answers.lines().count(), rows(text).count());
        for (answer, row) in answers.lines().zip(rows(text)) {
            let probe: Json = serde_json::from_str(answer).unwrap();
            let moves = probe["moves"].as_array().unwrap();
            let keeping = moves.iter().filter(|mv| mv["result"] == row[1]).count();
            let found = json!([probe["result"], probe["plies"], moves.len().to_string(), keeping.to_string()]);
            assert_eq!(found, json!([row[1], row[2].parse::<u16>().ok(), row[3], row[4]]), "{rules}: {}", row[0]);
        }
    }
}

#[test]
fn distances_can_be_added_later_and_are_null_until_then() {
    let (solution, db) =
        (Solution::new(FIVE[1].parse().unwrap()), solved_copy(&["--rules", FIVE[1], "--results-only"]));
    let (database, start) = (Database::open(db.path()).unwrap(), Position::start(solution.rules()));
    assert!(solution.states().iter().step_by(50).all(|state| database.answer(state).unwrap().distance.is_none()));
    assert_eq!(database.metrics(&start).unwrap(), Metrics::RESULTS);
    morris(db.path(), &[&["check"], FIVE].concat()).fails(3, "morris solve --distance --rules five,stones=4");

    morris(db.path(), &[&["solve"], FIVE].concat()).ok();
    assert!(files(db.path()) == files(&solved(FIVE)));
    assert_eq!(database.metrics(&start).unwrap(), Metrics::RESULTS.with(Metric::Distances));
    assert!(files(db.path()).keys().all(|name| !(name.ends_with(".distances") && name.contains('+'))));
    compare(db.path(), &solution, false, 7);
}

#[test]
fn a_lost_file_of_distances_is_missing_by_name_and_is_made_again() {
    let db = solved_copy(LIMITED);
    fs::remove_file(db.path().join("board16-noflying-limit6/4-4.distances")).unwrap();
    let position = "a1,a5,c2,e3 b3,c4,d2,e5 0 0 w clock=2";
    morris(db.path(), &[&["probe", position], LIMITED].concat()).fails(3, "the distances of table 4-4");
    assert_eq!(morris(db.path(), &["list", "--json"]).json()["games"][0]["complete"], false);
    assert_eq!(morris(db.path(), &[&["solve", "--json"], LIMITED].concat()).json()["solved"], 1);
    assert!(files(db.path()) == files(&solved(LIMITED)));
}

#[test]
fn a_limit_has_no_plies_and_says_so() {
    let db = solved(LIMITED);
    for command in [&["solve", "--depth"][..], &["check", "--depth"], &["solve", "--depth", "--plan"]] {
        morris(&db, &[command, LIMITED].concat()).fails(2, "has no plies");
    }
    morris(&db, &[&["verify", "--results-only"], LIMITED].concat()).fails(2, "cannot be verified alone");
    let start = Position::start(LIMITED[1].parse().unwrap());
    assert!(matches!(Database::open(&db).unwrap().exact_value(&start), Err(Error::NoPlies(_))));
}

#[test]
fn tables_that_a_limit_cannot_change_are_copied() {
    let stats = morris(&solved(FIVE), &[&["stats", "--json"], FIVE].concat()).json();
    let longest = |table: &Json| ["longest_win", "longest_loss"].map(|of| table["distances"][of].as_u64().unwrap());
    let longest = longest(&stats["total"]).into_iter().max().unwrap();
    // The four tables with distances are solved in any case, for their wins.
    for (limit, all_are_copied) in [(longest, true), (longest - 1, false)] {
        let limited = ["--rules", &format!("{},no-capture-limit={limit}", FIVE[1])];
        let db = solved_copy(FIVE);
        let solve = morris(db.path(), &[&["solve", "--json"], &limited[..]].concat()).json();
        assert_eq!(solve["solved"] == 4, all_are_copied, "{solve}");
        let (copied, mut alone) = (files(db.path()), files(&solved(&limited)));
        alone.remove("games.txt");
        assert!(alone.iter().all(|(name, bytes)| copied[name] == *bytes), "{limit}");
    }
}

#[test]
fn stats_and_list_count_the_distances() {
    let (solution, db) = (Solution::new(FIVE[1].parse().unwrap()), solved(FIVE));
    let in_4_4 = solution.states().iter().filter(|state| state.table().to_string() == "4-4");
    let longest = |outcome: Outcome| {
        let decided = in_4_4.clone().filter(|state| solution.value(state).outcome() == outcome);
        decided.filter_map(|state| solution.distance(state)).max()
    };
    let table = morris(&db, &[&["stats", "4-4", "--json", "--histogram"], FIVE].concat()).json()["tables"][0].take();
    let distances = &table["distances"];
    assert_eq!(
        json!([distances["longest_win"], distances["longest_loss"]]),
        json!([Outcome::Win, Outcome::Loss].map(longest))
    );
    let wins: u64 = distances["histogram"].as_array().unwrap().iter().map(|pair| pair[1].as_u64().unwrap()).sum();
    assert_eq!(table["wins"], wins);
    let example = morris(&db, &["probe", "--json", "--rules", FIVE[1], distances["example"].as_str().unwrap()]).json();
    assert_eq!((&example["result"], &example["distance"]), (&json!("win"), &distances["longest_win"]));
    let text = morris(&db, &["probe", "--rules", FIVE[1], distances["example"].as_str().unwrap()]).ok();
    assert!(text.contains(&format!("win, distance {}", distances["longest_win"])), "{text}");

    assert!(
        morris(&db, &[&["stats", "--tsv"], FIVE].concat()).ok().lines().next().unwrap().ends_with("sum_of_distances")
    );
    let game = morris(&db, &["list", "--json"]).json()["games"][0].take();
    assert_eq!(json!([game["distances"], game["tables_with_distances"], game["plies"]]), json!([true, 4, false]));
}

#[test]
fn the_standard_game_with_distances_is_planned_within_4_gib() {
    let plan = morris(scratch().path(), &["solve", "--plan", "--distance", "--threads", "2", "--memory", "1GiB"]);
    let needed = plan.err.split("needs ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
    assert!(needed.is_some_and(|mib| (3000..=4096).contains(&mib)), "{plan:#?}");
}

#[test]
fn distances_prove_a_win() {
    let db = solved(&["--rules", "three", "--distance"]);
    let text = morris(&db, &["verify", "--rules", "three"]).ok();
    assert!(text.contains("every result and every distance") && text.contains("Proved: White wins."), "{text}");
    morris(&db, &["verify", "--rules", "three", "--sample", "300"]).ok();
}
