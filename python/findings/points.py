"""Claim 1: the four crossings of the middle square are the best points, and corners are poor."""

import numpy as np

import charts
import morris
import page
from estimates import Estimate
from study import RULES, STONES, Study

_NEIGHBOURS = {"crossings": 4, "other middle points": 3, "corners": 2}
_STAGES = {"Stones 2 to 4": range(2, 5), "Stones 5 to 7": range(5, 8), "Stones 8 and 9": range(8, 10)}


def examine(study: Study) -> str:
    """Draws the chart, and gives the figures."""
    stones = range(2, STONES + 1)
    curves = {kind: {stone: _keeping(study, kind, range(stone, stone + 1)) for stone in stones} for kind in _NEIGHBOURS}
    panels = {"Placements that keep the draw, where some placement loses": curves}
    charts.draw_shares(study.docs / "findings/points.svg", panels, "the side's stone that is placed", "")

    columns = {**_STAGES, "All": stones}
    rows = [[kind, *(_keeping(study, kind, stage).percent() for stage in columns.values())] for kind in _NEIGHBOURS]
    return page.table(["Placements that keep the draw, on", *columns], rows)


def _keeping(study: Study, kind: str, stones: range) -> Estimate:
    """The share of placements on one kind of point that keep a draw, where some placement does not."""
    is_of_kind = np.bincount(morris.links(RULES)[:, 0]) == _NEIGHBOURS[kind]
    repeats = []
    for sample in study.placements:
        is_empty = sample.boards == 0
        can_err = (is_empty & ~sample.keeps).any(axis=1)
        is_wanted = (sample.best == 0) & can_err & np.isin(sample.stone, stones)
        repeats.append(sample.keeps[is_wanted[:, None] & is_empty & is_of_kind])
    return Estimate.of_share(repeats)
