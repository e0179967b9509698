//! Signs that a text means something other than what it is read as: other rules, several games, or other letters.

use super::draft::Draft;
use super::opening;
use super::replay::replay;
use crate::notation::error::{NOT_UTF8, quote};
use crate::notation::settings::Settings;
use crate::notation::typography::plain;
use crate::notation::{tag, variants};
use crate::rules::{FEWEST_STONES, MOST_STONES};
use crate::{Blocked, FromMills, Reclosing, Rules, Shape};

/// Something in a text that names its rules.
struct Claim {
    /// What it is, as a clause.
    source: String,
    /// The rules, or the nearest that we have, unless they are unknown.
    rules: Option<Rules>,
    /// How it differs from those, as a sentence.
    caveat: Option<String>,
}

/// What `draft` says of its rules, the most exact first. What it leaves open is as in the rules `in_force`.
fn claims(draft: &Draft, in_force: Rules) -> Vec<Claim> {
    let tag = |name| draft.tag(name).map(|(_, value)| value.trim()).filter(|value| !["", "?", "-"].contains(value));
    // The name of a game does not tell which limit its players agreed on.
    let limited = |rules: Rules| rules.with_no_capture_limit(in_force.no_capture_limit());

    let mut claims = Vec::from_iter(settings_claim(draft.settings, in_force));
    if let Some(value) = tag(tag::RULES) {
        let source = format!("the Rules tag says {}", quote(value));
        claims.push(Claim { source, rules: plain(value).parse().ok(), caveat: None });
        return claims;
    }
    if tag(tag::SITE).is_some_and(|site| site.to_ascii_lowercase().contains("playok")) {
        let rules = "tournament".parse().ok().map(limited);
        claims.push(Claim { source: "the game is from PlayOK".into(), rules, caveat: None });
    }
    if let Some(name) = tag(tag::VARIANT) {
        let source = format!("the Variant tag says {}", quote(name));
        let caveat = variants::caveat(name).map(String::from);
        claims.push(Claim { source, rules: variants::rules(name).map(limited), caveat });
    }
    claims
}

fn settings_claim(settings: Settings, in_force: Rules) -> Option<Claim> {
    if settings == Settings::default() {
        return None;
    }
    let base = if in_force.shape() == Shape::ThreeRings { in_force } else { Rules::default() };
    let (rules, unmatched) = settings.apply(base);
    let counts_passes = rules.blocked() == Blocked::Pass && rules.no_capture_limit().is_some();
    let caveat = if unmatched.is_empty() {
        counts_passes.then(|| "Sanmill does not count a pass towards its limit, and we do".into())
    } else {
        Some(format!("the value may differ from Sanmill's, since we lack its rules {}", unmatched.join(", ")))
    };
    Some(Claim { source: "the text has Sanmill's settings".into(), rules: Some(rules), caveat })
}

/// Notes for all that names other rules than those in force.
pub(super) fn other_rules(draft: &Draft, in_force: Rules) -> Vec<String> {
    let mut notes = Vec::new();
    for Claim { source, rules, caveat } in claims(draft, in_force) {
        match rules {
            Some(rules) if rules == in_force => {}
            Some(rules) => notes.push(format!("{source}, so its rules are {rules}, but it is read under {in_force}")),
            None => {
                notes.push(format!("{source}, which names no rules that are known, and it is read under {in_force}"))
            }
        }
        notes.extend(caveat);
    }
    notes
}

/// A hint at the rules under which a refused game can be read: those that it claims, those with its hands, presets,
/// or one other option.
pub(super) fn legal_elsewhere(draft: &Draft, in_force: Rules) -> Option<String> {
    let if_legal = |other: Rules| {
        let (record, _) = (other != in_force).then(|| replay(draft, other).ok())??;
        let is_unfinished = record.end().pending() > 0 && !record.moves().is_empty();
        Some(format!("{other}{}", if is_unfinished { ", where it ends with a capture still to come" } else { "" }))
    };
    let claimed = || claims(draft, in_force).into_iter().find_map(|claim| if_legal(claim.rules?));
    let other_hands = || if_legal(with_hands_of(draft, in_force)?);
    let presets = || {
        let legal: Vec<String> = Rules::presets().filter_map(|(_, preset)| if_legal(preset)).collect();
        (!legal.is_empty()).then(|| legal.join(", and under "))
    };
    let one_option = || neighbours(in_force).into_iter().find_map(if_legal);
    claimed()
        .or_else(other_hands)
        .or_else(presets)
        .or_else(one_option)
        .map(|found| format!("it is legal under {found}"))
}

/// The game that gives each side as many stones as it has in the set-up, if some of those are still in hand.
///
/// That is a preset on this board, if one has these hands.
fn with_hands_of(draft: &Draft, rules: Rules) -> Option<Rules> {
    let (_, diagram) = opening::diagrams(draft).next()?;
    let setup = diagram.ok()?.setup(rules).filter(|setup| setup.hands != [0, 0])?;
    let stones = [0, 1].map(|side| setup.stones[side].len().saturating_add(setup.hands[side]));
    let preset = Rules::presets().find(|(_, preset)| preset.stones == stones && preset.shape == rules.shape);
    let are_allowed = stones.iter().all(|count| (FEWEST_STONES..=MOST_STONES).contains(count));
    are_allowed.then(|| preset.map_or(Rules { stones, ..rules }, |(_, preset)| preset))
}

/// `rules` with one option changed, for those options that no preset has and that can make a move legal.
fn neighbours(rules: Rules) -> [Rules; 7] {
    [
        Rules { from_mills: FromMills::IfNoOther, ..rules },
        Rules { from_mills: FromMills::Always, ..rules },
        Rules { from_mills: FromMills::Never, ..rules },
        Rules { blocked: Blocked::Pass, ..rules },
        Rules { same_stone: true, ..rules },
        Rules {
            reclosing: if rules.reclosing == Reclosing::Free { Reclosing::TwoMoved } else { Reclosing::Free },
            ..rules
        },
        rules.with_no_capture_limit(None),
    ]
}

/// A note if a tag has lost letters, as one from a file in Latin-1 does.
pub(super) fn undecoded_tags(draft: &Draft) -> Option<String> {
    let (line, _) = draft.tags.iter().find(|(_, tag)| tag.value.contains(char::REPLACEMENT_CHARACTER))?;
    Some(format!("in the tag in line {line}, {NOT_UTF8}"))
}

/// A note if lines that are read as one game may each be meant to stand alone.
pub(super) fn merged_games(draft: &Draft) -> Option<String> {
    let (first, last) = match draft.diagrams[..] {
        [(first, _), .., (last, _)] => (first, last),
        [] => lines_like_games(draft)?,
        [_] => return None,
    };
    Some(format!("lines {first} to {last} are read as one game; if each stands alone, end each with *"))
}

/// The first and last lines of the moves, if they have no numbers and each line begins as a game does.
fn lines_like_games(draft: &Draft) -> Option<(usize, usize)> {
    if draft.is_numbered || !draft.tags.is_empty() {
        return None;
    }
    let turns: Vec<_> = draft.written_moves().filter(|(_, written)| !written.only_captures()).collect();
    let lines: Vec<_> = turns.chunk_by(|(line, _), (next_line, _)| line == next_line).collect();
    let [first, .., last] = lines[..] else { return None };
    let all_open_a_game = lines.iter().all(|line| matches!(line, [(_, turn), _, ..] if turn.places()));
    // One game is often written a move to a line, or a move and its reply.
    let some_are_long =
        lines.iter().any(|line| line.iter().filter(|(_, turn)| turn.bare_number().is_none()).count() > 2);
    (all_open_a_game && some_are_long).then_some((first[0].0, last[0].0))
}
