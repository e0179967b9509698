//! `morris play`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use morris_db::Database;
use morris_engine::game::Game;
use morris_engine::opponent::Opponent;
use morris_game::notation::{read_position, read_record};
use morris_game::{Position, Side};
use serde_json::json;

use crate::harness::{Run, command, morris_with_input, solved};

const RULES: &str = "nine,stones=4";

fn play(args: &[&str], input: &str) -> Run {
    let args = [&["play", "--rules", RULES, "--seed", "7"], args].concat();
    morris_with_input(&solved(&["--rules", RULES, "--depth"]), &args, input.as_bytes())
}

fn moves(args: &[&str], input: &str) -> Vec<String> {
    serde_json::from_value(play(&[args, &["--json"]].concat(), input).json()["moves"].take()).unwrap()
}

/// The game of the opponent with seed 7 against itself, and the moves of `side` in it as a player would type them.
fn perfect_game(rules: &str, start: Position, side: Side) -> (Game, String) {
    let db = Database::open(solved(&["--rules", rules, "--depth"])).unwrap();
    let (opponent, mut game, mut typed) = (Opponent::new(&db, &start, 7).unwrap(), Game::new(start), String::new());
    while game.ending(None).is_none() {
        let mv = opponent.choose(&game).unwrap().unwrap().mv;
        if game.position().to_move() == side {
            typed += &format!("{mv}\n");
        }
        game.play(mv).unwrap();
    }
    (game, typed)
}

#[test]
fn a_won_game_is_played_out_from_either_side() {
    let position = "d7,g7,g1 a7,a4,g4 w";
    let (start, _) = read_position(RULES.parse().unwrap(), position).unwrap();
    for (side, name) in [(Side::White, "white"), (Side::Black, "Black")] {
        let (game, typed) = perfect_game(RULES, start, side);
        let run = play(&[position, "--side", name, "--json"], &format!("{typed}hint\n"));
        assert!(run.err.contains("error: the game is over: White wins"), "{run:?}");
        let json = run.json();
        let (record, _) = read_record(start.rules(), json["record"].as_str().unwrap()).unwrap();
        assert_eq!((record.start(), record.moves(), &json["score"]), (start, game.moves(), &json!("1-0")));
    }
}

#[test]
fn a_capture_is_typed_with_its_move_or_after_it() {
    let opening = ["a1 b2 a4 b4"];
    let whole = moves(&opening, "a7xb2\n");
    assert_eq!((whole.len(), whole[4].as_str()), (6, "a7xb2"));
    for typed in ["a7\nxb2", "a7\r\nb2\r\n", "A7 × B2\n", "a7\na1\nb2\n", "a7\nundo\na7xb2\n"] {
        assert_eq!(moves(&opening, typed), whole, "{typed:?}");
    }
}

#[test]
fn mistakes_in_typing_are_explained_and_change_nothing() {
    let run = play(&["--json"], "undo\nd4\na1-a4\n\x1b[2J\nsave\n");
    for reason in
        ["no move to take back", "\"d4\" is not a point", "must place", "no move and no command", "name a file"]
    {
        assert!(run.err.contains(reason) && !run.err.contains('\x1b'), "{reason}: {run:?}");
    }
    assert_eq!(run.json()["moves"], json!([]));
}

#[test]
fn undo_takes_back_both_moves_and_a_hint_none() {
    assert_eq!(moves(&[], "a1\nundo\nhint\nd6\nresign\nundo\n"), moves(&[], "d6\n"));
    assert_eq!(moves(&["--side", "black"], "undo\n").len(), 1);
    let out = play(&["d7,g7,g1 a7,a4,g4 w"], "hint\n").ok();
    assert!(out.contains("Hint: g7-a1. White wins in 25 plies (13 moves).") && out.contains("7  B---"), "{out}");
}

#[test]
fn draw_rules_and_resignation_end_a_game() {
    let json = play(&["a1 g7 b2 f6 c3 e5 d7 d1", "--no-capture-limit", "1", "--json"], "a1-a4\nresign\n").json();
    assert!(json["score"] == "1/2-1/2" && json["record"].as_str().unwrap().contains("1 ply without a capture"));
    assert_eq!(play(&["--no-capture-limit", "1", "--json"], "d6\nresign\n").json()["score"], "0-1");

    let round = "a1-a4 g7-g4 a4-a1 g4-g7";
    let almost = format!("a1 g7 b2 f6 c3 e5 d7 d1 {round} a1-a4 g7-g4 a4-a1");
    assert!(!play(&[&almost], "").ok().contains("third repetition"));
    assert!(play(&[&almost], "g4-g7\n").ok().contains("Draw by the third repetition"));
}

#[test]
fn saving_never_replaces_a_file_of_the_users() {
    let folder = tempfile::tempdir().unwrap();
    let [mine, kept, copy] = ["mine", "kept", "a copy"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&mine, "precious").unwrap();
    play(&["--save", &mine], "d6\n").fails(2, "is in the way");
    play(&["--save", &format!("{mine}-no/such")], "d6\n").fails(4, "cannot write");

    let run = play(&["--save", &kept], &format!("save {copy}\nsave {mine}\nd6\nsave {copy}\nresign\n"));
    assert!(run.status == 0 && run.err.contains("is in the way"), "{run:?}");
    assert_eq!(fs::read_to_string(&mine).unwrap(), "precious");
    for (path, result) in [(kept, "0-1"), (copy, "*")] {
        let (record, _) = read_record(RULES.parse().unwrap(), &fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!((record.moves().len(), record.tag("Result")), (2, Some(result)));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn the_record_is_kept_after_each_move_until_someone_edits_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let mut child = command(&solved(&["--rules", RULES, "--depth"]));
    child.args(["play", "--rules", RULES, "--save"]).arg(&path);
    let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut to, mut from) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(to, "d6").unwrap();
    assert!(from.any(|line| line.unwrap().starts_with("Black plays")));
    assert!(fs::read_to_string(&path).unwrap().contains("1. d6 "));

    fs::write(&path, "my notes").unwrap();
    writeln!(to, "resign\nquit").unwrap();
    assert!(from.map(Result::unwrap).any(|line| line.starts_with("1. d6 ") && line.ends_with("0-1")));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("is in the way"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn results_are_enough_for_a_game_and_missing_ones_stop_it_before_it_begins() {
    let db = solved(&["--rules", RULES, "--results-only"]);
    let run = morris_with_input(&db, &["play", "--rules", RULES], b"d6\n");
    assert!(run.err.starts_with("note: with results alone") && run.ok().contains("Black plays"));

    let run = morris_with_input(&db, &["play", "--rules", "nine,stones=5"], b"d6\n");
    assert_eq!(run.out, "");
    run.fails(3, "`morris solve --rules nine,stones=5 --db ");
}

#[test]
fn a_level_is_chosen_and_hints_stay_perfect() {
    let json = play(&["--level", "1", "--json"], "d6\n").json();
    assert!(json["level"] == 1 && json["record"].as_str().unwrap().contains("[Level \"1\"]"), "{json}");
    assert!(play(&["--level", "1", "d7,g7,g1 a7,a4,g4 w"], "hint\n").ok().contains("Hint: g7-a1."));
    play(&["--level", "11"], "").fails(2, "they go from 1");
}

#[test]
fn a_hint_allows_for_the_limit() {
    let hint = |limit: &str| play(&["d7,g7,g1 a7,a4,g4 w", "--no-capture-limit", limit], "hint\n").ok();
    assert!(hint("25").contains(". White wins in 25 plies"));
    assert!(hint("24").contains(". White wins, unless the limit"));
    assert!(hint("3").contains(". Draw."));
}

#[test]
fn the_clock_has_one_limit() {
    let args = ["play", "--rules", "three,no-capture-limit=30", "--no-capture-limit", "50"];
    morris_with_input(tempfile::tempdir().unwrap().path(), &args, b"").fails(2, "give one of them");
}

#[test]
fn a_line_that_is_too_long_does_not_end_the_game() {
    let run = play(&[], &format!("{}\nd6\n", "x".repeat(2 * morris_game::notation::LONGEST_LINE)));
    assert!(run.err.contains("the line is too long"), "{run:?}");
    assert!(run.ok().contains("Black plays"));
}
