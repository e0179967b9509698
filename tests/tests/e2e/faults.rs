//! Files that are damaged, misplaced or missing: every command names them, and `solve` remakes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use morris_db::storage::{BLOCK, Directory, NewFile, Results, Summary, encode_block};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Outcome, Position, Rules, Table, Value};
use serde_json::{Value as Json, json};

use crate::harness::{Run, files, morris, solved, solved_copy};

const THREE: &[&str] = &["--rules", "three", "--depth"];
const FOLDER: &str = "board9-diagonals-noflying";
/// A win in table `3-3`.
const POSITION: &str = "a1,a2,b3 b1,c2,c3 w";

fn three(db: &Path, args: &[&str]) -> Run {
    morris(db, &[args, &["--rules", "three"]].concat())
}

/// The exit status of `check`, and each faulty file's name with its problem.
fn check(db: &Path, args: &[&str]) -> (i32, Json) {
    let run = morris(db, &[&["check", "--json"], args].concat());
    let report: Json = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["error"].is_null(), run.status == 0, "{run:#?}");
    let name = |fault: &Json| Path::new(fault["file"].as_str().unwrap()).file_name().unwrap().display().to_string();
    let faults = report["faults"].as_array().unwrap().iter().map(|fault| (name(fault), fault["problem"].clone()));
    (run.status, faults.collect())
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn repair_header(bytes: &mut [u8]) {
    let size = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let checksum = crc32fast::hash(&bytes[..size - 4]);
    bytes[size - 4..size].copy_from_slice(&checksum.to_le_bytes());
}

/// When each table's file was written.
fn times(db: &Path) -> BTreeMap<String, SystemTime> {
    let time = |name: String| (name.clone(), db.join(name).metadata().unwrap().modified().unwrap());
    files(db).into_keys().filter(|name| name.contains('/')).map(time).collect()
}

#[test]
fn each_command_names_a_bad_file_and_solve_remakes_just_that() {
    let sound = files(&solved(THREE));
    let other_rules = files(&solved(&["--rules", "three,diagonals=no", "--depth"]));
    for ending in ["results", "plies"] {
        let (short, name) = (format!("3-3.{ending}"), format!("{FOLDER}/3-3.{ending}"));
        let bytes = &sound[&name];
        let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 4], &bytes[at + 1..]].concat();
        // `stats` reads no blocks, so it cannot meet damage in one.
        for (spoilt, problem, in_header) in [
            (flipped(0), "damaged", true),
            (flipped(8), "damaged", true),
            (flipped(50), "damaged", true),
            (flipped(bytes.len() - 10), "damaged", false),
            (flipped(bytes.len() - 1), "damaged", false),
            (bytes[..bytes.len() - 1].to_vec(), "damaged", true),
            (Vec::new(), "damaged", true),
            (sound[&format!("{FOLDER}/2-2+1-1.{ending}")].clone(), "foreign", true),
            (other_rules[&format!("board9-noflying/{short}")].clone(), "foreign", true),
        ] {
            let db = solved_copy(THREE);
            fs::write(db.path().join(&name), spoilt).unwrap();
            let commands = [&["probe", POSITION][..], &["line", POSITION], &["export"], &["verify"], &["stats"]];
            for args in &commands[..4 + usize::from(in_header)] {
                three(db.path(), args).fails(1, &format!("{short}\" is {problem}"));
            }
            three(db.path(), &["probe", POSITION, "--json"]).fails(1, r#"{"error":{"kind":"damaged""#);
            assert_eq!(check(db.path(), THREE), (1, json!({ &short: problem })));

            let before = times(db.path());
            three(db.path(), &["solve", "--depth"]).ok();
            let after = times(db.path());
            assert_eq!(after.keys().filter(|&name| after[name] != before[name]).collect::<Vec<_>>(), [&name]);
            assert_eq!(fs::read(db.path().join(&name)).unwrap(), *bytes);
        }
    }
}

#[test]
fn a_file_of_a_later_version_is_refused_and_kept() {
    let db = solved_copy(THREE);
    let path = db.path().join(FOLDER).join("3-3.results");
    edit(&path, |bytes| {
        bytes[8] = 4;
        repair_header(bytes);
    });
    let newer = fs::read(&path).unwrap();
    for args in [&["probe", POSITION][..], &["stats"], &["export"], &["solve"], &["solve", "--compression", "small"]] {
        three(db.path(), args).fails(1, "too new");
    }
    assert_eq!(check(db.path(), THREE), (1, json!({ "3-3.results": "too-new" })));
    assert_eq!(fs::read(&path).unwrap(), newer);
    assert_eq!(morris(db.path(), &["list", "--json"]).json()["games"][0]["bad_files"], 1);
}

/// Stores table `3-3` of `three` with sound checksums, and with a draw in place of its first loss.
fn plant_wrong_values(db: &Path, with_their_counts: bool) {
    let (rules, table): (Rules, Table) = ("three".parse().unwrap(), "3-3".parse().unwrap());
    let (directory, index) = (Directory::new(db), Index::new(rules, table));
    assert!(index.size() <= BLOCK as u64);
    let file = directory.require(rules, table, Metric::Results).unwrap();
    let mut values: Vec<Value> = file.results(0).unwrap().values(None).collect();
    let loss = values.iter().position(|value| value.outcome() == Outcome::Loss).unwrap();
    values[loss] = Outcome::Draw.into();
    let (results, _) = Results::from_values(&values);
    let summary = match with_their_counts {
        true => Summary::of_block(&index, 0, &results, None),
        false => file.header().summary.clone(),
    };
    let mut header = file.header().clone();
    header.summary = summary;
    let pieces = encode_block(&header, &results, None);
    directory.store(&NewFile::new(header, pieces)).unwrap();
}

#[test]
fn check_finds_wrong_values_under_sound_checksums() {
    for (with_their_counts, reason) in [(false, "not those of its blocks"), (true, "have the digest")] {
        let db = solved_copy(THREE);
        plant_wrong_values(db.path(), with_their_counts);
        assert_eq!(check(db.path(), THREE), (1, json!({ "3-3.results": "wrong" })));
        let run = three(db.path(), &["check"]);
        assert!(run.out.contains(reason) && run.out.contains("delete it"), "{run:#?}");
        fs::remove_file(db.path().join(FOLDER).join("3-3.results")).unwrap();
        three(db.path(), &["solve"]).ok();
        assert_eq!(check(db.path(), THREE), (0, json!({})));
    }
}

#[test]
fn the_digests_are_the_same_in_both_forms_and_those_of_derived_tables_are_compared() {
    const SMALL: &[&str] = &["--rules", "five", "--depth", "--compression", "small"];
    let digests = |db: &Path| morris(db, &["check", "--digests", "--rules", "five"]).ok();
    let (db, rules) = (solved_copy(SMALL), "five".parse::<Rules>().unwrap());
    assert_eq!(digests(db.path()), digests(&solved(&SMALL[..3])));
    let known = morris_data::digests("board16-noflying", "3-3").unwrap();
    assert!(digests(db.path()).starts_with(&format!(
        "# board16-noflying\n3-3\t{}\t{}\n",
        known.results,
        known.plies.unwrap()
    )));

    let open = |&table: &Table| Directory::new(db.path()).require(rules, table, Metric::Results).unwrap();
    let derived = rules.tables().iter().map(open).find(|file| file.header().digest.is_some()).unwrap();
    let (path, name) = (derived.path().to_owned(), format!("{}.results", derived.header().table));
    drop(derived);
    edit(&path, |bytes| {
        bytes[24] ^= 1;
        repair_header(bytes);
    });
    assert_eq!(check(db.path(), &SMALL[..2]), (1, json!({ name: "wrong" })));
}

#[test]
fn check_names_missing_and_stray_files_and_damage_comes_first() {
    let db = solved_copy(THREE);
    let path = |name: &str| db.path().join(FOLDER).join(name);
    fs::write(path("notes.txt"), "not a table's kind of name").unwrap();
    fs::remove_file(path("2-2+1-1.plies")).unwrap();
    assert_eq!(check(db.path(), &THREE[..2]), (3, json!({ "2-2+1-1.plies": "missing" })));
    three(db.path(), &["check"]).fails(3, "morris solve --depth --rules three --db");

    fs::rename(path("3-3.results"), path("4-4.results")).unwrap();
    fs::copy(path("3-3.plies"), path("3-3 (copy).plies")).unwrap();
    let strays = json!({
        "3-3.results": "missing", "2-2+1-1.plies": "missing", "3-3 (copy).plies": "stray", "4-4.results": "stray",
    });
    assert_eq!(check(db.path(), &THREE[..2]), (1, strays));
}

#[test]
fn plies_that_another_game_brought_are_checked_but_not_expected() {
    let db = solved_copy(THREE);
    let larger = ["--rules", "three,stones=4"];
    morris(db.path(), &[&["solve"], &larger[..]].concat()).ok();
    assert!(morris(db.path(), &[&["check"], &larger[..]].concat()).ok().contains("also holds three:"));
    assert_eq!(check(db.path(), &[&["--depth"], &larger[..]].concat()).0, 3);
    edit(&db.path().join(FOLDER).join("3-3.plies"), Vec::clear);
    assert_eq!(check(db.path(), &larger), (1, json!({ "3-3.plies": "damaged" })));
}

#[test]
fn a_partial_directory_answers_for_what_it_holds() {
    let db = solved_copy(THREE);
    for name in files(db.path()).keys().filter(|name| !name.ends_with("/3-3.results")) {
        fs::remove_file(db.path().join(name)).unwrap();
    }
    assert_eq!(three(db.path(), &["probe", "--json", POSITION]).json()["result"], "win");
    three(db.path(), &["probe", "b2"]).fails(3, "table 0-1+3-2 of three is missing");
}

#[cfg(unix)]
#[test]
fn reading_needs_no_right_to_write_and_writes_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let db = solved_copy(&["--rules", "three", "--depth", "--compression", "small"]);
    fs::remove_file(db.path().join("lock")).unwrap();
    let (before, folders) = (files(db.path()), [db.path().into(), db.path().join(FOLDER)]);
    let permit = |mode: u32| {
        let paths = before.keys().map(|name| db.path().join(name)).chain(folders.clone());
        paths.for_each(|path| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap());
    };
    permit(0o555);
    let runs = ["probe", "line", "stats", "export", "list", "check", "verify"].map(|name| three(db.path(), &[name]));
    permit(0o755);
    runs.into_iter().for_each(|run| drop(run.ok()));
    // The superuser may write in spite of the permissions, and this is what would show it.
    assert_eq!(files(db.path()), before);
}

#[test]
fn a_table_that_a_derived_one_needs_is_missing_by_name() {
    let db = solved_copy(&["--rules", "five", "--depth", "--compression", "small"]);
    let (rules, directory) = ("five".parse::<Rules>().unwrap(), Directory::new(db.path()));
    let is_derived =
        |table: &Table| directory.require(rules, *table, Metric::Results).unwrap().header().digest.is_some();
    let (derived, stored): (Vec<Table>, Vec<Table>) = rules.tables().iter().copied().partition(is_derived);
    stored.iter().for_each(|&table| fs::remove_file(directory.path(rules, table, Metric::Results)).unwrap());

    let position: Position = Index::new(rules, *derived.last().unwrap()).position(0).unwrap();
    let error = Database::open(db.path()).unwrap().value(&position).unwrap_err();
    assert!(matches!(error, Error::Missing { table, .. } if stored.contains(&table)), "{error}");
    morris(db.path(), &["probe", "--rules", "five", &position.to_string()]).fails(3, &error.to_string());
}
