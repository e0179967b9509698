//! Playing a draft under some rules.

use std::fmt;

use super::draft::Draft;
use super::numbering::Numbering;
use super::opening::{diagrams, opening};
use super::spelling::Written;
use super::step;
use super::tokens::{FORMS, Token, not_a_move};
use crate::notation::diagram::Diagram;
use crate::notation::error::Error;
use crate::notation::record::Record;
use crate::{Blocked, Move, MoveError, MoveMemory, Rules};

/// The game of `draft` under `rules`, and notes on it.
pub(super) fn replay(draft: &Draft, rules: Rules) -> Result<(Record, Vec<String>), Error> {
    refuse_skipped_numbers(draft)?;
    let mut notes = Vec::new();
    let record = opening(draft, rules, &mut notes)?;
    let mut game = Replay { record, notes, numbering: Numbering::Unnumbered, last_line: 0 };
    for (line, diagram) in draft.diagrams.iter().skip(1) {
        game.reach(*line, diagram)?;
    }
    game.play_words(draft)?;
    if let Some(fault) = &draft.fault {
        return Err(fault.clone());
    }
    draft.mentions.refuse_if_legal(game.record.end())?;
    Ok((game.record, game.notes))
}

/// Fails if a number that was skipped could be the hands that the set-up leaves out, or a move.
fn refuse_skipped_numbers(draft: &Draft) -> Result<(), Error> {
    const POINT: &str = "a point, as PlayOK numbers them";
    if diagrams(draft).any(|(_, diagram)| diagram.is_ok_and(|diagram| diagram.omits_hands())) {
        draft.numbers_above.refuse("a hand, and the position has none: write them before the side to move")?;
    }
    if draft.is_numeric() {
        draft.numbers_below.refuse(POINT)?;
    }
    if draft.is_numeric() && !draft.is_numbered {
        draft.numbers_above.refuse(POINT)?;
    }
    Ok(())
}

struct Replay {
    record: Record,
    notes: Vec<String>,
    numbering: Numbering,
    /// The line of the last move.
    last_line: usize,
}

impl Replay {
    fn play_words(&mut self, draft: &Draft) -> Result<(), Error> {
        if let [(line, Token::Move(written))] = draft.words[..]
            && let Some(number) = written.bare_number()
        {
            let reason =
                format!("\"{number}\" is ambiguous: if it is a point as PlayOK numbers them, write 1. {number}");
            return Err(Error::new(line, reason));
        }
        let is_playok = draft.is_numeric();

        let mut words = draft.words.as_slice();
        while let [(line, token), later @ ..] = words {
            self.supply_passes(words);
            words = later;
            match *token {
                Token::Number { number, is_blacks } => self.number(*line, number, is_blacks),
                Token::Move(written) => match written.bare_number() {
                    Some(number) if !is_playok => self.number_without_dot(*line, number, later)?,
                    _ => self.play_written(*line, with_captures(written, &mut words))?,
                },
                Token::Pass => self.play(*line, Move::pass(), "pass")?,
                Token::Unknown(ref word) => return Err(self.with_forms(self.error(*line, &not_a_move(word)))),
                Token::Result(_) | Token::Time(_) => {}
            }
        }
        if is_playok && self.numbering == Numbering::Unnumbered {
            self.notes.push("the numbers are read as points, as PlayOK numbers them".into());
        }
        Ok(())
    }

    /// Plays the passes that the record leaves out before `words`. Both sides may have to pass, if a stone must rest.
    fn supply_passes(&mut self, words: &[(usize, Token)]) {
        if self.record.end().rules().blocked() != Blocked::Pass {
            return;
        }
        let next_move = words.iter().take(3).find(|(_, token)| token.is_move());
        if matches!(next_move, Some((_, Token::Move(_)))) {
            // A pass is refused, and changes nothing, unless it is the only legal move.
            let _ = self.record.push(Move::pass()).and_then(|()| self.record.push(Move::pass()));
        }
    }

    fn number(&mut self, line: usize, number: u16, is_blacks: bool) {
        self.notes.extend(self.numbering.take(&self.record, line, number, is_blacks));
    }

    /// Among moves that have names, a bare number can only be that of the move after it.
    fn number_without_dot(&mut self, line: usize, number: u16, later: &[(usize, Token)]) -> Result<(), Error> {
        if later.is_empty() || !self.numbering.fits(&self.record, number, false) {
            return Err(self.error(line, &not_a_move(&number.to_string())));
        }
        self.number(line, number, false);
        Ok(())
    }

    /// Plays the move that leads to the position of `diagram`.
    fn reach(&mut self, line: usize, diagram: &Diagram) -> Result<(), Error> {
        let before = self.record.end();
        let mut notes = Vec::new();
        let stated = diagram.read(before.rules(), &mut notes).map_err(|reason| Error::new(line, reason))?;
        notes.retain(|note| !self.notes.contains(note));
        self.notes.extend(notes);

        if let Some(mv) = step::between(before.rules(), before.setup(), stated.setup()) {
            self.play(line, mv, mv)?;
        }
        let reached = self.record.end();
        let memory_fits = [reached.memory(), MoveMemory::default()].contains(&stated.memory());
        if reached.setup() != stated.setup() || !memory_fits {
            return Err(Error::new(line, format!("no legal move leads from {before} to {stated}")));
        }
        Ok(())
    }

    fn play_written(&mut self, line: usize, written: Written) -> Result<(), Error> {
        match written.read(self.record.start().rules()) {
            Ok(mv) if let Some(capture) = self.as_second_capture(mv) => self.play(line, capture, capture),
            Ok(mv) if written.is_named() => self.play(line, mv, mv),
            Ok(mv) => self.play(line, mv, format_args!("{mv}, written {written}")),
            Err(reason) => Err(self.with_forms(self.illegal(line, self.record.moves().len(), written, reason))),
        }
    }

    /// In `b4xa7,g1` the last point is no placement, if a second capture is due and the other side stands there.
    fn as_second_capture(&self, mv: Move) -> Option<Move> {
        let position = self.record.end();
        let is_due = position.pending() > 0 && self.record.moves().last()?.is_capture();
        let point = mv.to().filter(|&point| mv == Move::place(point))?;
        (is_due && position.stones(!position.to_move()).contains(point)).then(|| Move::capture(point))
    }

    /// A text whose very first word is not understood may be in a form that we do not read.
    fn with_forms(&self, error: Error) -> Error {
        if self.record.moves().is_empty() { error.with_hint(FORMS) } else { error }
    }

    /// Plays `mv`, which an error calls `name`.
    fn play(&mut self, line: usize, mv: Move, name: impl fmt::Display) -> Result<(), Error> {
        let Err(reason) = self.record.push(mv) else {
            self.last_line = line;
            return Ok(());
        };
        let ply = self.record.moves().len();
        Err(match (&reason, self.record.moves().last(), self.record.end().end()) {
            (MoveError::MustCapture(_), Some(last), _) => {
                self.illegal(self.last_line, ply - 1, last, format!("{reason} before {mv}"))
            }
            (MoveError::GameOver, _, Some(end)) => self.illegal(line, ply, name, format!("{reason} because {end}")),
            _ => self.illegal(line, ply, name, reason),
        })
    }

    fn illegal(&self, line: usize, index: usize, name: impl fmt::Display, reason: impl fmt::Display) -> Error {
        Error::new(line, format!("illegal move {} {name} (ply {}): {reason}", self.record.label(index), index + 1))
    }

    fn error(&self, line: usize, reason: &str) -> Error {
        match self.record.moves().len() {
            0 => Error::new(line, reason),
            ply => Error::new(line, format!("at move {} (ply {}): {reason}", self.record.number(ply), ply + 1)),
        }
    }
}

/// `written` with the captures that follow it as words of their own, which are taken off `words`.
fn with_captures(mut written: Written, words: &mut &[(usize, Token)]) -> Written {
    while let [(_, Token::Move(next)), later @ ..] = *words
        && let Some(joined) = written.joined(*next)
    {
        written = joined;
        *words = later;
    }
    written
}
