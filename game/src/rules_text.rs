//! Rules as text: `PRESET[,option=value...]`.

use std::fmt;
use std::str::FromStr;

use crate::rules::{FEWEST_STONES, MOST_STONES};
use crate::{Blocked, FromMills, Outcome, Reclosing, Rules, Shape};

/// Why a text names no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

/// One option: its name, what it accepts, and how it is read and written.
struct Setting {
    name: &'static str,
    choices: &'static str,
    get: fn(&Rules) -> String,
    set: fn(&mut Rules, &str) -> Option<()>,
}

const SWITCH: [(&str, bool); 2] = [("yes", true), ("no", false)];
const TAKEN: [(&str, u8); 2] = [("1", 1), ("2", 2)];
const FULL_BOARD: [(&str, Outcome); 2] = [("draw", Outcome::Draw), ("loss", Outcome::Loss)];
const FROM_MILLS: [(&str, FromMills); 3] =
    [("if-no-other", FromMills::IfNoOther), ("never", FromMills::Never), ("always", FromMills::Always)];
const RECLOSING: [(&str, Reclosing); 2] = [("free", Reclosing::Free), ("two-moved", Reclosing::TwoMoved)];
const BLOCKED: [(&str, Blocked); 3] = [("loss", Blocked::Loss), ("draw", Blocked::Draw), ("pass", Blocked::Pass)];

/// Parts of the names that people give to the limit on moves without a capture.
const NAMES_OF_THE_LIMIT: [&str; 7] = ["limit", "capture", "fifty", "50", "clock", "rule", "max"];

/// The options, in alphabetical order.
const SETTINGS: [Setting; 11] = [
    Setting {
        name: "blocked",
        choices: "loss, draw or pass",
        get: |rules| word(&BLOCKED, rules.blocked),
        set: |rules, text| choose(&BLOCKED, text, &mut rules.blocked),
    },
    Setting {
        name: "diagonals",
        choices: "yes or no",
        get: |rules| word(&SWITCH, rules.diagonals),
        set: |rules, text| choose(&SWITCH, text, &mut rules.diagonals),
    },
    Setting {
        name: "double-mill",
        choices: "1 or 2",
        get: |rules| word(&TAKEN, rules.double_mill),
        set: |rules, text| choose(&TAKEN, text, &mut rules.double_mill),
    },
    Setting {
        name: "early-moves",
        choices: "yes or no",
        get: |rules| word(&SWITCH, rules.early_moves),
        set: |rules, text| choose(&SWITCH, text, &mut rules.early_moves),
    },
    Setting {
        name: "flying",
        choices: "yes or no",
        get: |rules| word(&SWITCH, rules.flying),
        set: |rules, text| choose(&SWITCH, text, &mut rules.flying),
    },
    Setting {
        name: "from-mills",
        choices: "if-no-other, never or always",
        get: |rules| word(&FROM_MILLS, rules.from_mills),
        set: |rules, text| choose(&FROM_MILLS, text, &mut rules.from_mills),
    },
    Setting {
        name: "full-board",
        choices: "draw or loss",
        get: |rules| word(&FULL_BOARD, rules.full_board),
        set: |rules, text| choose(&FULL_BOARD, text, &mut rules.full_board),
    },
    Setting {
        name: "no-capture-limit",
        choices: "a number of plies up to 65535, or 0 for none",
        get: |rules| rules.no_capture_limit.to_string(),
        set: |rules, text| {
            rules.no_capture_limit = text.parse().ok()?;
            Some(())
        },
    },
    Setting {
        name: "reclosing",
        choices: "free or two-moved",
        get: |rules| word(&RECLOSING, rules.reclosing),
        set: |rules, text| choose(&RECLOSING, text, &mut rules.reclosing),
    },
    Setting {
        name: "same-stone",
        choices: "yes or no",
        get: |rules| word(&SWITCH, rules.same_stone),
        set: |rules, text| choose(&SWITCH, text, &mut rules.same_stone),
    },
    Setting {
        name: "stones",
        choices: "N or WHITE:BLACK, each from 3 to 12",
        get: |rules| match rules.stones {
            [white, black] if white == black => white.to_string(),
            [white, black] => format!("{white}:{black}"),
        },
        set: |rules, text| {
            let hand = |text: &str| text.parse().ok().filter(|n| (FEWEST_STONES..=MOST_STONES).contains(n));
            let (white, black) = text.split_once(':').unwrap_or((text, text));
            rules.stones = [hand(white)?, hand(black)?];
            Some(())
        },
    },
];

fn word<T: PartialEq>(words: &[(&str, T)], value: T) -> String {
    words.iter().filter(|(_, meaning)| *meaning == value).map(|(word, _)| *word).collect()
}

fn choose<T: Copy>(words: &[(&str, T)], text: &str, field: &mut T) -> Option<()> {
    words.iter().find(|(word, _)| *word == text).map(|(_, meaning)| *field = *meaning)
}

fn preset(name: &str) -> Result<Rules, RulesError> {
    let wanted = if name == "morabaraba" { "twelve" } else { name };
    Rules::presets().find(|(known, _)| *known == wanted).map(|(_, rules)| rules).ok_or_else(|| {
        let names: Vec<&str> = Rules::presets().map(|(name, _)| name).collect();
        RulesError(format!("unknown rules {name:?}: the presets are {} and morabaraba", names.join(", ")))
    })
}

fn unknown_option(name: &str) -> RulesError {
    let advice = if NAMES_OF_THE_LIMIT.iter().any(|part| name.contains(part)) {
        "the limit on moves without a capture is no-capture-limit=N. It counts plies, which are the turns of both \
         sides, so the fifty-move rule is no-capture-limit=100"
            .into()
    } else {
        format!("the options are {}", SETTINGS.map(|setting| setting.name).join(", "))
    };
    RulesError(format!("unknown option {name:?}: {advice}"))
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(',').map(str::trim);
        let mut rules = preset(parts.next().unwrap_or_default())?;
        let mut seen: Vec<&str> = Vec::new();
        for part in parts {
            let (name, value) = part.split_once('=').map_or((part, ""), |(name, value)| (name.trim(), value.trim()));
            let setting = SETTINGS.iter().find(|setting| setting.name == name).ok_or_else(|| unknown_option(name))?;
            let before = rules;
            (setting.set)(&mut rules, value)
                .ok_or_else(|| RulesError(format!("bad option {part:?}: {name} takes {}", setting.choices)))?;
            if seen.contains(&name) && rules != before {
                return Err(RulesError(format!("the option {name} is given twice, with different values")));
            }
            seen.push(name);
        }
        if rules.shape == Shape::TwoRings && rules.diagonals {
            return Err(RulesError("diagonals=yes needs a board of 24 or 9 points, and this one has 16".into()));
        }
        Ok(rules)
    }
}

impl Rules {
    /// Every option's name and its value here, as the text of rules spells them.
    ///
    /// ```
    /// assert!(morris_game::Rules::default().settings().any(|setting| setting == ("flying", "yes".into())));
    /// ```
    pub fn settings(self) -> impl Iterator<Item = (&'static str, String)> {
        SETTINGS.iter().map(move |setting| (setting.name, (setting.get)(&self)))
    }
}

impl fmt::Display for Rules {
    /// The preset with the fewest differing options (then the closest hands), and those options.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = Self::presets().find(|(_, preset)| preset == self) {
            return f.pad(name);
        }
        let differing = |preset: Self| SETTINGS.iter().filter(move |s| (s.get)(self) != (s.get)(&preset));
        let gap = |preset: Self| (0..2).map(|side| self.stones[side].abs_diff(preset.stones[side])).sum::<u8>();
        let (name, preset) = Self::presets()
            .filter(|(_, preset)| preset.shape == self.shape)
            .min_by_key(|&(_, preset)| (differing(preset).count(), gap(preset)))
            .expect("every shape has a preset");
        let options: String = differing(preset).map(|s| format!(",{}={}", s.name, (s.get)(self))).collect();
        f.pad(&format!("{name}{options}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_the_same_rules_print_the_same() {
        for (text, printed) in [
            ("nine,double-mill=2", "tournament"),
            ("Morabaraba", "twelve"),
            ("nine, stones=12:12, diagonals=yes", "twelve"),
            ("nine,stones=6,flying=no", "nine,flying=no,stones=6"),
            ("six,stones=5:3", "five,stones=5:3"),
            ("three,diagonals=no", "three,diagonals=no"),
            ("nine,no-capture-limit=0,same-stone=yes,reclosing=free,blocked=loss", "nine"),
            (
                "five,same-stone=no,no-capture-limit=8,blocked=pass",
                "five,blocked=pass,no-capture-limit=8,same-stone=no",
            ),
        ] {
            let rules: Rules = text.parse().unwrap();
            assert_eq!(rules.to_string(), printed);
            assert_eq!(printed.parse(), Ok(rules));
        }
    }

    #[test]
    fn bad_rules_are_refused_with_the_choices() {
        for (text, message) in [
            ("ten", "the presets are nine, tournament"),
            ("nine,fly=no", "the options are blocked, diagonals, double-mill"),
            ("nine,move-limit=50", "is no-capture-limit=N. It counts plies"),
            ("nine,no-capture-limit=-1", "takes a number of plies"),
            ("nine,blocked=win", "blocked takes loss, draw or pass"),
            ("nine,flying", "flying takes yes or no"),
            ("nine,stones=13", "from 3 to 12"),
            ("nine,flying=no,flying=yes", "given twice"),
            ("six,diagonals=yes", "this one has 16"),
        ] {
            let error = text.parse::<Rules>().unwrap_err().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
