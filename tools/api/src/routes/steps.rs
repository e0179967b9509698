//! Turns cut into what a hand does: it places or moves one stone, it takes one, or it passes.

use std::collections::BTreeMap;

use morris_engine::game::Game;
use morris_game::Move;
use serde::Serialize;

/// The points of a move.
#[derive(Serialize)]
pub(crate) struct Action {
    from: Option<String>,
    to: Option<String>,
    captures: Vec<String>,
}

impl From<Move> for Action {
    fn from(mv: Move) -> Self {
        let [from, to] = [mv.from(), mv.to()].map(|point| point.map(|point| point.to_string()));
        Self { from, to, captures: mv.captures().map(|point| point.to_string()).collect() }
    }
}

/// One thing that the side to move may do next.
#[derive(Serialize)]
pub(crate) struct Step {
    #[serde(flatten)]
    action: Action,
    /// The turn from its beginning up to and with this step.
    turn: String,
    /// Whether the turn is over then.
    complete: bool,
    /// The position's legal moves that can begin with this step, as a probe spells them.
    moves: Vec<String>,
}

impl Step {
    /// Every step from the game's position, alphabetically.
    pub(crate) fn all(game: &Game) -> Vec<Self> {
        let mut legal = game.position().moves();
        legal.sort();
        let mut moves_by_step: BTreeMap<Move, Vec<String>> = BTreeMap::new();
        for mv in legal {
            for step in beginnings(mv) {
                moves_by_step.entry(step).or_default().push(mv.to_string());
            }
        }
        moves_by_step.into_iter().filter_map(|(step, moves)| Self::new(game, step, moves)).collect()
    }

    /// `None` for a capture that is legal only as the second of two.
    fn new(game: &Game, step: Move, moves: Vec<String>) -> Option<Self> {
        let mut game = game.clone();
        game.play(step).ok()?;
        let turn = game.moves().last()?.to_string();
        Some(Self { action: step.into(), turn, complete: game.position().pending() == 0, moves })
    }
}

/// Two captures are one move in either order, so either may come first.
fn beginnings(mv: Move) -> Vec<Move> {
    match (mv.from(), mv.to()) {
        (Some(from), Some(to)) => vec![Move::shift(from, to)],
        (None, Some(to)) => vec![Move::place(to)],
        (_, None) if mv.is_pass() => vec![mv],
        (_, None) => mv.captures().map(Move::capture).collect(),
    }
}
