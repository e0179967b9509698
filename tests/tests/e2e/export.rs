//! `morris export`: whole, filtered and sampled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use morris_db::Index;
use morris_game::notation::read_position;
use morris_game::{Position, Rules, Table};
use morris_tests::Solution;

use crate::harness::{morris, morris_with_input, solved};

/// `five` in the fast form and in the small one.
fn both_forms() -> [PathBuf; 2] {
    [solved(&["--rules", "five", "--depth"]), solved(&["--rules", "five", "--depth", "--compression", "small"])]
}

/// The rows under the header.
fn export(db: &Path, rules: &str, args: &str) -> Vec<String> {
    let args: Vec<&str> = ["export", "--rules", rules].into_iter().chain(args.split_whitespace()).collect();
    let text = morris(db, &args).ok();
    assert_eq!(text.lines().next(), Some("white\tblack\twhite_hand\tblack_hand\tto_move\tresult\tplies"));
    text.lines().skip(1).map(String::from).collect()
}

fn cells(row: &str) -> Vec<&str> {
    row.split('\t').collect()
}

#[test]
fn every_class_is_exported_once_with_its_value() {
    let rules: Rules = "three,stones=5".parse().unwrap();
    let (solution, mut seen) = (Solution::new(rules), BTreeSet::new());
    for row in export(&solved(&["--rules", "three,stones=5", "--depth"]), "three,stones=5", "") {
        let cells = cells(&row);
        let (position, _): (Position, _) = read_position(rules, &cells[..5].join(" ")).unwrap();
        assert_eq!(position.to_string(), cells[..5].join(" "));
        assert_eq!(solution.value(&position).to_string(), cells[5..].join(" in ").replace(" in -", ""), "{row}");
        assert!(seen.insert((position.table(), Index::new(rules, position.table()).number(&position))), "{row}");
    }
    assert_eq!(seen.len() as u64, rules.tables().iter().map(|&table| Index::classes(rules, table)).sum::<u64>());
}

#[test]
fn filters_keep_just_what_they_name_in_either_form() {
    const TABLES: &str = "3-3 3-3+1-1 2-2+3-3";
    let [fast, small] = both_forms();
    let all = export(&fast, "five", TABLES);
    for (args, result, plies) in [
        ("--result draw", "draw", None),
        ("--result win --plies 4..9", "win", Some(4..=9)),
        ("--plies 14..", "", Some(14..=999)),
        ("--plies 8", "", Some(8..=8)),
    ] {
        let wanted = |row: &&String| {
            let (cells, plies) = (cells(row), plies.as_ref());
            cells[5].contains(result)
                && plies.is_none_or(|range| cells[6].parse().is_ok_and(|n: u16| range.contains(&n)))
        };
        let expected: Vec<String> = all.iter().filter(wanted).cloned().collect();
        assert!(!expected.is_empty(), "{args}");
        assert!([&fast, &small].iter().all(|db| export(db, "five", &format!("{TABLES} {args}")) == expected), "{args}");
    }
    assert_eq!(export(&fast, "five", "--result draw --plies 1.. --sample 3"), [""; 0]);
}

#[test]
fn a_sample_is_the_same_in_any_form_and_on_any_threads() {
    let [fast, small] = both_forms();
    // Few enough for single probes, and enough for whole blocks.
    for size in [20, 50_000] {
        let sample = |db: &Path, args: &str| export(db, "five", &format!("--sample {size} --result loss {args}"));
        let first = sample(&fast, "--seed 7 --threads 1");
        assert_eq!(first.iter().collect::<BTreeSet<&String>>().len(), size);
        assert!(first == sample(&small, "--seed 7 --threads 3") && first != sample(&fast, "--seed 8"));
        let answers =
            morris_with_input(&fast, &["probe", "--batch", "--rules", "five"], first.join("\n").as_bytes()).ok();
        assert!(answers.lines().map(cells).eq(first.iter().map(|row| vec!["loss", cells(row)[6]])));
    }
}

#[test]
fn a_sample_of_rare_positions_finds_them_all() {
    let [fast, small] = both_forms();
    let longest = &morris(&fast, &["stats", "--json", "--rules", "five"]).json()["total"]["longest_win"];
    let all = BTreeSet::from_iter(export(&fast, "five", &format!("--plies {longest}")));
    for db in [&fast, &small] {
        let options = |size: u64| format!("--plies {longest} --sample {size} --where possible=any");
        let sample = |size: u64| BTreeSet::from_iter(export(db, "five", &options(size)));
        assert_eq!(sample(u64::MAX), all);
        assert_eq!(sample(1).intersection(&all).count(), 1);
    }
}

#[test]
fn a_sample_favours_no_class() {
    // These tables differ in size, and their classes have from one image to eight.
    const TABLES: &str = "0-0+3-3 0-1+3-2 1-1+2-2 1-2+2-1";
    let db = solved(&["--rules", "three", "--depth"]);
    let classes = export(&db, "three", TABLES).len();
    let (size, seeds) = (6, 200);
    let mut counts: BTreeMap<String, f64> = BTreeMap::new();
    for row in (0..seeds).flat_map(|seed| export(&db, "three", &format!("{TABLES} --sample {size} --seed {seed}"))) {
        *counts.entry(row).or_default() += 1.0;
    }
    let mean = f64::from(size * seeds) / classes as f64;
    let chi_squared: f64 = counts.values().map(|count| (count - mean).powi(2) / mean).sum();
    assert_eq!((classes, counts.len()), (54, 54));
    assert!(chi_squared < 90.0, "a fair choice is below 90 in 999 cases of 1,000, and this is {chi_squared}");
}

#[test]
fn without_plies_there_are_results_alone() {
    let db = solved(&["--rules", "nine,stones=4", "--results-only"]);
    assert!(
        export(&db, "nine", "3-3 --result win --sample 5").iter().filter(|row| row.ends_with("\twin\t-")).count() == 5
    );
    let object = morris(&db, &["export", "3-3", "--result", "loss", "--sample", "1", "--json"]).json();
    assert!(object["result"] == "loss" && object["plies"].is_null() && object["position"].is_string(), "{object}");
    morris(&db, &["export", "3-3", "--plies", "5"]).fails(3, "morris solve 3-3 --depth");
}

#[test]
fn a_plain_solve_gives_every_row_its_distance() {
    const RULES: &str = "three,stones=4,flying=yes";
    let solution = Solution::new(RULES.parse().unwrap());
    let rows = morris(&solved(&["--rules", RULES]), &["export", "--rules", RULES]).ok();
    assert!(rows.lines().next().unwrap().ends_with("\tdistance") && rows.lines().count() > 1000);
    for row in rows.lines().skip(1) {
        assert_eq!(cells(row)[7].parse().ok(), solution.distance(&position(RULES, row)), "{row}");
    }
}

fn position(rules: &str, row: &str) -> Position {
    read_position(rules.parse().unwrap(), &cells(row)[..5].join(" ")).unwrap().0
}

fn class(position: &Position) -> (Table, Option<u64>) {
    (position.table(), Index::new(position.rules(), position.table()).number(position))
}

#[test]
fn phases_share_out_the_game_and_the_choice_matters_where_a_move_is_worse() {
    const RULES: &str = "three,stones=4,flying=yes";
    let (db, solution) = (solved(&["--rules", RULES, "--results-only"]), Solution::new(RULES.parse().unwrap()));
    let all = export(&db, RULES, "");
    let keeping = |is_wanted: &dyn Fn(Position) -> bool| -> Vec<String> {
        let kept: Vec<String> = all.iter().filter(|row| is_wanted(position(RULES, row))).cloned().collect();
        assert!(!kept.is_empty() && kept.len() < all.len());
        kept
    };
    let has = |hand: bool, stones: u8| move |p: Position| (p.table().mover_hand > 0, p.table().mover) == (hand, stones);
    assert_eq!(export(&db, RULES, "--phase placing"), keeping(&|p| p.table().mover_hand > 0));
    assert_eq!(export(&db, RULES, "--phase moving"), keeping(&has(false, 4)));
    assert_eq!(export(&db, RULES, "--phase flying"), keeping(&has(false, 3)));

    let outcome = |position: &Position| solution.value(position).outcome();
    let matters = keeping(&|p| p.successors().iter().any(|(_, next)| -outcome(next) < outcome(&p)));
    assert_eq!(export(&db, RULES, "--choice-matters"), matters);
    let sample = export(&db, RULES, "--choice-matters --sample 300");
    assert!(sample.len() == 300 && sample.iter().all(|row| matters.contains(row)));
    morris(&db, &["export", "--rules", RULES, "4-4", "--phase", "flying"]).fails(2, "no position");
}

#[test]
fn games_reach_just_the_classes_that_their_players_can() {
    let rules: Rules = "three".parse().unwrap();
    let (db, solution) = (solved(&["--rules", "three", "--depth"]), Solution::new(rules));
    let outcome = |position: &Position| solution.value(position).outcome();
    for noise in [0, 1] {
        let (mut reachable, mut waiting) = (BTreeSet::new(), vec![Position::start(rules)]);
        while let Some(position) = waiting.pop() {
            if !position.table().is_lost() && reachable.insert(class(&position)) {
                let successors = position.successors().into_iter().map(|(_, next)| next);
                waiting.extend(successors.filter(|next| noise == 1 || -outcome(next) == outcome(&position)));
            }
        }
        let rows = export(&db, "three", &format!("--played --noise {noise} --sample 1000"));
        assert_eq!(rows.len(), reachable.len());
        assert_eq!(BTreeSet::from_iter(rows.iter().map(|row| class(&position("three", row)))), reachable);
        assert!(rows.iter().all(|row| cells(row)[5] == outcome(&position("three", row)).to_string()));
    }
    morris(&db, &["export", "--rules", "three", "--played", "--sample", "1", "--noise", "2"]).fails(2, "from 0 to 1");
}

#[test]
fn a_sample_from_games_is_the_same_in_any_form_and_on_any_threads() {
    let [fast, small] = both_forms();
    let sample = |db: &Path, args: &str| {
        export(db, "five", &format!("--played --sample 500 --phase moving --choice-matters --result win {args}"))
    };
    let first = sample(&fast, "--seed 7 --threads 1");
    assert!(first.len() == 500 && first.iter().all(|row| row.contains("\t0\t0\t") && row.contains("win")));
    assert!(first == sample(&small, "--seed 7 --threads 3") && first != sample(&fast, "--seed 8"));
}
