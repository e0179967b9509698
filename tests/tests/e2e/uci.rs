//! `morris uci`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::harness::{command, morris_with_input, solved};

const RULES: &str = "nine,stones=4";
/// White has d7, g7 and g1, Black a7, a4 and g4. White is to move, and wins in 25 plies.
const WHITE_WINS: &str = "********/********/OO@O**@@ w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 20 ids:nodes";
/// The same with the colours exchanged.
const BLACK_WINS: &str = "********/********/@@O@**OO b m s 3 0 3 0 0 0 -1 -1 -1 -1 0 20";
const PLACED: &str = "position startpos moves a1 g7 b2 f6 c3 e5 d7 d1";
const ROUND: &str = "a1-a4 g7-g4 a4-a1 g4-g7";

/// The lines that the engine answers with.
fn ask(input: &str) -> Vec<String> {
    let db = solved(&["--rules", RULES, "--depth"]);
    let out = morris_with_input(&db, &["uci", "--rules", RULES, "--seed", "1"], input.as_bytes()).ok();
    out.lines().map(String::from).collect()
}

fn best(input: &str) -> String {
    ask(input).last().unwrap().split_once(" bestmove ").unwrap().1.into()
}

#[test]
fn the_handshake_takes_options_that_it_does_not_have() {
    let lines = ask("uci\r\nsetoption name SkillLevel value 14\n\nisready\nquit\nisready\n");
    assert!(lines[0].starts_with("id name morris"));
    let [.., done, unknown, ready] = lines.as_slice() else { panic!("{lines:?}") };
    assert_eq!([done, ready], ["uciok", "readyok"]);
    assert!(unknown.starts_with("info string error: there is no option \"SkillLevel\""), "{unknown}");
}

#[test]
fn scores_are_from_the_side_of_white() {
    for (fen, plies) in [(WHITE_WINS, 25), (BLACK_WINS, -25)] {
        let lines =
            ask(&format!("position fen {fen}\ngo movetime 10\neval\nposition fen {fen} moves g7-a1\ngo depth 2"));
        assert!(lines[0].starts_with(&format!("info depth 25 score mate {plies} nodes ")), "{lines:?}");
        assert_eq!(lines[1], format!("info eval score mate {plies}"));
        assert!(lines[2].starts_with(&format!("info depth 24 score mate {} nodes ", plies / 25 * 24)), "{lines:?}");
    }
}

#[test]
fn a_caller_plays_out_a_win_one_action_at_a_time() {
    let mut engine = command(&solved(&["--rules", RULES, "--depth"]));
    let mut engine =
        engine.args(["uci", "--rules", RULES]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut to, mut from) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut actions: Vec<String> = Vec::new();
    while actions.last().is_none_or(|action| action != "none") && actions.len() < 30 {
        writeln!(to, "position fen {WHITE_WINS} moves {}\ngo", actions.join(" ")).unwrap();
        actions.push(from.next().unwrap().unwrap().split_once(" bestmove ").unwrap().1.into());
    }
    drop(to);
    assert!(engine.wait().unwrap().success());
    assert_eq!(actions.len(), 27, "{actions:?}");
    assert!(actions[..25].iter().all(|action| !action.contains('x')) && actions[25].starts_with('x'), "{actions:?}");
}

#[test]
fn topn_ranks_actions_and_begins_with_the_best_move() {
    let lines = ask("go topn 5 movetime 200");
    assert_eq!(lines.len(), 6);
    let chosen = lines[5].rsplit(' ').next().unwrap();
    assert_eq!(lines[0], format!("info topn rank 1 move {chosen} score cp 0"));
    // The mill at a7 has two captures to choose from, and is one action.
    let lines = ask("position startpos moves a1 b2 a4 b4\ngo topn 99");
    assert_eq!((lines.len(), lines.iter().filter(|line| line.contains(" move a7 ")).count()), (21, 1));
    assert_eq!(ask("position startpos moves a1 b2 a4 b4 a7\ngo topn 99").len(), 3);
}

#[test]
fn an_infinite_search_is_answered_at_stop_and_only_once() {
    let lines = ask("go infinite\nisready\nstop\nisready\nstop\n");
    assert!(lines.len() == 3 && lines[0] == "readyok" && lines[1].contains("bestmove"), "{lines:?}");
}

#[test]
fn draw_rules_end_a_game() {
    let repeated = format!("{PLACED} {ROUND} {ROUND}\ngo");
    assert_eq!(best(&repeated), "draw");
    assert_ne!(best(&format!("setoption name ThreefoldRepetitionRule value false\n{repeated}")), "draw");
    let limited = |plies: u32| best(&format!("setoption name NMoveRule value {plies}\n{PLACED} {ROUND}\ngo"));
    assert_eq!([4, 5, 0].map(|plies| limited(plies) == "draw"), [true, false, false]);
    let late = WHITE_WINS.replace(" 0 20", " 99 90");
    assert_ne!(best(&format!("position fen {late}\ngo")), "draw");
    assert_eq!(best(&format!("position fen {late} moves g7-a1\ngo")), "draw");
}

#[test]
fn a_bad_position_gets_its_reason_and_no_move() {
    let lines = ask("position startpos moves a7 a7\ngo\nposition startpos\ngo wtime 5\n\x1b[2J\n");
    assert_eq!(lines[0], "info string error: move 2, \"a7\": a7 is occupied");
    assert!(lines[1].ends_with("bestmove none") && lines[2].contains("\"wtime\" is passed over"), "{lines:?}");
    assert!(lines[3].contains("bestmove") && !lines[3].ends_with("none"), "{lines:?}");
    assert_eq!(lines[4], r#"info string error: "\u{1b}[2J" is not a command"#);
}

#[test]
fn missing_tables_are_announced_and_end_the_first_search() {
    let args = ["uci", "--rules", "nine,stones=5"];
    let run = morris_with_input(&solved(&["--rules", RULES]), &args, b"uci\ngo\nisready\n");
    assert!(run.out.contains("info string warning: the opponent needs the tables"), "{run:?}");
    assert!(!run.out.contains("bestmove") && !run.out.contains("readyok"), "{run:?}");
    run.fails(3, "morris solve --rules nine,stones=5 --db ");
}

#[test]
fn a_double_mill_takes_a_search_for_each_capture_and_a_full_board_has_no_move() {
    let rules = "three,diagonals=no,double-mill=2,stones=5";
    let db = solved(&["--rules", rules, "--depth"]);
    let ask = |moves: &str| {
        let input = format!("position startpos moves {moves}\ngo topn 9");
        morris_with_input(&db, &["uci", "--rules", rules], input.as_bytes()).ok()
    };
    let mut moves = String::from("a2 b2 a3 b3 b1 c2 c1 c3 a1");
    for stones in [4, 3] {
        let answer = ask(&moves);
        let action = answer.split_whitespace().last().unwrap();
        assert!(action.starts_with('x') && action.len() == 3 && answer.lines().count() == stones + 1, "{answer}");
        moves = format!("{moves} {action}");
    }
    assert!(!ask(&moves).contains("bestmove x"));
    assert_eq!(ask("a1 a2 a3 b1 b2 b3 c2 c1 c3"), "info depth 0 score cp 0 nodes 0 bestmove none\n");
}
