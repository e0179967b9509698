//! Where a state is in its table.

use morris_game::{PointSet, Position, Rules, Table};
use morris_sets::{Bmi, Rows, choose, order_key, rank, subsets};

use super::memories::Party;

/// Numbers the states of one table: a row for the waiter's stones, a column for the mover's, and a place for the two
/// memories.
#[derive(Clone, Copy, Debug)]
pub struct StateIndex {
    rules: Rules,
    table: Table,
    rows: &'static Rows,
    bmi: Bmi,
}

/// Where one state is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Address {
    /// The class of the waiter's stones.
    pub row: usize,
    /// The rank of the mover's stones among the other points.
    pub column: usize,
    /// The place of the two memories within the column.
    pub state: usize,
}

impl StateIndex {
    /// The index of `table`, unless it has no states but its positions with an empty memory.
    pub fn new(rules: Rules, table: Table) -> Option<Self> {
        let Table { mover_hand, waiter_hand, .. } = table;
        let moved = rules.may_have_moved(mover_hand, waiter_hand) || rules.may_have_moved(waiter_hand, mover_hand);
        let has_room = table.on_board() < rules.board().all().len();
        let has_states = rules.has_memory() && moved && has_room && !table.is_lost();
        has_states.then(|| Self { rules, table, rows: Rows::of(rules, table.waiter), bmi: Bmi::detect() })
    }

    /// The game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The table.
    pub fn table(&self) -> Table {
        self.table
    }

    /// The waiter's stones in each row.
    #[inline]
    pub fn rows(&self) -> &'static [PointSet] {
        self.rows.sets()
    }

    /// The number of columns in a row.
    pub fn columns(&self) -> usize {
        choose(self.free_points(), self.table.mover)
    }

    /// The column with the `mover`'s stones, in the row with the `waiter`'s.
    #[inline]
    pub fn column(&self, waiter: PointSet, mover: PointSet) -> usize {
        let among_the_rest = self.bmi.gather(mover.bits().into(), (!waiter.bits()).into());
        rank(PointSet::from_bits(among_the_rest as u32))
    }

    /// The mover's stones in each column of the row with the `waiter`'s.
    pub fn movers(&self, waiter: PointSet) -> impl Iterator<Item = PointSet> + use<> {
        let (bmi, rest) = (self.bmi, u64::from(!waiter.bits()));
        let spread = move |set: PointSet| PointSet::from_bits(bmi.scatter(set.bits().into(), rest) as u32);
        subsets(self.free_points(), self.table.mover).map(spread)
    }

    /// The side to move.
    pub fn mover(&self) -> Party {
        Party::mover(self.rules, self.table)
    }

    /// The other side.
    pub fn waiter(&self) -> Party {
        Party::waiter(self.rules, self.table)
    }

    /// The number of states with these stones. There are none if either side is beyond the [bound](Rules::bound).
    pub fn states(&self, waiter: PointSet, mover: PointSet) -> usize {
        self.mover().count(mover) * self.waiter().count(waiter)
    }

    /// The address of `position`, or `None` if it is not in this table.
    pub fn address(&self, position: &Position) -> Option<Address> {
        if position.table() != self.table || position.pending() > 0 || position.rules().shape() != self.rules.shape() {
            return None;
        }
        let side = position.to_move();
        let image = position.images().min_by_key(|image| order_key(image.stones(!side)))?;
        let (mover, waiter) = (image.stones(side), image.stones(!side));
        let (row, _) = self.rows.find(waiter, mover)?;
        let number = |party: Party, stones| party.memories(stones).number(image.memory().of_side(self.rules, stones));
        let state = number(self.mover(), mover)? * self.waiter().count(waiter) + number(self.waiter(), waiter)?;
        Some(Address { row, column: self.column(waiter, mover), state })
    }

    fn free_points(&self) -> u8 {
        self.rules.board().all().len() - self.table.waiter
    }
}
