"""Claim 3: a double mill usually wins, even with the other side to move."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import charts
import morris
import page
from estimates import Estimate
from patterns import WAITER, has_double_mill
from study import RULES, Study

_PLAYED_POSITIONS = 15_000
_UNIFORM_POSITIONS = 40_000
_FEWEST_FOR_A_DOUBLE_MILL = 5
_LEADS = range(-2, 4)


@dataclass(frozen=True)
class _Cases:
    """Positions seen from the side that has just moved."""

    has_double_mill: NDArray[np.bool_]
    lead: NDArray[np.integer]
    faces_flight: NDArray[np.bool_]
    result: NDArray[np.int8]


def examine(study: Study) -> str:
    """Draws the chart, and gives the figures."""
    sources = {
        "Reached by play": [_cases(study, _PLAYED_POSITIONS, seed, played=True) for seed in study.seeds],
        "Uniform": [_cases(study, _UNIFORM_POSITIONS, seed, played=False) for seed in study.seeds],
    }
    panels = {source: _curves(repeats) for source, repeats in sources.items()}
    charts.draw_shares(study.docs / "findings/double-mills.svg", panels, "its lead in stones", "the side wins")

    rows = []
    for source, repeats in sources.items():
        groups = {
            "all": [cases.has_double_mill for cases in repeats],
            "stones are level": [cases.has_double_mill & (cases.lead == 0) for cases in repeats],
            "the other side flies": [cases.has_double_mill & cases.faces_flight for cases in repeats],
        }
        for group, masks in groups.items():
            results = [cases.result[mask] for cases, mask in zip(repeats, masks, strict=True)]
            shares = [Estimate.of_share(found == result for found in results).percent() for result in (1, 0, -1)]
            rows.append([source, group, f"{sum(map(len, results)):,}", *shares])
    return page.table(["Sample", "Double mills", "Positions", "Wins", "Draws", "Loses"], rows, text_columns=2)


def _cases(study: Study, size: int, seed: int, played: bool) -> _Cases:
    tables = [
        name
        for name, (_, waiter, *hands) in morris.tables(RULES).items()
        if not any(hands) and waiter >= _FEWEST_FOR_A_DOUBLE_MILL
    ]
    sample = study.db.sample(size, RULES, seed=seed, tables=tables, played=played)
    return _Cases(
        has_double_mill=has_double_mill(sample.boards, WAITER),
        lead=-sample.boards.sum(axis=1),
        faces_flight=(sample.boards == 1).sum(axis=1) == 3,
        result=-sample.results,
    )


def _curves(repeats: list[_Cases]) -> charts.Panel:
    def wins(has_one: bool, lead: int) -> Estimate:
        return Estimate.of_share(
            cases.result[(cases.has_double_mill == has_one) & (cases.lead == lead)] == 1 for cases in repeats
        )

    kinds = {"with a double mill": True, "without one": False}
    return {kind: {lead: wins(has_one, lead) for lead in _LEADS} for kind, has_one in kinds.items()}
