//! Tables: the positions of a game, grouped by their counts of stones.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::Rules;
use crate::rules::{FEWEST_STONES, MOST_STONES};

/// The positions with these counts of stones, whichever colour is to move.
///
/// Written `4-3` when both hands are empty and `4-3+5-5` otherwise, the side to move first. Tables sort by the sum of
/// the hands, then by the mover's hand, then by the stones on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The stones on the board of the side to move.
    pub mover: u8,
    /// The stones on the board of the other side.
    pub waiter: u8,
    /// The stones in the hand of the side to move.
    pub mover_hand: u8,
    /// The stones in the hand of the other side.
    pub waiter_hand: u8,
}

/// Why a text names no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a table: write the stones on the board as 4-3, or with the hands as 4-3+5-5, each up to 12")]
pub struct TableError(String);

impl Table {
    /// The stones on the board.
    #[inline]
    pub fn on_board(self) -> u8 {
        self.mover.saturating_add(self.waiter)
    }

    /// Whether the side to move has lost for want of stones. Such positions are in no stored table.
    #[inline]
    pub fn is_lost(self) -> bool {
        self.mover.saturating_add(self.mover_hand) < FEWEST_STONES
    }

    /// Whether both sides may move a stone, so that play can return to a position.
    #[inline]
    pub fn both_may_move(self, rules: Rules) -> bool {
        rules.may_move(self.mover_hand) && rules.may_move(self.waiter_hand)
    }

    /// The table with the sides exchanged, which a move without a capture leads to.
    #[must_use]
    pub fn mirror(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, mover_hand: self.waiter_hand, waiter_hand: self.mover_hand }
    }

    /// The tables that a move can lead to, by counting alone: as if any move could capture, and any side that may
    /// move had a stone to move. Games that are [over](Self::is_lost) are left out. A full board leads only to its
    /// mirror table, and only where both sides may move, since such tables always come in pairs.
    pub fn successors(self, rules: Rules) -> impl Iterator<Item = Self> {
        let room = usize::from(self.on_board()) < rules.board().points().len();
        let placed = (room && self.mover_hand > 0).then_some(1);
        let moved = (rules.may_move(self.mover_hand) && (room || rules.may_move(self.waiter_hand))).then_some(0);
        let most_taken = if room { rules.double_mill().min(self.waiter) } else { 0 };
        (placed.into_iter().chain(moved))
            .flat_map(move |placed: u8| {
                (0..=most_taken).map(move |taken| Self {
                    mover: self.waiter - taken,
                    waiter: self.mover + placed,
                    mover_hand: self.waiter_hand,
                    waiter_hand: self.mover_hand - placed,
                })
            })
            .filter(|table| !table.is_lost())
    }

    /// What tables are sorted by.
    fn key(self) -> u64 {
        let hands = self.mover_hand.saturating_add(self.waiter_hand);
        u64::from_be_bytes([0, 0, 0, hands, self.mover_hand, self.mover, self.waiter, self.waiter_hand])
    }
}

impl Rules {
    /// The game's tables, sorted: those that follow from its start by [counting](Table::successors).
    pub fn tables(self) -> &'static [Table] {
        // One list for each choice of what counting depends on: the shape, two hands and two options.
        const HANDS: usize = MOST_STONES as usize + 1;
        static LISTS: [OnceLock<Vec<Table>>; 3 * HANDS * HANDS * 4] = [const { OnceLock::new() }; _];
        let [white, black] = self.stones;
        let hands = (self.shape as usize * HANDS + usize::from(white)) * HANDS + usize::from(black);
        LISTS[hands * 4 + usize::from(self.early_moves) * 2 + usize::from(self.double_mill - 1)]
            .get_or_init(|| self.closure([Table { mover: 0, waiter: 0, mover_hand: white, waiter_hand: black }]))
    }

    /// Whether `table` is one of the game's.
    pub fn has_table(self, table: Table) -> bool {
        self.tables().binary_search(&table).is_ok()
    }

    /// These tables and all that their values depend on, sorted.
    pub fn closure(self, tables: impl IntoIterator<Item = Table>) -> Vec<Table> {
        let mut found = BTreeSet::new();
        let mut waiting: Vec<Table> = tables.into_iter().collect();
        while let Some(table) = waiting.pop() {
            if found.insert(table) {
                waiting.extend(table.successors(self));
            }
        }
        found.into_iter().collect()
    }
}

impl Ord for Table {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Table {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mover, waiter, mover_hand, waiter_hand } = *self;
        f.pad(&match (mover_hand, waiter_hand) {
            (0, 0) => format!("{mover}-{waiter}"),
            _ => format!("{mover}-{waiter}+{mover_hand}-{waiter_hand}"),
        })
    }
}

impl FromStr for Table {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let count = |text: &str| text.parse::<u8>().ok().filter(|&n| n <= MOST_STONES && !text.starts_with('+'));
        let pair = |text: &str| text.split_once('-').and_then(|(a, b)| count(a).zip(count(b)));
        let (board, hands) = text.split_once('+').unwrap_or((text, "0-0"));
        let ((mover, waiter), (mover_hand, waiter_hand)) =
            pair(board).zip(pair(hands)).ok_or_else(|| TableError(text.into()))?;
        Ok(Self { mover, waiter, mover_hand, waiter_hand })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_have_the_known_numbers_of_tables() {
        for (rules, count) in [
            ("nine", 498),
            ("tournament", 498),
            ("three", 7),
            ("five,stones=5:3", 26),
            ("lasker,stones=5", 225),
            ("three,stones=5", 67),
            ("three,stones=4:6,full-board=loss", 73),
        ] {
            assert_eq!(rules.parse::<Rules>().unwrap().tables().len(), count, "{rules}");
        }
    }

    #[test]
    fn names_read_back() {
        for table in Rules::default().tables() {
            assert_eq!(table.to_string().parse(), Ok(*table));
        }
        for bad in ["", "4", "4-3+", "4-3+5", "13-3", "4-3++5-5"] {
            assert_eq!(bad.parse::<Table>(), Err(TableError(bad.into())));
        }
    }
}
