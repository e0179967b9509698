//! The tiny form, against the fast form of the same games, which other tests hold to a plain solver.

use std::path::Path;

use morris_db::storage::{Coverage, Directory, StoredTable};
use morris_db::{Database, Form, Index, Metric};
use morris_game::{Rules, Table};

use crate::harness::{files, morris, scratch, solved, solved_copy};

const TINY: &[&str] = &["--compression", "tiny"];
/// A game on 16 points whose results and plies are both worth a predictor.
const GAME: &[&str] = &["--rules", "five", "--depth"];

fn solve(db: &Path, args: &[&[&str]]) {
    morris(db, &[&["solve"][..], &args.concat()].concat()).ok();
}

fn converted(game: &[&str]) -> tempfile::TempDir {
    let db = solved_copy(game);
    solve(db.path(), &[game, TINY]);
    db
}

/// What the files of one metric that have a predictor cover. All files must be in the tiny form.
fn predicted(db: &Path, rules: Rules, metric: Metric) -> Vec<Coverage> {
    let tables = rules.tables().iter().filter(|&&table| metric.has_file(rules, table));
    let files: Vec<_> = tables.map(|&table| Directory::new(db).require(rules, table, metric).unwrap()).collect();
    assert!(files.iter().all(|file| file.header().form == Form::Tiny));
    files.iter().filter(|file| !file.model().unwrap().is_empty()).map(|file| file.header().coverage).collect()
}

/// Compares some positions of each of `tables`, with all their moves.
fn compare(tiny: &Path, fast: &Path, rules: Rules, tables: &[Table]) {
    let (tiny, fast) = (Database::open(tiny).unwrap(), Database::open(fast).unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    for &table in tables {
        let index = Index::new(rules, table);
        for position in (0..25).map(|_| index.position(rng.u64(..index.size())).unwrap()) {
            assert_eq!(tiny.move_outcomes(&position).unwrap(), fast.move_outcomes(&position).unwrap(), "{position:?}");
            assert_eq!(tiny.answer(&position).unwrap(), fast.answer(&position).unwrap(), "{position:?}");
            assert_eq!(tiny.answers(&position).unwrap(), fast.answers(&position).unwrap(), "{position:?}");
        }
    }
}

#[test]
#[ignore = "long"]
fn the_tiny_form_gives_the_values_of_the_fast_one_on_every_board() {
    for (game, metrics) in [
        (&["--rules", "three,stones=5,flying=yes", "--depth"][..], &[][..]),
        (GAME, &[Metric::Results, Metric::Plies]),
        (&["--rules", "twelve,stones=4:3,flying=no", "--depth"], &[Metric::Results, Metric::Plies]),
        (&["--rules", "lasker,stones=3", "--distance"], &[Metric::Results]),
        (&["--rules", "five,no-capture-limit=8"], &[Metric::Results]),
    ] {
        let rules: Rules = game[1].parse().unwrap();
        let db = converted(game);
        for &metric in metrics {
            assert!(predicted(db.path(), rules, metric).contains(&Coverage::All), "{rules} {metric}");
        }
        compare(db.path(), &solved(game), rules, rules.tables());
    }
}

#[test]
fn it_is_smaller_than_the_small_form() {
    let [small, tiny] = ["small", "tiny"].map(|form| {
        let db = solved_copy(GAME);
        solve(db.path(), &[GAME, &["--compression", form]]);
        files(db.path()).values().map(Vec::len).sum::<usize>()
    });
    assert!(tiny < small, "{tiny} bytes against {small}");
}

#[test]
fn the_files_are_the_same_by_any_way_and_on_any_threads() {
    let from_fast = files(converted(GAME).path());
    let afresh = scratch();
    solve(afresh.path(), &[GAME, TINY, &["--threads", "1"]]);
    assert!(files(afresh.path()) == from_fast);

    let from_small = solved_copy(GAME);
    solve(from_small.path(), &[GAME, &["--compression", "small"]]);
    solve(from_small.path(), &[GAME, TINY, &["--threads", "3"]]);
    assert!(files(from_small.path()) == from_fast);
}

#[test]
fn it_can_be_undone() {
    let db = converted(GAME);
    solve(db.path(), &[GAME, &["--compression", "fast"]]);
    assert!(files(db.path()) == files(&solved(GAME)));
}

/// A kill leaves each file in one form or the other. Results are converted only after all lengths.
#[test]
fn a_conversion_that_was_cut_short_answers_and_resumes() {
    let rules: Rules = GAME[1].parse().unwrap();
    let finished = files(converted(GAME).path());
    let mut order: Vec<&String> = finished.keys().filter(|name| name.contains('/')).collect();
    fastrand::Rng::with_seed(2).shuffle(&mut order);
    order.sort_by_key(|name| name.ends_with(".results"));
    for done in [order.len() / 4, order.len() * 3 / 4] {
        let db = solved_copy(GAME);
        for &name in &order[..done] {
            std::fs::write(db.path().join(name), &finished[name]).unwrap();
        }
        compare(db.path(), &solved(GAME), rules, rules.tables());
        solve(db.path(), &[GAME, TINY]);
        assert!(files(db.path()) == finished);
    }
}

#[test]
fn check_verify_and_export_work_on_it() {
    let db = converted(GAME);
    morris(db.path(), &[&["check"], GAME].concat()).ok();
    morris(db.path(), &["verify", "--rules", "five"]).ok();
    let export = ["export", "--rules", "five", "5-4", "4-5"];
    assert!(morris(db.path(), &export).ok() == morris(&solved(GAME), &export).ok());
}

#[test]
fn a_damaged_model_is_found_and_made_again_in_the_same_form() {
    let db = converted(GAME);
    let sound = files(db.path());
    let file = Directory::new(db.path()).require(GAME[1].parse().unwrap(), "5-5".parse().unwrap(), Metric::Results);
    let (path, model) = file.map(|file| (file.path().to_owned(), file.model().unwrap().to_vec())).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    let start = bytes.windows(model.len()).position(|window| window == model).unwrap();
    bytes[start + model.len() / 2] ^= 1;
    std::fs::write(&path, bytes).unwrap();

    morris(db.path(), &["check", "--rules", "five"]).fails(1, "its model fails its checksum");
    solve(db.path(), &[GAME]);
    assert!(files(db.path()) == sound);
}

/// Every later release must read these files. Never write them again.
#[test]
fn the_golden_files_give_their_values() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden/v2/tiny");
    let (rules, table) = (Rules::default(), "3-3".parse().unwrap());
    let fast = Directory::new(solved(&["--rules", "nine,stones=3", "--depth"]));
    for metric in [Metric::Results, Metric::Plies] {
        let [old, new] = [&Directory::new(&golden), &fast]
            .map(|directory| StoredTable::open(directory, rules, table, metric).unwrap());
        assert!(!old.file().model().unwrap().is_empty());
        for number in 0..new.index().blocks() {
            assert!(old.block(number).unwrap() == new.block(number).unwrap(), "{metric}, block {number}");
        }
    }
}

#[test]
fn the_plan_allows_for_the_time_of_the_training() {
    let [small, tiny] = ["small", "tiny"].map(|form| {
        let plan =
            morris(&solved(GAME), &[&["solve", "--plan", "--json", "--compression", form], GAME].concat()).json();
        plan["seconds"].as_f64().unwrap()
    });
    assert!(tiny > 10.0 * small, "{tiny} s against {small} s");
}
