//! The readers and writers of positions and games, through their public interface.

mod asides;
mod endings;
mod files;
mod memory;
mod other_rules;
mod positions;
mod properties;
mod records;

use morris_game::Rules;
use morris_game::notation::{Games, Record, read_position, read_record};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

/// The position that `text` spells under `nine`, in our own form, or the error.
fn position(text: &str) -> String {
    read_position(Rules::default(), text).map_or_else(|error| error.to_string(), |(position, _)| position.to_string())
}

fn names(record: &Record) -> String {
    record.moves().iter().map(ToString::to_string).collect::<Vec<String>>().join(" ")
}

/// Each game of a file under `nine`: the names of its moves, or the error.
fn games(file: impl AsRef<[u8]>) -> Vec<String> {
    let read = Games::new(file.as_ref()).map(|draft| draft.unwrap().read(Rules::default()));
    read.map(|game| game.map_or_else(|error| error.to_string(), |(record, _)| names(&record))).collect()
}

/// The notes on the one game of `text`, a line each.
fn notes(under: &str, text: &str) -> String {
    read_record(rules(under), text).unwrap_or_else(|error| panic!("{text}: {error}")).1.join("\n")
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
