//! Solves that are killed, interrupted, refused by the system or watched by others. None may lose or spoil a table.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use morris_db::{Database, Error, Index};
use morris_game::{Position, Rules, Value};
use tempfile::{TempDir, tempdir};

use crate::harness::{command, files, morris, signal, solved, solved_copy};

/// A game with enough layers that a solve can be caught between its first and its last.
const GAME: &[&str] = &["--rules", "five", "--depth"];
const SMALL: &[&str] = &["--compression", "small"];
const TINY: &[&str] = &["--compression", "tiny"];

fn solve_args<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["solve"], GAME, more].concat()
}

fn tables(db: &Path) -> BTreeMap<String, Vec<u8>> {
    files(db).into_iter().filter(|(name, _)| name.ends_with(".results") || name.ends_with(".plies")).collect()
}

fn spawn(db: &Path, more: &[&str]) -> Child {
    command(db).args(solve_args(more)).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A solve that stands still, with at least `count` files written and its last layers still to come.
fn caught_in_the_act(count: usize, prepare: impl Fn() -> TempDir, more: &[&str]) -> (TempDir, Child) {
    let all = tables(&solved(GAME)).len();
    // On a busy machine a solve can slip through between two looks.
    for _ in 0..50 {
        let db = prepare();
        let started = std::time::SystemTime::now();
        let written = || {
            let entries = fs::read_dir(db.path().join("board16-noflying")).into_iter().flatten().flatten();
            let whole = entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending != "partial"));
            whole.filter(|entry| entry.metadata().and_then(|m| m.modified()).is_ok_and(|time| time > started)).count()
        };
        let mut child = spawn(db.path(), more);
        while written() < count && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{:?}", child.wait_with_output());
            continue;
        }
        signal(&child, "STOP");
        if written() < all * 3 / 4 {
            return (db, child);
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    panic!("no solve was caught with {count} files");
}

fn empty() -> TempDir {
    tempdir().unwrap()
}

/// Every table that is there is the right one, whole; and another solve keeps those and finishes the game.
#[track_caller]
fn assert_resumes(db: &Path) {
    let (right, found) = (tables(&solved(GAME)), tables(db));
    assert!(!found.is_empty() && found.len() < right.len(), "{} files of {}", found.len(), right.len());
    assert!(found.iter().all(|(name, bytes)| right[name] == *bytes));
    let times = || found.keys().map(|name| db.join(name).metadata().unwrap().modified().unwrap()).collect::<Vec<_>>();
    let before = times();
    morris(db, &solve_args(&[])).ok();
    assert!(tables(db) == right);
    assert_eq!(times(), before);
    assert_eq!(files(db).into_keys().find(|name| name.ends_with(".partial")), None);
}

#[test]
fn a_killed_solve_is_swept_up_and_resumed() {
    for count in [1, 15, 40] {
        let (db, mut child) = caught_in_the_act(count, empty, &[]);
        child.kill().unwrap();
        child.wait().unwrap();
        // What a kill in the middle of a write leaves, for a table that no later write will replace.
        fs::write(db.path().join("board16-noflying/6-6.results.partial"), "half a file").unwrap();
        assert_resumes(db.path());
    }
}

#[test]
fn ctrl_c_exits_130_and_says_how_to_resume() {
    let (db, child) = caught_in_the_act(5, empty, &[]);
    signal(&child, "INT");
    signal(&child, "CONT");
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(130) && said.contains("resume"), "{output:?}");
    assert_resumes(db.path());
}

#[test]
fn a_second_solve_is_refused_and_does_no_harm() {
    let (db, mut child) = caught_in_the_act(5, empty, &[]);
    let second = morris(db.path(), &solve_args(&[]));
    signal(&child, "CONT");
    second.fails(4, "locked");
    assert!(child.wait().unwrap().success());
    assert!(tables(db.path()) == tables(&solved(GAME)));
}

#[test]
fn a_write_that_fails_exits_4_and_keeps_what_is_finished() {
    let db = empty();
    // With the signal ignored, a write beyond 20 blocks fails as it does on a full disk.
    let limited = ["-c", "trap '' XFSZ; ulimit -f 20; exec \"$@\"", "sh"];
    let mut shell = Command::new("sh");
    shell.args(limited).arg(command(db.path()).get_program()).args(solve_args(&["--db"])).arg(db.path());
    let output = shell.output().unwrap();
    assert!(
        output.status.code() == Some(4) && String::from_utf8_lossy(&output.stderr).contains("cannot write"),
        "{output:?}"
    );
    assert_resumes(db.path());
}

#[test]
fn a_directory_that_cannot_be_made_exits_4() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for db in [file.path().to_owned(), file.path().join("tables")] {
        for args in [solve_args(&[]), vec!["probe"], vec!["stats"], vec!["export"], vec!["list"], vec!["check"]] {
            morris(&db, &args).fails(4, file.path().to_str().unwrap());
        }
    }
}

#[test]
fn too_little_memory_exits_4_before_anything_is_written() {
    let db = empty();
    for plan in [&[][..], &["--plan"]] {
        morris(db.path(), &[&["solve", "--memory", "10MiB"], plan].concat()).fails(4, "may use 10 MiB");
    }
    assert!(tables(db.path()).is_empty());
}

/// Some positions of every table, with their values.
fn samples() -> Vec<(Position, Value)> {
    let (rules, right) = (GAME[1].parse::<Rules>().unwrap(), Database::open(solved(GAME)).unwrap());
    let mut rng = fastrand::Rng::with_seed(4);
    let indexes = rules.tables().iter().flat_map(|&table| [Index::new(rules, table); 3]);
    let positions = indexes.map(|index| index.position(rng.u64(..index.size())).unwrap());
    positions.map(|position| (position, right.exact_value(&position).unwrap())).collect()
}

/// Lets a solve that stands still go on, and probes before, all through and after: in a database that stays open, and
/// in new ones. Returns how many probes found something missing.
fn probe_throughout(db: &Path, mut child: Child) -> usize {
    let (samples, lasting, mut missing) = (samples(), Database::open(db).unwrap(), 0);
    let mut probe_all = || {
        for database in [&lasting, &Database::open(db).unwrap()] {
            for (position, value) in &samples {
                match database.exact_value(position) {
                    Err(Error::Missing { .. }) => missing += 1,
                    found => assert_eq!(found.unwrap(), *value, "{position:?}"),
                }
            }
        }
    };
    probe_all();
    signal(&child, "CONT");
    while child.try_wait().unwrap().is_none() {
        probe_all();
    }
    assert!(child.wait().unwrap().success());
    assert!(samples.iter().all(|(position, value)| lasting.exact_value(position).unwrap() == *value));
    missing
}

#[test]
fn probes_during_a_solve_are_right_or_missing() {
    let (db, child) = caught_in_the_act(5, empty, &[]);
    assert!(probe_throughout(db.path(), child) > 0);
}

#[test]
fn probes_during_a_conversion_are_right() {
    for (from, to) in [(&[][..], SMALL), (SMALL, &["--compression", "fast"])] {
        let (db, child) = caught_in_the_act(5, || solved_copy(&[GAME, from].concat()), to);
        assert_eq!(probe_throughout(db.path(), child), 0, "{to:?}");
    }
}

#[test]
fn a_killed_conversion_leaves_every_value_and_can_be_finished() {
    for form in [SMALL, TINY] {
        let (db, mut child) = caught_in_the_act(15, || solved_copy(GAME), form);
        child.kill().unwrap();
        child.wait().unwrap();
        morris(db.path(), &[&["check"], GAME].concat()).ok();
        morris(db.path(), &solve_args(form)).ok();
        assert!(tables(db.path()) == tables(&solved(&[GAME, form].concat())), "{form:?}");
    }
}
