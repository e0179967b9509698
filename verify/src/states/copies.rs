//! The tests that a state has one value wherever it is stored. A reader may take any, so the proof must hold for all.

use std::{hint, iter};

use super::compare::Test;
use super::waiter::Waiter;
use crate::position::Position;
use crate::ranks::combinations;
use crate::row::{Column, Row};
use crate::score::Score;
use crate::set::{Set, Union, pack, unpack};
use crate::state::{Memories, State};
use crate::subject::Subject;
use crate::sweep::Cube;
use crate::value::Value;

/// So many cells of the usual file are fetched before the first of them is compared.
const FETCHED_TOGETHER: usize = 128;

impl Test<'_> {
    /// The mover's stones in each column of a waiter's row.
    fn columns(&self, waiter: &Waiter) -> impl Iterator<Item = Set> {
        let free = self.subject.game.board.all() & !waiter.stones;
        let points = Union::new(|bit| unpack(1 << bit, free));
        combinations(free.count_ones() as usize, self.table.mover.into()).map(move |column| points.of(column))
    }

    /// A state of a symmetric row whose image has another score, with the place and the value of both.
    pub(super) fn unequal_copies(&self, waiter: &Waiter, row: &Row) -> Option<(Position, [(State, Value); 2])> {
        let (Subject { game, index, .. }, table) = (self.subject, self.table);
        let waiters = Memories::of(game, table.mirror(), waiter.stones);
        for symmetry in index.keeping(waiter.stones) {
            let waiter_images = Vec::from_iter(waiters.all().map(|memory| waiters.number_of_image(memory, symmetry)));
            for (own, stones) in self.columns(waiter).enumerate() {
                let image = self.ranks.of(pack(symmetry.image(stones), game.board.all() & !waiter.stones));
                let columns = [own, image].map(|rank| row.column(rank));
                let are_alike = matches!(columns, [Column::Plain(ours), Column::Plain(theirs)] if ours == theirs);
                // The inverse symmetry compares the same two columns the other way round.
                if are_alike || image < own {
                    continue;
                }
                let [movers, there] = [stones, symmetry.image(stones)].map(|stones| Memories::of(game, table, stones));
                let score = |[column, mover, waiter]: [usize; 3]| row.get(row.column(column), mover, waiter);
                for (number, memory) in movers.all().enumerate() {
                    let mover_image = there.number_of_image(memory, symmetry) as usize;
                    let pair = |nth: usize| [[own, number, nth], [image, mover_image, waiter_images[nth] as usize]];
                    let Some(nth) = (0..waiter.memories).find(|&nth| score(pair(nth)[0]) != score(pair(nth)[1])) else {
                        continue;
                    };
                    let mut position = Position::new(table, stones, waiter.stones);
                    (position.mover.memory, position.waiter.memory) = (memory, waiters.get(nth));
                    let copies = pair(nth).map(|copy @ [column, mover, other]| {
                        let memory = (mover * waiter.memories + other) as u64;
                        let state = State { row: waiter.row as u64, column: column as u64, memory };
                        (state, score(copy).value(self.subject.stored(table)))
                    });
                    return Some((position, copies));
                }
            }
        }
        None
    }

    /// A kept position whose state 0 has another score than it has in the `usual` file.
    pub(super) fn unlike_usual(&self, waiter: &Waiter, row: &Row, usual: &[Cube]) -> Option<Position> {
        let (subject, table) = (self.subject, self.table);
        let (classes, lengths) = (subject.index.classes(table.on_board()), subject.own_lengths(table));
        let is_kept = |&(_, stones): &(usize, Set)| self.movers.count(stones) > 0;
        let kept = Vec::from_iter(self.columns(waiter).enumerate().filter(is_kept));
        let (mut classes_found, mut cells) = (Vec::new(), Vec::new());
        // Each stage is a short loop of its own, so that its waits for memory overlap.
        kept.chunks(FETCHED_TOGETHER).find_map(|columns| {
            classes_found.clear();
            classes_found.extend(columns.iter().map(|&(_, stones)| classes.find(stones | waiter.stones)));
            cells.clear();
            cells.extend(iter::zip(columns, &classes_found).map(|(&(_, stones), &(cube, symmetry))| {
                (&usual[cube], pack(symmetry.image(waiter.stones), symmetry.image(stones | waiter.stones)))
            }));
            hint::black_box(cells.iter().fold(0, |any, &(cube, cell)| any | cube.fetch_cell(cell)));
            let (&(_, stones), _) = iter::zip(columns, &cells).find(|&(&(rank, _), &(cube, cell))| {
                row.get(row.column(rank), 0, 0) != Score::new(cube.value(cell, subject.reading(lengths)), lengths)
            })?;
            Some(Position::new(table, stones, waiter.stones))
        })
    }
}
