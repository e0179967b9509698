"""Claim 4: the game has about 10^10 positions, and about 10^50 games."""

import math
from collections.abc import Iterable
from itertools import islice

import numpy as np

import game_tree
import morris
import page
from estimates import Estimate
from study import RULES, Study

_PLIES = (18, 40, 45, 50, 100)
_LIMITS = (30, 100)
_WIDTH_BY_PLY = 60
_WIDTH_UNDER_A_LIMIT = 20


def examine(study: Study) -> str:
    """Gives the figures."""
    return f"{_positions(study)}\n\n{_games(study)}"


def _positions(study: Study) -> str:
    rows = []
    phases: dict[str, list[morris.choices.Phase]] = {
        "both hands are empty": ["moving", "flying"],
        "stones are being placed": ["placing"],
    }
    for title, phase in phases.items():
        totals = (study.db.count(RULES, phase=phase, where=f"possible={which}").total for which in ("any", "yes"))
        every, possible = (total.wins + total.draws + total.losses for total in totals)
        rows.append([title, f"{every:,}", f"{possible:,}", Estimate(possible / every).percent()])
    return page.table(["Positions, up to symmetry, in which", "All", "Possible", "Their share"], rows)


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
