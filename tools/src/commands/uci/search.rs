//! The answers to `go` and `eval`.

use std::fmt;
use std::num::NonZeroUsize;

use morris_api::Failure;
use morris_db::{Database, Metric};
use morris_engine::countdown::Countdown;
use morris_engine::game::Ending;
use morris_engine::opponent::{Choice, Opponent};
use morris_game::{Move, Outcome, Position, Side, Value};
use serde_json::json;

use super::go::Go;
use super::options::Options;
use super::stage::{Stage, first_actions};
use super::state;

/// The answer where there is no position.
pub(super) const NO_MOVE: &str = "info depth 0 score cp 0 nodes 0 bestmove none";

/// The score of a win whose length is not stored. Sanmill gives the same to a won game.
const WON: i32 = 80;

/// A game, and the tables that answer for it.
pub(super) struct Search<'a> {
    db: &'a Database,
    stage: &'a Stage,
    options: &'a Options,
    /// The game's position, under the rules of those tables.
    position: Position,
}

impl<'a> Search<'a> {
    /// Takes the tables with the agreed limit if they are solved or asked for, and else those without a limit.
    pub(super) fn new(db: &'a Database, stage: &'a Stage, options: &'a Options) -> Result<Self, Failure> {
        let limited = stage.position();
        let is_limited = options.wants_limited_tables() || db.metrics(&limited)?.contains(Metric::Results);
        Ok(Self { db, stage, options, position: if is_limited { limited } else { stage.game.position() } })
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    pub(super) fn score(&self) -> Result<UciScore, Failure> {
        let value = self.db.value(&self.position)?;
        if value.outcome() == Outcome::Draw || self.plies_left().is_none() {
            return Ok(self.score_of(value, false));
        }
        let moves = Countdown::new(self.db, self.plies_left()).moves(&self.position)?;
        Ok(moves.first().map_or(self.score_of(value, false), |(_, best)| self.score_of(best.value, best.is_in_doubt)))
    }

    /// The plies until the agreed limit, if the tables do not allow for it.
    fn plies_left(&self) -> Option<usize> {
        let limit =
            self.stage.rules.no_capture_limit().filter(|_| self.position.rules().no_capture_limit().is_none())?;
        Some(usize::from(limit).saturating_sub(self.stage.clock()))
    }

    /// The answer to `go`: the next action, after a line for each that `topn` asks for.
    pub(super) fn next_action(&self, go: &Go) -> Result<String, Failure> {
        let Some(choice) = self.choose(go)? else {
            let best = match self.stage.ending() {
                Some(Ending::Repetition | Ending::NoCapture(_)) => "draw",
                _ => "none",
            };
            let score = if self.stage.ending().and_then(Ending::winner).is_some() { "mate" } else { "cp" };
            return Ok(format!("info depth 0 score {score} 0 nodes 0 bestmove {best}"));
        };
        let mut lines = Vec::new();
        for (rank, (action, score)) in (1..).zip(self.ranking(choice, go.top)?) {
            lines.push(format!("info topn rank {rank} move {action} score {score}"));
        }
        let best = first_actions(&self.position, choice.mv).next().expect("a legal turn has a first action");
        let (depth, score) = (depth(choice), self.score_of_choice(choice));
        lines.push(format!("info depth {depth} score {score} nodes {} bestmove {best}", choice.probes));
        Ok(lines.join("\n"))
    }

    /// The answer to `go logical`.
    pub(super) fn whole_turn(&self, go: &Go) -> Result<String, Failure> {
        let choice = self.choose(go)?;
        let turn = choice.map(|choice| choice.mv);
        let after = turn.map(|turn| self.stage.after(turn));
        let mut answer = state::logical_turn(turn, after.as_ref().unwrap_or(self.stage));
        if let Some(choice) = choice {
            let UciScore { kind, value } = self.score_of_choice(choice);
            answer["effective_depth"] = json!(depth(choice));
            answer["completed_depth"] = json!(depth(choice));
            answer["score_kind"] = json!(kind);
            answer["score"] = json!(value);
            answer["score_perspective"] = json!("white");
        }
        let probes = choice.map_or(0, |choice| choice.probes);
        answer["node_budget"] = json!(go.nodes);
        answer["primary_nodes"] = json!(probes);
        answer["removal_nodes"] = json!(0);
        answer["total_nodes"] = json!(probes);
        answer["search_calls"] = json!(u8::from(choice.is_some()));
        Ok(format!("info string sanmill_logical_turn {answer}"))
    }

    /// The opponent's turn, unless the game has ended.
    fn choose(&self, go: &Go) -> Result<Option<Choice>, Failure> {
        if self.stage.ending().is_some() {
            return Ok(None);
        }
        // The opponent counts every pass, and so is given as many more plies as the referee has not counted.
        let uncounted = self.stage.game.clock() - self.stage.clock();
        let limit = self.stage.rules.no_capture_limit().map(|limit| usize::from(limit) + uncounted);
        let opponent = Opponent::at_level(self.db, &self.position, self.options.seed(), self.options.level)?
            .with_no_capture_limit(limit.and_then(NonZeroUsize::new))
            .with_probes(go.nodes.unwrap_or(usize::MAX));
        Ok(opponent.choose(&self.stage.game)?)
    }

    /// The best actions, the chosen one first. An action that begins several turns has the score of the best of them.
    fn ranking(&self, choice: Choice, count: usize) -> Result<Vec<(Move, UciScore)>, Failure> {
        let mut ranking: Vec<(Move, UciScore)> = Vec::new();
        if count == 0 {
            return Ok(ranking);
        }
        let others = Countdown::new(self.db, self.plies_left()).moves(&self.position)?.into_iter();
        let others = others.map(|(turn, prospect)| (turn, self.score_of(prospect.value, prospect.is_in_doubt)));
        for (turn, score) in std::iter::once((choice.mv, self.score_of_choice(choice))).chain(others) {
            for action in first_actions(&self.position, turn) {
                if ranking.iter().all(|&(listed, _)| listed != action) {
                    ranking.push((action, score));
                }
            }
        }
        ranking.truncate(count);
        Ok(ranking)
    }

    /// A level that plays without tables knows no value, and scores its move as even.
    fn score_of_choice(&self, choice: Choice) -> UciScore {
        self.score_of(choice.value.unwrap_or(Outcome::Draw.into()), choice.is_in_doubt)
    }

    /// The score of a value for the side to move. That of a win which `is_in_doubt` falls as the clock runs.
    fn score_of(&self, value: Value, is_in_doubt: bool) -> UciScore {
        let sign = match (value.outcome(), self.position.to_move()) {
            (Outcome::Draw, _) => return UciScore { kind: "cp", value: 0 },
            (Outcome::Win, Side::White) | (Outcome::Loss, Side::Black) => 1,
            (Outcome::Win, Side::Black) | (Outcome::Loss, Side::White) => -1,
        };
        match (value.plies(), self.plies_left().zip(self.stage.rules.no_capture_limit())) {
            (Some(plies), _) => UciScore { kind: "mate", value: sign * i32::from(plies) },
            (None, Some((left, limit))) if is_in_doubt => {
                UciScore { kind: "cp", value: sign * WON * left as i32 / i32::from(limit) }
            }
            (None, _) => UciScore { kind: "cp", value: sign * WON },
        }
    }
}

fn depth(choice: Choice) -> u16 {
    choice.value.and_then(Value::plies).unwrap_or(1)
}

/// A value as the protocol has it, from White's side.
#[derive(Clone, Copy, Debug)]
pub(super) struct UciScore {
    kind: &'static str,
    value: i32,
}

impl fmt::Display for UciScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.value)
    }
}
