//! The rows that are one slide, flight or pass away from a row, and how their cells correspond to its own.

use std::iter;

use super::list::Entry;
use super::quiet::{Losses, Role};
use crate::board::{Board, Symmetry};
use crate::game::{Blocked, Game};
use crate::index::ClassTable;
use crate::set::{Set, members};
use crate::subject::Subject;
use crate::sweep::layer::{Bits, bits_of};

/// A way from the row of some wins to the row of some losses. The winner goes it forwards, and the loser backwards.
///
/// Its points are those of the wins' row.
pub(super) struct Link<'a> {
    /// The occupied points of the wins.
    pub(super) start: Set,
    /// Their bits in the wins' cells.
    bits_in_wins: Bits,
    /// The points that the winner's stone leaves and reaches. A pass has none.
    pub(super) path: Option<(usize, usize)>,
    /// The number of the losses' row.
    pub(super) row: usize,
    /// The occupied points of that row.
    pub(super) image: Set,
    /// Takes the points that are occupied after the winner's turn to those.
    symmetry: &'a Symmetry,
}

impl Link<'_> {
    /// The bit in the losses' cells of a point that is occupied in them.
    pub(super) fn bit_in_losses(&self, point: usize) -> usize {
        let before: Set = (1 << self.symmetry.points[point]) - 1;
        (self.image & before).count_ones() as usize
    }
}

/// Whether the [path](Link::path) of a link is neither a slide nor a pass.
pub(super) fn is_flight(board: &Board, path: Option<(usize, usize)>) -> bool {
    path.is_some_and(|(from, to)| board.neighbours[from] & 1 << to == 0)
}

/// For each row of losses, whether flights must be linked to it. It is empty if none must.
pub(super) fn rows_with_flights(losses: &[Losses]) -> Vec<bool> {
    let needs_flights = |losses: &Losses| losses.needs_flights(Role::Winner) || losses.needs_flights(Role::Loser);
    if losses.iter().any(needs_flights) { losses.iter().map(needs_flights).collect() } else { Vec::new() }
}

/// The links of one row after another.
pub(super) struct Links<'a> {
    game: &'a Game,
    classes: &'a ClassTable,
    rows: &'a [Set],
    /// The [`rows_with_flights`].
    with_flights: &'a [bool],
    found: Vec<Link<'a>>,
}

impl<'a> Links<'a> {
    pub(super) fn new(Subject { game, index, .. }: Subject<'a>, points: usize, with_flights: &'a [bool]) -> Self {
        Self { game, classes: index.classes(points), rows: index.rows(points), with_flights, found: Vec::new() }
    }

    /// Finds the links of a row. A symmetric row of losses gets one for each way onto it, so every copy is reached.
    pub(super) fn find(&mut self, start: Set, losses: &[Losses]) {
        let (board, bits_in_wins) = (&self.game.board, bits_of(start));
        self.found.clear();
        let reach = |from: usize| if self.with_flights.is_empty() { board.neighbours[from] } else { board.all() };
        let moves = members(start).flat_map(|from| members(reach(from) & !start).map(move |to| Some((from, to))));
        let pass = (self.game.blocked == Blocked::Passes).then_some(None);
        for path in moves.chain(pass) {
            let occupied = path.map_or(start, |(from, to)| start & !(1 << from) | 1 << to);
            let (row, symmetry) = self.classes.find(occupied);
            if is_flight(board, path) && !self.with_flights[row] {
                continue;
            }
            let image = self.rows[row];
            let link = |symmetry| Link { start, bits_in_wins, path, row, image, symmetry };
            if losses[row].is_symmetric {
                let fitting = board.symmetries.iter().filter(|symmetry| symmetry.image(occupied) == image);
                self.found.extend(fitting.map(link));
            } else {
                self.found.push(link(symmetry));
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Link<'a>> {
        self.found.iter()
    }
}

/// Moves the bits of a row's cells, with one look-up for the lowest eight and one for the others.
pub(super) struct CellMap {
    points: usize,
    low: [u32; 1 << 8],
    /// The look-up uses only so many of these as the row's points need.
    high: Box<[u32; 1 << 16]>,
    high_mask: u16,
}

impl CellMap {
    pub(super) fn new(points: usize) -> Self {
        let high = vec![0; 1 << 16].try_into().expect("it has that length");
        Self { points, low: [0; 1 << 8], high, high_mask: (((1 << points) - 1) >> 8) as u16 }
    }

    pub(super) fn points(&self) -> usize {
        self.points
    }

    /// Where the cell of an entry goes.
    pub(super) fn of(&self, entry: Entry) -> usize {
        let (low, high) = (entry.bits_from(0) as u8, entry.bits_from(8) as u16 & self.high_mask);
        (self.low[usize::from(low)] | self.high[usize::from(high)]) as usize
    }

    /// Makes the cell of each loss go to that of the position at the other end of a link.
    pub(super) fn follow(&mut self, link: &Link) {
        let mut bits = link.bits_in_wins;
        if let Some((from, to)) = link.path {
            bits[to] = bits[from];
        }
        self.fill(members(link.image).map(|image| bits[link.symmetry.origins[image]]));
    }

    /// Makes each cell go to one of its copies, in a row that `symmetry` keeps.
    pub(super) fn copy(&mut self, row: Set, symmetry: &Symmetry) {
        let bits = bits_of(row);
        self.fill(members(row).map(|point| bits[symmetry.points[point]]));
    }

    /// Makes each bit in turn go where `goes_to` says.
    fn fill(&mut self, goes_to: impl Iterator<Item = u8>) {
        for (bit, target) in goes_to.enumerate() {
            let (table, bit) = if bit < 8 { (&mut self.low[..], bit) } else { (&mut self.high[..], bit - 8) };
            let (clear, set) = table.split_at_mut(1 << bit);
            iter::zip(set, clear).for_each(|(set, clear)| *set = *clear | 1 << target);
        }
    }
}
