//! An opponent that plays from whatever is stored. At its highest level it never gives away a result.
//!
//! ```no_run
//! use morris_engine::{game::Game, level::Level, opponent::Opponent};
//!
//! let db = morris_db::Database::open("tables")?;
//! let mut game = Game::new(morris_game::Position::start(Default::default()));
//! let opponent = Opponent::at_level(&db, &game.start(), 7, Level::new(4)?)?;
//! if let Some(choice) = opponent.choose(&game)? {
//!     game.play(choice.mv)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use fastrand::Rng;
use morris_db::{Answer, Database, Metrics};
use morris_game::{Move, Outcome, Position, Rules, Side, Value};

use crate::countdown::{Countdown, Prospect};
use crate::deadline::{Deadline, Timer, system_timer};
use crate::decided::Decided;
use crate::effort::Effort;
use crate::game::Game;
use crate::level::Level;
use crate::lookahead::Lookahead;

/// A player that finishes every win from plies, distances or finishing distances. From results alone it keeps every
/// win, and searches for the end.
///
/// It keeps nothing between moves: its choice follows from the seed, the tables and the game alone. So a seed repeats a
/// game, a move that is taken back gets the same answer again, and a server may make a new opponent for each request.
#[derive(Clone, Copy, Debug)]
pub struct Opponent<'a> {
    db: &'a Database,
    seed: u64,
    level: Level,
    agreed_limit: Option<NonZeroUsize>,
    most_probes: usize,
    time_limit: Option<Duration>,
    timer: Timer,
}

/// The move that an [`Opponent`] has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The whole turn, or what is left of it where captures are pending.
    pub mv: Move,
    /// Its value, for the side that makes it. At the highest level no move has a better result. It is `None` only where
    /// a level that needs no tables has none.
    ///
    /// It allows for an [agreed limit](Opponent::with_no_capture_limit), as a [`Prospect`] does.
    pub value: Option<Value>,
    /// The plies to the next capture, placement or end, this move included, if they are stored.
    pub distance: Option<u16>,
    /// Whether an agreed limit may yet take this win away before the next capture. With stored distances it never is.
    pub is_in_doubt: bool,
    /// The positions that were looked up to choose it.
    pub probes: usize,
}

/// Why an [`Opponent`] cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A table that the game may reach has not been solved.
    #[error("the opponent needs the tables of {rules}, and some are missing")]
    Unsolved {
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
    /// A perfect opponent for games from `start`.
    ///
    /// # Errors
    ///
    /// If a table that they may reach is not solved, so that no game breaks off halfway.
    pub fn new(db: &'a Database, start: &Position, seed: u64) -> Result<Self, Error> {
        Self::at_level(db, start, seed, Level::PERFECT)
    }

    /// An opponent of any strength. Up to level 5 it needs no tables, and [`Database::empty`] will do.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), if the level needs tables.
    pub fn at_level(db: &'a Database, start: &Position, seed: u64, level: Level) -> Result<Self, Error> {
        if level.needs_tables() && !is_solved(db, start)? {
            return Err(Error::Unsolved { rules: start.rules(), directory: db.path().into() });
        }
        Ok(Self { db, seed, level, agreed_limit: None, most_probes: usize::MAX, time_limit: None, timer: system_timer })
    }

    /// This opponent at another strength.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// This opponent for players who have agreed on a limit to the [clock](Game::clock), in a game whose rules set
    /// none.
    ///
    /// If the rules with that limit are solved it plays from their tables, and its values are theirs. Otherwise it
    /// goes by distances, where they are stored, whenever the limit could come before the end.
    #[must_use]
    pub fn with_no_capture_limit(self, plies: Option<NonZeroUsize>) -> Self {
        Self { agreed_limit: plies, ..self }
    }

    /// This opponent with at most so many probes for looking ahead, where that is fewer than it would make. It always
    /// looks up the position's own moves, so no bound costs it a result. Nor does a bound hold for the search that
    /// finishing distances need.
    #[must_use]
    pub fn with_probes(self, most_probes: usize) -> Self {
        Self { most_probes, ..self }
    }

    /// This opponent with a limit on its thinking, after which it plays the best move that it has found so far.
    ///
    /// It always looks up the position's own moves, however long that takes, so no limit costs it a result. But a seed no
    /// longer repeats a game.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// This opponent with another timer than the system's for its time limit.
    #[must_use]
    pub fn with_timer(self, timer: Timer) -> Self {
        Self { timer, ..self }
    }

    /// A move for the side to move in `game`, or `None` if it has no legal move.
    ///
    /// Among drawing moves it keeps away from positions that the game has been in, and prefers those after which the
    /// other side is likeliest to go wrong.
    ///
    /// # Errors
    ///
    /// If a table cannot be read.
    pub fn choose(&self, game: &Game) -> Result<Option<Choice>, Error> {
        let deadline = Deadline::after(self.time_limit, self.timer);
        let position = self.under_agreed_limit(game)?.unwrap_or(game.position());
        let unknown_limit = self.agreed_limit.filter(|_| position.rules().no_capture_limit().is_none());
        let plies_left = unknown_limit.map(|limit| limit.get().saturating_sub(game.clock()));
        let mut countdown = Countdown::new(self.db, plies_left);
        let Some(Found { mv, answer, probes }) = self.find(game, &position, &mut countdown, deadline)? else {
            return Ok(None);
        };
        let Some(answer) = answer else {
            return Ok(Some(Choice { mv, value: None, distance: None, is_in_doubt: false, probes }));
        };
        let Prospect { value, distance, is_in_doubt } = countdown.prospect(&position, mv, answer)?;
        Ok(Some(Choice { mv, value: Some(value), distance, is_in_doubt, probes }))
    }

    fn find(
        &self,
        game: &Game,
        position: &Position,
        countdown: &mut Countdown<'_>,
        deadline: Deadline,
    ) -> Result<Option<Found>, Error> {
        let mut rng = self.rng(game);
        if !self.level.knows(position) {
            return self.by_sight(position, deadline, &mut rng);
        }
        let effort = Effort { deadline, ..Effort::at(self.db, position)?.at_most(self.most_probes) };
        if self.db.outcome(position)? == Outcome::Draw {
            return self.in_a_draw(game, position, effort, &mut rng);
        }
        let best = Decided { db: self.db, game, position: *position, effort }.best(countdown, &mut rng)?;
        Ok(rng.choice(best.moves).map(|(mv, answer)| Found { mv, answer: Some(answer), probes: best.probes }))
    }

    /// The game's position under the rules with the agreed limit, if there is one and those rules are solved.
    fn under_agreed_limit(&self, game: &Game) -> Result<Option<Position>, Error> {
        match self.agreed_limit.and_then(|limit| with_limit(game, limit)) {
            Some(position) if is_solved(self.db, &position)? => Ok(Some(position)),
            _ => Ok(None),
        }
    }

    fn in_a_draw(
        &self,
        game: &Game,
        position: &Position,
        effort: Effort,
        rng: &mut Rng,
    ) -> Result<Option<Found>, Error> {
        let mut lookahead = Lookahead::new(self.db, rng.fork(), effort);
        let mut drawing = freshest(game, lookahead.drawing_moves(position)?);
        rng.shuffle(&mut drawing);
        let Some(&(any, _)) = drawing.first() else { return Ok(None) };
        // The first stone is left to chance, so that games differ from the outset.
        let is_free = drawing.len() == 1 || is_first_stone(position);
        let mv = if is_free { any } else { lookahead.trickiest(&drawing)?.unwrap_or(any) };
        Ok(Some(Found { mv, answer: Some(Value::from(Outcome::Draw).into()), probes: lookahead.probes() }))
    }

    /// The move of a level that does not know the position. The tables, if there are any, only tell what it was worth.
    fn by_sight(&self, position: &Position, deadline: Deadline, rng: &mut Rng) -> Result<Option<Found>, Error> {
        let Some(mv) = self.level.sight().choose_by(deadline, position.successors(), rng) else { return Ok(None) };
        let next = position.play(mv).expect("it is one of the successors");
        if !self.level.needs_tables() && !is_solved(self.db, position)? {
            return Ok(Some(Found { mv, answer: None, probes: 0 }));
        }
        let Answer { value, distance, .. } = match self.db.answer(&next) {
            Err(morris_db::Error::Impossible(_)) if !self.level.needs_tables() => {
                return Ok(Some(Found { mv, answer: None, probes: 0 }));
            }
            answer => answer?,
        };
        let distance = distance.map(|plies| if mv.resets_clock() { 1 } else { plies.saturating_add(1) });
        Ok(Some(Found { mv, answer: Some(Answer::new(value.before_move(), distance)), probes: 1 }))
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

/// A move with what the tables say of it, and the positions that were looked up to find it.
struct Found {
    mv: Move,
    answer: Option<Answer>,
    probes: usize,
}

fn is_solved(db: &Database, position: &Position) -> Result<bool, morris_db::Error> {
    let stored = db.metrics(position)?;
    Ok(Metrics::needed(position.rules()).iter().all(|metric| stored.contains(metric)))
}

/// The game's position under its rules with `limit` added, unless they have a limit or this one has been reached.
fn with_limit(game: &Game, limit: NonZeroUsize) -> Option<Position> {
    let position = game.position();
    if position.rules().no_capture_limit().is_some() || game.clock() >= limit.get() {
        return None;
    }
    let rules = position.rules().with_no_capture_limit(Some(limit.get().try_into().ok()?));
    let memory = position.memory().with_clock(game.clock().try_into().ok()?);
    Position::new(rules, position.setup()).ok()?.with_memory(memory).ok()
}

/// Those of the moves that lead where the game has been least often.
fn freshest(game: &Game, mut moves: Vec<(Move, Position)>) -> Vec<(Move, Position)> {
    let fewest = moves.iter().map(|(_, next)| game.occurrences(next)).min();
    moves.retain(|(_, next)| Some(game.occurrences(next)) == fewest);
    moves
}

fn is_first_stone(position: &Position) -> bool {
    position.hand(position.to_move()) == position.rules().stones(position.to_move())
}
