//! Keeping a directory: the blame falls on the wrong files, advice ends in a sound directory, and lists tell the truth.

use std::fs;
use std::path::Path;

use morris_db::Metric;
use morris_db::storage::{BLOCK, Directory, NewFile, Results, StoredTable, Summary, encode_block};
use morris_game::{Outcome, Rules, Value};
use serde_json::{Value as Json, json};

use crate::harness::{Run, command, files, morris, scratch, solved, solved_copy};

/// No digests are known for it, so only a solve can tell which of its files are wrong.
const GAME: &[&str] = &["--rules", "five,stones=4,from-mills=always"];
const FOLDER: &str = "board16-noflying-always";

fn game(db: &Path, args: &[&str]) -> Run {
    morris(db, &[args, GAME].concat())
}

/// Stores a table's results under sound checksums, with draws in place of its losses.
fn plant_draws(db: &Path, table: &str, with_their_counts: bool) {
    let (directory, rules) = (Directory::new(db), GAME[1].parse::<Rules>().unwrap());
    let stored = StoredTable::open(&directory, rules, table.parse().unwrap(), Metric::Results).unwrap();
    assert!(stored.index().size() <= BLOCK as u64);
    let spoil = |value: Value| if value.outcome() == Outcome::Loss { Outcome::Draw.into() } else { value };
    let values: Vec<Value> = stored.block(0).unwrap().0.values(None).map(spoil).collect();
    let (results, _) = Results::from_values(&values);
    let mut header = stored.file().header().clone();
    if with_their_counts {
        header.summary = Summary::of_block(stored.index(), 0, &results, None);
    }
    let pieces = encode_block(&header, &results, None);
    directory.store(&NewFile::new(header, pieces)).unwrap();
}

/// Runs each `morris solve` with arguments that a message names.
#[track_caller]
fn follow(db: &Path, message: &str) {
    let commands: Vec<&str> = message.split('`').filter(|part| part.starts_with("morris solve ")).collect();
    assert!(!commands.is_empty(), "{message}");
    for command in commands {
        let args: Vec<&str> = command.split(' ').skip(1).collect();
        let directory = args.iter().position(|&arg| arg == "--db").unwrap();
        morris(db, &[&args[..directory], &args[directory + 2..]].concat()).ok();
    }
}

/// Does all that a failing `check` says, and gives the names of the files that it has blamed.
#[track_caller]
fn follow_check(db: &Path) -> Vec<String> {
    let report: Json = serde_json::from_str(&game(db, &["check", "--json"]).out).unwrap();
    let mut blamed = Vec::new();
    for fault in report["faults"].as_array().unwrap() {
        let path = Path::new(fault["file"].as_str().unwrap());
        if fault["remedy"].as_str().unwrap().starts_with("delete it") {
            fs::remove_file(path).unwrap();
        }
        blamed.push(path.file_name().unwrap().display().to_string());
    }
    follow(db, report["error"]["message"].as_str().unwrap());
    blamed
}

#[track_caller]
fn assert_as_solved(db: &Path, args: &[&str]) {
    assert!(files(db) == files(&solved(&[GAME, args].concat())), "{args:?}");
}

#[test]
fn check_blames_the_wrong_table_and_not_one_that_leads_to_it() {
    let small = ["--compression", "small"];
    let db = solved_copy(&[GAME, &small].concat());
    // Table `3-4` is derived, and its captures lead to this one.
    plant_draws(db.path(), "3-3", true);
    game(db.path(), &["export", "3-4"]).fails(1, "or a file that it rests on is wrong");
    assert_eq!(follow_check(db.path()), ["3-3.results"]);
    assert_as_solved(db.path(), &small);
}

#[test]
fn check_blames_wrong_results_and_not_the_plies_beside_them() {
    for with_their_counts in [true, false] {
        let db = solved_copy(&[GAME, &["--depth"]].concat());
        plant_draws(db.path(), "4-3", with_their_counts);
        assert_eq!(follow_check(db.path()), ["4-3.results"]);
        assert_as_solved(db.path(), &["--depth"]);
    }
}

/// Wrong results in `3-3`, and every table before it solved from those.
fn solved_from_a_wrong_table() -> tempfile::TempDir {
    let db = scratch();
    game(db.path(), &["solve", "3-3", "--results-only"]).ok();
    plant_draws(db.path(), "3-3", false);
    game(db.path(), &["solve", "--results-only"]).ok();
    db
}

#[test]
fn check_also_blames_the_tables_that_a_fault_has_spread_to() {
    let db = solved_from_a_wrong_table();
    assert!(follow_check(db.path()).len() > 1);
    assert_as_solved(db.path(), &[]);
}

#[test]
fn the_advice_of_verify_mends_a_fault_wherever_it_is() {
    for args in [&["verify"][..], &["verify", "3-3"]] {
        let db = solved_from_a_wrong_table();
        follow(db.path(), &game(db.path(), args).err);
        assert_as_solved(db.path(), &[]);
    }
    let db = solved_copy(&[GAME, &["--results-only"]].concat());
    plant_draws(db.path(), "4-3", true);
    let run = game(db.path(), &["verify", "3-4"]);
    follow(db.path(), &run.err);
    run.fails(1, "in this table or in one that it leads to");
    assert_as_solved(db.path(), &[]);
}

#[test]
fn a_solve_of_lengths_replaces_wrong_results() {
    for flag in ["--depth", "--distance"] {
        let db = solved_copy(&[GAME, &["--results-only"]].concat());
        plant_draws(db.path(), "4-3", false);
        game(db.path(), &["solve", flag]).ok();
        assert_as_solved(db.path(), &[flag]);
    }
}

#[test]
fn a_solve_mends_plies_and_results_whose_counts_disagree() {
    let db = solved_copy(&[GAME, &["--depth"]].concat());
    plant_draws(db.path(), "4-3", true);
    game(db.path(), &["solve", "--results-only"]).ok();
    assert_as_solved(db.path(), &["--depth"]);
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let db = solved_copy(GAME);
    fs::write(db.path().join(FOLDER).join("4-4.results"), "damaged").unwrap();
    let empty = scratch();
    game(empty.path(), &["solve", "3-3"]).ok();
    for (db, args, status) in [
        (&db, &["check"][..], 1),
        (&db, &["check", "--json"], 1),
        (&empty, &["stats"], 3),
        (&empty, &["solve", "--plan", "--memory", "1MiB"], 4),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(db.path()).args(args).args(GAME).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args:?}");
    }
}

#[test]
fn lengths_are_missing_only_where_a_solve_would_have_stored_them() {
    let db = solved_copy(GAME);
    game(db.path(), &["solve", "4-3", "--depth", "--distance"]).ok();
    game(db.path(), &["check"]).ok();
    let before = files(db.path());
    fs::remove_file(db.path().join(FOLDER).join("3-3.plies")).unwrap();
    assert_eq!(follow_check(db.path()), ["3-3.plies"]);
    assert!(files(db.path()) == before);
}

fn listed(db: &Path) -> Json {
    let list = morris(db, &["list", "--json"]).json();
    list["games"].as_array().unwrap().iter().map(|game| json!([game["rules"], game["tables_solved"]])).collect()
}

#[test]
fn list_finds_a_game_by_its_files() {
    let db = solved_copy(GAME);
    let whole = listed(db.path());
    fs::remove_file(db.path().join("games.txt")).unwrap();
    assert_eq!(listed(db.path()), whole);

    let part = scratch();
    morris(part.path(), &["solve", "3-3", "--rules", "six"]).ok();
    fs::remove_file(part.path().join("games.txt")).unwrap();
    assert_eq!(listed(part.path()), json!([["six", 1]]));
}

#[test]
fn the_list_of_games_may_be_saved_by_any_editor() {
    for text in ["five", "five\r\n", "\u{feff}five", " five \n\n"] {
        let db = scratch();
        fs::write(db.path().join("games.txt"), text).unwrap();
        morris(db.path(), &["solve", "--rules", "three"]).ok();
        assert_eq!(listed(db.path()), json!([["five", 0], ["three", 7]]), "{text:?}");
    }
}

#[test]
fn list_goes_on_past_what_it_cannot_read() {
    let db = solved_copy(GAME);
    // A folder in a file's place is unreadable even for the superuser.
    for name in [&format!("{FOLDER}/4-4.results"), "games.txt"] {
        fs::remove_file(db.path().join(name)).unwrap();
        fs::create_dir(db.path().join(name)).unwrap();
    }
    let list = morris(db.path(), &["list", "--json"]).json();
    assert_eq!(list["games"][0]["bad_files"], 1);
    assert!(list["unreadable"][0].as_str().unwrap().ends_with("games.txt"));
}

#[test]
fn a_plan_for_a_compact_form_gives_the_final_size() {
    // The plan is refused where the disk is too small, as one in memory may be.
    let db = tempfile::tempdir().unwrap();
    let plan = morris(db.path(), &["solve", "--plan", "--compression", "small", "--json", "--memory", "1TB"]).json();
    let [on_the_way, at_the_end] = ["disk", "disk_when_done"].map(|field| plan[field].as_u64().unwrap());
    // The standard game takes 524 MB in the small form.
    assert!((500_000_000..700_000_000).contains(&at_the_end) && on_the_way > 4 * at_the_end, "{plan}");
    assert!(game(db.path(), &["solve", "--plan", "--compression", "small"]).ok().contains("in the small form"));
}

#[test]
fn plies_that_were_solved_for_another_game_leave_none_missing() {
    let db = crate::harness::scratch();
    let games = ["three,same-stone=no,stones=4:3", "three,same-stone=no,stones=4"];
    morris(db.path(), &["solve", "--depth", "--rules", games[0]]).ok();
    morris(db.path(), &["solve", "--rules", games[1]]).ok();
    for rules in games {
        morris(db.path(), &["verify", "--rules", rules]).ok();
        morris(db.path(), &["check", "--rules", rules]).ok();
    }
    morris(db.path(), &["check", "--depth", "--rules", games[1]]).fails(3, "`morris solve --depth` makes it");
}
