//! Puzzles as one web page to print: six diagrams to a sheet, and the solutions on a sheet of their own.
//!
//! Every text in it is printed from rules, positions, moves and numbers, so none needs escaping.

use std::fmt;

use morris_engine::diagram;
use morris_engine::puzzles::Puzzle;
use morris_game::{Position, Rules, Side};

use super::wording;

const STYLE: &str = include_str!("sheet.css");

pub(super) struct Sheet<'a> {
    pub(super) puzzles: &'a [Puzzle],
    pub(super) rules: Rules,
    /// `None` for the user's own positions.
    pub(super) seed: Option<u64>,
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzles, rules, seed } = *self;
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<title>Morris puzzles</title>\n<style>\n{STYLE}</style>\n<h1>Morris puzzles</h1>")?;
        let is_unique = puzzles.iter().all(|puzzle| puzzle.alternatives.is_empty());
        let uniqueness = if is_unique { "Just one first move is right. " } else { "" };
        writeln!(f, "<p>{uniqueness}A side loses with two stones left{}.", blocking(rules))?;
        let seed = seed.map(|seed| format!(" Seed: {seed}.")).unwrap_or_default();
        writeln!(f, "<small>Rules: {rules}.{seed}</small></p>\n<main>")?;
        for (number, puzzle) in (1..).zip(puzzles) {
            writeln!(f, "<figure>\n{}", diagram::svg(&puzzle.position))?;
            writeln!(f, "<figcaption><b>{number}.</b> {}", wording::task(puzzle))?;
            writeln!(f, "<small>{}</small></figcaption>\n</figure>", circumstances(&puzzle.position).join(" "))?;
        }
        writeln!(f, "</main>\n<section>\n<h2>Solutions</h2>\n<ol>")?;
        for puzzle in puzzles {
            writeln!(f, "<li>{}</li>", wording::solution(puzzle))?;
        }
        writeln!(f, "</ol>\n</section>\n</html>")
    }
}

fn blocking(rules: Rules) -> &'static str {
    if rules.blocked() == morris_game::Blocked::Loss { ", or when it cannot move" } else { "" }
}

/// Sentences for what the stones do not show.
fn circumstances(position: &Position) -> Vec<String> {
    let mut sentences = Vec::new();
    for side in [Side::White, Side::Black] {
        if position.hand(side) > 0 {
            sentences.push(format!("{side} has {} in hand.", position.hand(side)));
        } else if position.rules().flies(position.stones(side).len(), 0) {
            sentences.push(format!("{side} may fly."));
        }
        sentences.extend(position.resting(side).map(|point| format!("The stone on {point} must rest.")));
        let marks = position.marks(side);
        sentences.extend(marks.map(|mark| format!("{side} takes nothing by closing again on {}.", mark.point())));
    }
    if let Some(limit) = position.rules().no_capture_limit() {
        sentences.push(format!("The clock is at {} of {limit} plies.", position.clock()));
    }
    sentences
}
