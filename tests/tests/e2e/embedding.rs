//! What an app relies on: levels without tables, and a limit on thinking.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use morris_db::{Database, Index};
use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::{Error, Opponent};
use morris_game::{Position, Rules};

use crate::harness::{morris_with_input, scratch, solved};

#[test]
fn levels_up_to_five_play_the_same_with_tables_and_without() {
    let (empty, db) = (Database::empty(), Database::open(solved(&["--rules", "five"])).unwrap());
    let start = Position::start("five".parse().unwrap());
    for level in (1..=5).map(|number| Level::new(number).unwrap()) {
        let mut game = Game::new(start);
        while game.reason().is_none() && game.moves().len() < 40 {
            let [without, with] = [&empty, &db]
                .map(|db| Opponent::at_level(db, &start, 3, level).unwrap().choose(&game).unwrap().unwrap());
            assert!(without.mv == with.mv && without.value.is_none() && with.value.is_some(), "{}", game.record());
            game.play(with.mv).unwrap();
        }
    }
    assert!(matches!(Opponent::at_level(&empty, &start, 3, Level::new(6).unwrap()), Err(Error::Unsolved { .. })));
}

#[test]
fn so_do_the_commands_and_a_hint_that_needs_tables_does_not_end_the_game() {
    let db = scratch();
    let game = morris_with_input(db.path(), &["play", "--level", "5", "--json"], b"d6\nhint\nresign\n");
    assert!(game.err.contains("morris solve") && !game.err.contains("results alone"), "{game:?}");
    assert_eq!(game.json()["score"], "0-1");
    let answers =
        morris_with_input(db.path(), &["uci"], b"setoption name SkillLevel value 3\nposition startpos\ngo\n").ok();
    assert!(answers.contains("bestmove") && !answers.contains("bestmove none"), "{answers}");
    morris_with_input(db.path(), &["play", "--level", "6"], b"").fails(3, "morris solve");
}

/// A millisecond passes each time that it is read.
fn ticking_timer() -> Duration {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    Duration::from_millis(TICKS.fetch_add(1, Ordering::Relaxed))
}

#[test]
fn a_time_limit_shortens_the_search_and_keeps_the_result() {
    let rules: Rules = "five".parse().unwrap();
    for options in [&["--results-only"][..], &["--compression", "small"]] {
        let db = Database::open(solved(&[&["--rules", "five"], options].concat())).unwrap();
        let opponent = Opponent::new(&db, &Position::start(rules), 1).unwrap().with_timer(ticking_timer);
        let mut probes = [0; 3];
        for index in ["5-4", "4-4", "3-3+2-2"].map(|table| Index::new(rules, table.parse().unwrap())) {
            let positions = (0..index.size()).step_by(index.size() as usize / 25).filter_map(|at| index.position(at));
            for position in positions.filter(|position| position.end().is_none()) {
                for (sum, limit) in probes.iter_mut().zip([Some(0), Some(10), None]) {
                    let limited = opponent.with_time_limit(limit.map(Duration::from_millis));
                    let choice = limited.choose(&Game::new(position)).unwrap().unwrap();
                    assert_eq!(
                        -db.outcome(&position.play(choice.mv).unwrap()).unwrap(),
                        db.outcome(&position).unwrap()
                    );
                    *sum += choice.probes;
                }
            }
        }
        assert!(probes[0] < probes[1] && probes[1] < probes[2], "{probes:?}");
    }
}
