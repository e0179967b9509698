//! Sanmill's settings, and the rules that they mean.
//!
//! Its users paste them as lines of `MayFly = false`, and an engine gets them as `setoption name MayFly value false`.

use super::error::quote;
use super::words::{first_word, is_one_of};
use crate::rules::{FEWEST_STONES, MOST_STONES};
use crate::{Blocked, FromMills, Outcome, Rules, Shape};

/// Sanmill's own limit on plies without a capture, where no setting gives another.
const USUAL_LIMIT: u16 = 100;

/// A setting that bears on the rules.
struct Rule {
    name: &'static str,
    is_switch: bool,
    /// The rules with this value of the setting, or `None` if we have no such rules. A switch is 0 or 1.
    apply: fn(Rules, u16) -> Option<Rules>,
}

const fn switch(name: &'static str, apply: fn(Rules, u16) -> Option<Rules>) -> Rule {
    Rule { name, is_switch: true, apply }
}

const fn number(name: &'static str, apply: fn(Rules, u16) -> Option<Rules>) -> Rule {
    Rule { name, is_switch: false, apply }
}

/// The settings of all of Sanmill's versions. Each comes after those that its meaning depends on.
const RULES: [Rule; 25] = [
    number("PiecesCount", pieces_count),
    number("PieceCount", pieces_count),
    switch("HasDiagonalLines", |rules, on| {
        (on == 0 || rules.shape != Shape::TwoRings).then_some(Rules { diagonals: on == 1, ..rules })
    }),
    switch("MayFly", |rules, on| Some(Rules { flying: on == 1, ..rules })),
    number("FlyPieceCount", |rules, stones| (stones == u16::from(FEWEST_STONES) || !rules.flying).then_some(rules)),
    number("PiecesAtLeastCount", |rules, stones| (stones == u16::from(FEWEST_STONES)).then_some(rules)),
    switch("MayMoveInPlacingPhase", |rules, on| Some(Rules { early_moves: on == 1, ..rules })),
    switch("MayRemoveMultiple", may_remove_multiple),
    switch("MayRemoveFromMillsAlways", |rules, on| {
        Some(Rules { from_mills: if on == 1 { FromMills::Always } else { FromMills::IfNoOther }, ..rules })
    }),
    number("NMoveRule", |rules, plies| Some(rules.with_no_capture_limit(Some(plies)))),
    // A shorter limit, for when a side has three stones.
    number("EndgameNMoveRule", |rules, plies| {
        (plies == 0 || plies >= rules.no_capture_limit().unwrap_or(USUAL_LIMIT)).then_some(rules)
    }),
    switch("IsWhiteLoseButNotDrawWhenBoardFull", |rules, on| board_full_action(rules, if on == 1 { 0 } else { 4 })),
    number("BoardFullAction", board_full_action),
    switch("IsLoseButNotChangeSideWhenNoWay", |rules, on| stalemate_action(rules, 1 - on)),
    number("StalemateAction", stalemate_action),
    number("MillFormationActionInPlacingPhase", only_off),
    switch("HasBannedLocations", only_off),
    switch("MayOnlyRemoveUnplacedPieceInPlacingPhase", only_off),
    switch("IsDefenderMoveFirst", only_off),
    switch("StopPlacingWhenTwoEmptySquares", only_off),
    // This forbids a move that closes the last mill again. `reclosing=two-moved` allows it, and takes nothing.
    switch("RestrictRepeatedMillsFormation", only_off),
    switch("OneTimeUseMill", only_off),
    switch("CustodianCaptureEnabled", only_off),
    switch("InterventionCaptureEnabled", only_off),
    switch("LeapCaptureEnabled", only_off),
];

fn only_off(rules: Rules, value: u16) -> Option<Rules> {
    (value == 0).then_some(rules)
}

fn pieces_count(rules: Rules, stones: u16) -> Option<Rules> {
    let stones = u8::try_from(stones).ok().filter(|stones| (FEWEST_STONES..=MOST_STONES).contains(stones))?;
    let changed = Rules { stones: [stones; 2], ..rules };
    // Where the setting raises the question of a full board, Sanmill's own answer holds until another is given.
    if can_fill_board(rules) { Some(changed) } else { board_full_action(changed, 0) }
}

fn can_fill_board(rules: Rules) -> bool {
    rules.stones[0] + rules.stones[1] >= rules.board().all().len()
}

/// Sanmill takes a stone for every mill, and with diagonals one stone can close three.
fn may_remove_multiple(rules: Rules, on: u16) -> Option<Rules> {
    (on == 0 || !rules.diagonals).then_some(Rules { double_mill: if on == 1 { 2 } else { 1 }, ..rules })
}

fn board_full_action(rules: Rules, action: u16) -> Option<Rules> {
    match action {
        _ if !can_fill_board(rules) => Some(rules),
        0 => Some(Rules { full_board: Outcome::Loss, ..rules }),
        4 => Some(Rules { full_board: Outcome::Draw, ..rules }),
        _ => None,
    }
}

fn stalemate_action(rules: Rules, action: u16) -> Option<Rules> {
    let blocked = match action {
        0 => Blocked::Loss,
        1 => Blocked::Pass,
        4 => Blocked::Draw,
        _ => return None,
    };
    Some(Rules { blocked, ..rules })
}

/// A name and a value, as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The name, without any spaces.
    pub name: String,
    /// The value, which a button lacks.
    pub value: String,
}

impl Setting {
    /// The setting that is all of `line`: `NAME = VALUE`, or `setoption name NAME [value VALUE]`.
    pub fn find(line: &str) -> Option<Self> {
        let (command, rest) = first_word(line);
        if !is_one_of(command, &["setoption"]) {
            let (name, value) = line.split_once('=')?;
            return Some(Self { name: name.split_whitespace().collect(), value: value.trim().into() });
        }
        let mut words = rest.split_whitespace();
        words.next().filter(|word| is_one_of(word, &["name"]))?;
        let name: String = words.by_ref().take_while(|word| !is_one_of(word, &["value"])).collect();
        let value = words.collect::<Vec<&str>>().join(" ");
        (!name.is_empty()).then_some(Self { name, value })
    }

    /// Whether it has this name, in either case.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether it bears on the rules.
    pub fn is_rule(&self) -> bool {
        RULES.iter().any(|rule| self.is(rule.name))
    }

    /// The value of a switch.
    ///
    /// # Errors
    ///
    /// If it is none of the words for on and off.
    pub fn switch(&self) -> Result<bool, String> {
        match &self.value {
            word if is_one_of(word, &["true", "1", "yes", "on"]) => Ok(true),
            word if is_one_of(word, &["false", "0", "no", "off"]) => Ok(false),
            word => Err(format!("{} takes true or false, not {}", self.name, quote(word))),
        }
    }

    /// The value as a number. One that is too large counts as the largest.
    ///
    /// # Errors
    ///
    /// If it is no whole number.
    pub fn number(&self) -> Result<u16, String> {
        match self.value.parse::<u64>() {
            Ok(number) => Ok(u16::try_from(number).unwrap_or(u16::MAX)),
            Err(_) => Err(format!("{} takes a number, not {}", self.name, quote(&self.value))),
        }
    }
}

/// The settings so far that bear on the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    values: [Option<u16>; RULES.len()],
}

impl Settings {
    /// Takes note of a setting, if it [is a rule](Setting::is_rule).
    ///
    /// # Errors
    ///
    /// If it is one, and its value is of the wrong kind.
    pub fn set(&mut self, setting: &Setting) -> Result<(), String> {
        for (rule, value) in RULES.iter().zip(&mut self.values).filter(|(rule, _)| setting.is(rule.name)) {
            *value = Some(if rule.is_switch { setting.switch()?.into() } else { setting.number()? });
        }
        Ok(())
    }

    /// The rules that the settings make of `rules`, and those settings that no rules of ours match.
    pub fn apply(&self, mut rules: Rules) -> (Rules, Vec<String>) {
        let mut unmatched = Vec::new();
        for (rule, value) in RULES.iter().zip(self.values) {
            let Some(value) = value else { continue };
            match (rule.apply)(rules, value) {
                Some(changed) => rules = changed,
                None if rule.is_switch => unmatched.push(format!("{} = {}", rule.name, value == 1)),
                None => unmatched.push(format!("{} = {value}", rule.name)),
            }
        }
        (rules, unmatched)
    }
}
