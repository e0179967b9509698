//! The conditions that take probes beyond a position's own value. They are tried last, from the cheapest.

use morris_db::{Database, Error, Metric};
use morris_game::{Position, Setup, Value};

use super::Selection;
use super::condition::Test;
use crate::labels::{self, Labels};

/// The positions whose moves are looked up at once. This bounds the memory.
const PARENTS_AT_ONCE: usize = 1 << 14;

type Valued = (Position, Value);

/// Keeps those of `found` that meet all such conditions of a selection.
pub(crate) fn retain(db: &Database, selection: &Selection, found: &mut Vec<Valued>) -> Result<(), Error> {
    if selection.has_swapped() {
        found.retain(|(position, _)| swapped(position).is_some());
        let asked: Vec<Position> = found.iter().filter_map(|(position, _)| swapped(position)).collect();
        let verdicts = db.outcomes(&asked).into_iter().map(|outcome| Ok(selection.accepts_swapped(outcome?)));
        keep(found, verdicts.collect::<Result<_, Error>>()?);
    }
    if let Some(range) = &selection.distance {
        let answers = db.measure_all(&positions(found), Metric::Distances).into_iter();
        let verdicts = answers.map(|answer| Ok(answer?.distance.is_some_and(|distance| range.contains(&distance))));
        keep(found, verdicts.collect::<Result<_, Error>>()?);
    }
    if selection.needs_moves() {
        let verdicts: Result<Vec<_>, Error> =
            found.chunks(PARENTS_AT_ONCE).map(|part| verdicts_on_moves(db, selection, part)).collect();
        keep(found, verdicts?.concat());
    }
    Ok(())
}

fn verdicts_on_moves(db: &Database, selection: &Selection, found: &[Valued]) -> Result<Vec<bool>, Error> {
    let (moves, labels) =
        Labels::of_moves(db, selection.rules, &positions(found), Metric::Results).map_err(|failed| failed.reason)?;
    let verdict = |(row, (_, value)): (usize, &Valued)| {
        let results = &labels.results[moves.row(row)];
        let good = results.iter().filter(|&&result| result == labels::result(value.outcome())).count();
        let has_wanted_number = selection.tests().all(|test| match test {
            Test::GoodMoves(wanted) => wanted.holds_for(good as u16),
            _ => true,
        });
        has_wanted_number && (good < results.len() || !selection.choice_matters)
    };
    Ok(found.iter().enumerate().map(verdict).collect())
}

/// The same stones with the other side to move and an empty memory, if the game has such a position.
fn swapped(position: &Position) -> Option<Position> {
    Position::new(position.rules(), Setup { to_move: !position.to_move(), ..position.setup() }).ok()
}

pub(crate) fn positions(found: &[Valued]) -> Vec<Position> {
    found.iter().map(|&(position, _)| position).collect()
}

fn keep(found: &mut Vec<Valued>, verdicts: Vec<bool>) {
    let mut verdicts = verdicts.into_iter();
    found.retain(|_| verdicts.next() == Some(true));
}
