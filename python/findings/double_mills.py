"""Claim 3: a double mill usually wins, even with the other side to move."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

import charts
import morris
import page
from estimates import Estimate
from study import RULES, Study

_WITH, _WITHOUT = "waiter.double-mills>0", "waiter.double-mills=0"
_KINDS = {"with a double mill": _WITH, "without one": _WITHOUT}
_PLAYED_POSITIONS = {_WITH: 700, _WITHOUT: 10_000}
_FEWEST_FOR_A_DOUBLE_MILL = 5
_LEADS = range(-2, 4)

_STONES = {
    name: (mover, waiter)
    for name, (mover, waiter, *hands) in morris.tables(RULES).items()
    if not any(hands) and waiter >= _FEWEST_FOR_A_DOUBLE_MILL
}
"""The tables that are looked at, with the stones of the side to move and of the side that has just moved."""

_GROUPS = {
    "all": list(_STONES.values()),
    "stones are level": [(mover, waiter) for mover, waiter in _STONES.values() if mover == waiter],
    "the other side flies": [(mover, waiter) for mover, waiter in _STONES.values() if mover == 3],
}

_Group = list[tuple[int, int]]


class _Played:
    """Samples of the positions that games reach and that meet a condition."""

    def __init__(self, study: Study, condition: str) -> None:
        size = _PLAYED_POSITIONS[condition]
        self._samples = [
            study.db.sample(size, RULES, seed=seed, played=True, tables=_STONES, where=condition)
            for seed in study.seeds
        ]

    def size(self, group: _Group) -> int:
        return sum(map(len, self._results(group)))

    def share(self, group: _Group, result: int) -> Estimate:
        return Estimate.of_share(results == result for results in self._results(group))

    def _results(self, group: _Group) -> Iterable[NDArray[np.int8]]:
        for sample in self._samples:
            movers, waiters = ((sample.boards == side).sum(axis=1) for side in (1, -1))
            is_in_group = np.any([(movers == mover) & (waiters == waiter) for mover, waiter in group], axis=0)
            yield -sample.results[is_in_group]


class _Counted:
    """All possible positions that meet a condition."""

    def __init__(self, study: Study, condition: str) -> None:
        count = study.db.count(RULES, tables=_STONES, where=[condition, "possible=yes"])
        self._tallies = {
            _STONES[tally.table]: {1: tally.losses, 0: tally.draws, -1: tally.wins} for tally in count.tables
        }

    def size(self, group: _Group) -> int:
        return sum(sum(self._tallies[stones].values()) for stones in group)

    def share(self, group: _Group, result: int) -> Estimate:
        return Estimate(sum(self._tallies[stones][result] for stones in group) / self.size(group))


def examine(study: Study) -> str:
    """Draws the chart, and gives the figures. Results are for the side that has just moved."""
    panels, rows = {}, []
    for name, source in ("Reached by play", _Played), ("All possible positions", _Counted):
        found = {condition: source(study, condition) for condition in _KINDS.values()}
        panels[name] = {kind: _curve(found[condition]) for kind, condition in _KINDS.items()}
        for title, group in _GROUPS.items():
            shares = [found[_WITH].share(group, result).percent() for result in (1, 0, -1)]
            rows.append([name, title, f"{found[_WITH].size(group):,}", *shares])
    charts.draw_shares(study.docs / "findings/double-mills.svg", panels, "its lead in stones", "the side wins")
    return page.table(["Among", "Double mills", "Positions", "Wins", "Draws", "Loses"], rows, text_columns=2)


def _curve(positions: _Played | _Counted) -> charts.Curve:
    def with_lead(lead: int) -> _Group:
        return [(mover, waiter) for mover, waiter in _STONES.values() if waiter - mover == lead]

    return {lead: positions.share(with_lead(lead), 1) for lead in _LEADS}
