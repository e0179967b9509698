//! The move between two positions, for games that are written a position a line.

use std::sync::LazyLock;

use crate::notation::diagram::Diagram;
use crate::{Move, Rules, Setup};

/// Rules with each of the boards. Games are told apart before their rules are known, and so by their stones alone.
static BOARDS: LazyLock<[Rules; 3]> =
    LazyLock::new(|| ["twelve", "six", "three"].map(|name| name.parse().expect("these are presets")));

/// Whether a diagram is well formed for one of the boards.
pub(super) fn fits_a_board(diagram: &Diagram) -> bool {
    BOARDS.iter().any(|&rules| diagram.setup(rules).is_some())
}

/// Whether two diagrams differ as one move makes them differ.
pub(super) fn follows(before: &Diagram, after: &Diagram) -> bool {
    let on_one_board = BOARDS.iter().find_map(|&rules| Some((rules, before.setup(rules)?, after.setup(rules)?)));
    on_one_board.is_some_and(|(rules, before, after)| between(rules, before, after).is_some())
}

/// The only move that could lead from `before` to `after`, if there is one. It may be illegal.
pub(super) fn between(rules: Rules, before: Setup, after: Setup) -> Option<Move> {
    let (mover, waiter) = (before.to_move as usize, !before.to_move as usize);
    let points = |set| rules.board().points_in(set).collect::<Vec<_>>();
    let left = points(before.stones[mover] - after.stones[mover]);
    let reached = points(after.stones[mover] - before.stones[mover]);
    let taken = points(before.stones[waiter] - after.stones[waiter]);
    let placed = before.hands[mover].checked_sub(after.hands[mover])?;

    let turn_fits = (after.to_move == before.to_move) == (after.pending > 0);
    let waiter_gains_nothing =
        before.stones[waiter].contains(after.stones[waiter]) && before.hands[waiter] == after.hands[waiter];
    if !turn_fits || !waiter_gains_nothing {
        return None;
    }
    let (first, captures) = match (&left[..], &reached[..], placed, &taken[..]) {
        ([], &[to], 1, captures) => (Move::place(to), captures),
        (&[from], &[to], 0, captures) => (Move::shift(from, to), captures),
        ([], [], 0, [first, captures @ ..]) if before.pending > 0 => (Move::capture(*first), captures),
        _ => return None,
    };
    captures.iter().try_fold(first, |mv, &point| mv.capturing(point))
}
