//! The files that `morris site` writes, and those that it leaves alone. The browser's tests run the site itself.

use std::fs;
use std::path::Path;

use morris_db::Database;
use morris_game::Position;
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
    let game = if more.contains(&"--rules") { &[] } else { GAME };
    morris(db, &[&["site", folder, "--package", package, "--puzzles", "0"], game, more].concat())
}

#[test]
fn a_site_has_the_values_and_replaces_only_its_own_files() {
    let (db, folder, package) = (solved(&[GAME, &["--depth"]].concat()), scratch(), package());
    fs::write(folder.path().join("CNAME"), "mine").unwrap();
    let value = |db: &Path| Database::open(db).unwrap().value(&Position::start(GAME[1].parse().unwrap())).unwrap();

    site(&db, folder.path(), package.path(), &["--depth"]).ok();
    assert_eq!(value(&folder.path().join("tables")), value(&db));

    site(&db, folder.path(), package.path(), &[]).ok();
    assert_eq!(value(&folder.path().join("tables")), value(&db).outcome().into());
    let written = files(folder.path());
    assert!(written["CNAME"] == b"mine" && written["lib/morris.wasm"] == b"module");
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
fn a_site_does_not_replace_the_tables_that_it_is_made_from() {
    let (folder, package) = (scratch(), package());
    site(solved_copy(GAME).path(), folder.path(), package.path(), &[]).ok();
    let before = files(folder.path());
    site(&folder.path().join("tables"), folder.path(), package.path(), &[]).fails(2, "would replace the tables");
    assert!(files(folder.path()) == before);
}

#[test]
fn the_users_own_tables_stay_where_a_site_is_written_again() {
    let (db, folder, package) = (solved(&[GAME, &["--depth"]].concat()), scratch(), package());
    site(&db, folder.path(), package.path(), &["--depth"]).ok();
    let tables = folder.path().join("tables");
    morris(&tables, &["solve", "--rules", "five,stones=3"]).ok();
    let mut kept = files(&tables);
    site(&db, folder.path(), package.path(), &[]).ok();
    kept.retain(|name, _| !name.ends_with(".plies"));
    assert!(files(&tables) == kept);

    let before = files(folder.path());
    site(&solved(&["--rules", "five,stones=3"]), folder.path(), package.path(), &["--rules", "five,stones=3"])
        .fails(2, "is in the way");
    assert!(files(folder.path()) == before);
}

#[test]
fn a_run_that_fails_leaves_the_old_site_and_a_cut_index_is_mended() {
    let (db, folder, package) = (solved(GAME), scratch(), package());
    site(&db, folder.path(), package.path(), &[]).ok();
    let before = files(folder.path());
    let mut again = command(&db);
    again.arg("site").arg(folder.path()).arg("--package").arg(package.path()).args(GAME);
    assert_eq!(again.env("TMPDIR", "/no/such/folder").output().unwrap().status.code(), Some(4));
    assert!(files(folder.path()) == before);

    fs::write(folder.path().join("site.json"), &before["site.json"][..40]).unwrap();
    site(&db, folder.path(), package.path(), &[]).ok();
    assert!(files(folder.path()) == before);
}
