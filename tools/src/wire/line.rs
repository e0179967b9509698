//! Best play from a position, as `morris line --json` prints it.

use morris_engine::line::Stop;
use serde::Serialize;

use super::probe::side_name;
use crate::drawing;

/// The start with its value, in the fields of a probe, and the moves from there.
#[derive(Debug, Serialize)]
pub(crate) struct Line {
    rules: String,
    position: String,
    to_move: &'static str,
    result: String,
    winner: Option<&'static str>,
    plies: Option<u16>,
    distance: Option<u16>,
    moves: Vec<Step>,
    /// `game-over`, `repetition` or `unfinished`.
    end: &'static str,
    pub(crate) warnings: Vec<String>,
    /// What distances or plies would add.
    advice: Option<String>,
}

/// A move, its value for the side that makes it, and the position after it.
#[derive(Debug, Serialize)]
struct Step {
    ply: usize,
    side: &'static str,
    r#move: String,
    result: String,
    plies: Option<u16>,
    distance: Option<u16>,
    position: String,
}

impl From<&morris_engine::line::Line> for Line {
    fn from(line: &morris_engine::line::Line) -> Self {
        let outcome = line.value.outcome();
        let moves = line.steps.iter().zip(1..).map(|(step, ply)| Step {
            ply,
            side: side_name(!step.position.to_move()),
            r#move: step.mv.to_string(),
            result: step.value.outcome().to_string(),
            plies: step.value.plies(),
            distance: step.distance,
            position: step.position.to_string(),
        });
        Self {
            rules: line.start.rules().to_string(),
            position: line.start.to_string(),
            to_move: side_name(line.start.to_move()),
            result: outcome.to_string(),
            winner: drawing::winner(&line.start, outcome).map(side_name),
            plies: line.value.plies(),
            distance: line.distance,
            moves: moves.collect(),
            end: match line.stop() {
                Stop::GameOver => "game-over",
                Stop::Repetition => "repetition",
                _ => "unfinished",
            },
            warnings: line.warnings(),
            advice: line.advice.as_ref().map(ToString::to_string),
        }
    }
}
