"""Mills, threats and double mills in arrays of boards."""

import numpy as np
from numpy.typing import NDArray

import morris
from study import RULES

MOVER = 1
WAITER = -1

_LINES = morris.lines(RULES)


def mills(boards: NDArray[np.int8], side: int) -> NDArray[np.bool_]:
    """For each line, whether `side` fills it."""
    return np.asarray((boards[:, _LINES] == side).all(axis=2))


def closing_points(boards: NDArray[np.int8], side: int) -> NDArray[np.bool_]:
    """For each point, whether a new stone of `side` would close a mill there."""
    closing = np.zeros(boards.shape, np.bool_)
    for line in _LINES:
        has_two = (boards[:, line] == side).sum(axis=1) == 2
        closing[:, line] |= has_two[:, None] & (boards[:, line] == 0)
    return closing


def has_double_mill(boards: NDArray[np.int8], side: int) -> NDArray[np.bool_]:
    """Whether `side` has a stone in a mill that can slide to close another mill, and so back again."""
    found = np.zeros(len(boards), np.bool_)
    own = boards == side
    for start, end in morris.links(RULES):
        for left in _lines_through(start, avoiding=end):
            for closed in _lines_through(end, avoiding=start):
                needed = [*left, *closed[closed != end]]
                found |= own[:, needed].all(axis=1) & (boards[:, end] == 0)
    return found


def _lines_through(point: int, avoiding: int) -> list[NDArray[np.intp]]:
    return [line for line in _LINES if point in line and avoiding not in line]
