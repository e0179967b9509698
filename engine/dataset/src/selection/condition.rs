//! Conditions on a position, and their text.

use std::cmp::Ordering;

use morris_game::{Outcome, Point, Rules};

/// One condition on a position, such as `mover.mills=0`. `docs/choosing.md` has the names.
///
/// ```
/// use morris_dataset::Condition;
///
/// assert!(Condition::parse(Default::default(), "waiter.slides <= 2").is_ok());
/// assert!(Condition::parse(Default::default(), "d6=white").unwrap_err().to_string().contains("mover, waiter or empty"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(pub(crate) Test);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// What stands on a point, where `None` is nothing.
    Point(Point, Comparison<Option<Party>>),
    Stones(Party, Feature, Comparison<u16>),
    /// `None` admits any position.
    Possible(Option<bool>),
    /// Each side has the [fewest mills](morris_game::Position::fewest_mills) that its captures need.
    MillsForCaptures,
    /// The same as `possible=yes`, where the tables demand it and the caller has not.
    Held,
    Swapped(Comparison<Outcome>),
    GoodMoves(Comparison<u16>),
}

/// A side, by its part in the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Party {
    Mover,
    Waiter,
}

/// What can be counted of one side's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Mills,
    Slides,
    Threats,
    DoubleMills,
}

/// The values that stand in some order to one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison<T> {
    pub(crate) orders: &'static [Ordering],
    pub(crate) value: T,
}

impl<T: Ord> Comparison<T> {
    pub(crate) fn at_least(value: T) -> Self {
        Self { orders: &[Ordering::Greater, Ordering::Equal], value }
    }

    pub(crate) fn holds_for(&self, found: T) -> bool {
        self.orders.contains(&found.cmp(&self.value))
    }
}

/// Why a text is no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a condition: {reason}")]
pub struct ConditionError {
    text: String,
    reason: String,
}

const SIGNS: [(&str, &[Ordering]); 6] = [
    ("=", &[Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<", &[Ordering::Less]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">", &[Ordering::Greater]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
];
/// The signs for values that have no order.
const EQUALITIES: &[(&str, &[Ordering])] = SIGNS.split_at(2).0;
const PARTIES: [(&str, Party); 2] = [("mover", Party::Mover), ("waiter", Party::Waiter)];
const FEATURES: [(&str, Feature); 4] = [
    ("mills", Feature::Mills),
    ("slides", Feature::Slides),
    ("threats", Feature::Threats),
    ("double-mills", Feature::DoubleMills),
];
const OWNERS: [(&str, Option<Party>); 3] =
    [("mover", Some(Party::Mover)), ("waiter", Some(Party::Waiter)), ("empty", None)];
const OUTCOMES: [(&str, Outcome); 3] = [("win", Outcome::Win), ("draw", Outcome::Draw), ("loss", Outcome::Loss)];
const POSSIBILITIES: [(&str, Option<bool>); 3] = [("yes", Some(true)), ("no", Some(false)), ("any", None)];

impl Condition {
    /// The condition that every selection has under rules with a [bound](Rules::bound).
    pub(crate) const HELD: Self = Self(Test::Held);
    /// The conditions that a sample has unless it is given one on `possible`.
    pub(crate) const OF_A_SAMPLE: [Self; 2] = [Self(Test::MillsForCaptures), Self(Test::Possible(Some(true)))];

    /// Reads a name, one of `= != < <= > >=`, and a value. The rules say which points there are.
    ///
    /// # Errors
    ///
    /// If any of the three is missing or unknown. The message lists those that exist.
    pub fn parse(rules: Rules, text: &str) -> Result<Self, ConditionError> {
        read(rules, &text.to_lowercase()).map(Self).map_err(|reason| ConditionError { text: text.into(), reason })
    }
}

fn read(rules: Rules, text: &str) -> Result<Test, String> {
    let is_sign = |character: char| "=!<>".contains(character);
    let Some((name, rest)) = text.find(is_sign).map(|at| text.split_at(at)) else {
        let signs = listed(&SIGNS);
        return Err(format!("write a name, one of {signs}, and a value, in quotes if it has < or >; {}", names(rules)));
    };
    let value = rest.trim_start_matches(is_sign);
    let (name, sign, value) = (name.trim(), &rest[..rest.len() - value.len()], value.trim());
    let among = |signs| choose(sign, signs).ok_or_else(|| format!("{name} takes {}", listed(signs)));
    let number = || {
        let value = value.parse().map_err(|_| format!("the value of {name} is a whole number from 0 to 65535"))?;
        Ok::<_, String>(Comparison { orders: among(&SIGNS)?, value })
    };

    if let Some(point) = rules.board().point(name) {
        return Ok(Test::Point(point, Comparison { orders: among(EQUALITIES)?, value: word(name, value, &OWNERS)? }));
    }
    let of_stones =
        name.split_once('.').and_then(|(party, feature)| choose(party, &PARTIES).zip(choose(feature, &FEATURES)));
    match (name, of_stones) {
        (_, Some((party, feature))) => Ok(Test::Stones(party, feature, number()?)),
        ("good-moves", _) => Ok(Test::GoodMoves(number()?)),
        ("swapped", _) => {
            Ok(Test::Swapped(Comparison { orders: among(&SIGNS)?, value: word(name, value, &OUTCOMES)? }))
        }
        ("possible", _) => match (among(EQUALITIES)? == [Ordering::Equal], word(name, value, &POSSIBILITIES)?) {
            (true, wanted) => Ok(Test::Possible(wanted)),
            (false, Some(unwanted)) => Ok(Test::Possible(Some(!unwanted))),
            (false, None) => Err("no position could meet it".into()),
        },
        _ => Err(names(rules)),
    }
}

fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|&&(name, _)| name == text).map(|&(_, choice)| choice)
}

fn word<T: Copy>(name: &str, value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choose(value, choices).ok_or_else(|| format!("the value of {name} is {}", listed(choices)))
}

/// `mover, waiter or empty`.
fn listed<T>(choices: &[(&str, T)]) -> String {
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    let (last, others) = names.split_last().expect("there is something to choose");
    format!("{} or {last}", others.join(", "))
}

fn names(rules: Rules) -> String {
    let of_stones = FEATURES.iter().flat_map(|(feature, _)| PARTIES.map(|(party, _)| format!("{party}.{feature}")));
    let mut points: Vec<String> = rules.board().points().iter().map(Point::to_string).collect();
    points.sort();
    let (of_stones, points) = (Vec::from_iter(of_stones).join(", "), points.join(" "));
    format!("the names are {of_stones}, good-moves, swapped, possible, and the points {points}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_lists_what_there_is() {
        for (text, words) in [
            ("mover.mill=1", "mover.mills, waiter.mills"),
            ("d4=mover", "the points a1 a4 a7 b2"),
            ("mover.mills", "in quotes if it has < or >"),
            ("mover.mills==1", "takes =, !=, <, <=, > or >="),
            ("mover.mills=-1", "a whole number"),
            ("d6<mover", "d6 takes = or !="),
            ("swapped=won", "win, draw or loss"),
            ("possible=true", "yes, no or any"),
            ("possible!=any", "no position"),
        ] {
            let error = Condition::parse(Rules::default(), text).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
        assert_eq!(Condition::parse(Rules::default(), " Possible != NO "), Ok(Condition(Test::Possible(Some(true)))));
    }
}
