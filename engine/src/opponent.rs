//! A perfect opponent: it wins by the shortest way, loses by the longest, and sets traps in drawn positions.

use std::path::PathBuf;

use fastrand::Rng;
use morris_db::storage::Directory;
use morris_db::{Content, Database};
use morris_game::{Move, Outcome, Position, Rules, Side, Value};

use crate::game::Game;
use crate::traps::Lookahead;

/// A player that never gives away a result.
///
/// It keeps nothing between moves: its choice follows from the seed and the game alone. So a seed repeats a game, a
/// move that is taken back gets the same answer again, and a server may make a new opponent for each request.
#[derive(Clone, Copy, Debug)]
pub struct Opponent<'a> {
    db: &'a Database,
    seed: u64,
}

/// The move that an [`Opponent`] has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The whole turn, or what is left of it where captures are pending.
    pub mv: Move,
    /// Its value, for the side that makes it. No move has a better one.
    pub value: Value,
    /// The positions that were looked up to choose it.
    pub probes: usize,
}

/// Why an [`Opponent`] cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A table that the game may reach has no plies, without which a won game cannot be finished.
    #[error(
        "the opponent needs the plies of {rules}, and some are missing; make them with `{}`",
        morris_db::Error::solve_command(*.rules, &[], morris_db::Metric::Plies, .directory)
    )]
    MissingPlies {
        /// The rules of the game.
        rules: Rules,
        /// The directory that lacks them.
        directory: PathBuf,
    },
    /// A table could not be read.
    #[error(transparent)]
    Table(#[from] morris_db::Error),
}

impl<'a> Opponent<'a> {
    /// An opponent for games from `start`. Every table that they may reach must be there with its plies, so that no
    /// game breaks off halfway.
    pub fn new(db: &'a Database, start: &Position, seed: u64) -> Result<Self, Error> {
        let (rules, directory) = (start.rules(), Directory::new(db.path()));
        // A position in the middle of a turn is in no table.
        let first = match start.pending() {
            0 => vec![start.table()],
            _ => start.successors().iter().map(|(_, next)| next.table()).collect(),
        };
        for table in rules.closure(first.into_iter().filter(|table| !table.is_lost())) {
            for content in [Content::Results, Content::Plies] {
                let path = directory.path(rules, table, content.into());
                if !path.try_exists().map_err(morris_db::Error::io("open", &path))? {
                    return Err(Error::MissingPlies { rules, directory: db.path().into() });
                }
            }
        }
        Ok(Self { db, seed })
    }

    /// A best move for the side to move in `game`, or `None` if it has no legal move.
    ///
    /// Among drawing moves it keeps away from positions that the game has been in, and prefers those after which the
    /// other side is likeliest to go wrong.
    pub fn choose(&self, game: &Game) -> Result<Option<Choice>, Error> {
        let position = game.position();
        let mut rng = self.rng(game);
        let mut lookahead = Lookahead::new(self.db, rng.fork());
        let mut drawing = Vec::new();
        if self.db.outcome(&position)? == Outcome::Draw {
            drawing = lookahead.drawing_moves(&position)?;
        }
        let Some(fewest) = drawing.iter().map(|(_, next)| game.occurrences(next)).min() else {
            let moves = self.db.exact_moves(&position)?;
            let equals = moves.iter().take_while(|(_, value)| *value == moves[0].1).count();
            return Ok(rng.choice(&moves[..equals]).map(|&(mv, value)| Choice { mv, value, probes: moves.len() }));
        };
        drawing.retain(|(_, next)| game.occurrences(next) == fewest);
        rng.shuffle(&mut drawing);
        // The first stone is left to chance, so that games differ from the outset.
        let is_free = drawing.len() == 1 || is_first_stone(&position);
        let mv = if is_free { drawing[0].0 } else { lookahead.trickiest(&drawing)?.unwrap_or(drawing[0].0) };
        Ok(Some(Choice { mv, value: Outcome::Draw.into(), probes: lookahead.probes() }))
    }

    /// Random numbers that depend on the seed, the position, and how often the game has been there.
    fn rng(&self, game: &Game) -> Rng {
        let position = game.position();
        let [white, black] = [Side::White, Side::Black]
            .map(|side| u64::from(position.stones(side).bits()) << 8 | u64::from(position.hand(side)));
        let words = [white, black, position.to_move() as u64, game.occurrences(&position) as u64];
        words.into_iter().fold(Rng::with_seed(self.seed), |mut rng, word| Rng::with_seed(rng.u64(..) ^ word))
    }
}

fn is_first_stone(position: &Position) -> bool {
    position.hand(position.to_move()) == position.rules().stones(position.to_move())
}
