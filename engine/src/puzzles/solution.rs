//! Whether a position makes a puzzle, and its solution if it does.

use std::ops::RangeInclusive;

use morris_db::{Database, Error};
use morris_game::{Move, Outcome, Position};

use super::lengths::Lengths;
use crate::sight::free_slides;

/// The solution, if `position` is won by one move alone, in a number of `plies`, and by one fastest way.
pub(super) fn of_win(
    db: &Database,
    lengths: &mut Lengths,
    position: &Position,
    plies: &RangeInclusive<u16>,
) -> Result<Option<Vec<Move>>, Error> {
    if !may_end_within(position, *plies.end()) || !has_one_winning_step(db, position)? {
        return Ok(None);
    }
    for length in (1..=*plies.end()).step_by(2) {
        if lengths.wins_within(position, length)? {
            return if plies.contains(&length) { only_way(lengths, position, length) } else { Ok(None) };
        }
    }
    Ok(None)
}

/// The one move that holds the draw, if `position` is drawn and has enough others to choose from.
pub(super) fn of_draw(db: &Database, position: &Position) -> Result<Option<Vec<Move>>, Error> {
    const FEWEST_MOVES: usize = 4;
    let successors = position.successors();
    if successors.len() < FEWEST_MOVES || db.outcome(position)? != Outcome::Draw {
        return Ok(None);
    }
    let mut holding = Vec::new();
    for (mv, next) in successors {
        if holding.len() < 2 && db.outcome(&next)? == Outcome::Draw {
            holding.push(mv);
        }
    }
    Ok((holding.len() == 1).then_some(holding))
}

/// A guess that spares the probes of most positions: the loser has few stones, or no more slides than there are plies.
fn may_end_within(position: &Position, plies: u16) -> bool {
    let loser = !position.to_move();
    let (stones, in_hand) = (u16::from(position.stones(loser).len()), u16::from(position.hand(loser)));
    let may_run_out = stones + in_hand <= 2 + plies.div_ceil(2);
    let may_be_blocked = in_hand <= plies / 2 && u16::from(free_slides(position, loser)) <= plies;
    may_run_out || may_be_blocked
}

/// Whether there is a choice of moves, and those that win differ only in what they take.
fn has_one_winning_step(db: &Database, position: &Position) -> Result<bool, Error> {
    let successors = position.successors();
    let has_choice = successors.iter().any(|&(mv, _)| !is_same_step(mv, successors[0].0));
    if !has_choice || db.outcome(position)? != Outcome::Win {
        return Ok(false);
    }
    let mut winning: Option<Move> = None;
    for (mv, next) in successors {
        if winning.is_some_and(|found| is_same_step(found, mv)) || db.outcome(&next)? != Outcome::Loss {
            continue;
        }
        if winning.replace(mv).is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The moves to the end of a win in exactly `plies`, if against some longest defence the winner never has a choice.
fn only_way(lengths: &mut Lengths, position: &Position, plies: u16) -> Result<Option<Vec<Move>>, Error> {
    let mut fastest = Vec::new();
    for (mv, next) in in_order(position) {
        if lengths.loses_within(&next, plies - 1)? {
            fastest.push((mv, next));
        }
    }
    let Some(&(mv, next)) = fastest.first() else { return Ok(None) };
    if plies == 1 {
        return Ok(fastest.iter().all(|&(other, _)| is_same_step(other, mv)).then(|| vec![mv]));
    }
    if fastest.len() > 1 {
        return Ok(None);
    }
    for (defence, after) in in_order(&next) {
        let is_longest = plies == 3 || !lengths.wins_within(&after, plies - 4)?;
        if is_longest && let Some(rest) = only_way(lengths, &after, plies - 2)? {
            return Ok(Some([vec![mv, defence], rest].concat()));
        }
    }
    Ok(None)
}

fn in_order(position: &Position) -> Vec<(Move, Position)> {
    let mut successors = position.successors();
    successors.sort_unstable_by_key(|&(mv, _)| mv);
    successors
}

fn is_same_step(a: Move, b: Move) -> bool {
    (a.from(), a.to()) == (b.from(), b.to())
}
