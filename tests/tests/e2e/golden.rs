//! Files in each version of the format, which every later release must read. Never write them again.

use std::path::{Path, PathBuf};

use morris_db::storage::{Coverage, Directory};
use morris_db::{Database, Form, Index, Metric};
use morris_game::{Rules, Table};

use crate::harness::{copy_of, files, morris, solved};

pub fn golden(version: u8, form: Form) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("golden/v{version}/{form}"))
}

/// Compares every `step`-th position of these tables with a fresh solve, which other tests hold to a plain solver.
fn compare(form: Form, rules: Rules, tables: &[Table], fresh: &Path, step: usize) {
    let (old, new) = (Database::open(golden(1, form)).unwrap(), Database::open(fresh).unwrap());
    for &table in tables {
        let index = Index::new(rules, table);
        for position in (0..index.size()).step_by(step).map(|number| index.position(number).unwrap()) {
            assert_eq!(old.exact_value(&position).unwrap(), new.exact_value(&position).unwrap(), "{position:?}");
        }
    }
}

#[test]
fn whole_games_of_both_forms_open_and_have_their_digests() {
    let rules: Rules = "three".parse().unwrap();
    for form in [Form::Fast, Form::Small] {
        assert!(
            morris(&golden(1, form), &["check", "--rules", "three", "--depth"])
                .ok()
                .contains("All have the known digests")
        );
        compare(form, rules, rules.tables(), &solved(&["--rules", "three", "--depth"]), 1);
    }
}

#[test]
fn compressed_blocks_and_halved_and_derived_tables_give_their_values() {
    let (rules, tables): (Rules, [Table; 3]) =
        (Rules::default(), ["3-3", "4-3", "4-4"].map(|table| table.parse().unwrap()));
    let header = |table: Table| {
        Directory::new(golden(1, Form::Small)).require(rules, table, Metric::Plies).unwrap().header().clone()
    };
    assert!(
        header(tables[2]).coverage == Coverage::EvenRows
            && header("2-3+1-0".parse().unwrap()).coverage == Coverage::Nothing
    );
    let fresh = solved(&["--rules", "nine,stones=4", "--depth"]);
    compare(Form::Fast, rules, &tables[..1], &fresh, 7);
    compare(Form::Small, rules, &[tables[1], tables[2], "2-3+1-0".parse().unwrap()], &fresh, 101);
}

#[test]
fn a_solve_adds_to_old_files_and_leaves_them_as_they_are() {
    let (old, db) = (files(&golden(1, Form::Fast)), copy_of(&golden(1, Form::Fast)));
    for rules in ["three", "three,stones=4", "nine,stones=3"] {
        for command in ["solve", "check"] {
            morris(db.path(), &[command, "--rules", rules, "--depth", "--distance"]).ok();
        }
    }
    let new = files(db.path());
    assert!(old.iter().all(|(name, bytes)| name == "games.txt" || new[name] == *bytes));
}

/// Compares the plies and distances of every `step`-th position of `tables` in a version, and of its moves.
fn compare_answers(version: u8, form: Form, rules: Rules, tables: &[Table], step: usize) {
    let depth: &[&str] = if rules.no_capture_limit().is_some() { &[] } else { &["--depth"] };
    let fresh = solved(&[&["--rules", &rules.to_string(), "--distance"], depth].concat());
    let (old, new) = (Database::open(golden(version, form)).unwrap(), Database::open(fresh).unwrap());
    for &table in tables {
        let index = Index::new(rules, table);
        for position in (0..index.size()).step_by(step).map(|number| index.position(number).unwrap()) {
            // A fresh solve leaves out what is beyond the bound. The tests of that compare it with the plain solver.
            if !position.is_within_bound(rules) {
                continue;
            }
            assert_eq!(old.answer(&position).unwrap(), new.answer(&position).unwrap(), "{position:?}");
            assert_eq!(old.answers(&position).unwrap(), new.answers(&position).unwrap(), "{position:?}");
        }
    }
}

#[test]
fn version_2_has_distances_limits_and_states_in_both_forms() {
    for form in [Form::Fast, Form::Small] {
        for game in [
            "three",
            "three,blocked=pass,no-capture-limit=3,same-stone=no",
            "three,no-capture-limit=3,reclosing=two-moved",
        ] {
            morris(&golden(2, form), &["check", "--rules", game, "--distance"]).ok();
            let rules: Rules = game.parse().unwrap();
            compare_answers(2, form, rules, rules.tables(), 1);
        }
        // This table has several pieces, and is halved in the small form.
        compare_answers(2, form, "nine,stones=3,flying=no".parse().unwrap(), &["3-3".parse().unwrap()], 101);
    }
}

#[test]
fn the_distances_of_version_2_convert_to_each_form() {
    for (old, new) in [(Form::Fast, "small"), (Form::Small, "fast")] {
        let db = copy_of(&golden(2, old));
        morris(db.path(), &["solve", "--rules", "three", "--distance", "--compression", new]).ok();
        let name = "board9-diagonals-noflying/3-3.distances";
        let fresh = solved(&["--rules", "three", "--distance", "--compression", new]);
        assert_eq!(files(db.path())[name], files(&fresh)[name], "{new}");
    }
}

#[test]
fn version_3_has_the_distances_of_the_losses_alone() {
    let (db, rules) = (golden(3, Form::Fast), "three".parse().unwrap());
    let file = Directory::new(&db).require(rules, "3-3".parse().unwrap(), Metric::Distances).unwrap();
    assert!(file.header().losses_only);
    morris(&db, &["check", "--rules", "three", "--distance"]).ok();
    compare_answers(3, Form::Fast, rules, rules.tables(), 1);
    compare_answers(3, Form::Fast, "nine,stones=3,flying=no".parse().unwrap(), &["3-3".parse().unwrap()], 101);
}

#[test]
fn version_3_has_states_within_a_bound() {
    let game = "three,reclosing=two-moved";
    morris(&golden(3, Form::Fast), &["check", "--rules", game, "--depth", "--distance"]).ok();
    let rules: Rules = game.parse().unwrap();
    compare_answers(3, Form::Fast, rules, rules.tables(), 1);
}
