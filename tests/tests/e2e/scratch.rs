//! The scratch copies of `check`, `verify`, `export` and `bench` outlive neither Ctrl-C nor, for long, a kill.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::harness::{command, scratch, signal, solved};

const SMALL: &[&str] = &["--rules", "five", "--depth", "--compression", "small"];

fn start(name: &str, temporary: &Path) -> Child {
    let mut command = command(&solved(SMALL));
    command.args([name, "--rules", "five"]).env("TMPDIR", temporary).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().unwrap()
}

fn count_entries(folder: &Path) -> usize {
    folder.read_dir().map_or(0, Iterator::count)
}

/// Whether a solve has begun in a scratch directory.
fn is_at_work(temporary: &Path) -> bool {
    temporary.read_dir().unwrap().flatten().any(|entry| entry.path().join("tables/games.txt").exists())
}

/// The command, standing still with a scratch directory in `temporary`.
fn caught_in_the_act(name: &str, temporary: &Path) -> Child {
    // On a busy machine it can slip through between two looks.
    for _ in 0..50 {
        let mut child = start(name, temporary);
        while !is_at_work(temporary) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(500));
        }
        if child.try_wait().unwrap().is_none() {
            signal(&child, "STOP");
            if is_at_work(temporary) {
                return child;
            }
            signal(&child, "CONT");
        }
        assert!(child.wait().unwrap().success());
    }
    panic!("{name} was never caught");
}

#[test]
fn ctrl_c_leaves_nothing() {
    for name in ["check", "verify", "export", "bench"] {
        let temporary = scratch();
        let mut child = caught_in_the_act(name, temporary.path());
        signal(&child, "INT");
        signal(&child, "CONT");
        // It may just finish before the signal is handled, which for `bench` is seconds away.
        let status = child.wait().unwrap().code();
        assert!(status == Some(130) || (status == Some(0) && name != "bench"), "{name}: {status:?}");
        assert_eq!(count_entries(temporary.path()), 0, "{name}");
    }
}

#[test]
fn what_a_kill_leaves_is_swept_up_and_what_is_in_use_is_not() {
    let temporary = scratch();
    std::fs::create_dir(temporary.path().join("morris-scratch-of-my-own")).unwrap();
    let mut bench = caught_in_the_act("bench", temporary.path());
    assert!(start("check", temporary.path()).wait().unwrap().success());
    assert_eq!(count_entries(temporary.path()), 2);

    bench.kill().unwrap();
    bench.wait().unwrap();
    assert!(start("check", temporary.path()).wait().unwrap().success());
    assert_eq!(count_entries(temporary.path()), 1);
}
