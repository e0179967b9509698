//! Which rules a table's values depend on, and so which rule sets share it.

use std::fmt;

use morris_game::{Blocked, FromMills, Options, Outcome, Reclosing, Rules, Table};

use crate::metric::Metric;

/// The key of the rules: all of them that can change a value in one table. Rule sets with the same key share its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    pub(crate) points: u8,
    /// A bit for each of the [`WORDS`].
    pub(crate) flags: u16,
    /// The limit on plies without a capture, or 0.
    pub(crate) limit: u16,
    /// The [bound](Rules::bound) on the states, or 0.
    pub(crate) bound: u8,
}

/// What each flag adds to the folder's name, and the option that sets it. Files hold the flags by their places here.
const WORDS: [(&str, &str); 12] = [
    ("diagonals", ",diagonals=yes"),
    ("double", ",double-mill=2"),
    ("early", ",early-moves=yes"),
    ("noflying", ",flying=no"),
    ("never", ",from-mills=never"),
    ("always", ",from-mills=always"),
    ("fullloss", ",full-board=loss"),
    ("blockeddraw", ",blocked=draw"),
    ("pass", ",blocked=pass"),
    ("resting", ",same-stone=no"),
    ("marks", ",reclosing=two-moved"),
    ("uneven", ""),
];

impl Family {
    /// The family of `table` under `rules`.
    pub fn of(rules: Rules, table: Table) -> Self {
        // A new option fails to compile here until it has its place in the key.
        let Options {
            shape: _, // The number of points tells it.
            stones,
            flying,
            from_mills,
            double_mill,
            diagonals,
            early_moves,
            full_board,
            no_capture_limit,
            same_stone,
            reclosing,
            blocked,
        } = rules.options();
        let points = rules.board().points().len() as u8;
        let in_hands = table.mover_hand.saturating_add(table.waiter_hand);
        let may_fill_board = table.on_board().saturating_add(in_hands) >= points;
        // A slide leaves one of the two lines that a point has without diagonals, and three flying stones make one
        // mill at most. So only a placement can close two.
        let may_close_two = in_hands > 0 || diagonals;
        // Where both sides fly, they do so until the end.
        let both_fly = rules.flies(table.mover, table.mover_hand) && rules.flies(table.waiter, table.waiter_hand);
        // The hands at the start only choose the tables, unless they decide whether a side can remember a move yet.
        let one_is_placing = !early_moves && (table.mover_hand == 0) != (table.waiter_hand == 0);
        let flags: [bool; WORDS.len()] = [
            diagonals,
            double_mill == 2 && may_close_two,
            early_moves && in_hands > 0,
            !flying,
            from_mills == FromMills::Never,
            from_mills == FromMills::Always,
            full_board == Outcome::Loss && may_fill_board,
            blocked == Blocked::Draw && !both_fly,
            blocked == Blocked::Pass && !both_fly,
            !same_stone,
            reclosing == Reclosing::TwoMoved,
            rules.has_memory() && one_is_placing && stones[0] != stones[1],
        ];
        let flags = (0..).zip(flags).map(|(bit, set)| u16::from(set) << bit).sum();
        Self { points, flags, limit: no_capture_limit.unwrap_or(0), bound: rules.bound().unwrap_or(0) }
    }

    /// The rules with these hands that a folder's name stands for, with the default in every option that it leaves open.
    pub fn rules_of(folder: &str, [white, black]: [u8; 2]) -> Option<Rules> {
        let mut words = folder.split('-');
        let preset = match words.next()? {
            "board24" => "nine",
            "board16" => "six",
            "board9" => "three",
            _ => return None,
        };
        let mut text = format!("{preset},stones={white}:{black}");
        // The hands give the bound.
        for word in words.filter(|word| !word.starts_with("stones")) {
            match word.strip_prefix("limit") {
                Some(plies) => text += &format!(",no-capture-limit={plies}"),
                None => text += WORDS.iter().find(|(name, _)| *name == word)?.1,
            }
        }
        // The presets of the small boards have flags of their own.
        for (word, otherwise) in [("-noflying", ",flying=yes"), ("-diagonals", ",diagonals=no")] {
            if !folder.contains(word) {
                text += otherwise;
            }
        }
        text.parse().ok()
    }

    /// The name by which a [`Backend`](crate::storage::Backend) knows a file, such as `board24/4-3.results`.
    pub fn file_name(self, table: Table, metric: Metric) -> String {
        format!("{self}/{table}.{metric}")
    }
}

impl fmt::Display for Family {
    /// The name of the family's folder, such as `board24` or `board24-early-never-limit100`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "board{}", self.points)?;
        for (bit, (word, _)) in WORDS.iter().enumerate() {
            if self.flags >> bit & 1 == 1 {
                write!(f, "-{word}")?;
            }
        }
        if self.bound > 0 {
            write!(f, "-stones{}", self.bound)?;
        }
        if self.limit > 0 {
            write!(f, "-limit{}", self.limit)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_sets_share_what_their_differences_cannot_touch() {
        for (rules, table, folder) in [
            ("nine,stones=5:7", "4-3+1-1", "board24"),
            ("tournament", "9-9", "board24"),
            ("tournament", "8-9+1-0", "board24-double"),
            ("twelve,double-mill=2", "9-9", "board24-diagonals-double"),
            ("lasker", "10-3", "board24"),
            ("lasker", "3-3+0-1", "board24-early"),
            ("twelve,full-board=loss", "11-11+1-0", "board24-diagonals"),
            ("twelve,full-board=loss", "11-11+1-1", "board24-diagonals-fullloss"),
            ("tournament,no-capture-limit=100", "9-9", "board24-limit100"),
            ("nine,blocked=pass", "4-3", "board24-pass"),
            ("nine,blocked=draw", "2-3+1-1", "board24-blockeddraw"),
            ("nine,blocked=draw", "2-3+1-0", "board24"),
            ("five,blocked=draw", "3-3", "board16-noflying-blockeddraw"),
            (
                "nine,same-stone=no,reclosing=two-moved,no-capture-limit=8",
                "4-4",
                "board24-resting-marks-stones9-limit8",
            ),
            ("five,stones=4:6,reclosing=two-moved", "4-4", "board16-noflying-marks-stones6"),
            ("lasker,reclosing=two-moved", "4-4", "board24-marks"),
            ("five,same-stone=no", "4-4+1-0", "board16-noflying-resting"),
            ("five,same-stone=no,stones=4:5", "4-4+1-0", "board16-noflying-resting-uneven"),
            ("six,from-mills=never", "3-3", "board16-noflying-never"),
        ] {
            assert_eq!(Family::of(rules.parse().unwrap(), table.parse().unwrap()).to_string(), folder);
        }
    }
}
