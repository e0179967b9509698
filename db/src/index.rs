//! The number of a position in its table, and back.

use std::ops::{BitOr, Range};

use morris_game::{Lines, PointSet, Position, Rules, Setup, Side, Table};
use morris_sets::{Bmi, Rows, choose, rank, subsets_from};

use crate::states::memories::Party;

/// The positions in a block, the unit in which whole tables are read. A table's last block may have fewer.
pub const BLOCK: usize = 1 << 16;

/// Numbers the positions of one table, up to symmetry.
///
/// A number is a row (the occupied points) and a column (which of them hold the waiting side's stones). A row that is
/// itself symmetric holds some positions more than once; [`number`](Self::number) gives the first copy.
#[derive(Clone, Copy, Debug)]
pub struct Index {
    rules: Rules,
    table: Table,
    rows: &'static Rows,
    columns: u64,
}

impl Index {
    /// The index of `table` on the board of `rules`.
    pub fn new(rules: Rules, table: Table) -> Self {
        let stones = table.on_board();
        // A table that fits on no board has no rows.
        let columns = if stones > 24 { 1 } else { choose(stones, table.waiter) as u64 };
        Self { rules, table, rows: Rows::of(rules, stones), columns }
    }

    /// How many numbers there are, copies included.
    pub fn size(&self) -> u64 {
        self.rows.sets().len() as u64 * self.columns
    }

    /// How many numbers each row has.
    pub fn columns(&self) -> u64 {
        self.columns
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The table.
    pub fn table(&self) -> Table {
        self.table
    }

    /// How many [blocks](BLOCK) the numbers make.
    pub fn blocks(&self) -> u64 {
        self.size().div_ceil(BLOCK as u64)
    }

    /// The numbers in a [block](BLOCK).
    pub fn numbers(&self, block: u64) -> Range<u64> {
        block * BLOCK as u64..self.size().min((block + 1) * BLOCK as u64)
    }

    /// The occupied points of the position with this number.
    pub(crate) fn occupied(&self, number: u64) -> PointSet {
        self.rows.sets()[(number / self.columns) as usize]
    }

    /// The waiter's stones in the position with this number.
    pub(crate) fn waiter(&self, number: u64) -> PointSet {
        let occupied = self.occupied(number);
        let mut rank = (number % self.columns) as usize;
        let mut left = self.table.waiter;
        let mut column = 0;
        for bit in (0..occupied.len()).rev() {
            if left > 0 && choose(bit, left) <= rank {
                rank -= choose(bit, left);
                left -= 1;
                column |= 1 << bit;
            }
        }
        Bmi::detect().pick(PointSet::from_bits(column), occupied)
    }

    pub(crate) fn rows(&self) -> &'static Rows {
        self.rows
    }

    /// The rows that `count` numbers from `first` lie in, each with its share of them, counted from `first`.
    pub(crate) fn rows_within(&self, first: u64, count: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (columns, end) = (self.columns, first + count as u64);
        let place = move |row: u64| ((row * columns).clamp(first, end) - first) as usize;
        (first / columns..end.div_ceil(columns)).map(move |row| (row as usize, place(row)..place(row + 1)))
    }

    /// Cuts `count` numbers from `first` into ranges, counted from `first`, whose rows all have one weight.
    pub(crate) fn weighted_ranges(&self, first: u64, count: usize) -> Vec<(u64, Range<usize>)> {
        let mut ranges: Vec<(u64, Range<usize>)> = Vec::new();
        for (row, range) in self.rows_within(first, count) {
            let weight = self.rows().weight(row);
            match ranges.last_mut() {
                Some((last_weight, last)) if *last_weight == weight => last.end = range.end,
                _ => ranges.push((weight, range)),
            }
        }
        ranges
    }

    /// For `count` numbers from `first`, whether each is beyond the [bound](Rules::bound). Its entry then means nothing.
    pub(crate) fn beyond_bound(&self, first: u64, count: usize) -> Vec<bool> {
        let board = self.rules.board();
        let mut is_beyond = vec![false; count];
        let allowances = [Party::mover, Party::waiter].map(|party| party(self.rules, self.table).allowance);
        let [Some(mover_allowance), Some(waiter_allowance)] = allowances else { return is_beyond };
        let bmi = Bmi::detect();
        for (row, range) in self.rows_within(first, count) {
            let occupied = self.rows.sets()[row];
            if board.can_close(board.mills(occupied), mover_allowance.min(waiter_allowance)) {
                continue;
            }
            let full: Vec<_> = board.lines_in_order().filter(|&(points, _)| occupied.contains(points)).collect();
            let fits = |stones: PointSet, allowance: u8| {
                let own =
                    full.iter().map(|&(points, line)| if stones.contains(points) { line } else { Lines::default() });
                board.can_close(own.fold(Lines::default(), Lines::bitor), allowance)
            };
            let first_column =
                bmi.gather(self.waiter(first + range.start as u64).bits().into(), occupied.bits().into());
            let columns = subsets_from(PointSet::from_bits(first_column as u32));
            for (is_beyond, column) in is_beyond[range].iter_mut().zip(columns) {
                let stones = bmi.pick(column, occupied);
                *is_beyond = !fits(stones, waiter_allowance) || !fits(occupied - stones, mover_allowance);
            }
        }
        is_beyond
    }

    /// How many positions the table holds up to symmetry: its numbers without the copies.
    pub fn classes(rules: Rules, table: Table) -> u64 {
        // Burnside's lemma: the mean, over the symmetries, of the positions that each leaves as they are.
        let board = rules.board();
        let (movers, waiters) = (usize::from(table.mover), usize::from(table.waiter));
        let fixed = board.symmetries().iter().map(|symmetry| {
            let mut ways = vec![vec![0_u64; waiters + 1]; movers + 1];
            ways[0][0] = 1;
            for &point in board.points() {
                let images = std::iter::successors(Some(PointSet::from(point)), |&set| Some(symmetry.apply(set)));
                let cycle: PointSet = images.take(4).collect();
                if cycle.indices().next() != Some(point.index()) {
                    continue;
                }
                let size = usize::from(cycle.len());
                for (a, b) in (0..=movers).rev().flat_map(|a| (0..=waiters).rev().map(move |b| (a, b))) {
                    ways[a][b] +=
                        a.checked_sub(size).map_or(0, |a| ways[a][b]) + b.checked_sub(size).map_or(0, |b| ways[a][b]);
                }
            }
            ways[movers][waiters]
        });
        fixed.sum::<u64>() / board.symmetries().len() as u64
    }

    /// The number of `position`, or `None` if it is not in this table.
    pub fn number(&self, position: &Position) -> Option<u64> {
        if position.table() != self.table || position.pending() > 0 || position.rules().shape() != self.rules.shape() {
            return None;
        }
        let waiter = position.stones(!position.to_move());
        let (row, waiter) = self.rows.find(waiter | position.stones(position.to_move()), waiter)?;
        let column = Bmi::detect().gather(waiter.bits().into(), self.rows.sets()[row].bits().into());
        Some(row as u64 * self.columns + rank(PointSet::from_bits(column as u32)) as u64)
    }

    /// The position with this number, or `None` if there is none in the game.
    ///
    /// Tables know nothing of colour. White is to move unless the counts show that it must be Black's turn.
    pub fn position(&self, number: u64) -> Option<Position> {
        let occupied = *self.rows.sets().get(usize::try_from(number / self.columns).ok()?)?;
        let waiter = self.waiter(number);
        let to_move = self.side_to_move();
        let hands = [self.table.mover_hand, self.table.waiter_hand];
        let mut setup = Setup { stones: [occupied - waiter, waiter], hands, to_move, pending: 0 };
        if to_move == Side::Black {
            setup.stones.reverse();
            setup.hands.reverse();
        }
        Position::new(self.rules, setup).ok()
    }

    fn side_to_move(&self) -> Side {
        let Table { mover, waiter, mover_hand, waiter_hand } = self.table;
        let [white, black] = [Side::White, Side::Black].map(|side| self.rules.stones(side));
        let fits = mover + mover_hand <= white && waiter + waiter_hand <= black;
        // While White must place, it is to move when Black has placed as many stones, or all that it has.
        let black_has_replied = waiter_hand == (black + mover_hand).saturating_sub(white);
        let in_turn = self.rules.early_moves() || mover_hand == 0 || black_has_replied;
        if fits && in_turn { Side::White } else { Side::Black }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_side_is_given_more_stones_than_it_starts_with() {
        for rules in ["five,stones=5:3", "five,stones=3:5", "six", "lasker,stones=6:3"] {
            let rules: Rules = rules.parse().unwrap();
            for position in rules.tables().iter().filter_map(|&table| Index::new(rules, table).position(0)) {
                for side in [Side::White, Side::Black] {
                    assert!(position.stones(side).len() + position.hand(side) <= rules.stones(side), "{position:?}");
                }
            }
        }
    }

    #[test]
    fn the_numbers_beyond_the_bound_are_those_of_such_positions() {
        for rules in ["three,stones=4:6,reclosing=two-moved", "five,stones=4,reclosing=two-moved"] {
            let rules: Rules = rules.parse().unwrap();
            for &table in rules.tables() {
                let index = Index::new(rules, table);
                let numbers = index.size() / 3..index.size();
                let expected = numbers.clone().map(|number| !index.position(number).unwrap().is_within_bound(rules));
                assert_eq!(index.beyond_bound(numbers.start, numbers.count()), Vec::from_iter(expected), "{table}");
            }
        }
    }

    #[test]
    fn numbers_and_positions_are_inverse_and_ignore_symmetry() {
        for rules in ["three,stones=4:6", "five,stones=4", "nine,stones=3"] {
            let rules: Rules = rules.parse().unwrap();
            for &table in rules.tables() {
                let index = Index::new(rules, table);
                let mut firsts = 0;
                for number in 0..index.size() {
                    let position = index.position(number).unwrap();
                    let first = index.number(&position).unwrap();
                    assert!(first <= number && first / index.columns() == number / index.columns());
                    firsts += u64::from(first == number);
                    let symmetry = &rules.board().symmetries()[number as usize % rules.board().symmetries().len()];
                    let image =
                        Setup { stones: position.setup().stones.map(|set| symmetry.apply(set)), ..position.setup() };
                    assert_eq!(index.number(&Position::new(rules, image).unwrap()), Some(first));
                }
                assert_eq!(firsts, Index::classes(rules, table), "{rules} {table}");
                assert_eq!(index.position(index.size()), None);
            }
        }
    }
}
