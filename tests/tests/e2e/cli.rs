//! The command line as a whole, and the subcommands that answer in one piece.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::harness::{command, morris, solved, solved_copy};

const NO_TABLES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-tables");

fn endings() -> PathBuf {
    solved(&["--rules", "nine,stones=4", "--depth"])
}

#[test]
fn a_probe_has_the_promised_shape() {
    let text = morris(&endings(), &["probe", "--json", "d7,g7,g1", "a7,a4,g4", "w"]).ok();
    let start = concat!(
        r#"{"rules":"nine","position":"d7,g1,g7 a4,a7,g4 0 0 w","to_move":"white","result":"win","winner":"white","#,
        r#""plies":25,"distance":null,"moves":[{"move":"g7-a1","result":"win","plies":25,"distance":null,"#,
        r#""position":"a1,d7,g1 a4,a7,g4 0 0 b"},"#
    );
    assert!(text.starts_with(start) && text.lines().count() == 1, "{text}");

    let lost = morris(&solved(&["--rules", "nine,stones=4"]), &["probe", "--json", "d7,g7,g1 d5,a4,g4 b"]).json();
    assert_eq!([&lost["result"], &lost["winner"], &lost["plies"]], [&json!("loss"), &json!("white"), &Json::Null]);
    let over = morris(Path::new(NO_TABLES), &["probe", "--json", "a7,d7,g7 a1,g1 b"]).json();
    assert_eq!([&over["result"], &over["plies"], &over["moves"]], [&json!("loss"), &json!(0), &json!([])]);
}

#[test]
fn a_probe_draws_the_board_and_names_the_winner() {
    let text = morris(&endings(), &["probe", "d7,g7,g1 a7,a4,g4 w"]).ok();
    for part in
        ["7  B-----------W-----------W", "White wins in 25 plies (13 moves)", "best first:\n  win in 25   g7-a1"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_position_may_begin_with_a_hyphen() {
    let db = solved(&["--rules", "three", "--depth"]);
    for args in [
        &["probe", "-", "b2", "3", "2", "w", "--json", "--rules", "three"][..],
        &["probe", "--json", "--rules", "three", "- b2 3 2 w"],
        &["probe", "- b2 3 2 w", "--rules=three", "--json", "-q"],
        &["--rules", "three", "probe", "- b2", "--json", "3 2 w"],
        &["--json", "--rules", "three", "probe", "--", "- b2 3 2 w"],
        &["perft", "--json", "1", "- b2 3 2 w", "--rules", "three"],
    ] {
        assert_eq!(morris(&db, args).json()["position"], "- b2 3 2 w", "{args:?}");
    }
    let malom = format!("{}0,0,0,1,0,0,0,0,False,60,-1000,0,3,malom2", "-1,".repeat(24));
    assert_eq!(morris(&db, &["perft", "1", &malom, "--json"]).json()["position"], "- - 9 9 w");
    morris(&db, &["probe", "--db", "- b2 3 2 w"]).fails(2, "unexpected argument");
}

#[test]
fn bad_usage_and_input_exit_2_with_the_token_and_no_control_characters() {
    for (args, token) in [
        (&["probe", "--frobnicate"][..], "--frobnicate"),
        (&["prove"], "prove"),
        (&["probe", "--rules", "ten"], "\"ten\": the presets are nine"),
        (&["rules", "--rules", "nine,flying=maybe"], "flying takes yes or no"),
        (&["probe", "d6", "d4"], "d4"),
        (&["probe", "d6,d5,d7 d6,a1,g1 w"], "d6 is used twice"),
        (&["probe", "--batch", "one", "two"], "\"two\""),
        (&["stats", "4-3+9"], "\"4-3+9\" is not a table"),
        (&["stats", "12-3"], "nine has no table 12-3"),
        (&["export", "--plies", "9..5"], "9..5"),
        (&["export", "--seed", "1"], "--sample"),
        (&["perft", "100000"], "100000"),
        (&["list", "--threads", "0"], "--threads"),
        (&["list", "--db", ""], "--db"),
        (&["probe", "--x\u{1b}]0;t\u{7}\r\u{9b}"], "--x"),
        (&["stats", "\u{1b}[2J\u{8}\u{9b}"], "is not a table"),
        (&["probe", "--rules", "\u{1b}[2J\u{7f}"], "unknown rules"),
    ] {
        let (text, json) =
            (morris(Path::new(NO_TABLES), args), morris(Path::new(NO_TABLES), &[args, &["--json"]].concat()));
        assert!(text.status == 2 && text.out.is_empty() && text.err.contains(token), "{text:#?}");
        let error = &serde_json::from_str::<Json>(&json.out).unwrap()["error"];
        assert!(json.status == 2 && json.err.is_empty() && error["kind"] == "input", "{json:#?}");
        assert!(error["message"].as_str().unwrap().contains(token), "{json:#?}");
        assert!(text.err.chars().chain(json.out.chars()).all(|c| c == '\n' || !c.is_control()), "{args:?}");
    }
    morris(Path::new(NO_TABLES), &[]).fails(2, "Usage: morris");
}

#[test]
fn options_override_the_environment() {
    let rules = |variable: &str, args: &[&str]| {
        let output = command(Path::new(NO_TABLES)).env("MORRIS_RULES", variable).args(args).output().unwrap();
        serde_json::from_slice::<Json>(&output.stdout).unwrap()["rules"].take()
    };
    assert_eq!(rules("six,stones=5", &["perft", "0", "--json"]), "five");
    assert_eq!(rules("nonsense", &["perft", "0", "--json", "--rules", "three"]), "three");
    assert_eq!(rules("six", &["--rules", "three", "perft", "0", "--json"]), "three");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let db = solved(&["--rules", "five", "--depth"]);
    for args in [
        "--help",
        "--version",
        "completions bash",
        "rules",
        "probe",
        "probe --json",
        "stats",
        "export",
        "list",
        "check",
        "perft 1",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(&db);
        let output = command.args(args.split(' ')).env("MORRIS_RULES", "five").stdout(writer).stderr(Stdio::piped());
        let output = output.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}

#[test]
fn a_missing_table_comes_with_a_command_that_makes_it() {
    for args in
        [&["probe", "a1,a2,b3 b1,c2,c3 w"][..], &["stats"], &["stats", "--histogram", "3-3"], &["export"], &["check"]]
    {
        let (db, args) = (tempfile::tempdir().unwrap(), [args, &["--rules", "three"]].concat());
        let run = morris(db.path(), &args);
        assert_eq!(run.status, 3, "{run:#?}");
        let remedy: Vec<&str> = run.err.split('`').nth(1).unwrap().split(' ').collect();
        assert_eq!(remedy[..2], ["morris", "solve"]);
        morris(Path::new(NO_TABLES), &remedy[1..]).ok();
        morris(db.path(), &args).ok();
    }
}

#[test]
fn the_example_of_each_longest_win_is_that_long() {
    let db = solved(&["--rules", "three", "--depth"]);
    let stats = morris(&db, &["stats", "--json", "--rules", "three"]).json();
    for table in stats["tables"].as_array().unwrap().iter().chain([&stats["total"]]) {
        let probe = morris(&db, &["probe", "--json", "--rules", "three", table["example"].as_str().unwrap()]).json();
        assert_eq!((&probe["result"], &probe["plies"]), (&json!("win"), &table["longest_win"]));
    }
    let text = morris(&db, &["stats", "3-3", "--rules", "three"]).ok();
    assert!(
        text.contains(stats["tables"][0]["example"].as_str().unwrap()) && text.contains("up to symmetry"),
        "{text}"
    );
}

#[test]
fn a_histogram_adds_up_to_the_counts() {
    let db = solved(&["--rules", "five", "--depth"]);
    let stats = morris(&db, &["stats", "--histogram", "--json", "--rules", "five"]).json();
    let counts = |table: &Json| serde_json::from_value::<Vec<u64>>(table["histogram"].clone()).unwrap();
    for table in stats["tables"].as_array().unwrap().iter().chain([&stats["total"]]) {
        assert_eq!(counts(table).iter().step_by(2).sum::<u64>(), table["losses"]);
        assert_eq!(counts(table).iter().skip(1).step_by(2).sum::<u64>(), table["wins"]);
    }
    let wins_in_1 = counts(&stats["tables"][0])[1];
    let tsv = morris(&db, &["stats", "3-3", "--histogram", "--tsv", "--rules", "five"]).ok();
    assert!(tsv.contains(&format!("\n3\t3\t0\t0\t1\t{wins_in_1}\n")), "{tsv}");
    assert!(morris(&db, &["stats", "3-3", "--histogram", "--rules", "five"]).ok().contains(&"#".repeat(40)));
    let results_only = solved(&["--rules", "nine,stones=4", "--results-only"]);
    morris(&results_only, &["stats", "3-3", "--histogram"]).fails(3, "morris solve 3-3 --depth --rules nine --db");
}

#[test]
fn stats_of_a_half_solved_game_show_what_there_is() {
    let run = morris(&endings(), &["stats", "--tsv"]);
    assert!(run.out.contains("\n4\t4\t0\t0\t"), "{run:#?}");
    run.fails(3, "morris solve --rules nine --db");
}

#[test]
fn the_list_says_how_complete_each_game_is() {
    assert_eq!(
        morris(Path::new(NO_TABLES), &["list", "--json"]).json(),
        json!({ "directory": NO_TABLES, "games": [] })
    );
    let db = solved_copy(&["--rules", "three", "--depth"]);
    // A preset that was copied in is listed, although no solve has noted it.
    std::fs::remove_file(db.path().join("games.txt")).unwrap();
    morris(db.path(), &["solve", "3-3", "--rules", "five", "--results-only"]).ok();
    let list = morris(db.path(), &["list", "--json"]).json();
    let fields =
        |game: &Json| json!(["rules", "complete", "plies", "tables_solved", "compression"].map(|key| &game[key]));
    assert_eq!(
        list["games"].as_array().unwrap().iter().map(fields).collect::<Vec<Json>>(),
        [json!(["five", false, false, 1, "fast"]), json!(["three", true, true, 7, "fast"])]
    );
    assert_eq!(list["games"][0]["bytes"], db.path().join("board16-noflying/3-3.results").metadata().unwrap().len());
    let text = morris(db.path(), &["list"]).ok();
    assert!(text.contains("five   1 of ") && text.contains("three  all 7"), "{text}");
}

#[test]
fn perft_ends_with_the_count() {
    for (args, count) in [(&["perft", "0"][..], "1"), (&["perft", "3"], "12144"), (&["perft", "2", "d6", "f4"], "462")]
    {
        assert_eq!(morris(Path::new(NO_TABLES), args).ok().split_whitespace().last(), Some(count));
    }
}

#[test]
fn rules_and_completions_name_everything() {
    let text = morris(Path::new(NO_TABLES), &["rules"]).ok();
    for part in
        ["morabaraba", "from-mills=if-no-other|never|always", "six; five:\n\n5  o-------o-------o", "| \\ | / |"]
    {
        assert!(text.contains(part), "{text}");
    }
    let rules = morris(Path::new(NO_TABLES), &["rules", "--json", "--rules", "nine,double-mill=2"]).json();
    assert_eq!((&rules["rules"], &rules["presets"][0]["tables"]), (&json!("tournament"), &json!(498)));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(morris(Path::new(NO_TABLES), &["completions", shell]).ok().contains("histogram"), "{shell}");
    }
}
