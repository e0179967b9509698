//! Accuracy and mistakes by side and phase, over any number of games.
//!
//! ```no_run
//! use morris_engine::{phase::Phase, review::Review, summary::Summary};
//! use morris_game::{Rules, Side, notation};
//!
//! let db = morris_db::Database::open("tables")?;
//! let (record, _notes) = notation::read_record(Rules::default(), "1. d6 f4 2. a1 b4")?;
//! let mut summary = Summary::default();
//! summary.add(&Review::new(&db, &record)?);
//! println!("{:?}", summary.tally(Side::White, Phase::Placing).accuracy());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeMap;

use morris_game::{Outcome, Side};

use crate::phase::Phase;
use crate::review::{Review, Turn};

/// The counts of all the [reviews](Review) that were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    games: u64,
    tallies: BTreeMap<(Side, Phase), Tally>,
}

/// Counts of some moves. Each mistake is in one of the last three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the moves.
    pub moves: u64,
    /// The moves made in a won or drawn position. In a lost one there is no result left to throw away.
    pub at_stake: u64,
    /// The moves that turned a win into a draw.
    pub win_to_draw: u64,
    /// The moves that turned a win into a loss.
    pub win_to_loss: u64,
    /// The moves that turned a draw into a loss.
    pub draw_to_loss: u64,
}

impl Summary {
    /// Counts a game. The order of the games makes no difference.
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        for turn in &review.turns {
            let tally = self.tallies.entry((turn.position.to_move(), Phase::of(&turn.position))).or_default();
            *tally = tally.plus(Tally::of(turn));
        }
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The moves that `side` made in `phase`.
    pub fn tally(&self, side: Side, phase: Phase) -> Tally {
        self.tallies.get(&(side, phase)).copied().unwrap_or_default()
    }

    /// All the moves of `side`.
    pub fn total(&self, side: Side) -> Tally {
        Phase::ALL.into_iter().map(|phase| self.tally(side, phase)).fold(Tally::default(), Tally::plus)
    }
}

impl Tally {
    /// The moves that threw away a win or a draw.
    pub fn mistakes(self) -> u64 {
        self.win_to_draw + self.win_to_loss + self.draw_to_loss
    }

    /// The share of the moves [at stake](Self::at_stake) that kept the result, or `None` if there were none.
    pub fn accuracy(self) -> Option<f64> {
        (self.at_stake > 0).then(|| self.at_stake.saturating_sub(self.mistakes()) as f64 / self.at_stake as f64)
    }

    fn of(turn: &Turn) -> Self {
        let change = (turn.before.outcome(), turn.after.outcome());
        Self {
            moves: 1,
            at_stake: u64::from(turn.before.outcome() != Outcome::Loss),
            win_to_draw: u64::from(change == (Outcome::Win, Outcome::Draw)),
            win_to_loss: u64::from(change == (Outcome::Win, Outcome::Loss)),
            draw_to_loss: u64::from(change == (Outcome::Draw, Outcome::Loss)),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            at_stake: self.at_stake + other.at_stake,
            win_to_draw: self.win_to_draw + other.win_to_draw,
            win_to_loss: self.win_to_loss + other.win_to_loss,
            draw_to_loss: self.draw_to_loss + other.draw_to_loss,
        }
    }
}
