//! The JSON of `probe`.

use morris_db::{Answer, Database};
use morris_game::{Move, Position, Value};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::standing::Standing;
use crate::failure::Failure;

/// A position with its value and those of its moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Probe {
    /// The position.
    pub position: Position,
    /// Its value, for the side to move.
    pub value: Value,
    /// Its distance, as in an [`Answer`].
    pub distance: Option<u16>,
    /// Its moves: best first, and alphabetically among equals.
    pub moves: Vec<Reply>,
}

/// A legal move, what it is worth to the side that makes it, and where it leads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The move.
    pub mv: Move,
    /// Its value.
    pub value: Value,
    /// Its distance, as in an [`Answer`].
    pub distance: Option<u16>,
    /// The position after it.
    pub position: Position,
}

impl Probe {
    /// Looks up `position` and its moves.
    ///
    /// # Errors
    ///
    /// If a table is missing or cannot be read.
    pub fn new(database: &Database, position: &Position) -> Result<Self, Failure> {
        let answer = database.answer(position)?;
        let replies = database.answers(position)?.into_iter().map(|(mv, answer)| Reply::new(position, mv, answer));
        let moves = replies.collect::<Result<_, Failure>>()?;
        Ok(Self { position: *position, value: answer.value, distance: answer.distance, moves })
    }
}

impl Reply {
    /// A move from `position`, with what it is worth.
    ///
    /// # Errors
    ///
    /// If the move is not a whole legal turn there.
    pub fn new(position: &Position, mv: Move, answer: Answer) -> Result<Self, Failure> {
        let position = position.play(mv).map_err(Failure::input)?;
        Ok(Self { mv, value: answer.value, distance: answer.distance, position })
    }
}

impl Serialize for Probe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            standing: Standing,
            moves: &'a [Reply],
        }
        let standing = Standing::new(&self.position, Answer::new(self.value, self.distance));
        Fields { standing, moves: &self.moves }.serialize(serializer)
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("move", &self.mv.to_string())?;
        object.serialize_entry("result", &self.value.outcome().to_string())?;
        object.serialize_entry("plies", &self.value.plies())?;
        object.serialize_entry("distance", &self.distance)?;
        object.serialize_entry("position", &self.position.to_string())?;
        object.end()
    }
}
