//! The classes of some tables, counted by their results.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Add;

use morris_game::{Outcome, Rules, Table};
use serde::{Serialize, Serializer};

/// How many classes of each table a selection accepts. A class is a position with all its symmetric images.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The game.
    #[serde(serialize_with = "as_text")]
    pub rules: Rules,
    /// Every chosen table, sorted.
    pub tables: Vec<TableCount>,
    /// Their sum.
    pub total: Tally,
}

/// The classes of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableCount {
    /// The table.
    #[serde(serialize_with = "as_text")]
    pub table: Table,
    /// Its classes.
    #[serde(flatten)]
    pub tally: Tally,
}

/// Classes by their result for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// The won ones.
    pub wins: u64,
    /// The drawn ones.
    pub draws: u64,
    /// The lost ones.
    pub losses: u64,
}

/// The tables with the same hands, by the two sides' stones on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The stones in the mover's hand, and in the waiter's.
    pub hands: (u8, u8),
    /// The numbers of stones that the mover has in some table, and likewise the waiter.
    pub movers: BTreeSet<u8>,
    /// See [`movers`](Self::movers).
    pub waiters: BTreeSet<u8>,
    cells: BTreeMap<(u8, u8), Tally>,
}

impl Count {
    pub(crate) fn new(rules: Rules, tables: Vec<TableCount>) -> Self {
        Self { rules, total: tables.iter().map(|table| table.tally).fold(Tally::default(), Tally::add), tables }
    }

    /// A grid for each pair of hands.
    pub fn grids(&self) -> Vec<Grid> {
        let hands = |count: &TableCount| (count.table.mover_hand, count.table.waiter_hand);
        let grid = |pair: (u8, u8)| {
            let own = self.tables.iter().filter(|count| hands(count) == pair);
            let cells: BTreeMap<_, _> =
                own.map(|count| ((count.table.mover, count.table.waiter), count.tally)).collect();
            let (movers, waiters) = cells.keys().copied().unzip();
            Grid { hands: pair, movers, waiters, cells }
        };
        self.tables.iter().map(hands).collect::<BTreeSet<_>>().into_iter().map(grid).collect()
    }
}

impl TableCount {
    pub(crate) fn none(table: Table) -> Self {
        Self { table, tally: Tally::default() }
    }
}

impl Tally {
    pub(crate) fn of(count: impl Fn(Outcome) -> u64) -> Self {
        Self { wins: count(Outcome::Win), draws: count(Outcome::Draw), losses: count(Outcome::Loss) }
    }

    /// All of them.
    pub fn classes(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The shares of the wins, the draws and the losses, unless there is no class at all.
    pub fn shares(self) -> Option<[f64; 3]> {
        (self.classes() > 0)
            .then(|| [self.wins, self.draws, self.losses].map(|part| part as f64 / self.classes() as f64))
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

impl Grid {
    /// The [shares](Tally::shares) of the table with these stones, if it has any class.
    pub fn shares(&self, mover: u8, waiter: u8) -> Option<[f64; 3]> {
        self.cells.get(&(mover, waiter))?.shares()
    }

    /// Its hands in words.
    pub fn title(&self) -> String {
        match self.hands {
            (0, 0) => "Both hands are empty".into(),
            (mover, waiter) => format!("The mover has {mover} in hand, and the waiter {waiter}"),
        }
    }
}

fn as_text<S: Serializer>(subject: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(subject)
}
