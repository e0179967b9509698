//! The names of games in PGN's `Variant` tag, which are mostly Sanmill's.

use crate::{Rules, Shape};

/// Sanmill's names for those of its games that we have too.
const SANMILL: [(&str, &str); 3] =
    [("Nine Men's Morris", "nine"), ("Twelve Men's Morris", "twelve,full-board=loss"), ("Lasker Morris", "lasker")];

/// Words in a name, and the rules that each stands for. The first that occurs counts.
const WORDS: [(&str, &str); 12] = [
    ("lasker", "lasker"),
    ("morabaraba", "twelve"),
    ("twelve men", "twelve,full-board=loss"),
    ("12 men", "twelve,full-board=loss"),
    ("twelve", "twelve"),
    ("12", "twelve"),
    ("tournament", "tournament"),
    ("nine", "nine"),
    ("9", "nine"),
    ("six", "six"),
    ("five", "five"),
    ("three", "three"),
];

/// The rules that a name stands for, if we know them.
pub(super) fn rules(name: &str) -> Option<Rules> {
    let name = name.to_ascii_lowercase().replace(['_', '-'], " ");
    let (_, rules) = WORDS.iter().find(|(word, _)| name.contains(word))?;
    rules.parse().ok()
}

/// What Sanmill's game of this name has that its [rules] lack.
pub(super) fn caveat(name: &str) -> Option<&'static str> {
    name.to_ascii_lowercase().contains("morabaraba").then_some(
        "Sanmill's Morabaraba has two rules that we lack: a mill may not be closed again at once, \
         and with three stones on a side ten plies without a capture draw the game",
    )
}

/// The name under which Sanmill knows these rules, unless it lacks their board.
pub(super) fn sanmill_name(rules: Rules) -> Option<&'static str> {
    let unlimited = rules.with_no_capture_limit(None).to_string();
    let name = SANMILL.iter().find(|(_, known)| *known == unlimited).map_or("Custom", |(name, _)| name);
    (rules.shape() == Shape::ThreeRings).then_some(name)
}
