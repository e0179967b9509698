//! The distinct lines from a position, ranked by how hard they are to answer.

use std::collections::HashMap;

use morris_db::Database;
use morris_game::{Move, Position, Value};

use crate::traps::{Horizon, Traps};

/// The most lines that [`openings`] lists.
pub const MOST_LINES: usize = 20_000;

/// Some moves, which stand for all that lead to the same position or to a symmetric image of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opening {
    /// The alphabetically first of those sequences. It is shorter than was asked for if it ends the game.
    pub moves: Vec<Move>,
    /// How many sequences there are.
    pub count: u64,
    /// The position after the moves.
    pub position: Position,
    /// Its value, for the side to move there.
    pub value: Value,
    /// In a draw, the chance that the side to move there [goes wrong](crate::traps).
    pub trap: Option<f64>,
}

/// Why there is no list of openings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are more than [`MOST_LINES`] lines of this many plies.
    #[error("there are more than {MOST_LINES} distinct lines of {0} plies: ask for fewer, or begin further on")]
    TooMany(u8),
    /// A table is missing or could not be read.
    #[error(transparent)]
    Table(#[from] morris_db::Error),
}

/// A class of lines before it is looked up.
struct Branch {
    moves: Vec<Move>,
    count: u64,
    position: Position,
}

/// The distinct lines of `plies` moves from `start`, best first for the side that moves last: its wins, then the draws
/// from the hardest to hold to the easiest, and then its losses. Equal lines are in alphabetical order.
///
/// ```no_run
/// use morris_engine::{openings::openings, traps::Horizon};
///
/// let db = morris_db::Database::open("tables")?;
/// let start = morris_game::Position::start(Default::default());
/// assert_eq!(openings(&db, &start, 1, Horizon::OneMove)?.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there are too many lines, which is found before any is looked up, or if a table is missing or cannot be read.
pub fn openings(db: &Database, start: &Position, plies: u8, horizon: Horizon) -> Result<Vec<Opening>, Error> {
    let mut branches = vec![Branch { moves: Vec::new(), count: 1, position: *start }];
    for ply in 1..=plies {
        branches = grow(branches).ok_or(Error::TooMany(ply))?;
    }
    let mut traps = Traps::new(db, horizon);
    let mut openings = Vec::with_capacity(branches.len());
    for Branch { moves, count, position } in branches {
        let (value, trap) = (db.value(&position)?, traps.of_position(&position)?);
        openings.push(Opening { moves, count, position, value, trap });
    }
    let for_last_mover = |opening: &Opening| {
        // A line that ends the game early may stop at the other side's turn.
        let unplayed = usize::from(plies) - opening.moves.len();
        if unplayed.is_multiple_of(2) { opening.value.before_move() } else { opening.value }
    };
    openings.sort_by(|a, b| {
        let by_trap = b.trap.unwrap_or(0.0).total_cmp(&a.trap.unwrap_or(0.0));
        for_last_mover(b).cmp(&for_last_mover(a)).then(by_trap)
    });
    Ok(openings)
}

/// The one of a position's symmetric images that stands for them all.
pub(crate) fn class_of(position: &Position) -> Position {
    position.images().min_by_key(|image| (image.setup().stones, image.memory())).unwrap_or(*position)
}

/// The lines that are one ply longer, still in alphabetical order, or `None` if they are too many.
fn grow(branches: Vec<Branch>) -> Option<Vec<Branch>> {
    let mut grown: Vec<Branch> = Vec::new();
    let mut places: HashMap<Position, usize> = HashMap::new();
    for branch in branches {
        let mut successors = branch.position.successors();
        if successors.is_empty() {
            grown.push(branch);
            continue;
        }
        successors.sort_unstable_by_key(|&(mv, _)| mv);
        for (mv, position) in successors {
            let place = *places.entry(class_of(&position)).or_insert_with(|| {
                grown.push(Branch { moves: [&branch.moves[..], &[mv]].concat(), count: 0, position });
                grown.len() - 1
            });
            grown[place].count = grown[place].count.saturating_add(branch.count);
        }
        if grown.len() > MOST_LINES {
            return None;
        }
    }
    Some(grown)
}
