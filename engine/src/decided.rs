//! The best moves in a won or a lost position, by whichever metric is stored.

use fastrand::Rng;
use morris_db::{Answer, Database, Error, QuickestWin};
use morris_game::{Move, Outcome, Position};

use crate::countdown::Countdown;
use crate::effort::Effort;
use crate::finish::{self, Found};
use crate::game::Game;
use crate::sight::Sight;

/// How a loser without distances or plies looks for the most stubborn move.
const RESISTANCE: Sight = Sight { plies: 4, values_room: true };

/// A position that one side has won, and the circumstances of the game.
pub(crate) struct Decided<'a> {
    pub(crate) db: &'a Database,
    /// The game so far, whose positions the winner keeps away from.
    pub(crate) game: &'a Game,
    /// The game's position, under the rules whose tables are to be used.
    pub(crate) position: Position,
    pub(crate) effort: Effort,
}

/// Moves that are equally good, in alphabetical order. There are none if the game is over.
pub(crate) struct Best {
    pub(crate) moves: Vec<(Move, Answer)>,
    pub(crate) probes: usize,
    /// Whether the winner's choice rests on a guess, with which the game may never end.
    pub(crate) is_guess: bool,
}

impl Decided<'_> {
    pub(crate) fn best(&self, countdown: &mut Countdown<'_>, rng: &mut Rng) -> Result<Best, Error> {
        let mut moves = self.db.answers(&self.position)?;
        let mut probes = moves.len();
        let Some(&(_, first)) = moves.first() else { return Ok(Best { moves, probes, is_guess: false }) };
        let outcome = first.value.outcome();
        moves.retain(|(_, answer)| answer.value.outcome() == outcome);
        if first.distance.is_none() && countdown.is_close() {
            moves = self.by_timing(moves, outcome, countdown)?;
        }

        // The shortest win need not have the earliest captures, so near a limit the distances are the better guide.
        let (_, first) = moves[0];
        let mut is_guess = false;
        if countdown.ends_in_time(first.value) || first.value.plies().is_some() && first.distance.is_none() {
            moves.retain(|(_, answer)| answer.value == first.value);
        } else if first.distance.is_some() {
            moves = self.by_distance(moves, outcome)?;
        } else if outcome == Outcome::Win {
            let winning: Vec<Move> = moves.iter().map(|&(mv, _)| mv).collect();
            let quickest = self.db.quickest_win(&self.position, &winning, &|| self.effort.deadline.has_passed())?;
            let found = match quickest {
                Some(QuickestWin { mv, probes, .. }) if !mv.resets_clock() => Found { mv: Some(mv), probes },
                // Every capture or placement that wins is progress, and a short search picks the most promising.
                Some(_) => self.search(winning.into_iter().filter(|mv| mv.resets_clock()), self.effort.traps)?,
                None => self.search(winning.into_iter(), self.effort.finishing)?,
            };
            is_guess = quickest.is_none();
            probes += found.probes;
            moves.retain(|&(mv, _)| Some(mv) == found.mv);
        } else {
            let chosen = RESISTANCE.choose_by(
                self.effort.deadline,
                moves.iter().map(|&(mv, _)| (mv, self.after(mv))).collect(),
                rng,
            );
            moves.retain(|&(mv, _)| Some(mv) == chosen);
        }
        moves.sort_unstable_by_key(|&(mv, _)| mv);
        Ok(Best { moves, probes, is_guess })
    }

    fn search(&self, winning: impl Iterator<Item = Move>, budget: usize) -> Result<Found, Error> {
        finish::search(
            self.db,
            self.game,
            winning.map(|mv| (mv, self.after(mv))).collect(),
            budget,
            self.effort.deadline,
        )
    }

    /// The winner keeps to the moves that are surest to beat the limit, and the loser to those that are surest to reach it.
    fn by_timing(
        &self,
        moves: Vec<(Move, Answer)>,
        outcome: Outcome,
        countdown: &mut Countdown<'_>,
    ) -> Result<Vec<(Move, Answer)>, Error> {
        let mut timed = Vec::new();
        for (mv, answer) in moves {
            timed.push((countdown.timing(&self.position, mv, answer)?, (mv, answer)));
        }
        let timings = timed.iter().map(|&(timing, _)| timing);
        let best = if outcome == Outcome::Win { timings.max() } else { timings.min() };
        Ok(timed.into_iter().filter(|&(timing, _)| Some(timing) == best).map(|(_, found)| found).collect())
    }

    /// The winner hurries to the next capture and the loser delays it. Of two captures, the distance after decides.
    fn by_distance(&self, moves: Vec<(Move, Answer)>, outcome: Outcome) -> Result<Vec<(Move, Answer)>, Error> {
        let mut timed = Vec::new();
        for (mv, answer) in moves {
            let afterwards = if mv.resets_clock() { self.db.answer(&self.after(mv))?.distance } else { None };
            timed.push(((answer.distance, afterwards), (mv, answer)));
        }
        let times = timed.iter().map(|&(time, _)| time);
        let best = if outcome == Outcome::Win { times.min() } else { times.max() };
        Ok(timed.into_iter().filter(|&(time, _)| Some(time) == best).map(|(_, found)| found).collect())
    }

    fn after(&self, mv: Move) -> Position {
        self.position.play(mv).expect("the tables rank only legal moves")
    }
}
