"""Claim 2: good players do not hurry to make a mill, or to block one, while placing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import charts
import page
from estimates import Estimate
from patterns import MOVER, WAITER, closing_points
from study import STONES, Placements, Study

_Chances = Callable[[Placements], NDArray[np.bool_]]

# Whether taking the chance keeps the result, and whether some other placement does.
_VERDICTS = {"a mistake": (False, True), "optional": (True, True), "the only way": (True, False)}
_STAGES = {"3 to 5": range(3, 6), "6 to 9": range(6, STONES + 1)}


def examine(study: Study) -> str:
    """Draws the chart, and gives the figures."""
    chances = {"Closing a mill": _mills, "Blocking a mill": _blocks}
    panels = {title: _curves(study, chance) for title, chance in chances.items()}
    charts.draw_shares(study.docs / "findings/hurry.svg", panels, "the side's stone that is placed", "of the chances")

    rows = [
        [title, stage, *(_share(study, chance, stones, verdict).percent() for verdict in _VERDICTS)]
        for title, chance in chances.items()
        for stage, stones in _STAGES.items()
    ]
    return page.table(["Chance", "With stones", *(f"Is {verdict}" for verdict in _VERDICTS)], rows, text_columns=2)


def _mills(sample: Placements) -> NDArray[np.bool_]:
    return closing_points(sample.boards, MOVER)


def _blocks(sample: Placements) -> NDArray[np.bool_]:
    """The points on which the other side threatens to place a mill, where the side to move has none to close."""
    is_wanted = sample.threatened & ~_mills(sample).any(axis=1)
    return np.asarray(closing_points(sample.boards, WAITER) & is_wanted[:, None])


def _curves(study: Study, chances: _Chances) -> charts.Panel:
    stones = range(3, STONES + 1)
    return {
        verdict: {stone: _share(study, chances, range(stone, stone + 1), verdict) for stone in stones}
        for verdict in _VERDICTS
    }


def _share(study: Study, chances: _Chances, stones: range, verdict: str) -> Estimate:
    """Among the positions that are not lost and offer the chance, the share in which it deserves the verdict."""
    repeats = []
    for sample in study.placements:
        points = chances(sample)
        is_wanted = points.any(axis=1) & (sample.best >= 0) & np.isin(sample.stone, stones)
        taking, leaving = _VERDICTS[verdict]
        taking_keeps = (sample.keeps & points).any(axis=1)
        leaving_keeps = (sample.keeps & ~points).any(axis=1)
        repeats.append(((taking_keeps == taking) & (leaving_keeps == leaving))[is_wanted])
    return Estimate.of_share(repeats)
