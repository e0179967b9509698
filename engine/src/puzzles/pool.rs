//! The puzzles that have been found, kept varied in material, length and idea.

use std::cmp::Reverse;
use std::collections::HashSet;

use morris_game::{End, Position};

use super::puzzle::{FirstMove, Puzzle};
use crate::openings::class_of;

/// How many puzzles are found for each that is asked for, so that the dullest can be left out.
const FOUND_FOR_EACH: usize = 2;
/// At first no material may have more than one puzzle in so many, and no kind more than half of those.
const MATERIALS: usize = 8;
/// After so many fruitless tries in a row, each material may have more.
const TRIES_BEFORE_RELENTING: usize = 15;
/// The fruitless tries in a row after which the search gives up.
const PATIENCE: usize = 1000;

/// The stones of the mover and of the waiter, hands included.
type Material = [u8; 2];

/// Two puzzles of one kind feel like the same.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind {
    material: Material,
    plies: usize,
    /// What the first move does, and whether the loser ends blocked.
    idea: (FirstMove, bool),
}

impl Kind {
    fn of(puzzle: &Puzzle) -> Self {
        let idea = (puzzle.first_move(), matches!(puzzle.end(), Some(End::Blocked(_))));
        Self { material: material(&puzzle.position), plies: puzzle.plies(), idea }
    }

    /// How much it has in common with some `others`. The material counts most.
    fn likeness(self, others: &[(Self, Puzzle)]) -> usize {
        let shared = |(other, _): &(Self, Puzzle)| {
            let same = [self.material == other.material, self.plies == other.plies, self.idea == other.idea];
            let [material, plies, idea] = same.map(usize::from);
            3 * material + plies + idea + 4 * material * plies * idea
        };
        others.iter().map(shared).sum()
    }
}

fn material(position: &Position) -> Material {
    [position.to_move(), !position.to_move()].map(|side| position.stones(side).len() + position.hand(side))
}

pub(super) struct Pool {
    count: usize,
    puzzles: Vec<(Kind, Puzzle)>,
    classes: HashSet<Position>,
    /// The most puzzles that one material may have.
    allowance: usize,
    fruitless: usize,
}

impl Pool {
    /// A pool from which `count` puzzles are to be chosen.
    pub(super) fn new(count: usize) -> Self {
        let allowance = count.saturating_mul(FOUND_FOR_EACH).div_ceil(MATERIALS).max(FOUND_FOR_EACH);
        Self { count, puzzles: Vec::new(), classes: HashSet::new(), allowance, fruitless: 0 }
    }

    /// How full it is, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        self.puzzles.len() as f64 / self.count.saturating_mul(FOUND_FOR_EACH) as f64
    }

    pub(super) fn wants_more(&self) -> bool {
        self.share() < 1.0 && self.fruitless < PATIENCE
    }

    /// Whether a puzzle with the material of this position would be taken.
    pub(super) fn has_room_for(&self, position: &Position) -> bool {
        self.puzzles.iter().filter(|(kind, _)| kind.material == material(position)).count() < self.allowance
    }

    /// Takes the one that adds most of the puzzles of one try, if any is new.
    pub(super) fn take_best(&mut self, found: Vec<Puzzle>) {
        let is_new = |(kind, puzzle): &(Kind, Puzzle)| {
            let of_its_kind = self.puzzles.iter().filter(|(other, _)| other == kind).count();
            of_its_kind < self.allowance.div_ceil(2).max(FOUND_FOR_EACH)
                && !self.classes.contains(&class_of(&puzzle.position))
        };
        let mut new: Vec<(Kind, Puzzle)> =
            found.into_iter().map(|puzzle| (Kind::of(&puzzle), puzzle)).filter(is_new).collect();
        if let Some(best) = take_least_like(&mut new, &self.puzzles) {
            self.classes.insert(class_of(&best.1.position));
            self.puzzles.push(best);
            self.fruitless = 0;
        } else {
            self.fruitless += 1;
            if self.fruitless.is_multiple_of(TRIES_BEFORE_RELENTING) {
                self.allowance = self.allowance.saturating_add(self.allowance.div_ceil(4));
            }
        }
    }

    /// The puzzles that were asked for, as unlike as may be, and the best first.
    pub(super) fn choose(mut self) -> Vec<Puzzle> {
        let mut chosen = Vec::new();
        while chosen.len() < self.count
            && let Some(next) = take_least_like(&mut self.puzzles, &chosen)
        {
            chosen.push(next);
        }
        let mut puzzles: Vec<Puzzle> = chosen.into_iter().map(|(_, puzzle)| puzzle).collect();
        puzzles.sort_by_cached_key(|puzzle| Reverse(puzzle.merit()));
        puzzles
    }
}

/// Removes from `puzzles` the best of those that are least like the `others`.
fn take_least_like(puzzles: &mut Vec<(Kind, Puzzle)>, others: &[(Kind, Puzzle)]) -> Option<(Kind, Puzzle)> {
    // A sheet is read a few pages at a time, and comparing with all would take too long for the largest.
    const RECENT: usize = 100;
    let recent = &others[others.len().saturating_sub(RECENT)..];
    let likeness: Vec<usize> = puzzles.iter().map(|(kind, _)| kind.likeness(recent)).collect();
    let least = likeness.iter().min()?;
    let place =
        (0..puzzles.len()).filter(|&place| likeness[place] == *least).max_by_key(|&place| puzzles[place].1.merit())?;
    Some(puzzles.swap_remove(place))
}
