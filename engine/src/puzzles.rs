//! Puzzles: positions from games in which just one move wins, and just one way is the fastest.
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
mod solution;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use fastrand::Rng;
use morris_db::{Database, Metric};
use morris_game::{Move, Position, Rules};

use self::lengths::Lengths;
use crate::casual::{appeal, threats};
use crate::game::Game;
use crate::openings::class_of;
use crate::sight::Sight;

/// The longest solutions that are found where plies are not stored.
pub const MOST_SEARCHED_PLIES: u16 = 11;
/// How many puzzles are found for each that is asked for, so that the dullest can be left out.
const FOUND_FOR_EACH: usize = 2;
/// The games in a row without a new puzzle after which the search gives up.
const PATIENCE: usize = 1000;
/// The plies after which a game is broken off.
const LONGEST_GAME: usize = 120;

/// A position in which the side to move has to find the win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The moves that lead to the position from the start.
    pub game: Vec<Move>,
    /// The position.
    pub position: Position,
    /// The moves of both sides to the end of the game, against a longest defence.
    ///
    /// No other first move wins, unless it differs only in the stone that it takes. Each move of the winner is the
    /// only fastest one, though the last may take any stone.
    pub solution: Vec<Move>,
}

/// A search for puzzles, in games between weak players that follow from a seed.
#[derive(Clone, Debug)]
pub struct Puzzles<'a> {
    db: &'a Database,
    rules: Rules,
    seed: u64,
    plies: RangeInclusive<u16>,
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
    /// A table is missing or could not be read.
    #[error(transparent)]
    Table(#[from] morris_db::Error),
}

impl Puzzle {
    /// The length of the solution.
    pub fn plies(&self) -> usize {
        self.solution.len()
    }

    /// Greater for a better puzzle: its first move takes nothing, then threatens nothing, and then is unlikely to be
    /// played by a casual player.
    fn merit(&self) -> (bool, bool, u32) {
        let successors = self.position.successors();
        let all_appeal: u32 = successors.iter().map(|(mv, next)| appeal(*mv, next)).sum();
        let (first, next) = successors.iter().find(|(mv, _)| *mv == self.solution[0]).expect("a solution is legal");
        let takes_nothing = !first.is_capture();
        let threatens_nothing = threats(next, self.position.to_move()).is_empty();
        (takes_nothing, takes_nothing && threatens_nothing, all_appeal / appeal(*first, next))
    }
}

impl<'a> Puzzles<'a> {
    /// The lengths of the solutions, unless [others](Self::with_plies) are asked for.
    pub const DEFAULT_PLIES: RangeInclusive<u16> = 3..=9;

    /// A search in the game of `rules`. It needs only results, unless the solutions are to be long.
    pub fn new(db: &'a Database, rules: Rules, seed: u64) -> Self {
        Self { db, rules, seed, plies: Self::DEFAULT_PLIES }
    }

    /// This search for solutions of other lengths.
    #[must_use]
    pub fn with_plies(self, plies: RangeInclusive<u16>) -> Self {
        Self { plies, ..self }
    }

    /// `count` puzzles, those with quiet and surprising first moves first. No two come from one game, or are
    /// symmetric images. There are fewer if 1,000 games in a row yield no new one.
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
    pub fn find_with_progress(&self, count: usize, mut progress: impl FnMut(f64)) -> Result<Vec<Puzzle>, Error> {
        let (mut lengths, plies) = self.prepare()?;
        let wanted = count.saturating_mul(FOUND_FOR_EACH);
        let mut rng = Rng::with_seed(self.seed);
        let mut classes: HashSet<Position> = HashSet::new();
        let mut puzzles: Vec<Puzzle> = Vec::new();
        let mut fruitless = 0;
        while puzzles.len() < wanted && fruitless < PATIENCE {
            let game = weak_game(self.rules, &mut rng);
            fruitless += 1;
            let Some(puzzle) = self.best_of_game(&game, &plies, &mut lengths)? else { continue };
            if classes.insert(class_of(&puzzle.position)) {
                puzzles.push(puzzle);
                fruitless = 0;
                progress(puzzles.len() as f64 / wanted as f64);
            }
        }
        puzzles.sort_by_cached_key(|puzzle| Reverse(puzzle.merit()));
        puzzles.truncate(count);
        Ok(puzzles)
    }

    /// The source of lengths, and those of the lengths asked for that it can give.
    fn prepare(&self) -> Result<(Lengths<'a>, RangeInclusive<u16>), Error> {
        let (least, most) = (*self.plies.start(), *self.plies.end());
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

    fn best_of_game(
        &self,
        game: &Game,
        plies: &RangeInclusive<u16>,
        lengths: &mut Lengths,
    ) -> Result<Option<Puzzle>, Error> {
        let mut puzzles = Vec::new();
        for (ply, position) in game.record().positions().iter().enumerate() {
            if let Some(solution) = solution::find(self.db, lengths, position, plies)? {
                puzzles.push(Puzzle { game: game.moves()[..ply].to_vec(), position: *position, solution });
            }
        }
        Ok(puzzles.into_iter().max_by_key(Puzzle::merit))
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
