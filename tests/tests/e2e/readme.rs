//! The README's examples, run as they stand.

use crate::harness::{morris, solved};

const README: &str = include_str!("../../../README.md");

/// Each `$ morris ...` of the `console` blocks, with the lines that follow it.
fn examples() -> Vec<(Vec<&'static str>, Vec<&'static str>)> {
    let blocks = README.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands = blocks.flat_map(|block| block.split("$ morris ").skip(1)).map(|example| {
        let mut lines = example.lines();
        (lines.next().unwrap().split_whitespace().collect(), lines.collect())
    });
    commands.collect()
}

/// The examples keep to tables that a game of four stones has too. A line `...` stands for the rest of the output.
#[test]
fn the_examples_print_what_the_readme_shows() {
    let db = solved(&["--rules", "nine,stones=4", "--depth"]);
    assert!(!examples().is_empty());
    for (args, shown) in examples() {
        let out = morris(&db, &args).ok();
        let (shown, more) = shown.strip_suffix(&["..."]).map_or((&shown[..], usize::MAX), |start| (start, start.len()));
        assert_eq!(out.lines().take(more).map(str::trim_end).collect::<Vec<_>>(), shown, "{args:?}");
    }
}

#[test]
fn every_command_that_the_readme_names_is_understood() {
    let in_blocks = README.lines().filter_map(|line| line.strip_prefix("cargo run --release -- "));
    let commands = in_blocks.chain(README.split('`').filter_map(|span| span.strip_prefix("morris ")));
    let scratch = tempfile::tempdir().unwrap();
    let mut count = 0;
    for command in commands {
        let args: Vec<&str> = command.split('#').next().unwrap().split_whitespace().chain(["--help"]).collect();
        assert!(morris(scratch.path(), &args).ok().contains("Usage: morris"), "{command}");
        count += 1;
    }
    assert!(count >= 15);
}
