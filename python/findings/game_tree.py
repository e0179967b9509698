"""Estimates of the number of games, by stratified sampling of the game's tree.

The tree is walked level by level. Each position that is kept stands for a number of lines, its weight. Where one table
has too many positions on a level, a few are drawn by weight, and share the weight of all. That leaves the expected
count as it was. The numbers are too large for a float, so all weights and counts are natural logarithms.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import morris

_Weights = NDArray[np.float64]
# From a level and the positions after its moves to the later level that each of those is on.
_Levels = Callable[[int, morris.Positions], NDArray[np.int64]]


@dataclass(frozen=True)
class Level:
    """The logarithms of the number of lines that reach a level, and of those that are games which end there."""

    lines: float
    games: float


def by_ply(rules: str, width: int, seed: int) -> Iterator[Level]:
    """The levels after 0, 1, 2 and more plies, with at most `width` positions kept for each table."""
    return _walk(rules, width, seed, lambda ply, positions: np.full(len(positions), ply + 1))


def all_games(rules: str, width: int, seed: int) -> float:
    """The logarithm of the number of games, under rules that have a limit."""
    return float(np.logaddexp.reduce([level.games for level in _walk(rules, width, seed, _by_progress)]))


def _by_progress(_level: int, positions: morris.Positions) -> NDArray[np.int64]:
    """Every move empties a hand, takes a stone or advances the clock, so it leads to a later level of these."""
    in_hand = positions.hands.sum(axis=1, dtype=np.int64)
    on_board = np.count_nonzero(positions.boards, axis=1)
    return np.asarray(-((in_hand << 8) + on_board) * 2**16 + positions.clocks, np.int64)


def _walk(rules: str, width: int, seed: int, levels_of: _Levels) -> Iterator[Level]:
    rng = np.random.default_rng(seed)
    waiting: defaultdict[int, list[tuple[morris.Positions, _Weights]]] = defaultdict(list)
    waiting[0].append((morris.Positions([""], rules), np.zeros(1)))
    while waiting:
        level = min(waiting)
        positions, weights = _thin(waiting.pop(level), width, rng)
        moves = positions.moves()
        has_ended = np.diff(moves.offsets) == 0
        yield Level(_total(weights), _total(weights[has_ended]))

        children = positions[moves.rows].play(moves.numbers)
        child_weights = weights[moves.rows]
        child_levels = levels_of(level, children)
        for later in np.unique(child_levels):
            is_on_it = child_levels == later
            waiting[int(later)].append((children[is_on_it], child_weights[is_on_it]))


def _thin(
    parts: list[tuple[morris.Positions, _Weights]], width: int, rng: np.random.Generator
) -> tuple[morris.Positions, _Weights]:
    """At most `width` positions of each table, with the weight that all of them had."""
    boards = np.concatenate([positions.boards for positions, _ in parts])
    hands = np.concatenate([positions.hands for positions, _ in parts])
    clocks = np.concatenate([positions.clocks for positions, _ in parts])
    weights = np.concatenate([weights for _, weights in parts])
    # The positions of a level have the same hands, so the stones on the board tell their tables apart.
    tables = 32 * (boards == 1).sum(axis=1) + (boards == -1).sum(axis=1)

    kept, kept_weights = [], []
    for table in np.unique(tables):
        rows = np.flatnonzero(tables == table)
        if len(rows) <= width:
            kept.append(rows)
            kept_weights.append(weights[rows])
        else:
            total = _total(weights[rows])
            kept.append(rng.choice(rows, width, p=np.exp(weights[rows] - total)))
            kept_weights.append(np.full(width, total - np.log(width)))
    rows = np.concatenate(kept)
    positions = morris.Positions.from_arrays(boards[rows], hands[rows], parts[0][0].rules, clocks=clocks[rows])
    return positions, np.concatenate(kept_weights)


def _total(weights: _Weights) -> float:
    return float(np.logaddexp.reduce(weights))
