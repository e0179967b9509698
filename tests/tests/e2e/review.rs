//! `morris review`.

use std::path::PathBuf;

use fastrand::Rng;
use morris_db::Database;
use morris_game::notation::Record;
use morris_game::{Move, Position};
use serde_json::{Value, json};

use crate::harness::{Run, morris, morris_with_input, solved};

const RULES: &str = "nine,stones=4";
/// White closes a mill, and wins.
const SHORT_GAME: &str = "[Position \"a7,d7,g4 a1,b2,e3 w\"]\n1. g4-g7xa1";

fn tables() -> PathBuf {
    solved(&["--rules", RULES, "--depth"])
}

fn review(args: &[&str], input: &str) -> Run {
    morris_with_input(&tables(), &[&["review", "--rules", RULES], args].concat(), input.as_bytes())
}

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn random_games(count: usize) -> Vec<Record> {
    let mut rng = Rng::with_seed(7);
    let game = |_| {
        let mut record = Record::new(Position::start(RULES.parse().unwrap()));
        for _ in 0..rng.usize(1..30) {
            rng.choice(record.end().moves()).into_iter().for_each(|mv| record.push(mv).unwrap());
        }
        record
    };
    (0..count).map(game).collect()
}

fn archive(games: &[Record]) -> String {
    games.iter().map(|game| format!("{game}\n\n")).collect()
}

#[test]
fn every_move_has_the_values_that_probing_its_position_gives() {
    let (database, games) = (Database::open(tables()).unwrap(), random_games(60));
    let reviews = objects(&review(&["--json", "--threads", "3"], &archive(&games)).ok());
    assert_eq!(reviews.len(), games.len());
    for (game, review) in games.iter().zip(&reviews) {
        let expected = game.moves().iter().enumerate().map(|(index, played)| {
            let position = game.positions()[index];
            let ranked = database.exact_moves(&position).unwrap();
            let (top, value) = (ranked[0].1, ranked.iter().find(|(mv, _)| mv == played).unwrap().1);
            let mut best: Vec<Move> = ranked.iter().filter(|m| m.1.outcome() == top.outcome()).map(|m| m.0).collect();
            best.sort();
            json!({
                "ply": index + 1, "side": position.to_move().to_string().to_lowercase(), "move": played.to_string(),
                "before": top.outcome().to_string(), "after": value.outcome().to_string(), "plies": value.plies(),
                "best": best.iter().map(Move::to_string).collect::<Vec<String>>(), "best_plies": top.plies(),
                "position": game.positions()[index + 1].to_string(),
            })
        });
        assert_eq!(review["moves"], expected.collect::<Value>());
        assert_eq!([&review["rules"], &review["end"]], [RULES, &game.end().to_string()]);
    }
}

#[test]
fn annotated_pgn_reads_back_and_marks_exactly_the_mistakes() {
    let games = archive(&random_games(40));
    let (json, pgn) = (review(&["--json"], &games).ok(), review(&["--pgn"], &games).ok());
    assert_eq!(review(&["--json"], &pgn).ok(), json);
    assert_eq!(review(&["--pgn"], &pgn).ok(), pgn);

    let moves: Vec<Value> = objects(&json).iter().flat_map(|game| game["moves"].as_array().unwrap().clone()).collect();
    let mistakes: Vec<&str> =
        moves.iter().filter(|mv| mv["before"] != mv["after"]).map(|mv| mv["move"].as_str().unwrap()).collect();
    assert!(mistakes.len() > 10);
    for text in [pgn, review(&[], &games).ok()] {
        let marked = text.split_whitespace().filter(|word| word.ends_with('?')).map(|word| word.trim_end_matches('?'));
        assert_eq!(marked.collect::<Vec<&str>>(), mistakes);
    }
}

#[test]
fn the_text_names_turning_points_and_with_plies_wasted_time() {
    let thrown = review(&[], "a7,d7,g4 a1,d1,e3 w 1. g4-b2 e3-g1xb2").ok();
    for part in [
        "g4-b2??",
        "Black wins in 2",
        "throws away the win; kept by ",
        "g4-g7xd1, g4-g7xe3",
        "1. g4-b2 (ply 1): White turns a win into a loss",
        "Black has won",
    ] {
        assert!(thrown.contains(part), "{part}\n{thrown}");
    }
    let games = archive(&random_games(40)) + "a7,d7,g4 a1,d1,e3 w g4-g1 e3-b2\n" + SHORT_GAME;
    let results_only = solved(&["--rules", RULES, "--results-only"]);
    let plain = morris_with_input(&results_only, &["review", "--rules", RULES], games.as_bytes()).ok();
    let exact = review(&[], &games).ok();
    for part in ["slower win: 20 plies more than g4-g7xa1", "hastens the loss: "] {
        assert!(exact.contains(part) && !plain.contains(part), "{part}");
    }
    assert!(!plain.contains("wins in 1\n"));
    assert_eq!(plain.matches("throws away").count(), exact.matches("throws away").count());
}

#[test]
fn a_game_may_begin_or_end_in_the_middle_of_a_turn() {
    for (text, mv) in [("a7,d7,g4 a1,b2,e3 w g4-g7", "g4-g7"), ("a7,d7,g7 a1,b2,e3 w x xb2", "xb2")] {
        let turn = &review(&["--json"], text).json()["moves"][0];
        assert_eq!(json!([turn["move"], turn["before"], turn["after"], turn["plies"]]), json!([mv, "win", "win", 1]));
    }
}

#[test]
fn draws_by_custom_are_noted() {
    let text = format!("a7,d7,g4,b2 a1,d1,e3,f6 w {}", "b2-b4 e3-e4 b4-b2 e4-e3 ".repeat(26));
    for args in [&[][..], &["--json"], &["--pgn"]] {
        let out = review(args, &text).ok().replace('\n', " ");
        assert!(out.contains("after ply 8 stands for the third time") && out.contains("104 plies without a capture"));
    }
}

#[test]
fn bad_games_and_files_are_named_and_the_rest_go_on() {
    let directory = tempfile::tempdir().unwrap();
    let [file, absent] = ["club.txt", "absent.txt"].map(|name| directory.path().join(name).display().to_string());
    std::fs::write(&file, "1. d6 f4 *\n1. a7 b2\n2. d7 e3\n3. g7xd7 *\n1. a1").unwrap();
    let text = review(&[&file, &absent, "-"], SHORT_GAME);
    assert_eq!(text.out.matches("Final position").count(), 3);
    assert!(text.err.contains(&format!("cannot read {absent}")));
    text.fails(2, "club.txt, line 4: illegal move 3. g7xd7 (ply 5): d7 is White's own stone");

    let json = review(&["--json", &file], "");
    let kinds: Value = objects(&json.out).iter().map(|object| object["error"]["kind"].clone()).collect();
    assert_eq!((json.status, kinds, &*json.err), (2, json!([null, "input", null]), ""));
    morris(directory.path(), &["review", &file]).fails(3, "morris solve");
    review(&[], "").fails(2, "no game");
    review(&["--json", "--pgn"], SHORT_GAME).fails(2, "choose one");
}

#[test]
fn control_characters_never_come_out_raw() {
    let text = "[White \"\u{1b}[2J\u{9b}\u{7f}\"]\n[Variant \"\u{7}\"]\n1. d6 *\n1. d6 \u{1b}]0;x\u{7}";
    for args in [&[][..], &["--json"], &["--pgn"]] {
        let Run { out, err, .. } = review(args, text);
        assert!(out.contains("[2J") && !(out + &err).contains(|c: char| c.is_control() && c != '\n'));
    }
    assert_eq!(objects(&review(&["--json"], text).out)[0]["tags"]["White"], "\u{1b}[2J\u{9b}\u{7f}");
}
