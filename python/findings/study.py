"""What the claims are tested with: the tables, and samples that are drawn several times over."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import morris

RULES = "nine"
STONES = 9
REPEATS = 10
"""Every sample is drawn so many times with other seeds. The spread between them gives the error."""

_PLACING_POSITIONS = 6_000


@dataclass(frozen=True)
class Placements:
    """Positions of the placing phase that games reach, and the result of a stone on each point.

    Attributes:
        boards: The positions.
        stone: Which of its stones the side to move is placing, from 1 to 9.
        threatened: Whether the other side has a stone left to place.
        results: A result for each point, with the best capture, and less than any result where the point is taken.
    """

    boards: NDArray[np.int8]
    stone: NDArray[np.integer]
    threatened: NDArray[np.bool_]
    results: NDArray[np.int8]

    @property
    def best(self) -> NDArray[np.int8]:
        """The result of each position."""
        best: NDArray[np.int8] = self.results.max(axis=1)
        return best

    @property
    def keeps(self) -> NDArray[np.bool_]:
        """For each point, whether a stone there keeps the result."""
        keeps: NDArray[np.bool_] = self.results == self.best[:, None]
        return keeps


@dataclass(frozen=True)
class Study:
    """The tables, the seed, and the manual's directory."""

    db: morris.Database
    seed: int
    docs: Path

    @property
    def seeds(self) -> range:
        """A seed for each repeat."""
        return range(self.seed * REPEATS, (self.seed + 1) * REPEATS)

    @cached_property
    def placements(self) -> list[Placements]:
        """One sample of the placing phase for each repeat."""
        return [self._placements(seed) for seed in self.seeds]

    def _placements(self, seed: int) -> Placements:
        sample = self.db.sample(_PLACING_POSITIONS, RULES, seed=seed, phase="placing", played=True)
        steps = self.db.move_values(sample.positions).by_step()
        return Placements(
            boards=sample.boards,
            stone=STONES + 1 - sample.hands[:, 0],
            threatened=sample.hands[:, 1] > 0,
            results=steps[:, : len(morris.points(RULES))],
        )
