//! The cells of a row that are no part of its position, and the tests that they could not have changed it.

use morris_game::Position;
use morris_game::notation::{could_be_count, could_be_move};

use super::fields::{self, is_one_of};
use super::header::Column;

/// A cell that the position was not read from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unread<'a> {
    pub(super) text: &'a str,
    pub(super) column: Column,
    /// The name of its column, if a header that we understand gives one.
    pub(super) name: Option<&'a str>,
}

/// Fails if one of the `cells` could be part of `position`, or contradicts it.
pub(super) fn check(cells: &[Unread<'_>], position: &Position, omits_hands: bool) -> Result<(), String> {
    let mut before = "";
    for cell in cells {
        // A number after a result is its length.
        let is_length = is_one_of(before, &["win", "loss", "draw"]);
        if cell.contradicts(position) {
            return Err(format!("{} does not agree with the position, {position}", cell.described()));
        }
        if cell.could_be_moves() {
            return Err(format!(
                "{} could be a move: put moves that are played in the position's own cell, with spaces between them, \
                 and name any other column in a header, as with best_move",
                cell.described()
            ));
        }
        if omits_hands && !is_length && cell.could_be_hand() {
            return Err(format!(
                "the position has no hands, and {} could be one: write the hands after the stones, \
                 or in columns named white_hand and black_hand",
                cell.described()
            ));
        }
        before = cell.text;
    }
    Ok(())
}

impl Unread<'_> {
    fn contradicts(&self, position: &Position) -> bool {
        match self.column {
            Column::ToMove => fields::side(self.text).is_some_and(|side| side != position.to_move()),
            Column::Hand(side) => {
                fields::whole_number(self.text).is_some_and(|hand| hand != i32::from(position.hand(side)))
            }
            Column::Pending => fields::pending(self.text) != Ok(position.pending().into()),
            _ => false,
        }
    }

    fn could_be_moves(&self) -> bool {
        let has_no_meaning = self.name.is_none() && self.column == Column::Unknown;
        (has_no_meaning || self.column == Column::Moves) && could_be_move(self.text)
    }

    fn could_be_hand(&self) -> bool {
        self.column == Column::Unknown && !self.text.contains(char::is_alphabetic) && could_be_count(self.text)
    }

    fn described(&self) -> String {
        let short = |text: &str| text.chars().take(48).collect::<String>();
        match self.name {
            Some(name) => format!("{:?} in the column {:?}", short(self.text), short(name)),
            None => format!("the cell {:?}", short(self.text)),
        }
    }
}
