//! Finishing distances: that they give a quickest win in every won position, and that a wrong one is found.

use morris_db::storage::{Directory, Rounding, StoredTable, rewrite};
use morris_db::{Database, Index, Metric};
use morris_engine::advice::Advice;
use morris_engine::game::Game;
use morris_engine::line::{Line, Stop};
use morris_engine::opponent::Opponent;
use morris_game::{Move, Outcome, Position, Rules};
use morris_upkeep::publish::Publication;
use rayon::prelude::*;
use tempfile::TempDir;

use crate::harness::{morris, scratch, solved, solved_copy};

/// Every `step`-th position of each table.
fn positions(rules: Rules, step: usize) -> impl Iterator<Item = Position> {
    let indices = rules.tables().iter().map(move |&table| Index::new(rules, table));
    indices.flat_map(move |index| (0..index.size()).step_by(step).filter_map(move |at| index.position(at)))
}

/// The tables that a site of `game` gets, after a solve with these `options`.
fn published(game: &str, options: &[&str]) -> TempDir {
    let (own, target) = (Directory::new(solved(&[&["--rules", game], options].concat())), scratch());
    let publication = Publication::new(game.parse().unwrap());
    publication.write(&own, &Directory::throwaway(target.path()), Default::default()).unwrap();
    target
}

/// Holds the opponent's move in every `step`-th won position to the exact distances, and gives the longest of those.
fn hold_to_exact_distances(db: &Database, game: &str, step: usize) -> u16 {
    let (rules, exact): (Rules, _) = (game.parse().unwrap(), Database::open(solved(&["--rules", game])).unwrap());
    let start = Position::start(rules);
    assert_eq!(Advice::of(db, &start).unwrap(), None);
    let opponent = Opponent::new(db, &start, 0).unwrap().with_probes(0);
    let wins: Vec<Position> =
        positions(rules, step).filter(|position| exact.outcome(position).unwrap() == Outcome::Win).collect();
    let distance_of_choice = |position: &Position| {
        let chosen = opponent.choose(&Game::new(*position)).unwrap().unwrap().mv;
        let answers = exact.answers(position).unwrap();
        let (best, own) = (answers[0].1, answers.iter().find(|(mv, _)| *mv == chosen).unwrap().1);
        let [fewest, needed] = [best, own].map(|answer| answer.distance.map(|plies| plies / 2));
        assert_eq!((own.value, needed), (best.value, fewest), "{position:?}: {chosen}");
        own.distance.unwrap()
    };
    let (longest, start) =
        wins.par_iter().map(|win| (distance_of_choice(win), win)).max_by_key(|found| found.0).unwrap();
    assert_eq!(Line::with_probes(db, start, 0).unwrap().stop(), Stop::GameOver, "{start:?}");
    longest
}

#[test]
fn the_compact_forms_play_a_quickest_move_in_every_win() {
    for (game, form, step, far) in [
        ("three,stones=4,blocked=pass,early-moves=yes", "small", 1, 1),
        ("three,stones=4:3,diagonals=no,blocked=draw", "small", 1, 1),
        ("five,from-mills=never,stones=4", "tiny", 7, 11),
        ("five", "small", 61, 21),
        ("nine,stones=4", "small", 4999, 7),
    ] {
        let db = Database::open(solved(&["--rules", game, "--compression", form])).unwrap();
        assert!(hold_to_exact_distances(&db, game, step) >= far, "{game} has wins beyond the horizon");
    }
}

#[test]
fn so_do_published_tables_even_if_they_are_made_from_results_alone() {
    for options in [&[][..], &["--compression", "small", "--results-only"]] {
        let target = published("five", options);
        assert!(hold_to_exact_distances(&Database::open(target.path()).unwrap(), "five", 61) > 20);
        morris(target.path(), &["check", "--rules", "five"]).ok();
    }
}

#[test]
fn published_tables_give_a_quickest_win_with_no_search() {
    let target = published("five", &[]);
    let db = Database::open(target.path()).unwrap();
    let mut compared = 0;
    for position in positions("five".parse().unwrap(), 61) {
        let wins =
            db.answers(&position).unwrap().into_iter().filter(|(_, answer)| answer.value.outcome() == Outcome::Win);
        let winning: Vec<Move> = wins.map(|(mv, _)| mv).collect();
        // Only a search asks whether its time is up.
        let quickest = db.quickest_win(&position, &winning, &|| true).unwrap();
        assert_eq!(quickest.is_some(), !winning.is_empty(), "{position:?}");
        let probes = quickest.map_or(0, |found| found.probes);
        assert!(probes <= winning.len() + 1, "{position:?}");
        compared += usize::from(probes > 0);
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn check_and_verify_find_a_wrong_entry_and_a_missing_file() {
    let (rules, table): (Rules, _) = ("five".parse().unwrap(), "5-4".parse().unwrap());
    let db = solved_copy(&["--rules", "five", "--compression", "small"]);
    let run = |command: &str| morris(db.path(), &[command, "--rules", "five"]);
    assert!(run("verify").ok().contains("distances"));

    let directory = Directory::new(db.path());
    let exact = Directory::new(solved(&["--rules", "five", "--compression", "small", "--distance"]));
    let header = directory.require(rules, table, Metric::Finishing).unwrap().header().clone();
    let mut too_coarse = header.clone();
    too_coarse.rounding = Some(Rounding { horizon: 6, step: 5 });
    let mut file = rewrite(&StoredTable::open(&exact, rules, table, Metric::Distances).unwrap(), too_coarse).unwrap();
    file.header = header;
    directory.store(&file).unwrap();
    let check = run("check");
    assert!(check.status == 1 && check.out.contains("5-4.finishing is damaged under sound checksums"), "{check:?}");
    run("verify").fails(1, "5-4.finishing");

    directory.remove(rules, "4-3".parse().unwrap(), Metric::Finishing).unwrap();
    directory.remove(rules, table, Metric::Finishing).unwrap();
    let check = run("check");
    assert!(check.status == 3 && check.out.contains("4-3.finishing is missing"), "{check:?}");
    run("solve").ok();
    run("check").ok();
}
