//! Puzzles: positions in which just one move wins and just one way is the fastest, or just one move holds the draw.
//!
//! ```no_run
//! use morris_engine::puzzles::Puzzles;
//!
//! let db = morris_db::Database::open("tables")?;
//! for puzzle in Puzzles::new(&db, Default::default(), 1).with_plies(5..=7).find(10)? {
//!     println!("{}: {:?}", puzzle.position, puzzle.solution);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lengths;
mod pool;
mod puzzle;
mod solution;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use fastrand::Rng;
use morris_db::{Database, Metric};
use morris_game::{Move, Outcome, Position, Rules};

use self::lengths::Lengths;
use self::pool::Pool;
pub use self::puzzle::Puzzle;
use crate::game::Game;
use crate::sight::Sight;

/// The longest solutions that are found where plies are not stored.
pub const MOST_SEARCHED_PLIES: u16 = 11;
/// The plies after which a game is broken off.
const LONGEST_GAME: usize = 120;

/// A search for puzzles, in games between weak players that follow from a seed.
#[derive(Clone, Debug)]
pub struct Puzzles<'a> {
    db: &'a Database,
    rules: Rules,
    seed: u64,
    plies: RangeInclusive<u16>,
    goal: Outcome,
}

/// Why no puzzles can be looked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The range of plies holds no odd number.
    #[error("a win takes an odd number of plies, and there is none from {0} to {1}")]
    NoOddLength(u16, u16),
    /// All the lengths asked for are beyond [`MOST_SEARCHED_PLIES`], and plies are not stored.
    #[error("puzzles of more than {MOST_SEARCHED_PLIES} plies need stored plies{}", if .rules.no_capture_limit().is_some() { ", which do not exist under a limit" } else { "" })]
    TooLong {
        /// The rules of the game.
        rules: Rules,
        /// The directory that lacks them.
        directory: PathBuf,
    },
    /// What was asked for makes no puzzle, for this reason.
    #[error("there is no puzzle where {0}")]
    NoPuzzle(&'static str),
    /// A table is missing or could not be read.
    #[error(transparent)]
    Table(#[from] morris_db::Error),
}

impl<'a> Puzzles<'a> {
    /// The lengths of the solutions, unless [others](Self::with_plies) are asked for.
    pub const DEFAULT_PLIES: RangeInclusive<u16> = 3..=9;

    /// A search in the game of `rules`. It needs only results, unless the solutions are to be long.
    pub fn new(db: &'a Database, rules: Rules, seed: u64) -> Self {
        Self { db, rules, seed, plies: Self::DEFAULT_PLIES, goal: Outcome::Win }
    }

    /// This search for solutions of other lengths.
    #[must_use]
    pub fn with_plies(self, plies: RangeInclusive<u16>) -> Self {
        Self { plies, ..self }
    }

    /// This search for positions with another result. In a draw just one move holds, and the lengths do not apply.
    #[must_use]
    pub fn with_goal(self, goal: Outcome) -> Self {
        Self { goal, ..self }
    }

    /// `count` puzzles that vary in material, length and idea. Those with quiet and surprising first moves come first.
    ///
    /// No two come from one game, or are symmetric images. There are fewer if 1,000 games in a row yield no new one.
    ///
    /// # Errors
    ///
    /// If no solution of the lengths asked for could be found, or a table is missing or cannot be read.
    pub fn find(&self, count: usize) -> Result<Vec<Puzzle>, Error> {
        self.find_with_progress(count, |_| {})
    }

    /// The same as [`find`](Self::find), and tells `progress` the share of the work that is done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// As for [`find`](Self::find).
    pub fn find_with_progress(&self, count: usize, progress: impl FnMut(f64)) -> Result<Vec<Puzzle>, Error> {
        let play = |rng: &mut Rng| {
            let game = weak_game(self.rules, rng);
            Ok((game.record().positions().to_vec(), game.moves().to_vec()))
        };
        self.search(count, play, progress)
    }

    /// The same among the positions that `draw` gives in place of games. Each of its batches yields one puzzle at most.
    ///
    /// # Errors
    ///
    /// As for [`find`](Self::find), and the first error of `draw`.
    pub fn find_among(
        &self,
        count: usize,
        mut draw: impl FnMut(&mut Rng) -> Result<Vec<Position>, morris_db::Error>,
        progress: impl FnMut(f64),
    ) -> Result<Vec<Puzzle>, Error> {
        self.search(count, |rng| Ok((draw(rng)?, Vec::new())), progress)
    }

    /// `draw` gives some positions, and the moves between them if they are a game's.
    fn search(
        &self,
        count: usize,
        mut draw: impl FnMut(&mut Rng) -> Result<(Vec<Position>, Vec<Move>), morris_db::Error>,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Puzzle>, Error> {
        let (mut lengths, plies) = self.prepare()?;
        let (mut pool, mut rng) = (Pool::new(count), Rng::with_seed(self.seed));
        while pool.wants_more() {
            let (positions, moves) = draw(&mut rng)?;
            let mut found = Vec::new();
            for (ply, position) in positions.iter().enumerate().filter(|(_, position)| pool.has_room_for(position)) {
                let solution = match self.goal {
                    Outcome::Draw => solution::of_draw(self.db, position)?,
                    _ => solution::of_win(self.db, &mut lengths, position, &plies)?,
                };
                let game = || moves.iter().copied().take(ply).collect();
                found.extend(
                    solution.map(|solution| Puzzle { game: game(), ..Puzzle::new(*position, self.goal, solution) }),
                );
            }
            pool.take_best(found);
            progress(pool.share());
        }
        Ok(pool.choose())
    }

    /// The source of lengths, and those of the lengths asked for that it can give.
    fn prepare(&self) -> Result<(Lengths<'a>, RangeInclusive<u16>), Error> {
        let (least, most) = (*self.plies.start(), *self.plies.end());
        if self.goal == Outcome::Loss {
            return Err(Error::NoPuzzle("every move loses"));
        }
        if least | 1 > most {
            return Err(Error::NoOddLength(least, most));
        }
        if self.db.metrics(&Position::start(self.rules))?.contains(Metric::Plies) {
            return Ok((Lengths::stored(self.db), least..=most));
        }
        if least > MOST_SEARCHED_PLIES {
            return Err(Error::TooLong { rules: self.rules, directory: self.db.path().into() });
        }
        Ok((Lengths::searched(self.db), least..=most.min(MOST_SEARCHED_PLIES)))
    }
}

/// A game between two players who look one to three plies ahead.
fn weak_game(rules: Rules, rng: &mut Rng) -> Game {
    let players = [(); 2].map(|()| Sight { plies: rng.u8(1..=3), values_room: rng.bool() });
    let mut game = Game::new(Position::start(rules));
    while game.moves().len() < LONGEST_GAME && game.ending(None).is_none() {
        let position = game.position();
        let Some(mv) = players[position.to_move() as usize].choose(position.successors(), rng) else { break };
        game.play(mv).expect("it is one of the successors");
    }
    game
}
