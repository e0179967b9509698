//! A game between the player and the opponent: whose turn it is, and what the player may do.

use std::num::NonZeroUsize;

use morris_api::Failure;
use morris_db::Database;
use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;
use morris_game::notation::{self, Record};
use morris_game::{Move, MoveError, Position, Side};

use crate::{drawing, opponent};

/// What is settled before the game.
pub(super) struct Terms {
    pub(super) player: Side,
    pub(super) level: Level,
    pub(super) seed: u64,
    /// A limit on the clock, where the rules have none of their own.
    pub(super) no_capture_limit: Option<NonZeroUsize>,
}

pub(super) struct Contest<'a> {
    db: &'a Database,
    game: Game,
    terms: Terms,
    resigned: bool,
}

impl<'a> Contest<'a> {
    /// Fails at once if the opponent lacks tables for this game.
    pub(super) fn new(db: &'a Database, game: Game, terms: Terms) -> Result<Self, Failure> {
        let contest = Self { db, game, terms, resigned: false };
        contest.opponent(contest.terms.level)?;
        Ok(contest)
    }

    pub(super) fn position(&self) -> Position {
        self.game.position()
    }

    /// How the game has ended, if it has.
    pub(super) fn end(&self) -> Option<String> {
        let resignation = self.resigned.then(|| format!("{} wins by resignation", !self.terms.player));
        resignation.or_else(|| self.game.ending(self.terms.no_capture_limit).map(|ending| ending.to_string()))
    }

    pub(super) fn must_pass(&self) -> bool {
        self.position().moves() == [Move::pass()]
    }

    pub(super) fn prompt(&self) -> String {
        match self.position().pending() {
            _ if self.end().is_some() => String::new(),
            0 => self.terms.player.to_string(),
            _ => format!("{} takes", self.terms.player),
        }
    }

    /// Plays the player's move. Where a capture is pending, a point alone names the stone to take.
    pub(super) fn play(&mut self, typed: &str) -> Result<(), Failure> {
        self.require_unfinished()?;
        let position = self.position();
        let text: String = notation::plain(typed).to_ascii_lowercase().split_whitespace().collect();
        let mut mv = position.parse_move(&text).map_err(|error| match error {
            MoveError::Malformed(_) => Failure::input(format!("{typed:?} is no move and no command: type help")),
            error => Failure::input(error),
        })?;
        if position.pending() > 0 && mv.from().is_none() && !mv.is_pass() {
            mv = position.parse_move(&format!("x{}", text.trim_start_matches('x'))).map_err(Failure::input)?;
        }
        self.game.play(mv).map_err(|error| Failure::input(format!("{mv}: {error}")))
    }

    /// Makes the opponent's move, if it is its turn.
    pub(super) fn answer(&mut self) -> Result<Option<Move>, Failure> {
        if self.end().is_some() || self.position().to_move() == self.terms.player {
            return Ok(None);
        }
        let opponent = self.opponent(self.terms.level)?;
        let mv = opponent.choose(&self.game)?.map(|choice| choice.mv);
        mv.map_or(Ok(()), |mv| self.game.play(mv)).map_err(Failure::input)?;
        Ok(mv)
    }

    pub(super) fn resign(&mut self) -> Result<(), Failure> {
        self.require_unfinished()?;
        self.resigned = true;
        Ok(())
    }

    /// Goes back to before the player's last move, or resignation, and says what that removed.
    pub(super) fn undo(&mut self) -> Result<String, Failure> {
        if std::mem::take(&mut self.resigned) {
            return Ok("the resignation".into());
        }
        let before_moves = &self.game.record().positions()[..self.game.moves().len()];
        let last = before_moves.iter().rposition(|position| position.to_move() == self.terms.player);
        let last = last.ok_or_else(|| Failure::input("you have made no move to take back"))?;
        let undone = spaced(&self.game.moves()[last..]);
        while self.game.moves().len() > last {
            self.game.undo();
        }
        Ok(undone)
    }

    pub(super) fn hint(&self) -> Result<String, Failure> {
        self.require_unfinished()?;
        let choice =
            self.opponent(Level::PERFECT)?.choose(&self.game)?.ok_or_else(|| Failure::input(MoveError::GameOver))?;
        let doubt = if choice.is_in_doubt { ", unless the limit on plies without a capture comes first" } else { "" };
        let verdict = choice.value.map(|value| drawing::verdict(&self.position(), value)).unwrap_or_default();
        Ok(format!("Hint: {}. {verdict}{doubt}.", choice.mv))
    }

    pub(super) fn legal_moves(&self) -> Result<String, Failure> {
        self.require_unfinished().map(|()| spaced(&self.position().moves()))
    }

    pub(super) fn record(&self) -> Record {
        let mut record = self.game.record().clone();
        for side in [Side::White, Side::Black] {
            record.set_tag(&side.to_string(), if side == self.terms.player { "Player" } else { "morris" });
        }
        let winner = self.game.ending(self.terms.no_capture_limit).map(|ending| ending.winner());
        let winner = if self.resigned { Some(Some(!self.terms.player)) } else { winner };
        record.set_tag("Result", winner.map_or("*", opponent::score));
        if let Some(end) = self.end() {
            record.set_tag("Termination", end);
        }
        record.set_tag("Seed", self.terms.seed.to_string());
        if self.terms.level != Level::PERFECT {
            record.set_tag("Level", self.terms.level.to_string());
        }
        record
    }

    /// Made anew for each move, because `undo` can go back to tables that the game did not need at first.
    fn opponent(&self, level: Level) -> Result<Opponent<'a>, Failure> {
        Ok(Opponent::at_level(self.db, &self.position(), self.terms.seed, level)?
            .with_no_capture_limit(self.terms.no_capture_limit))
    }

    fn require_unfinished(&self) -> Result<(), Failure> {
        self.end().map_or(Ok(()), |end| Err(Failure::input(format!("the game is over: {end}"))))
    }
}

fn spaced(moves: &[Move]) -> String {
    moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
