//! Solves that are killed, interrupted, refused by the system or watched by others. None may lose or spoil a table.

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use morris_db::{Content, Database, Error, Form, Index};
use morris_game::{Position, Rules, Value};
use morris_solver::{Plan, Progress, Request};
use tempfile::{TempDir, tempdir};

use crate::harness::{command, files, morris, signal, solved, solved_copy};

/// A game with many layers, whose files have many sizes.
const GAME: &[&str] = &["--rules", "five", "--depth"];
const SMALL: &[&str] = &["--compression", "small"];
const TINY: &[&str] = &["--compression", "tiny"];

fn solve_args<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["solve"], GAME, more].concat()
}

fn tables(db: &Path) -> BTreeMap<String, Vec<u8>> {
    files(db).into_iter().filter(|(name, _)| name.ends_with(".results") || name.ends_with(".plies")).collect()
}

/// Runs a solve that may write no file of more than so many `blocks` of 512 bytes. The system kills it in the middle of
/// the first larger one, unless the shell's `setup` has it ignore that signal.
fn solve_with_file_limit(db: &Path, setup: &str, blocks: usize, more: &[&str]) -> Output {
    let script = format!("{setup}; ulimit -c 0; ulimit -f {blocks}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh"]).arg(command(db).get_program()).args(solve_args(more)).arg("--db").arg(db);
    shell.output().unwrap()
}

fn kill_in_a_write(db: &Path, blocks: usize, more: &[&str]) {
    let output = solve_with_file_limit(db, "true", blocks, more);
    assert!(output.status.signal().is_some(), "{output:?}");
    assert!(files(db).into_keys().any(|name| name.ends_with(".partial")));
}

/// Solves in this process, and calls `look` each time that some of the work is done.
fn solve_and_watch(db: &Path, form: Option<Form>, look: impl Fn() + Sync) {
    let mut request = Request::new(GAME[1].parse().unwrap(), db);
    request.content = Content::Plies;
    request.form = form;
    let watch = |step: Progress<'_>| {
        if let Progress::Done(_) = step {
            look();
        }
    };
    Plan::new(request).unwrap().run(&watch).unwrap();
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
    for blocks in [10, 20, 40] {
        let db = empty();
        kill_in_a_write(db.path(), blocks, &[]);
        assert_resumes(db.path());
    }
}

#[test]
fn ctrl_c_exits_130_and_keeps_what_is_finished() {
    // This solve takes hundreds of times as long as its first table.
    let (db, game) = (empty(), ["--rules", "nine,stones=7", "--results-only"]);
    let child = command(db.path()).arg("solve").args(game).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap();
    while !db.path().join("board24/3-3.results").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(130) && said.contains("resume"), "{output:?}");
    assert_eq!(morris(db.path(), &[&["solve", "3-3", "--json"], &game[..]].concat()).json()["solved"], 0);
}

#[test]
fn a_second_solve_is_refused_and_does_no_harm() {
    let (db, once) = (empty(), std::sync::Once::new());
    solve_and_watch(db.path(), None, || once.call_once(|| morris(db.path(), &solve_args(&[])).fails(4, "locked")));
    assert!(once.is_completed() && tables(db.path()) == tables(&solved(GAME)));
}

#[test]
fn a_write_that_fails_exits_4_and_keeps_what_is_finished() {
    let db = empty();
    // With the signal ignored, the write fails as it does on a full disk.
    let output = solve_with_file_limit(db.path(), "trap '' XFSZ", 20, &[]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(4) && said.contains("cannot write"), "{output:?}");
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

/// Probes all through a solve and after it: in a database that stays open, and in new ones. Returns how many probes found
/// something missing.
fn probe_throughout(db: &Path, form: Option<Form>) -> usize {
    let (samples, lasting) = (samples(), Database::open(db).unwrap());
    let (looks, missing) = (AtomicUsize::new(0), AtomicUsize::new(0));
    solve_and_watch(db, form, || {
        if looks.fetch_add(1, Ordering::Relaxed) % 4 != 0 {
            return;
        }
        for database in [&lasting, &Database::open(db).unwrap()] {
            for (position, value) in &samples {
                match database.exact_value(position) {
                    Err(Error::Missing { .. }) => {
                        missing.fetch_add(1, Ordering::Relaxed);
                    }
                    found => assert_eq!(found.unwrap(), *value, "{position:?}"),
                }
            }
        }
    });
    assert!(looks.into_inner() > 4);
    assert!(samples.iter().all(|(position, value)| lasting.exact_value(position).unwrap() == *value));
    missing.into_inner()
}

#[test]
fn probes_during_a_solve_are_right_or_missing() {
    assert!(probe_throughout(empty().path(), None) > 0);
}

#[test]
fn probes_during_a_conversion_are_right() {
    for (from, to) in [(&[][..], Form::Small), (SMALL, Form::Fast)] {
        assert_eq!(probe_throughout(solved_copy(&[GAME, from].concat()).path(), Some(to)), 0, "{to}");
    }
}

#[test]
fn a_killed_conversion_leaves_every_value_and_can_be_finished() {
    for form in [SMALL, TINY] {
        let db = solved_copy(GAME);
        kill_in_a_write(db.path(), 10, form);
        morris(db.path(), &[&["check"], GAME].concat()).ok();
        morris(db.path(), &solve_args(form)).ok();
        assert!(tables(db.path()) == tables(&solved(&[GAME, form].concat())), "{form:?}");
    }
}
