//! A review in words, for people: as a table, or as comments in PGN.

use std::fmt;

use morris_api::Failure;
use morris_db::Database;
use morris_engine::review::{Fault, Review, Turn};
use morris_game::notation::{Annotation, Record, printable};
use morris_game::{Outcome, Position, Side};

use crate::drawing;

/// The characters in a line of the table. A side that flies may have had fifty better moves.
const WIDTH: usize = 100;

/// A reviewed game. It prints as the rest of a heading, a line for each move, and a summary.
pub(super) struct Report {
    record: Record,
    review: Review,
    /// For each move, what was wrong with it.
    faults: Vec<Option<Fault>>,
    notes: Vec<String>,
}

/// The value of a move, by the winner's colour: a value "for the mover" changes its meaning with every line.
fn standing(turn: &Turn) -> String {
    match (drawing::winner(&turn.position, turn.after.outcome()), turn.after.plies()) {
        (None, _) => "draw".into(),
        (Some(winner), None) => format!("{winner} wins"),
        (Some(winner), Some(plies)) => format!("{winner} wins in {plies}"),
    }
}

impl Report {
    pub(super) fn new(database: &Database, record: Record, mut notes: Vec<String>) -> Result<Self, Failure> {
        let review = Review::new(database, &record)?;
        let faults = review.turns.iter().map(|turn| turn.fault(database)).collect::<Result<_, _>>()?;
        notes.extend(review.draws.iter().map(ToString::to_string));
        Ok(Self { record, review, faults, notes })
    }

    pub(super) fn pgn(&self) -> String {
        let mut annotations = Vec::new();
        for (ply, (turn, fault)) in (1..).zip(self.review.turns.iter().zip(&self.faults)) {
            let mut remarks = vec![standing(turn)];
            remarks.extend(fault.as_ref().map(Fault::to_string));
            remarks.extend(self.notes.iter().filter(|_| ply == self.faults.len()).map(|note| format!("note: {note}")));
            let annotation = Annotation::comment(remarks.join("; "));
            annotations.push(match (turn.is_blunder(), turn.is_mistake()) {
                (true, _) => annotation.blunder(),
                (_, true) => annotation.mistake(),
                _ => annotation,
            });
        }
        self.record.to_pgn(&annotations)
    }

    fn heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tag = |name| self.record.tag(name).filter(|value| !["", "?", "*"].contains(value)).map(printable);
        if tag("White").or(tag("Black")).is_some() {
            write!(f, ": {} - {}", tag("White").unwrap_or("?".into()), tag("Black").unwrap_or("?".into()))?;
        }
        [tag("Date"), tag("Result")].into_iter().flatten().try_for_each(|value| write!(f, ", {value}"))?;
        let start = self.record.start();
        writeln!(f, " ({})", start.rules())?;
        match self.review.turns.first() {
            Some(turn) if start != Position::start(start.rules()) => {
                writeln!(f, "From {start}: {}", drawing::verdict(&start, turn.before))
            }
            _ => Ok(()),
        }
    }

    fn moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (turn, fault)) in self.review.turns.iter().zip(&self.faults).enumerate() {
            let mark = turn.mark();
            let indent = 4_usize.saturating_sub(self.record.number(index).to_string().len());
            let label = format!("{:indent$}{}", "", self.record.label(index));
            let (mv, words) = (format!("{}{mark}", turn.mv), fault.as_ref().map(Fault::to_string));
            let mut line = format!("{label:7} {mv:13} {:17} ", standing(turn));
            let margin = line.len();
            for word in words.iter().flat_map(|words| words.split(' ')) {
                if line.len() + 1 + word.len() > WIDTH {
                    writeln!(f, "{}", std::mem::replace(&mut line, " ".repeat(margin)))?;
                }
                line.extend([" ", word]);
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn turning_points(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mistakes: Vec<(usize, &Turn)> = self.review.turns.iter().enumerate().filter(|m| m.1.is_mistake()).collect();
        let Some(&(last, _)) = mistakes.last() else {
            return writeln!(f, "No turning points: neither side threw away a win or a draw.");
        };
        let by = |side: Side| mistakes.iter().filter(|(_, turn)| turn.position.to_move() == side).count();
        writeln!(f, "Turning points ({} by White, {} by Black):", by(Side::White), by(Side::Black))?;
        for (index, turn) in &mistakes {
            let (side, before, after) = (turn.position.to_move(), turn.before.outcome(), turn.after.outcome());
            let decisive = if *index == last && after == Outcome::Loss { ", and it stays lost" } else { "" };
            let (label, ply) = (self.record.label(*index), index + 1);
            writeln!(f, "  {label} {} (ply {ply}): {side} turns a {before} into a {after}{decisive}", turn.mv)?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        if !self.review.turns.is_empty() {
            self.moves(f)?;
            self.turning_points(f)?;
        }
        let end = self.record.end();
        writeln!(f, "Final position {end}: {}", drawing::verdict(&end, self.review.end))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "Note: {note}"))
    }
}
