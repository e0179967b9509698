//! Reading one game or position under given rules.

use super::advice;
use super::draft::Draft;
use super::games::Games;
use super::replay::replay;
use crate::notation::diagram::Diagram;
use crate::notation::error::Error;
use crate::notation::limits::LONGEST_LINE;
use crate::notation::record::Record;
use crate::notation::typography::plain;
use crate::{Position, Rules};

impl Draft {
    /// Plays the game under `rules`. The notes are for the user: signs of other rules, and text that was skipped.
    ///
    /// # Errors
    ///
    /// If the text is no legal game. The error tells of other rules under which it is one.
    pub fn read(&self, rules: Rules) -> Result<(Record, Vec<String>), Error> {
        match replay(self, rules) {
            Ok((record, replay_notes)) => {
                let mut notes = advice::other_rules(self, rules);
                notes.extend(replay_notes);
                notes.extend(advice::merged_games(self));
                notes.extend(advice::undecoded_tags(self));
                notes.extend(self.skipped.note());
                Ok((record, notes))
            }
            Err(error) => {
                let mut hints = Vec::from_iter(advice::legal_elsewhere(self, rules));
                hints.extend(advice::other_rules(self, rules));
                hints.extend(advice::merged_games(self));
                Err(hints.iter().fold(error, |error, hint| error.with_hint(hint)))
            }
        }
    }
}

/// Reads a position in any form, with notes for the user. A game stands for its last position, and no text at all for
/// the start.
///
/// # Errors
///
/// As [`read_record`].
pub fn read_position(rules: Rules, text: &str) -> Result<(Position, Vec<String>), Error> {
    if plain(text).trim().is_empty() {
        return Ok((Position::start(rules), Vec::new()));
    }
    if let Some(read) = lone_diagram(rules, text) {
        return Ok(read);
    }
    let (record, notes) = read_record(rules, text)?;
    Ok((record.end(), notes))
}

/// A short cut for what batches are made of: one good diagram and nothing else.
fn lone_diagram(rules: Rules, text: &str) -> Option<(Position, Vec<String>)> {
    if text.len() > LONGEST_LINE || !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return None;
    }
    let mut notes = Vec::new();
    let position = Diagram::whole(text).ok()?.read(rules, &mut notes).ok()?;
    Some((position, notes))
}

/// Reads one game in any form, with notes for the user. A position is a game without moves. [`Games`] reads many.
///
/// # Errors
///
/// If the text holds no legal game, or more than one.
pub fn read_record(rules: Rules, text: &str) -> Result<(Record, Vec<String>), Error> {
    let has_several_lines = text.trim_end().contains(['\n', '\r']);
    only_game(rules, text).map_err(|error| if has_several_lines { error } else { error.without_line() })
}

fn only_game(rules: Rules, text: &str) -> Result<(Record, Vec<String>), Error> {
    // A text in memory gives no errors of input.
    let mut drafts = Games::of_text(text).flatten();
    let read = drafts.next().ok_or_else(Error::no_game)?.read(rules)?;
    match drafts.next() {
        Some(second) => Err(Error::new(second.line(), "a second game or position begins, where only one is wanted")),
        None => Ok(read),
    }
}
