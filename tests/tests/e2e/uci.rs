//! `morris uci`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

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

/// The JSON of the last line, which is of this `kind`.
fn object(kind: &str, input: &str) -> Value {
    let lines = ask(input);
    let text = lines.last().unwrap().strip_prefix(&format!("info string sanmill_{kind} "));
    serde_json::from_str(text.unwrap_or_else(|| panic!("{lines:?}"))).unwrap()
}

#[track_caller]
fn assert_fields(object: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&object[name], value, "{name} in {object}");
    }
}

fn best(input: &str) -> String {
    ask(input).last().unwrap().split_once(" bestmove ").unwrap().1.into()
}

#[test]
fn the_handshake_takes_sanmills_options_in_any_spelling() {
    let options = ["Skill Level value 14", "MoveTimeMs value 0", "Clear Hash", "shuffling value 0", "Colour value red"];
    let lines =
        ask(&format!("uci\r\nsetoption name {}\n\nisready\nquit\nisready\n", options.join("\nsetoption name ")));
    assert!(lines[0].starts_with("id name morris"));
    assert!(lines.contains(&"option name PiecesCount type spin default 4 min 3 max 12".into()));
    assert_eq!(lines[lines.len() - 3..], ["uciok", "info string error: there is no option \"Colour\"", "readyok"]);
}

#[test]
fn the_default_of_every_option_leaves_the_rules_as_they_are() {
    let declared = ask("uci").into_iter().filter_map(|line| {
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(format!("setoption name {name} value {}\n", rest.split(' ').nth(2)?))
    });
    let lines = ask(&format!("{}statejson", declared.collect::<String>()));
    assert!(lines.len() == 1 && lines[0].contains(r#""rules":"nine,no-capture-limit=100,stones=4""#), "{lines:?}");
}

#[test]
fn options_change_the_rules_and_one_that_we_lack_stops_play() {
    let three = format!("{PLACED}\nsetoption name PiecesCount value 3\ngo");
    assert!(ask(&three)[0].contains("move 7, \"d7\": White has no stone left to place"));
    let rules = object("state", "setoption name May Fly value false\nsetoption name NMoveRule value 0\nstatejson");
    assert_eq!(rules["rules"], "nine,flying=no,stones=4");

    let lacking = "setoption name OneTimeUseMill value true\ngo";
    let refusal = "info string error: we have no rules with OneTimeUseMill = true";
    assert_eq!(ask(lacking), [refusal, "info depth 0 score cp 0 nodes 0 bestmove none"]);
    assert_ne!(best(&format!("{lacking}\nsetoption name OneTimeUseMill value false\ngo")), "none");
}

#[test]
fn a_low_skill_level_overlooks_a_deep_win() {
    let answer =
        |level: u8| ask(&format!("setoption name SkillLevel value {level}\nposition fen {WHITE_WINS}\ngo")).concat();
    assert_eq!([0, 1, 10, 30].map(|level| answer(level).contains("score mate 25")), [false, false, true, true]);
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
fn an_open_search_is_answered_when_it_is_called_for_and_only_once() {
    for (go, call) in [("infinite", "stop"), ("ponder wtime 9", "stop"), ("ponder", "ponderhit")] {
        let lines = ask(&format!("go {go}\nisready\n{call}\nisready\nstop\n"));
        assert!(lines.len() == 3 && lines[0] == "readyok" && lines[1].contains("bestmove"), "{lines:?}");
    }
    assert_eq!(ask("go wtime 9000 btime -3 winc 0 binc 0 movestogo 40"), ask("go"));
}

#[test]
fn a_repetition_is_counted_as_sanmills_referee_counts_it() {
    // The position just after the last placement, or of a FEN, is no occurrence.
    assert_ne!(best(&format!("{PLACED} {ROUND} {ROUND}\ngo")), "draw");
    let repeated = format!("{PLACED} {ROUND} {ROUND} a1-a4\ngo");
    assert_eq!(best(&repeated), "draw");
    assert_ne!(best(&format!("setoption name ThreefoldRepetitionRule value false\n{repeated}")), "draw");

    let set_up = format!("position fen a1,b2,c3,d7 d1,e5,f6,g7 w moves {ROUND} {ROUND}\ngo");
    assert_ne!(best(&set_up), "draw");
    assert_eq!(best(&format!("setoption name StrictRefereeProfile value mif-stable-moving-v1\n{set_up}")), "draw");
}

#[test]
fn the_state_and_whole_turns_come_as_json() {
    let pending = object("state", "position startpos moves a1 b2 a4 b4 a7\nstatejson");
    let expected = json!({
        "status": "ok", "side_to_move": "white", "action": "remove", "pending_removals": [1, 0],
        "legal_actions": ["xb2", "xb4"], "action_token_count": 5, "logical_plies_by_side": [2, 2], "terminal": false,
    });
    assert_fields(&pending, expected);

    let win_in_one = "position fen a7,d7,g4 a1,b2,e3 w";
    let turn = object("logical_turn", &format!("{win_in_one}\ngo logical nodes 1000"));
    let expected = json!({
        "status": "ok", "terminal": true, "winner": "white", "outcome_reason_code": "lose_fewer_than_three",
        "score_kind": "mate", "score": 1,
    });
    assert_fields(&turn, expected);
    let capture = turn["model_action"]["capture"].as_str().unwrap();
    assert_eq!(turn["full_turn_actions"], json!(["g4-g7", format!("x{capture}")]));
    let after = object("logical_turn", &format!("{win_in_one} moves g4-g7 xa1\ngo logical nodes 9"));
    assert_fields(&after, json!({ "status": "terminal", "full_turn_actions": [], "total_nodes": 0 }));
}

#[test]
fn a_strict_caller_gets_refusals_as_json_and_no_move() {
    let bad = "setoption name StrictFailurePolicy value true\nposition startpos moves a7 a7";
    let expected = json!({ "code": "position_history_illegal_action", "action_index": 1, "token": "a7" });
    assert_fields(&object("error", bad), expected);
    assert_fields(&object("error", &format!("{bad}\ngo")), json!({ "code": "position_unavailable", "command": "go" }));
    assert_eq!(object("state", &format!("{bad}\nstatejson"))["status"], "position_unavailable");
}

#[test]
fn a_blocked_side_passes_aloud_or_as_sanmill_has_it_in_silence() {
    let rules = "three,blocked=pass,diagonals=no,stones=4";
    let db = solved(&["--rules", rules]);
    let best = |input: String| {
        let out = morris_with_input(&db, &["uci", "--rules", rules], format!("{input}\ngo").as_bytes()).ok();
        assert_eq!(out.lines().count(), 1, "{out}");
        out.split_whitespace().last().unwrap().to_string()
    };
    // White's stones on a3, b2 and c1 hem Black in.
    let blocked = "position fen a3,b2,c1 a1,a2,b1 b";
    let is_whites = |action: String| ["a3-", "b2-", "c1-"].iter().any(|from| action.starts_with(from));
    assert_eq!(best(blocked.into()), "pass");
    assert!(is_whites(best(format!("{blocked} moves pass"))));
    assert!(is_whites(best(format!("setoption name StalemateAction value 1\n{blocked}"))));
    assert_eq!(best(format!("{blocked} moves c1-c2")), "b1-c1");
}

#[test]
fn the_clock_ends_a_game_at_its_limit() {
    let limited = |plies: u32| best(&format!("setoption name NMoveRule value {plies}\n{PLACED} {ROUND}\ngo"));
    assert_eq!([3, 4, 5, 0].map(|plies| limited(plies) == "draw"), [true, true, false, false]);
    let late = WHITE_WINS.replace(" 0 20", " 99 90");
    assert_ne!(best(&format!("position fen {late}\ngo")), "draw");
    assert_eq!(best(&format!("position fen {late} moves g7-a1\ngo")), "draw");
}

#[test]
fn no_win_is_announced_that_the_clock_takes_away() {
    for content in ["--distance", "--depth", "--results-only"] {
        let db = solved(&["--rules", RULES, content]);
        for clock in [97, 99] {
            let late = WHITE_WINS.replace(" 0 20", &format!(" {clock} 90"));
            let input = format!("position fen {late}\neval\ngo topn 3\ngo logical\n");
            let out = morris_with_input(&db, &["uci", "--rules", RULES], input.as_bytes()).ok();
            assert_eq!(out.matches("score cp 0").count(), 5, "{content}: {out}");
            assert!(out.contains(r#""score_kind":"cp","score":0,"#), "{content}: {out}");
        }
    }
}

#[test]
fn a_win_in_doubt_scores_less_as_the_clock_runs() {
    let score =
        |clock: u8| ask(&format!("position fen {}\neval", WHITE_WINS.replace(" 0 20", &format!(" {clock} 90"))));
    assert_eq!([75, 76].map(score), [["info eval score mate 25"], ["info eval score cp 19"]]);
}

#[test]
fn a_bad_position_gets_its_reason_and_no_move() {
    let lines = ask("position startpos moves a7 a7\ngo\nposition startpos\ngo fast\n\x1b[2J\n");
    assert_eq!(lines[0], "info string error: move 2, \"a7\": a7 is occupied");
    assert!(lines[1].contains("the last position was refused") && lines[2].ends_with("bestmove none"), "{lines:?}");
    assert!(lines[3].contains("\"fast\" is passed over"), "{lines:?}");
    assert!(lines[4].contains("bestmove") && !lines[4].ends_with("none"), "{lines:?}");
    assert_eq!(lines[5], r#"info string error: "\u{1b}[2J" is not a command"#);
}

#[test]
fn results_alone_are_enough_to_play() {
    let input = format!("uci\nposition fen {BLACK_WINS}\neval\ngo topn 2\n");
    let db = solved(&["--rules", RULES, "--results-only"]);
    let out = morris_with_input(&db, &["uci", "--rules", RULES], input.as_bytes()).ok();
    assert!(out.contains("info string note: with results alone") && out.contains("info eval score cp -80\n"), "{out}");
    assert!(out.contains("info topn rank 2 ") && out.contains(" bestmove g7-"), "{out}");
}

#[test]
fn missing_tables_are_announced_and_end_the_first_search() {
    let empty = tempfile::tempdir().unwrap();
    let run = morris_with_input(empty.path(), &["uci", "--rules", RULES], b"uci\ngo\nisready\n");
    assert!(run.out.contains("info string warning: the opponent needs the tables"), "{run:?}");
    assert!(!run.out.contains("bestmove") && !run.out.contains("readyok"), "{run:?}");
    run.fails(3, "morris solve --rules nine,stones=4 --db ");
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

#[test]
fn a_line_that_is_too_long_is_an_error_and_no_move_is_given_for_the_position_before() {
    let long = "d6 ".repeat(morris_game::notation::LONGEST_LINE);
    let lines = ask(&format!("position fen {WHITE_WINS}\nposition startpos moves {long}\ngo\nisready\n"));
    assert!(lines[0].contains("too long") && lines[1].contains("send the position again"), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "readyok");
}
