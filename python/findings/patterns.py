"""The points on which a stone would close a mill, in arrays of boards."""

import numpy as np
from numpy.typing import NDArray

import morris
from study import RULES

MOVER = 1
WAITER = -1

_LINES = morris.lines(RULES)


def closing_points(boards: NDArray[np.int8], side: int) -> NDArray[np.bool_]:
    """For each point, whether a new stone of `side` would close a mill there."""
    closing = np.zeros(boards.shape, np.bool_)
    for line in _LINES:
        has_two = (boards[:, line] == side).sum(axis=1) == 2
        closing[:, line] |= has_two[:, None] & (boards[:, line] == 0)
    return closing
