//! The stones of one side up to symmetry, and the numbers of their memories in every image.

use std::array;

use rayon::prelude::*;

use crate::board::{Board, Symmetry};
use crate::ranks::{Ranks, choose};
use crate::set::{Set, members};
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

/// The images of a set under each symmetry.
pub(super) type Images = [Set; 16];

pub(super) fn images(board: &Board, set: Set) -> Images {
    array::from_fn(|number| board.symmetries.get(number).map_or(0, |symmetry| symmetry.image(set)))
}

/// All sets of stones that a symmetry takes to one row.
#[derive(Clone, Copy)]
pub(super) struct Class {
    /// The row.
    pub(super) stones: Set,
    /// For each of the sets, the first symmetry that takes it to the row, which is the one that the index finds.
    frames: u16,
}

impl Class {
    pub(super) fn new(board: &Board, stones: Set) -> Self {
        let sets = Vec::from_iter(board.symmetries.iter().map(|symmetry| board.inverse(symmetry).image(stones)));
        let firsts = (0..sets.len()).filter(|&number| !sets[..number].contains(&sets[number]));
        Self { stones, frames: firsts.map(|number| 1 << number).sum() }
    }

    /// The symmetry of each of its sets that leaves room for the other side, whose stones have these images.
    #[inline]
    pub(super) fn frames<'a>(self, board: &'a Board, other: &Images) -> impl Iterator<Item = &'a Symmetry> + use<'a> {
        let apart = (0..16).fold(0, |apart, number| apart | u32::from(other[number] & self.stones == 0) << number);
        members(apart & u32::from(self.frames)).map(|number| &board.symmetries[number])
    }
}

/// The memories of a table's mover, wherever its stones stand.
pub(super) struct Movers {
    /// For each row, and each symmetry in turn: see [`numbers`](Self::numbers).
    numbers: Vec<Vec<u32>>,
    symmetries: usize,
    /// The count of memories, by the rank of the stones.
    counts: Vec<u32>,
    ranks: Ranks,
}

impl Movers {
    pub(super) fn new(Subject { game, index, .. }: Subject, table: Table) -> Self {
        let (board, stones) = (&game.board, usize::from(table.mover));
        let numbers_of = |&row: &Set| {
            let memories = Memories::of(game, table, row);
            let mut numbers = Vec::with_capacity(board.symmetries.len() * memories.count());
            for back in board.symmetries.iter().map(|symmetry| board.inverse(symmetry)) {
                let there = Memories::of(game, table, back.image(row));
                numbers.extend(memories.all().map(|memory| there.number_of_image(memory, back)));
            }
            numbers
        };
        let numbers: Vec<Vec<u32>> = index.rows(stones).par_iter().map(numbers_of).collect();

        let (ranks, mut counts) = (Ranks::new(stones), vec![0; choose(board.names.len(), stones)]);
        for (&row, numbers) in index.rows(stones).iter().zip(&numbers) {
            let count = (numbers.len() / board.symmetries.len()) as u32;
            board.symmetries.iter().for_each(|symmetry| counts[ranks.of(symmetry.image(row))] = count);
        }
        Self { numbers, symmetries: board.symmetries.len(), counts, ranks }
    }

    #[inline]
    pub(super) fn count(&self, stones: Set) -> usize {
        self.counts[self.ranks.of(stones)] as usize
    }

    /// For each memory of a row, its number among those of the stones that `frame` takes to that row.
    #[inline]
    pub(super) fn numbers(&self, row: usize, frame: &Symmetry) -> &[u32] {
        let count = self.numbers[row].len() / self.symmetries;
        &self.numbers[row][frame.number * count..][..count]
    }
}
