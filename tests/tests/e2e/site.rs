//! The files that `morris site` writes, and those that it leaves alone. The browser's tests run the site itself.

use std::fs;
use std::path::Path;

use morris_db::storage::Memory;
use morris_db::{Database, Index};
use morris_game::{Position, Rules, Value};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Run, command, files, morris, scratch, solved, solved_copy};

const GAME: &[&str] = &["--rules", "three"];

/// A package whose module is only a name, so that no test here needs Rust's target for WebAssembly.
fn package() -> TempDir {
    let package = scratch();
    fs::create_dir(package.path().join("lib")).unwrap();
    fs::write(package.path().join("lib/morris.wasm"), "module").unwrap();
    package
}

fn site(db: &Path, folder: &Path, package: &Path, more: &[&str]) -> Run {
    let [folder, package] = [folder, package].map(|path| path.to_str().unwrap());
    morris(db, &[&["site", folder, "--package", package, "--puzzles", "0"], GAME, more].concat())
}

fn start_value(db: &Database) -> Value {
    db.value(&Position::start(GAME[1].parse().unwrap())).unwrap()
}

/// The tables of a site, each of which is a single part in so small a game.
fn tables_of(folder: &Path) -> Database {
    let written = files(folder);
    let index: serde_json::Value = serde_json::from_slice(&written["site.json"]).unwrap();
    let mut tables = Memory::default();
    for name in index["tables"].as_object().unwrap().keys() {
        let part = format!("parts/{:.16}/0.bin", index["digests"][name].as_str().unwrap());
        tables.insert(name, written[&part].clone());
    }
    Database::over(tables, Database::DEFAULT_CACHE)
}

#[test]
fn a_site_has_the_value_of_every_position_whatever_form_it_is_made_from() {
    let rules: Rules = GAME[1].parse().unwrap();
    let own = Database::open(solved(&[GAME, &["--depth"]].concat())).unwrap();
    for form in ["fast", "small"] {
        let (db, folder) = (solved(&[GAME, &["--depth", "--compression", form]].concat()), scratch());
        site(&db, folder.path(), package().path(), &["--depth"]).ok();
        let published = tables_of(folder.path());
        for index in rules.tables().iter().map(|&table| Index::new(rules, table)) {
            for position in (0..index.size()).filter_map(|number| index.position(number)) {
                assert_eq!(published.value(&position).unwrap(), own.value(&position).unwrap(), "{position}");
            }
        }
    }
}

#[test]
fn a_site_has_the_values_and_replaces_only_its_own_files() {
    let (db, folder, package) = (solved(&[GAME, &["--depth"]].concat()), scratch(), package());
    let value = start_value(&Database::open(&db).unwrap());
    fs::write(folder.path().join("CNAME"), "mine").unwrap();
    morris(&folder.path().join("tables"), &[&["solve"], GAME].concat()).ok();
    let mut expected = files(folder.path());

    site(&db, folder.path(), package.path(), &["--depth"]).ok();
    assert_eq!(start_value(&tables_of(folder.path())), value);
    site(&db, folder.path(), package.path(), &[]).ok();
    assert_eq!(start_value(&tables_of(folder.path())), value.outcome().into());

    let fresh = scratch();
    site(&db, fresh.path(), package.path(), &[]).ok();
    let is_plain = |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/.-".contains(&byte));
    assert!(files(fresh.path()).keys().all(is_plain));
    expected.extend(files(fresh.path()));
    assert!(files(folder.path()) == expected);
}

#[test]
fn a_site_that_cannot_be_made_is_refused_before_anything_is_written() {
    let (db, folder, package) = (solved(GAME), scratch(), package());
    site(scratch().path(), folder.path(), package.path(), &[]).fails(3, "morris solve");
    site(&db, folder.path(), package.path(), &["--depth"]).fails(3, "--depth");
    site(&db, folder.path(), scratch().path(), &[]).fails(2, "has no lib/morris.wasm");
    assert!(files(folder.path()).is_empty());

    fs::write(folder.path().join("index.html"), "mine").unwrap();
    site(&db, folder.path(), package.path(), &[]).fails(2, "is in the way");
    assert_eq!(files(folder.path()).into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn a_site_of_the_first_release_is_replaced_unless_the_new_one_is_made_from_it() {
    let (folder, package) = (scratch(), package());
    let tables = folder.path().join("tables");
    fs::rename(solved_copy(GAME).path(), &tables).unwrap();
    let mut listed = files(&tables);
    listed.retain(|name, _| name.starts_with("board"));
    let sizes: serde_json::Map<_, _> = listed.iter().map(|(name, bytes)| (name.clone(), json!(bytes.len()))).collect();
    let index = json!({ "rules": "three", "page": { "index.html": 3 }, "tables": sizes, "morris": "0.1.0" });
    fs::write(folder.path().join("site.json"), index.to_string()).unwrap();
    fs::write(folder.path().join("index.html"), "old").unwrap();

    site(&tables, folder.path(), package.path(), &[]).fails(2, "would replace the tables");
    site(&solved(GAME), folder.path(), package.path(), &[]).ok();
    assert!(files(&tables).keys().all(|name| !name.starts_with("board")));
}

#[test]
fn a_run_that_fails_leaves_the_old_site_and_a_cut_index_is_mended() {
    let (db, folder, package) = (solved(GAME), scratch(), package());
    site(&db, folder.path(), package.path(), &[]).ok();
    let before = files(folder.path());
    let mut again = command(&db);
    again.arg("site").arg(folder.path()).arg("--package").arg(package.path()).args(GAME).arg("--distance");
    assert_eq!(again.env("TMPDIR", "/no/such/folder").output().unwrap().status.code(), Some(4));
    assert!(files(folder.path()) == before);

    fs::write(folder.path().join("site.json"), &before["site.json"][..40]).unwrap();
    site(&db, folder.path(), package.path(), &[]).ok();
    assert!(files(folder.path()) == before);
}
