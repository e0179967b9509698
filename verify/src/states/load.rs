//! A claim's rows of states, held in memory.

use rayon::prelude::*;

use super::score::{Score, Scores};
use crate::board::Symmetry;
use crate::claim::{Claim, StateRow};
use crate::error::Error;
use crate::game::Game;
use crate::position::{Position, Side, SideMemory};
use crate::ranks::{Ranks, combinations};
use crate::set::{Set, members, pack, unpack};
use crate::source::Bulk;
use crate::state::{Memories, State};
use crate::subject::{Lengths, Subject};
use crate::table::Table;

/// The scores of all states of one placement of the stones.
#[derive(Clone, Copy)]
pub(super) enum Column<'a> {
    /// Every state has this one.
    Same(Score),
    /// They start at this place of a list.
    Listed(&'a Scores, usize),
}

impl Column<'_> {
    pub(super) fn get(self, state: usize) -> Score {
        match self {
            Self::Same(score) => score,
            Self::Listed(scores, first) => scores.get(first + state),
        }
    }
}

struct Row {
    /// For each column, its one score, or [`Row::LISTED`] plus the place of its first.
    columns: Vec<u32>,
    listed: Scores,
}

impl Row {
    const LISTED: u32 = 1 << 31;

    fn new(StateRow { counts, values }: &StateRow, lengths: Lengths) -> Self {
        let (mut columns, mut listed) = (Vec::with_capacity(counts.len()), Vec::new());
        let mut scores = values.iter().map(|&value| Score::new(value, lengths));
        for &count in counts {
            let first = listed.len();
            listed.extend(scores.by_ref().take(count as usize));
            // Without their lengths, the states of a column may have become alike.
            if listed[first..].iter().all(|&score| score == listed[first]) {
                columns.push(listed[first].0.into());
                listed.truncate(first);
            } else {
                columns.push(Self::LISTED + first as u32);
            }
        }
        Self { columns, listed: Scores::new(listed, lengths) }
    }
}

/// All states of a table.
pub(super) struct States {
    rows: Vec<Row>,
    ranks: Ranks,
}

impl States {
    pub(super) fn load<C: Claim>(source: &Bulk<C>, table: Table, lengths: Lengths) -> Result<Self, Error<C::Error>> {
        let (subject, measure) = (source.subject, source.subject.reading(lengths));
        let numbers = (0..subject.index.rows(table.waiter.into()).len()).into_par_iter();
        let rows: Vec<_> = numbers.map(|row| Ok(Row::new(&source.state_row(table, row, measure)?, lengths))).collect();
        let states = Self { rows: rows.into_iter().collect::<Result<_, _>>()?, ranks: Ranks::new(table.mover.into()) };

        // A reader may take any copy in a symmetric row, so the proof must not depend on which one it takes.
        let Some((row, positions)) = states.unequal_copies(subject, table) else { return Ok(states) };
        let copies = positions.map(|position| {
            let state = State::in_row(row, position, subject.game);
            (state, states.by_rank(row, state.column as usize).get(state.memory as usize).value(measure))
        });
        Err(Error::UnequalStates { table, position: positions[0].spell(&subject.game.board), copies: Box::new(copies) })
    }

    /// The states in a row whose mover's stones, packed into the points that the row leaves free, are `column`.
    pub(super) fn column(&self, row: usize, column: u32) -> Column<'_> {
        self.by_rank(row, self.ranks.of(column))
    }

    fn by_rank(&self, row: usize, rank: usize) -> Column<'_> {
        let row = &self.rows[row];
        match row.columns[rank].checked_sub(Row::LISTED) {
            Some(first) => Column::Listed(&row.listed, first as usize),
            None => Column::Same(Score(row.columns[rank] as u16)),
        }
    }

    /// A symmetric row, and two images of one state in it that have different scores.
    fn unequal_copies(&self, subject: Subject, table: Table) -> Option<(usize, [Position; 2])> {
        let rows = subject.index.rows(table.waiter.into()).par_iter().enumerate();
        rows.find_map_first(|(row, &waiter)| {
            subject.index.keeping(waiter).find_map(|symmetry| {
                let position = self.unlike_its_image(subject.game, table, row, waiter, symmetry)?;
                Some((row, [position, position.image(symmetry)]))
            })
        })
    }

    fn unlike_its_image(
        &self,
        game: &Game,
        table: Table,
        row: usize,
        waiter: Set,
        symmetry: &Symmetry,
    ) -> Option<Position> {
        let free = game.board.all() & !waiter;
        let (mut movers, mut waiters) = (Vec::new(), Vec::new());
        renumber(game, Side::new(waiter, table.waiter_hand), 0, symmetry, &mut waiters);

        combinations(free.count_ones() as usize, table.mover.into()).find_map(|column| {
            let position = Position::new(table, unpack(column, free), waiter);
            let own = self.column(row, column);
            let image = self.column(row, pack(symmetry.image(position.mover.stones), free));
            if let (Column::Same(own), Column::Same(image)) = (own, image) {
                return (own != image).then_some(position);
            }
            movers.clear();
            renumber(game, position.mover, 0, symmetry, &mut movers);
            let count = waiters.len();
            let image_of = |state: usize| movers[state / count] * count + waiters[state % count];
            let state = (0..movers.len() * count).find(|&state| own.get(state) != image.get(image_of(state)))?;
            Some(with_memories(game, position, state / count, state % count))
        })
    }
}

/// A position with the memories that have these numbers.
pub(super) fn with_memories(game: &Game, position: Position, mover: usize, waiter: usize) -> Position {
    let remembering = |side: Side, number: usize| Side { memory: Memories::of(side, game).get(number), ..side };
    Position { mover: remembering(position.mover, mover), waiter: remembering(position.waiter, waiter) }
}

/// Appends, for each of a side's memories in turn, the number that it has when the stones `taken` are gone and
/// `symmetry` has been applied.
pub(super) fn renumber(game: &Game, side: Side, taken: Set, symmetry: &Symmetry, numbers: &mut Vec<usize>) {
    let board = &game.board;
    let before = Memories::of(side, game);
    let after = Memories::of(Side::new(symmetry.image(side.stones & !taken), side.hand), game);
    let new_number = |memory: SideMemory| after.number(memory.without(taken, board).image(symmetry));

    // Choices do not affect each other, so a memory's new number is the sum of those of its choices.
    let first = numbers.len();
    numbers.push(0);
    let mut add_choice = |candidates: &mut dyn Iterator<Item = SideMemory>| {
        let so_far = first..numbers.len();
        for share in candidates.map(new_number) {
            for earlier in so_far.clone() {
                numbers.push(numbers[earlier] + share);
            }
        }
    };
    add_choice(&mut members(before.resting()).map(|point| SideMemory { resting: 1 << point, marks: 0 }));
    for line in before.lines() {
        add_choice(&mut members(line).map(|spot| SideMemory { resting: 0, marks: 1 << spot }));
    }
}
