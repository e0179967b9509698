//! What `morris solve` stores, against the plain solver in every position.

use std::collections::BTreeSet;
use std::path::Path;

use morris_db::storage::{BLOCK, Directory, StoredTable};
use morris_db::{Database, Form, Index, Metric};
use morris_game::{Rules, Table, Value};
use morris_tests::Solution;
use tempfile::TempDir;

use crate::harness::{command, files, morris, scratch};

const OPTIONS: [(&str, &[&str]); 6] = [
    ("diagonals", &["no", "yes"]),
    ("double-mill", &["1", "2"]),
    ("early-moves", &["no", "yes"]),
    ("flying", &["no", "yes"]),
    ("from-mills", &["if-no-other", "never", "always"]),
    ("full-board", &["draw", "loss"]),
];

/// Every combination of the options, but for those that are `left_out`: `,diagonals=no,double-mill=1,...`.
fn combinations(left_out: &[&str]) -> Vec<String> {
    let options = OPTIONS.iter().filter(|(name, _)| !left_out.contains(name));
    options.fold(vec![String::new()], |texts, (name, values)| {
        texts.iter().flat_map(|text| values.iter().map(move |value| format!("{text},{name}={value}"))).collect()
    })
}

fn kernels() -> Vec<&'static str> {
    let mut kernels = vec!["portable"];
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("bmi2");
        let avx512 = avx2 && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
        let vectors = [("128", has!("ssse3")), ("avx2", avx2), ("avx512", avx512)];
        kernels.extend(vectors.into_iter().filter(|&(_, present)| present).map(|(name, _)| name));
    }
    #[cfg(not(target_arch = "x86_64"))]
    kernels.extend(cfg!(target_arch = "aarch64").then_some("128"));
    kernels
}

fn plain(rules: &str) -> Solution {
    Solution::new(rules.parse().unwrap())
}

#[track_caller]
fn solve(db: &Path, rules: Rules, args: &[&str]) {
    let run = morris(db, &[&["solve", "--rules", &rules.to_string()], args].concat());
    assert_eq!(run.status, 0, "solve --rules {rules} {args:?}: {run:#?}");
}

/// Compares every position of `tables`: through the blocks where there are any, and else through probes.
#[track_caller]
fn compare_tables(db: &Path, solution: &Solution, tables: &[Table], metric: Metric, how: &[&str]) {
    let (rules, directory, database) = (solution.rules(), Directory::new(db), Database::open(db).unwrap());
    for &table in tables {
        let (index, right) = (Index::new(rules, table), solution.table(table));
        let expect = |number: u64, found: Value| {
            let right = right[number as usize];
            let right = if metric == Metric::Plies { right } else { right.outcome().into() };
            assert!(
                found == right,
                "{:?} is a {right}, not a {found}: {table}, {how:?}",
                index.position(number).unwrap()
            );
        };
        let stored = StoredTable::open(&directory, rules, table, metric).unwrap();
        if !stored.is_derived() {
            for block in 0..index.size().div_ceil(BLOCK as u64) {
                let (results, lengths) = stored.block(block).unwrap();
                (block * BLOCK as u64..).zip(results.values(lengths.as_ref())).for_each(|(n, value)| expect(n, value));
            }
        }
        for number in (0..index.size()).step_by(if stored.is_derived() { 1 } else { 61 }) {
            let position = index.position(number).unwrap();
            let found = match metric {
                Metric::Results => database.outcome(&position).map(Value::from),
                _ => database.exact_value(&position),
            };
            expect(number, found.unwrap());
        }
    }
}

/// Runs `morris solve ARGS`, and compares the whole game.
#[track_caller]
fn solve_and_compare(db: &Path, solution: &Solution, args: &[&str]) {
    let rules = solution.rules();
    solve(db, rules, args);
    compare_tables(db, solution, rules.tables(), Metric::Results, args);
    if args.contains(&"--depth") {
        compare_tables(db, solution, rules.tables(), Metric::Plies, args);
    }
}

#[track_caller]
fn solve_afresh(solution: &Solution, args: &[&str]) -> TempDir {
    let db = scratch();
    solve_and_compare(db.path(), solution, args);
    db
}

/// Solves each game for results alone and with plies. Kernels and threads take turns from game to game.
fn assert_exact<S: AsRef<str>>(games: impl IntoIterator<Item = S>) {
    let (kernels, mut rng) = (kernels(), fastrand::Rng::with_seed(1));
    for game in games {
        let solution = plain(game.as_ref());
        for depth in [&["--results-only"][..], &["--depth"]] {
            let (kernel, threads) = (kernels[rng.usize(..kernels.len())], ["1", "3"][rng.usize(..2)]);
            solve_afresh(&solution, &[depth, &["--kernel", kernel, "--threads", threads]].concat());
        }
    }
}

/// The forms of a game's files of `metric`, and whether any of them is derived.
fn forms(db: &Path, rules: Rules, metric: Metric) -> (Vec<Form>, bool) {
    let open = |&table: &Table| Directory::new(db).require(rules, table, metric).unwrap().header().clone();
    let headers: Vec<_> = rules.tables().iter().map(open).collect();
    let mut forms: Vec<Form> = headers.iter().map(|header| header.form).collect();
    forms.dedup();
    (forms, headers.iter().any(|header| header.digest.is_some()))
}

#[test]
fn every_combination_of_options_is_exact_on_9_points() {
    // With early moves the tables are the square of the hands, so those get the smaller ones.
    let hands = |options: &str| match options.contains("early-moves=yes") {
        true => ["3", "4:3", "3:5", "4", "3:4"],
        false => ["4", "5", "4:6", "6:3", "7:6"],
    };
    let games = combinations(&[]).into_iter().enumerate();
    assert_exact(games.map(|(i, options)| format!("three,stones={}{options}", hands(&options)[i % 5])));
}

#[test]
fn more_stones_than_points_are_exact() {
    assert_exact([
        "three,stones=12",
        "three,stones=10:3,double-mill=2,flying=yes",
        "three,stones=3:11,from-mills=never,full-board=loss",
        "three,stones=9:12,diagonals=no,double-mill=2,from-mills=always,full-board=loss",
        "three,stones=6,early-moves=yes,from-mills=never",
        "three,stones=7:5,early-moves=yes,flying=yes,double-mill=2,full-board=loss",
    ]);
}

#[test]
#[ignore = "long"]
fn every_combination_of_options_is_exact_on_16_points() {
    let games = combinations(&["diagonals", "full-board"]).into_iter().enumerate();
    assert_exact(games.map(|(i, options)| format!("five,stones={}{options}", ["3", "4:3", "3", "3:4", "3"][i % 5])));
}

#[test]
#[ignore = "long"]
fn five_stones_are_exact_on_16_points() {
    assert_exact(["five,double-mill=2,from-mills=never", "five,stones=3:5,from-mills=always"]);
}

#[test]
fn three_stones_are_exact_on_24_points() {
    assert_exact(["nine,stones=3", "twelve,stones=3,flying=no,early-moves=yes"]);
}

#[test]
#[ignore = "long"]
fn four_stones_against_three_are_exact_on_24_points() {
    assert_exact(["twelve,stones=4:3,double-mill=2,from-mills=never,flying=no"]);
}

#[test]
#[ignore = "long"]
fn larger_games_are_exact() {
    assert_exact([
        "five,double-mill=2,flying=yes,from-mills=never",
        "five,stones=3:5,early-moves=yes,double-mill=2",
        "five,stones=4,early-moves=yes,flying=yes",
        "twelve,stones=4:3,double-mill=2,from-mills=never",
        "nine,stones=4:3,flying=no,early-moves=yes",
    ]);
}

#[test]
fn every_kernel_and_number_of_threads_gives_the_same_files() {
    for game in ["three,stones=5:4,early-moves=yes,flying=yes,double-mill=2", "five,stones=4:3,flying=yes"] {
        let solution = plain(game);
        for depth in [&[][..], &["--depth"]] {
            let first = files(solve_afresh(&solution, depth).path());
            for (kernel, threads) in kernels().into_iter().flat_map(|kernel| [(kernel, "1"), (kernel, "3")]) {
                let db = solve_afresh(&solution, &[depth, &["--kernel", kernel, "--threads", threads]].concat());
                assert!(files(db.path()) == first, "{game} {depth:?}: {kernel} on {threads} threads");
            }
        }
    }
}

#[test]
fn far_more_threads_than_cores_give_the_same_files() {
    let solution = plain("five,stones=4:3,flying=yes");
    let [one, many] = ["1", "1024"].map(|threads| solve_afresh(&solution, &["--threads", threads]));
    assert!(files(one.path()) == files(many.path()));
}

#[test]
fn the_environment_can_name_the_kernel() {
    let solution = plain("five,stones=3");
    let solve_with = |db: &Path, kernel: &str| {
        command(db)
            .args(["solve", "--depth", "--rules", "five,stones=3"])
            .env("MORRIS_KERNEL", kernel)
            .output()
            .unwrap()
    };
    for kernel in kernels() {
        let db = scratch();
        assert!(solve_with(db.path(), kernel).status.success(), "{kernel}");
        compare_tables(db.path(), &solution, solution.rules().tables(), Metric::Plies, &[kernel]);
    }
    let refused = solve_with(scratch().path(), "abacus");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("abacus"));
}

#[test]
fn plies_can_be_added_later() {
    for game in ["three,stones=5,full-board=loss", "five,stones=4,flying=yes"] {
        let solution = plain(game);
        let db = solve_afresh(&solution, &[]);
        let results = files(db.path());
        assert!(results.keys().all(|path| !path.ends_with(".plies")));
        solve_and_compare(db.path(), &solution, &["--depth"]);
        let mut after = files(db.path());
        after.retain(|path, _| !path.ends_with(".plies"));
        assert!(after == results, "{game}: the results changed");
    }
}

#[test]
fn the_small_form_is_exact() {
    for game in [
        "three",
        "three,stones=5,flying=yes",
        "three,stones=4:6,full-board=loss,double-mill=2",
        "three,stones=5:4,early-moves=yes,from-mills=never",
        "five,stones=4:3,flying=yes",
        "five,stones=4:3,early-moves=yes",
    ] {
        let solution = plain(game);
        solve_afresh(&solution, &["--compression", "small"]);
        let db = solve_afresh(&solution, &["--compression", "small", "--depth"]);
        assert_eq!(forms(db.path(), solution.rules(), Metric::Plies), (vec![Form::Small], true), "{game}");
    }
}

#[test]
fn a_directory_converts_both_ways() {
    for (game, depth) in [("three,stones=5", &["--depth"][..]), ("five,stones=4", &[])] {
        let solution = plain(game);
        let db = solve_afresh(&solution, depth);
        let fast = files(db.path());
        for form in [Form::Small, Form::Fast] {
            solve_and_compare(db.path(), &solution, &[depth, &["--compression", &form.to_string()]].concat());
            assert_eq!(forms(db.path(), solution.rules(), Metric::Results), (vec![form], form == Form::Small));
        }
        assert!(files(db.path()) == fast, "{game} {depth:?}: the way back gave other files");
    }
}

#[test]
#[ignore = "long"]
fn a_small_directory_can_be_solved_further() {
    let db = solve_afresh(&plain("five,stones=3"), &["--compression", "small"]);
    let larger = plain("five,stones=4");
    solve_and_compare(db.path(), &larger, &[]);
    solve_and_compare(db.path(), &larger, &["--depth"]);
    solve_and_compare(db.path(), &plain("five,stones=4,double-mill=2"), &["--depth"]);
    compare_tables(db.path(), &larger, larger.rules().tables(), Metric::Plies, &[]);
}

#[test]
fn a_named_table_brings_what_it_needs_and_the_rest_can_follow() {
    let solution = plain("five,stones=4");
    let (rules, db) = (solution.rules(), scratch());
    solve(db.path(), rules, &["3-3+1-1", "--depth"]);
    compare_tables(db.path(), &solution, &rules.closure(["3-3+1-1".parse().unwrap()]), Metric::Plies, &[]);
    morris(db.path(), &["probe", "--rules", "five,stones=4"]).fails(3, "0-0+4-4");
    solve_and_compare(db.path(), &solution, &["--depth"]);
}

#[test]
fn tournament_after_nine_solves_only_the_placing_tables() {
    let [nine, tournament] = ["nine,stones=3", "tournament,stones=3"].map(|r| r.parse().unwrap());
    let db = scratch();
    solve(db.path(), nine, &[]);
    let written = || {
        let time = |name: &String| db.path().join(name).metadata().unwrap().modified().unwrap();
        let names = files(db.path()).into_keys().filter(|name| name.ends_with(".results"));
        names.map(|name| (time(&name), name)).collect::<BTreeSet<_>>()
    };
    let before = written();
    solve(db.path(), tournament, &[]);
    let new: BTreeSet<String> = written().difference(&before).map(|(_, name)| name.clone()).collect();
    let placing = tournament.tables().iter().filter(|table| table.mover_hand + table.waiter_hand > 0);
    assert_eq!(new, placing.map(|table| format!("board24-double/{table}.results")).collect());
}

#[test]
#[ignore = "long"]
fn a_table_is_never_read_under_rules_that_change_it() {
    // Every game finds here whatever the others have left, and takes it for its own where the names agree.
    let db = scratch();
    let mut games = combinations(&[]);
    fastrand::Rng::with_seed(2).shuffle(&mut games);
    for options in games {
        let stones = if options.contains("early-moves=yes") { "5:4" } else { "5" };
        solve_and_compare(db.path(), &plain(&format!("three,stones={stones}{options}")), &["--depth"]);
    }
}
