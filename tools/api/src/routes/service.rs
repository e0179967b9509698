//! From a request to the function that answers it.

use std::time::Duration;

use morris_db::Database;
use morris_engine::deadline::{Timer, system_timer};
use morris_engine::game::Game;
use morris_engine::opponent::Opponent;
use morris_game::Rules;
use serde::Serialize;

use super::board::Board;
use super::parameters::{OfEnding, OfGame, OfPosition, OfPuzzle, OfTraps, parse, rules_parameter};
use super::refusal::Refusal;
use super::route::Route;
use super::rules::RuleSets;
use super::turns::Turns;
use super::{batch, play, review};
use crate::json::{Probe, Traps};

/// What answers requests. It is cheap enough to be made for each.
#[derive(Clone, Copy, Debug)]
pub struct Service<'a> {
    database: &'a Database,
    rules: Rules,
    seed: u64,
    most_probes: usize,
    timer: Timer,
}

impl<'a> Service<'a> {
    /// A service with the `rules` and the `seed` for requests that name none.
    ///
    /// To be able to call off a request, give it a [stoppable](Database::stoppable) database.
    pub fn new(database: &'a Database, rules: Rules, seed: u64) -> Self {
        Self { database, rules, seed, most_probes: usize::MAX, timer: system_timer }
    }

    /// This service with a bound on the probes of each search for a move, for tables that are slow to read.
    #[must_use]
    pub fn with_probes(self, most_probes: usize) -> Self {
        Self { most_probes, ..self }
    }

    /// This service with another timer than the system's for limits on thinking.
    #[must_use]
    pub fn with_timer(self, timer: Timer) -> Self {
        Self { timer, ..self }
    }

    /// The JSON that answers a request. `query` is encoded as in a URL.
    ///
    /// # Errors
    ///
    /// If the request is bad or too large, or a table is missing or cannot be read.
    pub fn answer(&self, route: Route, query: &str, body: &[u8]) -> Result<String, Refusal> {
        let database = self.database;
        let rules = || rules_parameter(query, self.rules);
        let position = || parse::<OfPosition>(query)?.position(self.rules);
        Ok(match route {
            Route::Rules => json(&RuleSets::new(rules()?)),
            Route::Game => {
                let (legal, refused) = parse::<OfGame>(query)?.game_while_legal(self.rules)?;
                json(&legal.ask(|game| Ok(Turns::new(game.record(), refused)))?)
            }
            Route::Board => json(&Board::from(parse::<OfGame>(query)?.game(self.rules)?)),
            Route::Probe => json(&position()?.ask(|position| Probe::new(database, position))?),
            Route::Advice => json(&position()?.ask(|position| play::advice(database, position))?),
            Route::Line => json(&position()?.ask(|position| play::line(database, position, self.most_probes))?),
            Route::Move => {
                let asked: OfGame = parse(query)?;
                let (level, seed) = (asked.level()?, asked.seed.unwrap_or(self.seed));
                let reply = |game: &Game| {
                    let opponent = Opponent::at_level(database, &game.position(), seed, level)?
                        .with_probes(self.most_probes)
                        .with_time_limit(asked.milliseconds.map(Duration::from_millis))
                        .with_timer(self.timer);
                    play::reply(&opponent, game)
                };
                json(&asked.game(self.rules)?.ask(reply)?)
            }
            Route::Traps => {
                let asked: OfTraps = parse(query)?;
                json(&asked.position(self.rules)?.ask(|position| Traps::new(database, position, asked.horizon))?)
            }
            Route::Puzzle => {
                let asked: OfPuzzle = parse(query)?;
                let seed = asked.seed.unwrap_or(self.seed);
                json(&play::puzzle(database, asked.rules(self.rules)?, asked.plies()?, seed)?)
            }
            Route::Ending => {
                let asked: OfEnding = parse(query)?;
                let seed = asked.seed.unwrap_or(self.seed);
                json(&play::ending(database, asked.rules(self.rules)?, asked.table()?, seed)?)
            }
            Route::Batch => json(&batch::values(database, rules()?, body)?),
            Route::Review => json(&review::reviews(database, rules()?, body)?),
            Route::Study => json(&review::studies(database, rules()?, body)?),
        })
    }
}

fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("answers are plain data, with strings for keys")
}
