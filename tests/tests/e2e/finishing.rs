//! Won games, played from results alone, from distances, and under a limit; and games with a pass.

use std::num::NonZeroUsize;

use fastrand::Rng;
use morris_db::Database;
use morris_engine::advice::Advice;
use morris_engine::game::{Ending, Game};
use morris_engine::line::{Line, Stop};
use morris_engine::opponent::Opponent;
use morris_game::notation::{Record, read_position};
use morris_game::{Move, Outcome, Position};
use morris_tests::Solution;
use rayon::prelude::*;

use crate::harness::{morris, morris_with_input, solved, solved_copy};

fn open(args: &[&str]) -> Database {
    Database::open(solved(args)).unwrap()
}

/// The positions of random games, without end.
fn wander(rules: &str) -> impl Iterator<Item = Position> + use<> {
    let (start, mut rng) = (Position::start(rules.parse().unwrap()), Rng::with_seed(3));
    std::iter::successors(Some(start), move |position| {
        let next = rng.choice(position.successors()).filter(|_| rng.u8(..40) > 0);
        Some(next.map_or(start, |(_, next)| next))
    })
}

fn wins(db: &Database, rules: &str, count: usize) -> Vec<Position> {
    wander(rules).filter(|position| db.outcome(position).unwrap() == Outcome::Win).step_by(7).take(count).collect()
}

/// How the game ends when `winner` plays against the best defence that `defence` knows.
fn play_out(winner: Opponent, defence: &Database, start: Position, limit: usize) -> Ending {
    let mut game = Game::new(start);
    loop {
        if let Some(ending) = game.ending(NonZeroUsize::new(limit)) {
            return ending;
        }
        let position = game.position();
        let mv = if position.to_move() == start.to_move() {
            winner.choose(&game).unwrap().unwrap().mv
        } else {
            assert_eq!(defence.outcome(&position).unwrap(), Outcome::Loss, "{}", game.record());
            defence.answers(&position).unwrap()[0].0
        };
        game.play(mv).unwrap();
    }
}

#[test]
fn results_alone_keep_every_win_and_finish_it_against_the_longest_defence() {
    let (results, plies) = (open(&["--rules", "five", "--results-only"]), open(&["--rules", "five", "--depth"]));
    for start in wins(&plies, "five", 12) {
        let opponent = Opponent::new(&results, &start, 0).unwrap();
        assert_eq!(play_out(opponent, &plies, start, 200), Ending::Won(start.to_move()), "{start}");
        // Without a search it may not finish, but the defence finds itself lost to the end.
        assert_ne!(play_out(opponent.with_probes(0), &plies, start, 30), Ending::Won(!start.to_move()));
    }
}

#[test]
fn distances_finish_every_win() {
    let (distances, plies) = (open(&["--rules", "five"]), open(&["--rules", "five", "--depth"]));
    for start in wins(&plies, "five", 100) {
        let opponent = Opponent::new(&distances, &start, 0).unwrap().with_probes(0);
        assert_eq!(play_out(opponent, &plies, start, 0), Ending::Won(start.to_move()), "{start}");
    }
}

#[test]
fn after_a_plain_solve_the_opponent_and_the_line_finish_every_won_position() {
    for rules in
        ["three", "three,stones=4,blocked=pass,early-moves=yes", "three,stones=4,diagonals=no", "five,stones=3"]
    {
        let (db, plies) = (open(&["--rules", rules]), open(&["--rules", rules, "--depth"]));
        let solution = Solution::new(rules.parse().unwrap());
        let is_win = |state: &&Position| solution.value(state).outcome() == Outcome::Win;
        let wins: Vec<&Position> = solution.states().iter().filter(is_win).collect();
        assert!(!wins.is_empty(), "{rules}");
        let opponent = Opponent::new(&db, &Position::start(solution.rules()), 0).unwrap().with_probes(0);
        wins.into_par_iter().for_each(|&start| {
            assert_eq!(play_out(opponent, &plies, start, 0), Ending::Won(start.to_move()), "{start:?}");
            let line = Line::with_probes(&db, &start, 0).unwrap();
            assert_eq!((line.stop(), line.advice), (Stop::GameOver, None), "{start:?}");
        });
        assert_eq!(Advice::of(&db, &Position::start(solution.rules())).unwrap(), None);
    }
}

#[test]
fn under_a_limit_wins_come_in_time_and_the_loser_delays() {
    let rules = "five,no-capture-limit=8";
    let db = open(&["--rules", rules]);
    for start in wins(&db, rules, 100) {
        let opponent = Opponent::new(&db, &start, 0).unwrap();
        assert_eq!(play_out(opponent, &db, start, 0), Ending::Won(start.to_move()), "{start}");

        let line = Line::new(&db, &start).unwrap();
        let first_stretch = line.steps.iter().position(|step| step.mv.resets_clock()).map(|place| place + 1);
        assert_eq!((line.stop(), &line.advice), (Stop::GameOver, &None));
        assert_eq!(line.distance.map(usize::from), first_stretch.or(Some(line.steps.len())), "{start}");
    }
}

#[test]
fn an_agreed_limit_uses_the_tables_of_that_limit() {
    let (directory, limited) = (solved_copy(&["--rules", "five", "--depth"]), "five,no-capture-limit=8");
    morris(directory.path(), &["solve", "--rules", limited]).ok();
    let db = Database::open(directory.path()).unwrap();
    let mut cut_short = 0;
    for start in wins(&db, "five", 100) {
        let opponent = Opponent::new(&db, &start, 0).unwrap().with_no_capture_limit(NonZeroUsize::new(8));
        let outcome = opponent.choose(&Game::new(start)).unwrap().unwrap().value.unwrap().outcome();
        let same_stones = Position::new(limited.parse().unwrap(), start.setup()).unwrap();
        assert_eq!(outcome, db.outcome(&same_stones).unwrap(), "{start}");
        cut_short += usize::from(outcome == Outcome::Draw);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_line_warns_past_a_hundred_plies_of_the_clock() {
    let (start, _) = read_position("five".parse().unwrap(), "a1,d4,e1,e5 a5,b4,c4,c5,e3 w").unwrap();
    let mut line = Line::new(&open(&["--rules", "five", "--depth"]), &start).unwrap();
    let slide = *line.steps.iter().find(|step| !step.mv.resets_clock()).unwrap();
    line.steps = vec![slide; 100];
    assert_eq!(line.long_run_without_capture(), None);
    line.steps.push(slide);
    assert!(line.warnings()[0].starts_with("best play goes 101 plies without a capture"));
}

#[test]
fn a_pass_is_played_shown_and_reviewed() {
    let rules = "five,blocked=pass";
    let db = solved(&["--rules", rules]);
    let run =
        |args: &[&str], input: &str| morris_with_input(&db, &[args, &["--rules", rules]].concat(), input.as_ref());
    let blocked = wander(rules).find(|position| position.moves() == [Move::pass()]).unwrap();
    let text = blocked.to_string();

    assert_eq!(run(&["line", &text, "--json"], "").json()["moves"][0]["move"], "pass");
    let game = run(&["play", &text, "--json"], "pass\n");
    assert!(game.err.contains("You cannot move: type pass."), "{game:?}");
    assert_eq!(game.json()["moves"][0], "pass");
    let other_side = (!blocked.to_move()).to_string();
    assert!(run(&["play", &text, "--side", &other_side], "").ok().contains("plays pass"));

    let record = Record::from_moves(blocked, [Move::pass()]).unwrap().to_string();
    let turn = &run(&["review", "--json"], &record).json()["moves"][0];
    assert!(turn["move"] == "pass" && turn["before"] == turn["after"], "{turn}");
}
