//! Traps, `morris openings`, `morris puzzles` and `morris review --summary`.

use std::collections::HashSet;
use std::path::PathBuf;

use morris_db::Database;
use morris_engine::traps::{Horizon, Traps};
use morris_game::notation::read_position;
use morris_game::{Move, Outcome, Position, Value};
use serde_json::json;

use crate::harness::{Run, morris, morris_with_input, solved};

const RULES: &str = "five";

fn results() -> PathBuf {
    solved(&["--rules", RULES])
}

fn plies() -> PathBuf {
    solved(&["--rules", RULES, "--depth"])
}

fn run(db: PathBuf, args: &[&str]) -> Run {
    morris(&db, &[args, &["--rules", RULES]].concat())
}

fn position(text: &str) -> Position {
    read_position(RULES.parse().unwrap(), text).unwrap().0
}

fn words(list: &serde_json::Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

/// The figure as the manual defines it, with no memory and no short cuts.
fn plain_risk(db: &Database, position: &Position, moves: u8) -> f64 {
    let is_draw = |position: &Position| db.outcome(position).unwrap() == Outcome::Draw;
    let (mut weighted, mut weights) = (0.0, 0.0);
    for (mv, next) in position.successors() {
        let gain = i32::from(mv.is_capture()) - i32::from(next.moves().iter().any(|reply| reply.is_capture()));
        let risk = if !is_draw(&next) {
            1.0
        } else if moves == 1 {
            0.0
        } else {
            let follow_ups = next.successors().into_iter().filter(|(_, after)| is_draw(after));
            follow_ups.map(|(_, after)| plain_risk(db, &after, 1)).fold(0.0, f64::max)
        };
        weighted += 8_f64.powi(gain) * risk;
        weights += 8_f64.powi(gain);
    }
    weighted / weights
}

#[test]
fn traps_are_as_the_manual_defines_them_and_alike_in_every_image() {
    let db = Database::open(results()).unwrap();
    let mut greatest: f64 = 0.0;
    for (horizon, moves) in [(Horizon::OneMove, 1), (Horizon::TwoMoves, 2)] {
        let (start, mut traps) = (position("c4 c2"), Traps::new(&db, horizon));
        for (mv, trap) in traps.of_moves(&start).unwrap() {
            let next = start.play(mv).unwrap();
            assert!((trap - plain_risk(&db, &next, moves)).abs() < 1e-5, "{mv}");
            assert!(next.images().all(|image| traps.of_position(&image).unwrap() == Some(trap)), "{mv}");
            greatest = greatest.max(trap);
        }
    }
    assert!(greatest > 0.0);
}

#[test]
fn probe_gives_the_drawing_moves_a_trap_on_request() {
    let json = run(results(), &["probe", "c4 c2 a1", "--traps", "--json"]).json();
    let moves = json["moves"].as_array().unwrap();
    assert!(moves.iter().all(|mv| mv["trap"].is_f64() == (mv["result"] == "draw")), "{json}");
    assert!(run(results(), &["probe", "--traps"]).ok().contains("a casual Black goes wrong within two moves:"));
    assert!(!run(results(), &["probe", "--json"]).ok().contains("trap"));
}

#[test]
fn openings_stand_for_every_sequence_once_and_are_ranked() {
    let json = run(results(), &["openings", "--plies", "3", "--horizon", "1", "--json"]).json();
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(lines.iter().map(|line| line["count"].as_u64().unwrap()).sum::<u64>(), position("").perft(3));

    let mut seen = HashSet::new();
    for line in lines {
        let end = position(&words(&line["moves"]).join(" "));
        assert_eq!(line["position"], end.to_string());
        assert!(!seen.contains(&end), "{line}");
        seen.extend(end.images());
    }
    let traps: Vec<f64> = lines.iter().filter_map(|line| line["trap"].as_f64()).collect();
    assert!(traps.is_sorted_by(|a, b| a >= b) && traps.first() > traps.last(), "{traps:?}");
    run(results(), &["openings", "--plies", "12"]).fails(2, "ask for fewer");
}

#[test]
fn puzzles_come_from_games_and_have_one_solution_with_or_without_plies() {
    let args = ["puzzles", "--count", "6", "--plies", "3..7", "--seed", "1", "--json"];
    let out = run(results(), &args).ok();
    assert_eq!((out.lines().count(), run(plies(), &args).ok()), (6, out.clone()));

    let db = Database::open(plies()).unwrap();
    let steps = |moves: &[Move]| moves.iter().map(|mv| (mv.from(), mv.to())).collect::<HashSet<_>>().len();
    for puzzle in out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let (mut now, solution) = (position(&words(&puzzle["game"]).join(" ")), words(&puzzle["solution"]));
        assert_eq!([&puzzle["position"], &puzzle["plies"]], [&json!(now.to_string()), &json!(solution.len())]);
        assert!((3..=7).contains(&solution.len()), "{puzzle}");
        let winning = db.move_outcomes(&now).unwrap().into_iter().filter(|&(_, outcome)| outcome == Outcome::Win);
        assert_eq!(steps(&winning.map(|(mv, _)| mv).collect::<Vec<Move>>()), 1, "{puzzle}");

        for (left, text) in (1..=solution.len() as u16).rev().zip(solution) {
            let (mv, ranked) = (now.parse_move(text).unwrap(), db.exact_moves(&now).unwrap());
            assert_eq!(ranked[0].1, Value::in_plies(left), "{puzzle}");
            let best: Vec<Move> = ranked.iter().filter(|found| found.1 == ranked[0].1).map(|found| found.0).collect();
            let choices = if left == 1 { steps(&best) } else { best.len() };
            assert!(best.contains(&mv) && (left % 2 == 0 || choices == 1), "{puzzle}");
            now = now.play(mv).unwrap();
        }
    }
}

fn puzzles(options: &str) -> Vec<serde_json::Value> {
    let args: Vec<&str> = ["puzzles", "--json"].into_iter().chain(options.split(' ')).collect();
    run(results(), &args).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_sheet_varies_in_material_and_length() {
    let sheet = puzzles("--count 12");
    let tables: HashSet<_> =
        sheet.iter().map(|puzzle| position(puzzle["position"].as_str().unwrap()).table()).collect();
    let lengths: HashSet<_> = sheet.iter().map(|puzzle| &puzzle["plies"]).collect();
    assert!(tables.len() >= 6 && lengths.len() >= 3, "{tables:?} {lengths:?}");
}

#[test]
fn puzzles_keep_to_their_tables_and_conditions_and_one_move_may_hold_a_draw() {
    let db = Database::open(results()).unwrap();
    for (options, table, goal) in
        [("5-4 --where a1=mover", "5-4", Outcome::Win), ("4-4 --result draw --where a1=mover", "4-4", Outcome::Draw)]
    {
        let sheet = puzzles(&format!("--count 4 {options}"));
        assert_eq!(sheet.len(), 4);
        for puzzle in sheet {
            let start = position(puzzle["position"].as_str().unwrap());
            let a1 = start.rules().board().point("a1").unwrap();
            assert!(
                start.table().to_string() == table && start.stones(start.to_move()).contains(a1) && start.is_possible()
            );
            let good: Vec<Move> =
                db.move_outcomes(&start).unwrap().iter().filter(|found| found.1 == goal).map(|found| found.0).collect();
            let first = start.parse_move(words(&puzzle["solution"])[0]).unwrap();
            assert!(good.contains(&first) && (goal == Outcome::Win || good.len() == 1), "{puzzle}");
        }
    }
    run(results(), &["puzzles", "--result", "draw", "--plies", "3"]).fails(2, "a draw is to have a length");
    run(results(), &["puzzles", "--result", "loss"]).fails(2, "every move loses");
}

#[test]
fn a_sheet_can_be_made_of_ones_own_positions() {
    let made = &puzzles("--count 1")[0];
    let own =
        |text: &str| morris_with_input(&results(), &["puzzles", "--from", "-", "--rules", RULES], text.as_bytes());
    let sheet = own(&format!("{}\n# the opening\nc4\n", made["position"].as_str().unwrap())).ok();
    let moves = made["plies"].as_u64().unwrap().div_ceil(2);
    assert!(
        sheet.contains(&format!("to play and win in {moves} moves")) && sheet.contains("Black to play and draw"),
        "{sheet}"
    );
    assert!(sheet.lines().last().unwrap().contains("(or "), "{sheet}");
    own("c4\na1 c1 a3 b2 a5xc1\n").fails(2, "line 2: there is no puzzle where every move loses");
    own("").fails(2, "has no position");
}

#[test]
fn an_ending_is_practised_from_a_won_position_of_its_table() {
    let db = Database::open(results()).unwrap();
    let start =
        |seed: &str| run(results(), &["play", "--ending", "5-4", "--seed", seed, "--json"]).json()["position"].clone();
    let first = position(start("1").as_str().unwrap());
    assert_eq!((first.table().to_string(), db.outcome(&first).unwrap()), ("5-4".into(), Outcome::Win));
    assert!(start("1") == first.to_string() && start("2") != start("1"));
    run(results(), &["play", "--ending", "9-4"]).fails(2, "has no table 9-4");
    run(results(), &["play", "--ending", "0-0+5-5"]).fails(2, "never wins");
}

#[test]
fn a_position_is_drawn_without_tables() {
    let picture = morris(crate::harness::scratch().path(), &["probe", "--svg", "d6 f4"]).ok();
    assert!(picture.starts_with("<svg") && picture.matches(r#"r="14""#).count() == 2, "{picture}");
}

#[test]
fn a_sheet_has_a_diagram_and_then_a_solution_for_each_puzzle() {
    let html = run(results(), &["puzzles", "--count", "3", "--html"]).ok();
    let (diagrams, solutions) = html.split_once("Solutions").unwrap();
    assert_eq!([diagrams.matches("<svg").count(), solutions.matches("<li>").count()], [3, 3]);
}

#[test]
fn puzzles_that_cannot_be_found_say_why() {
    run(results(), &["puzzles", "--plies", "21..25"]).fails(3, "morris solve --depth --rules five");
    run(results(), &["puzzles", "--plies", "4"]).fails(2, "odd number");
    run(results(), &["puzzles", "--html", "--json"]).fails(2, "choose one");
}

#[test]
fn a_summary_counts_by_side_and_phase_and_goes_on_after_a_bad_game() {
    let rules = "nine,stones=4";
    let thrown = "[Position \"a7,d7,g4 a1,d1,e3 w\"]\n1. g4-b2 e3-g1xb2 0-1\n\n";
    let games = format!("{thrown}1. d6 d6 *\n\n{thrown}1. d6 f4 *\n");
    let review = |args: &[&str]| {
        let args = [&["review", "--summary", "--rules", rules], args].concat();
        morris_with_input(&solved(&["--rules", rules]), &args, games.as_bytes())
    };
    let run = review(&["--json"]);
    let json: serde_json::Value = serde_json::from_str(run.out.lines().last().unwrap()).unwrap();
    assert_eq!((run.status, &json["games"]), (2, &json!(3)));
    let flying = json!({"moves": 2, "at_stake": 2, "mistakes": 2, "accuracy": 0.0,
        "win_to_draw": 0, "win_to_loss": 2, "draw_to_loss": 0});
    assert_eq!(json["white"]["flying"], flying);
    assert_eq!([&json["black"]["all"]["moves"], &json["black"]["all"]["accuracy"]], [&json!(3), &json!(1.0)]);
    assert!(json["white"]["moving"]["accuracy"].is_null());
    assert!(review(&[]).out.contains("33.3%"));
}
