//! Best play from a position, as `morris line --json` prints it.

use morris_db::Answer;
use morris_engine::line::Stop;
use serde::Serialize;

use super::standing::{Standing, side_name};

/// The start with its value, in the fields of a probe, and the moves from there.
#[derive(Debug, Serialize)]
pub struct Line {
    #[serde(flatten)]
    start: Standing,
    moves: Vec<Ply>,
    /// `game-over`, `repetition` or `unfinished`.
    end: &'static str,
    /// What players' own rules would make of the line.
    pub warnings: Vec<String>,
    /// What distances or plies would add.
    advice: Option<String>,
}

/// A move, its value for the side that makes it, and the position after it.
#[derive(Debug, Serialize)]
struct Ply {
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
        let moves = line.steps.iter().zip(1..).map(|(step, ply)| Ply {
            ply,
            side: side_name(!step.position.to_move()),
            r#move: step.mv.to_string(),
            result: step.value.outcome().to_string(),
            plies: step.value.plies(),
            distance: step.distance,
            position: step.position.to_string(),
        });
        Self {
            start: Standing::new(&line.start, Answer::new(line.value, line.distance)),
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
