"""Claim 4: the game has about 10^10 positions, and about 10^50 games."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

import game_tree
import morris
import page
from estimates import Estimate
from patterns import MOVER, WAITER, mills
from study import RULES, STONES, Study

_PLACING_POSITIONS = 5_000
_PLIES = (18, 40, 45, 50, 100)
_LIMITS = (30, 100)
_WIDTH_BY_PLY = 60
_WIDTH_UNDER_A_LIMIT = 20


def examine(study: Study) -> str:
    """Gives the figures."""
    return f"{_positions(study)}\n\n{_games(study)}"


def classes(rules: str) -> Counter[tuple[int, int]]:
    """The boards up to symmetry, for each pair of counts of stones, by Burnside's lemma."""
    symmetries = morris.symmetries(rules)
    unchanged: Counter[tuple[int, int]] = Counter()
    for symmetry in symmetries:
        # A symmetry leaves a board as it is if each of its cycles is all empty, all the mover's or all the other's.
        boards = Counter({(0, 0): 1})
        for length in _cycle_lengths(symmetry):
            movers = Counter({(mover + length, waiter): count for (mover, waiter), count in boards.items()})
            waiters = Counter({(mover, waiter + length): count for (mover, waiter), count in boards.items()})
            boards += movers + waiters
        unchanged += boards
    return Counter({stones: count // len(symmetries) for stones, count in unchanged.items()})


def cannot_occur(boards: NDArray[np.int8], hands: NDArray[np.int8]) -> NDArray[np.bool_]:
    """Whether the mills of a placing position contradict its captures. Others may be impossible for other reasons."""
    lost = {
        side: STONES - hands[:, column] - (boards == side).sum(axis=1) for column, side in enumerate([MOVER, WAITER])
    }
    impossible = np.zeros(len(boards), np.bool_)
    for side in MOVER, WAITER:
        standing = mills(boards, side).sum(axis=1)
        # A capture comes with one or two new mills, and a stone that is lost breaks two at most.
        impossible |= (standing > 2 * lost[-side]) | (lost[-side] > standing + 2 * lost[side])
    return impossible


def _cycle_lengths(symmetry: NDArray[np.intp]) -> Iterable[int]:
    unseen = set(range(len(symmetry)))
    while unseen:
        cycle = [unseen.pop()]
        while (point := int(symmetry[cycle[-1]])) in unseen:
            unseen.remove(point)
            cycle.append(point)
        yield len(cycle)


def _positions(study: Study) -> str:
    counts = classes(RULES)
    tables = morris.tables(RULES).values()
    moving = sum(counts[mover, waiter] for mover, waiter, *hands in tables if not any(hands))
    placing = sum(counts[mover, waiter] for mover, waiter, *hands in tables if any(hands))
    samples = (study.db.sample(_PLACING_POSITIONS, RULES, seed=seed, phase="placing") for seed in study.seeds)
    impossible = Estimate.of_share(cannot_occur(sample.boards, sample.hands) for sample in samples)
    rows = [
        ["both hands are empty", f"{moving:,}"],
        ["stones are being placed", f"{placing:,}"],
        ["of those, the share whose mills contradict their captures", impossible.percent()],
    ]
    return page.table(["Positions, up to symmetry, in which", "Number"], rows)


def _games(study: Study) -> str:
    walks = [list(islice(game_tree.by_ply(RULES, _WIDTH_BY_PLY, seed), max(_PLIES) + 1)) for seed in study.seeds]
    rows = [["ways to place the 18 stones", _power(walk[_PLIES[0]].lines for walk in walks)]]
    for plies in _PLIES[1:]:
        games = (np.logaddexp.reduce([level.games for level in walk[: plies + 1]]) for walk in walks)
        rows.append([f"games that are won within {plies} plies", _power(games)])
    for limit in _LIMITS:
        rules = f"{RULES},no-capture-limit={limit}"
        games = (game_tree.all_games(rules, _WIDTH_UNDER_A_LIMIT, seed) for seed in study.seeds)
        rows.append([f"all games under `no-capture-limit={limit}`", _power(games)])
    return page.table(["Sequences of moves", "Power of ten"], rows)


def _power(logarithms: Iterable[float]) -> str:
    power = Estimate.of_mean(logarithm / math.log(10) for logarithm in logarithms)
    digits = 2 if power.error < 0.1 else 1
    return f"{power.value:.{digits}f} ± {power.error:.{digits}f}"
