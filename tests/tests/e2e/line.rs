//! `morris line`.

use std::collections::HashSet;

use morris_game::notation::read_record;
use morris_game::{End, Side};
use serde_json::json;

use crate::harness::{Run, morris, morris_with_input, solved};

const RULES: &str = "nine,stones=4";
const WIN_IN_25: &str = "d7,g7,g1 a7,a4,g4 w";

fn line(args: &[&str]) -> Run {
    morris(&solved(&["--rules", RULES, "--depth"]), &[&["line", "--rules", RULES], args].concat())
}

#[test]
fn a_win_counts_down_to_the_end() {
    let json = line(&["--json", WIN_IN_25]).json();
    assert_eq!([&json["winner"], &json["plies"], &json["end"]], [&json!("white"), &json!(25), &json!("game-over")]);
    assert_eq!(json["warnings"], json!([]));
    let moves = json["moves"].as_array().unwrap();
    let first = json!({"ply": 1, "side": "white", "move": "g7-a1", "result": "win", "plies": 25, "distance": null,
        "position": "a1,d7,g1 a4,a7,g4 0 0 b"});
    assert_eq!(moves[0], first);
    assert!(moves.iter().map(|step| step["plies"].as_u64().unwrap()).eq((1..=25).rev()));
}

#[test]
fn review_reads_the_record_and_finds_no_fault() {
    for (position, plies, result) in [(WIN_IN_25, 25, "1-0"), ("a7,a4,g4 d7,g7,g1 b", 25, "0-1")] {
        let text = line(&[position]).ok();
        assert!(text.trim_end().ends_with(result), "{text}");
        let db = solved(&["--rules", RULES, "--depth"]);
        let review = morris_with_input(&db, &["review", "--json", "--rules", RULES], text.as_bytes()).json();
        let moves = review["moves"].as_array().unwrap();
        assert!(moves.len() == plies && moves.iter().all(|mv| mv["before"] == mv["after"]), "{review}");
    }
}

#[test]
fn a_line_may_begin_with_a_capture_or_be_empty() {
    let json = line(&["--json", "a7,d7,g7 a1,g1,b2 0 0 w x"]).json();
    assert_eq!((json["moves"].as_array().unwrap().len(), &json["moves"][0]["move"]), (1, &json!("xa1")));
    let json = line(&["--json", "a7,d7,g7 g1,b2 0 0 b"]).json();
    assert_eq!([&json["moves"], &json["plies"], &json["winner"]], [&json!([]), &json!(0), &json!("white")]);
}

#[test]
fn a_draw_needs_no_plies_and_stops_at_the_first_repetition() {
    let db = solved(&["--rules", RULES]);
    let text = morris(&db, &["line", "--rules", RULES]).ok();
    let (record, _) = read_record(RULES.parse().unwrap(), &text).unwrap();
    let (last, earlier) = record.positions().split_last().unwrap();
    assert!(earlier.contains(last) && earlier.iter().collect::<HashSet<_>>().len() == earlier.len(), "{text}");
    assert_eq!(record.tag("Result"), Some("1/2-1/2"));
    let json = morris(&db, &["line", "--rules", RULES, "--json"]).json();
    assert!(json["end"] == "repetition" && json["moves"].as_array().unwrap().iter().all(|mv| mv["result"] == "draw"));
}

#[test]
fn a_win_is_played_out_after_a_plain_solve_without_a_note() {
    let run = morris(&solved(&["--rules", RULES]), &["line", "--json", "--rules", RULES, "d7,g7,g1 a7,a4,g4 w"]);
    assert_eq!(run.err, "");
    let json = run.json();
    assert!(json["end"] == "game-over" && json["distance"] == 25 && json["advice"].is_null(), "{json}");
}

#[test]
fn a_win_is_played_out_from_results_alone() {
    let (db, args) = (solved(&["--rules", RULES, "--results-only"]), ["line", "--rules", RULES, "a1,d2,e3 a4,b4,c4 w"]);
    let run = morris(&db, &args);
    assert!(run.err.starts_with("note: with results alone") && run.err.lines().count() == 1, "{run:?}");
    assert!(run.err.contains("`morris solve --distance --rules nine,stones=4 --db "), "{run:?}");
    let (record, _) = read_record(RULES.parse().unwrap(), &run.ok()).unwrap();
    assert_eq!(record.end().end(), Some(End::TooFewStones(Side::Black)));

    let json = morris(&db, &[&args[..], &["--json"]].concat()).json();
    assert!(json["end"] == "game-over" && json["plies"].is_null() && json["advice"].is_string(), "{json}");
    morris(tempfile::tempdir().unwrap().path(), &args).fails(3, "morris solve 3-3 --rules nine,stones=4 --db ");
}

#[test]
fn fifty_plies_without_a_capture_get_no_warning() {
    let db = solved(&["--rules", "five", "--depth"]);
    let run = morris(&db, &["line", "--rules", "five", "a1,d4,e1,e5 a5,b4,c4,c5,e3 w"]);
    assert!(run.out.contains("\n26. ") || run.out.contains(" 26. "), "{run:?}");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}
