//! Best play from a position: to the end of the game, or for a draw to the first repetition.

use std::cmp::Reverse;

use fastrand::Rng;
use morris_db::{Answer, Database, Error};
use morris_game::{Move, Outcome, Position, Value};

use crate::advice::Advice;
use crate::countdown::Countdown;
use crate::decided::Decided;
use crate::effort::Effort;
use crate::game::{CUSTOMARY_LIMIT, Game, quiet_runs};

/// The plies after which a win is left unfinished, if results alone have not led to its end.
const MOST_SEARCHED_PLIES: usize = 300;

/// A game in which neither side gives away a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The position that it begins in.
    pub start: Position,
    /// The value of the start. If it has plies, they are the number of steps.
    pub value: Value,
    /// The distance of the start, if it is stored.
    pub distance: Option<u16>,
    /// The moves, in order.
    pub steps: Vec<Ply>,
    /// The advice to add distances, if this is a win that is played from results alone.
    pub advice: Option<Advice>,
}

/// One move of a [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub mv: Move,
    /// Its value, for the side that makes it.
    pub value: Value,
    /// Its distance, the move included, if it is stored.
    pub distance: Option<u16>,
    /// The position that it leads to.
    pub position: Position,
}

/// Why a [`Line`] goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The game is over.
    GameOver,
    /// It is a draw, and a position has come twice.
    Repetition,
    /// It is still won, and with results alone the search has not found the way to the end.
    Unfinished,
}

impl Line {
    /// Plays out `start`.
    ///
    /// The winner hurries and the loser delays: by plies if they are stored, else by distances of either kind, and else
    /// by searching.
    /// Of equal moves the alphabetically first is played. In a draw both sides head for a repetition.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn new(db: &Database, start: &Position) -> Result<Self, Error> {
        Self::with_probes(db, start, usize::MAX)
    }

    /// The same, with at most so many probes for the search of each move, where that is fewer than it would make.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn with_probes(db: &Database, start: &Position, most_probes: usize) -> Result<Self, Error> {
        let Answer { value, distance, .. } = db.answer(start)?;
        let is_draw = value.outcome() == Outcome::Draw;
        let advice = if is_draw || value.plies().is_some() { None } else { Advice::of(db, start)? };
        let mut line = Self { start: *start, value, distance, steps: Vec::new(), advice };
        let mut game = Game::new(*start);
        let next_move =
            |game: &Game| if is_draw { drawing_move(db, game) } else { decided_move(db, game, most_probes) };
        while let Some((mv, answer)) = next_move(&game)? {
            game.play(mv).expect("the tables rank only legal moves");
            line.steps.push(Ply { mv, value: answer.value, distance: answer.distance, position: game.position() });
        }
        Ok(line)
    }

    /// The last position.
    pub fn end(&self) -> Position {
        self.steps.last().map_or(self.start, |step| step.position)
    }

    /// Why the line goes no further.
    pub fn stop(&self) -> Stop {
        match (self.end().ended(), self.value.outcome()) {
            (Some(_), _) => Stop::GameOver,
            (None, Outcome::Draw) => Stop::Repetition,
            (None, _) => Stop::Unfinished,
        }
    }

    /// The most plies in a row without a capture or a placement, if they are more than 100 and the rules set no limit:
    /// many players would call that a draw.
    pub fn long_run_without_capture(&self) -> Option<usize> {
        let moves: Vec<Move> = self.steps.iter().map(|step| step.mv).collect();
        let longest = quiet_runs(&moves).map(|run| run.len()).max()?;
        (self.start.rules().no_capture_limit().is_none() && longest > CUSTOMARY_LIMIT).then_some(longest)
    }

    /// Sentences for the user: that the line has a [long run](Self::long_run_without_capture), or is unfinished.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(plies) = self.long_run_without_capture() {
            warnings.push(format!(
                "best play goes {plies} plies without a capture, which the fifty-move rule would call a draw; the \
                 rule option no-capture-limit={CUSTOMARY_LIMIT} gives exact values under it"
            ));
        }
        if self.stop() == Stop::Unfinished {
            warnings.push(format!("the game is still won after {} plies, and the line stops there", self.steps.len()));
        }
        warnings
    }
}

/// The next move of a won game, or `None` if the line stops here.
fn decided_move(db: &Database, game: &Game, most_probes: usize) -> Result<Option<(Move, Answer)>, Error> {
    let position = game.position();
    let effort = Effort::at(db, &position)?.at_most(most_probes);
    let decided = Decided { db, game, position, effort };
    let best = decided.best(&mut Countdown::new(db, None), &mut Rng::with_seed(0))?;
    // Sound lengths never lead back to a position. This keeps the line finite whatever the tables hold.
    let goes_on =
        if best.is_guess { game.moves().len() < MOST_SEARCHED_PLIES } else { game.occurrences(&position) < 3 };
    Ok(best.moves.first().copied().filter(|_| goes_on))
}

/// The next move of a drawn game, or `None` if the line stops here.
///
/// All drawing moves are equally good, and left to chance they can wander for thousands of plies. So this prefers one
/// that repeats a position, and then one that takes back the side's last move.
fn drawing_move(db: &Database, game: &Game) -> Result<Option<(Move, Answer)>, Error> {
    let position = game.position();
    if game.occurrences(&position) > 1 {
        return Ok(None);
    }
    let last = game.moves().iter().nth_back(1);
    let back = last.and_then(|mv| Some(Move::shift(mv.to()?, mv.from()?)));
    let repeats = |mv: Move| position.play(mv).is_ok_and(|next| game.occurrences(&next) > 0);
    let moves = db.move_outcomes(&position)?.into_iter();
    let best = moves.max_by_key(|&(mv, outcome)| (outcome, repeats(mv), Some(mv) == back, Reverse(mv)));
    Ok(best.map(|(mv, outcome)| (mv, Value::from(outcome).into())))
}
