//! `morris probe --batch`.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use fastrand::Rng;
use morris_db::Database;
use morris_game::Position;
use morris_game::notation::{LONGEST_LINE, sanmill_fen};

use crate::harness::{Run, command, morris, morris_with_input, solved};

const RULES: &str = "nine,stones=4";
const BATCH: [&str; 4] = ["probe", "--rules", RULES, "--batch"];
const WIN_IN_ONE: &str = "a7,d7,g4 a1,b2,e3 w";

fn tables() -> PathBuf {
    solved(&["--rules", RULES, "--depth"])
}

fn batch(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    morris_with_input(&tables(), &[&BATCH, args].concat(), input.as_ref())
}

fn spawn() -> Child {
    command(&tables()).args(BATCH).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Positions from random play, some with a capture pending, and the lines that answer them.
fn samples(count: usize) -> (Vec<Position>, String) {
    let (database, mut rng) = (Database::open(tables()).unwrap(), Rng::with_seed(5));
    let start = Position::start(RULES.parse().unwrap());
    let next = |position: &Position| {
        let Some(mv) = rng.choice(position.moves()).filter(|_| rng.u8(..20) > 0) else { return Some(start) };
        let text = mv.to_string();
        let step = text.split('x').next().filter(|step| !step.is_empty()).unwrap_or(&text);
        position.play_partial(position.parse_move(step).unwrap()).ok()
    };
    let positions: Vec<Position> = std::iter::successors(Some(start), next).take(count).collect();
    let answer = |position| {
        let value = database.exact_value(position).unwrap();
        format!("{}\t{}\n", value.outcome(), value.plies().map_or("-".into(), |plies| plies.to_string()))
    };
    let answers = positions.iter().map(answer).collect();
    (positions, answers)
}

#[test]
fn answers_keep_the_order_of_a_long_input() {
    let (positions, answers) = samples(5000);
    let input: String = positions.iter().map(|position| format!("{position}\n")).collect();
    for threads in ["1", "4"] {
        assert_eq!(batch(&["--threads", threads], &input).ok(), answers);
    }
}

#[test]
fn tables_give_the_same_answers_however_they_are_saved() {
    let (positions, answers) = samples(200);
    assert!(positions.iter().any(|position| position.pending() > 0));
    let table = |header: &str, row: &dyn Fn(&Position, &[&str]) -> String| {
        let rows = positions.iter().map(|p| row(p, &p.to_string().split(' ').collect::<Vec<&str>>()) + "\r\n\r\n");
        format!("{header}\r\n{}", rows.collect::<String>())
    };
    let quoted = |cells: &[&str]| {
        let cells = cells.iter().map(|cell| if cell.contains(',') { format!("\"{cell}\"") } else { cell.to_string() });
        cells.collect::<Vec<String>>().join(",")
    };
    let tabs =
        table("white\tblack\twhite_hand\tblack_hand\tto_move\tresult", &|_, cells| cells.join("\t") + "\twin\t3");
    for text in [
        tabs.clone(),
        tabs.to_uppercase(),
        tabs.replace('-', ""),
        format!("sep=;\n{};;;;", tabs.replace('\t', ";")),
        table("", &|_, cells| cells.join("\t") + "\tdraw"),
        table("", &|_, cells| quoted(cells)),
        table("Weiß;Schwarz;Hand;Hand;Zug", &|_, cells| cells.join(";")),
        table(",White,Black,White hand,Black hand,To move", &|_, cells| format!("7,{}", quoted(cells))),
        table("", &|position, _| format!("{position}\twin\t9")),
        table("position\tbest_move", &|position, _| format!("{position}\td6")),
        table("", &|position, _| serde_json::json!({ "position": position.to_string(), "plies": 5 }).to_string()),
        table("", &|position, _| format!("\"{position}\",draw")),
        table("position", &|position, _| position.to_string()),
        table("id;fen;note", &|position, _| format!("1;{};\"two\nlines\"", sanmill_fen(position).unwrap())),
    ] {
        assert_eq!(batch(&[], &text).ok(), answers, "{text}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let titled = format!("\u{feff}My puzzles, 2024\r\n\r\n{tabs}");
    std::fs::write(&file, titled.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap();
    assert_eq!(batch(&[file.path().to_str().unwrap()], "").ok(), answers);
}

#[test]
fn a_bad_line_has_its_place_in_the_output_and_sets_the_status() {
    let long = "x".repeat(3 * LONGEST_LINE);
    let run = batch(&[], format!("nonsense\n{WIN_IN_ONE}\nd6\t-\t3\t4\tz\n{long}\nd6 \u{1b}\n{WIN_IN_ONE}"));
    let expected = [
        "error\tline 1: \"nonsense\" is not a move",
        "win\t1",
        "error\tline 3: bad position: \"z\" is not a side",
        "error\tline 4: the line is too long",
        "error\tline 5: at move 1 (ply 2): \"\\u{1b}\"",
        "win\t1",
    ];
    assert_eq!((run.status, run.out.lines().count(), &*run.err), (2, expected.len(), ""));
    assert!(run.out.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{}", run.out);

    let empty = tempfile::tempdir().unwrap();
    morris_with_input(empty.path(), &BATCH, b"d6\nzz").fails(3, "morris solve");
    morris_with_input(empty.path(), &BATCH, b"zz\nd6").fails(2, "morris solve");
    batch(&["absent.tsv"], "").fails(2, "cannot read absent.tsv");
}

#[test]
fn json_gives_the_object_of_a_single_probe_for_each_line() {
    let run = batch(&["--json"], format!("{WIN_IN_ONE}\nzz\n"));
    let lines: Vec<serde_json::Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.status, lines.len(), lines[1]["error"]["kind"].as_str()), (2, 2, Some("input")));
    assert_eq!(lines[0], morris(&tables(), &["probe", "--rules", RULES, "--json", WIN_IN_ONE]).json());
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let mut child = spawn();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for end in ["\n", "\r\n\n", "\n "] {
        input.write_all(format!("{WIN_IN_ONE}{end}").as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "win\t1");
    }
    drop(input);
    assert!(output.next().is_none() && child.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_batch_while_its_input_stays_open() {
    let mut child = spawn();
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // Tests that start commands at the same moment may hold the pipe open for an instant, so one line may not do.
    while input.write_all(b"start\n").is_ok() {}
    assert!(child.wait().unwrap().success());
}

#[test]
fn comments_are_skipped_and_a_heading_is_no_position() {
    let run = batch(&[], format!("# 3 against 3\n#d6\n3,3:\n{WIN_IN_ONE}  # then g4-g7\n"));
    assert!(run.out.starts_with("error\tline 3: \"3:\" is not a move") && run.out.ends_with("\nwin\t1\n"), "{run:?}");
    assert_eq!((run.out.lines().count(), &*run.err), (2, ""));
    assert_eq!(batch(&[], format!("#\tposition\n# 3 against 3\n#1\t{WIN_IN_ONE}\n")).ok(), "win\t1\n");
}

#[test]
fn what_only_its_looks_tell_from_a_position_gets_a_note() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, note) in [
        (format!("Without flying\n\nposition\n{WIN_IN_ONE}"), "line 1: it is skipped as a title"),
        (format!("Stellung;Wert\n{WIN_IN_ONE};win"), "line 1: it is skipped as a header"),
        (format!("position,rules\n\"{WIN_IN_ONE}\",Dooz"), "line 2: the row's rules are not known"),
        (format!("position;clock\n{WIN_IN_ONE};7"), "line 2: clock=7 is skipped"),
    ] {
        std::fs::write(&file, &text).unwrap();
        let run = batch(&[file.path().to_str().unwrap()], "");
        assert!(run.err.starts_with(&format!("note: {note}")) && run.err.lines().count() == 1, "{run:?}");
        assert_eq!(run.ok().lines().count(), 1);
    }
}

#[test]
fn the_memory_may_have_cells_of_its_own() {
    for text in [
        "position\tclock\na7,d7,g4 a1,b2,e3 w\t31",
        "white;black;to_move;clock\na7,d7,g4;a1,b2,e3;w;31,0",
        "a7,d7,g4\ta1,b2,e3\t0\t0\tw\tclock=31\tdraw",
    ] {
        let args = ["probe", "--rules", "nine,stones=4,no-capture-limit=30", "--batch"];
        let run = morris_with_input(&tables(), &args, text.as_bytes());
        assert!(run.out.contains("the clock stands at 31, past the limit of 30 plies"), "{run:?}");
    }
}

#[test]
fn hands_and_pending_captures_are_read_from_their_columns() {
    let answer = |text: &str| batch(&["--json"], text).json()["position"].clone();
    let columns = "white,black,to_move,in_hand_white,in_hand_black\n\"a7,d7\", \"b2,e3\",w,2,2";
    assert_eq!(answer(columns), "a7,d7 b2,e3 2 2 w");
    let pending = "white;black;white_hand;black_hand;side;pending\na7,d7,g7;b2,e3;1;2;w;1";
    assert_eq!(answer(pending), "a7,d7,g7 b2,e3 1 2 w x");
    assert_eq!(answer("White,Black,Moves\nAda,Bo,d6 f4"), "d6 f4 3 3 w");
}

#[test]
fn a_cell_that_could_change_the_answer_is_refused() {
    for (text, reason) in [
        ("white;black;to_move;left_w;left_b\na7,d7,g4;a1,b2,e3;w;1;1", "\"1\" in the column \"left_w\" could be one"),
        ("a7,d7,g4 a1,b2,e3 w\t1\t1", "the position has no hands"),
        (r#"{"position":"a7,d7,g4 a1,b2,e3 w","hands":[1,1]}"#, "the position has no hands"),
        ("position;white_hand\na7,d7,g4 a1,b2,e3 w;1", "does not agree with the position"),
        ("position;to_move\nd6;w", "does not agree with the position"),
        ("1,1 a7,d7,g4 a1,b2,e3 w", "the form with the hands, \"1,1\", before the stones"),
        ("d6\tf4", "the cell \"f4\" could be a move"),
        ("position;moves\nstart;d6 f4", "in the column \"moves\" could be a move"),
        ("position,result\na7,d7,g4 a1,b2,e3 w,win", "more cells than the header"),
        ("name,position\n\"open,d6\nnext,f4", "line 2: a cell begins with a quote that is never closed"),
        (r#"{"board":"d6"}"#, "no field named position"),
    ] {
        let run = batch(&[], text);
        assert!(run.out.starts_with("error\t") && run.out.lines().count() == 1, "{text}: {run:?}");
        run.fails(2, reason);
    }
}

#[test]
fn a_line_break_in_a_cell_before_the_position_loses_no_row() {
    let text = format!("name,position\n\"one,\n\n\"\"two\"\"\",\"{WIN_IN_ONE}\"\nthree,\"{WIN_IN_ONE}\"\n");
    assert_eq!(batch(&[], text).ok(), "win\t1\nwin\t1\n");
}
