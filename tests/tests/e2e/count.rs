//! `morris count`, and the conditions that it shares with `export` and `puzzles`.

use std::path::Path;

use morris_db::Index;
use morris_game::notation::read_position;
use morris_game::{Outcome, Position, Rules, Setup};
use morris_tests::Solution;
use serde_json::{Value, json};

use crate::harness::{Run, morris, solved};

type Predicate<'a> = &'a dyn Fn(&Position) -> bool;

fn run(db: &Path, rules: &str, line: &str) -> Run {
    morris(db, &line.split_whitespace().chain(["--rules", rules]).collect::<Vec<&str>>())
}

fn positions(rules: &str, lines: &str) -> Vec<Position> {
    let read = |line: &str| {
        let object: Value = serde_json::from_str(line).unwrap();
        read_position(rules.parse().unwrap(), object["position"].as_str().unwrap()).unwrap().0
    };
    lines.lines().map(read).collect()
}

#[test]
fn probed_conditions_agree_with_the_plain_solver_under_any_rules_and_in_any_form() {
    for game in [
        "three,stones=4,flying=yes",
        "three,stones=4:3,blocked=pass,early-moves=yes",
        "five,stones=3,no-capture-limit=9",
    ] {
        let rules: Rules = game.parse().unwrap();
        let solution = Solution::new(rules);
        let outcome = |position: &Position| solution.value(position).outcome();
        let swapped =
            |p: &Position| Position::new(rules, Setup { to_move: !p.to_move(), ..p.setup() }).ok().map(|p| outcome(&p));
        let good = |p: &Position| p.successors().iter().filter(|(_, next)| -outcome(next) == outcome(p)).count();
        let is_far = |p: &Position| solution.distance(p).is_some_and(|distance| (2..=5).contains(&distance));
        let kinds: [(&str, Predicate<'_>); 5] = [
            ("", &|_| true),
            ("--where swapped<win --where possible=yes", &|p| {
                swapped(p).is_some_and(|o| o < Outcome::Win) && p.is_possible()
            }),
            ("--where good-moves=1 --choice-matters", &|p| good(p) == 1 && p.moves().len() > 1),
            ("--distance 2..5", &is_far),
            ("--distance 2..5 --result loss", &|p| is_far(p) && outcome(p) == Outcome::Loss),
        ];
        let all = positions(game, &run(&solved(&["--rules", game]), game, "export --json").ok());
        assert_eq!(all.len() as u64, rules.tables().iter().map(|&table| Index::classes(rules, table)).sum::<u64>());
        for (options, is_wanted) in kinds {
            let wanted: Vec<Position> = all.iter().copied().filter(is_wanted).collect();
            let count = |result: Outcome| wanted.iter().filter(|p| outcome(p) == result).count();
            let total =
                json!({ "wins": count(Outcome::Win), "draws": count(Outcome::Draw), "losses": count(Outcome::Loss) });
            assert!(!wanted.is_empty(), "{game} {options}");
            for form in ["fast", "small"] {
                let db = solved(&["--rules", game, "--distance", "--compression", form]);
                assert_eq!(
                    run(&db, game, &format!("count --json {options}")).json()["total"],
                    total,
                    "{game} {options}"
                );
                assert!(
                    positions(game, &run(&db, game, &format!("export --json {options}")).ok()) == wanted,
                    "{game} {options}"
                );
            }
        }
    }
}

#[test]
fn an_export_prints_the_image_that_has_the_points_and_a_sample_is_possible_by_default() {
    let db = solved(&["--rules", "five"]);
    let export = |options: &str| positions("five", &run(&db, "five", &format!("export --json {options}")).ok());
    let [e5, c2] = ["e5", "c2"].map(|name| "five".parse::<Rules>().unwrap().board().point(name).unwrap());
    for source in ["3-3", "--sample 30", "--sample 30000", "--sample 30 --played"] {
        let found = export(&format!("{source} --where e5=waiter --where c2=empty"));
        assert!(
            !found.is_empty()
                && found.iter().all(|p| p.stones(!p.to_move()).contains(e5) && p.empty_points().contains(c2))
        );
    }
    let impossible =
        |options: &str| export(&format!("5-5 --sample 500 {options}")).iter().filter(|p| !p.is_possible()).count();
    assert_eq!([impossible(""), impossible("--where possible=no")], [0, 500]);
    assert!((1..500).contains(&impossible("--where possible=any")));
    // One side has taken a stone and lost none, so its mill must stand.
    let without_a_mill = |options: &str| {
        let has_a_mill =
            |p: &Position| p.rules().board().lines().iter().any(|&line| p.stones(p.to_move()).contains(line));
        export(&format!("4-3+1-1 --sample 100 {options}")).iter().filter(|p| !has_a_mill(p)).count()
    };
    assert!(without_a_mill("") == 0 && without_a_mill("--where possible=yes") > 0);
}

#[test]
fn the_grid_and_the_chart_have_the_shares_and_errors_name_the_cause() {
    let db = solved(&["--rules", "five"]);
    let tally = &run(&db, "five", "count 5-4 --json").json()["tables"][0];
    let parts = ["wins", "draws", "losses"].map(|result| tally[result].as_f64().unwrap());
    let shares = parts.map(|part| format!("{:.0}", 100.0 * part / parts.iter().sum::<f64>()));
    let grid = run(&db, "five", "count --grid").ok();
    assert_eq!(grid.lines().nth(4).unwrap().split_whitespace().nth(2).unwrap(), shares.join("/"), "{grid}");
    let chart = run(&db, "five", "count --svg").ok();
    assert!(chart.starts_with("<svg") && chart.contains(&shares.join(" / ")) && chart.matches(" / ").count() == 2 * 9);

    run(&db, "five", "count --where mills=1").fails(2, "the names are mover.mills");
    run(&db, "five", "count --svg --json").fails(2, "choose one");
    run(&solved(&["--rules", "five", "--results-only"]), "five", "count --distance 3").fails(3, "--distance");
}

#[test]
fn stats_has_an_example_of_the_longest_loss() {
    for form in ["fast", "small"] {
        let db = solved(&["--rules", "five", "--depth", "--compression", form]);
        for tables in ["", "3-4"] {
            let total = &run(&db, "five", &format!("stats --json {tables}")).json()["total"];
            let probe = run(&db, "five", &format!("probe --json {}", total["loss_example"].as_str().unwrap())).json();
            assert_eq!([&probe["result"], &probe["plies"]], [&json!("loss"), &total["longest_loss"]]);
        }
    }
}

#[test]
#[ignore = "needs the whole standard game in MORRIS_DB"]
fn whole_game_has_the_published_classes() {
    let db = std::path::PathBuf::from(std::env::var_os("MORRIS_DB").unwrap());
    let count = |options: &str| run(&db, "nine", &format!("count --json --phase moving,flying {options}")).json();
    let (all, possible) = (count(""), count("--where possible=yes"));
    let row = |(all, possible): (&Value, &Value)| {
        let possible: u64 = ["wins", "draws", "losses"].iter().map(|result| possible[result].as_u64().unwrap()).sum();
        format!("{}\t{}\t{}\t{}\t{possible}", all["table"].as_str().unwrap(), all["wins"], all["draws"], all["losses"])
    };
    let rows: Vec<String> =
        all["tables"].as_array().unwrap().iter().zip(possible["tables"].as_array().unwrap()).map(row).collect();
    assert_eq!(rows, include_str!("../../../data/classes.tsv").lines().skip(1).collect::<Vec<&str>>());
}
