"""A game's board and moves, in the numbers that arrays use."""

import numpy as np
from numpy.typing import NDArray

from . import _native


def points(rules: str = "nine") -> list[str]:
    """The points' names in the order of a board's columns: rank by rank from the top, and from left to right."""
    return _native.Layout(rules).points()


def lines(rules: str = "nine") -> NDArray[np.intp]:
    """The three columns of each line that makes a mill, one line a row."""
    return np.array(_native.Layout(rules).lines(), dtype=np.intp)


def links(rules: str = "nine") -> NDArray[np.intp]:
    """The columns `(from, to)` of each slide, one a row. So every link is there in both directions."""
    return np.array(_native.Layout(rules).links(), dtype=np.intp)


def symmetries(rules: str = "nine") -> NDArray[np.intp]:
    """The board's symmetries, the identity first. For each row `s`, `boards[:, s]` has the values of `boards`."""
    return np.array(_native.Layout(rules).symmetries(), dtype=np.intp)


def tables(rules: str = "nine") -> dict[str, tuple[int, int, int, int]]:
    """The game's tables by name: the stones on the board and then in hand, each time the mover's first."""
    return dict(_native.Layout(rules).tables())


def step_count(rules: str = "nine") -> int:
    """The number of moves apart from their captures: 601 on 24 points. A move's number modulo this is its step."""
    return _native.Layout(rules).step_count()


def move_count(rules: str = "nine") -> int:
    """One more than the greatest number of a move: 15,025 in the standard game."""
    return _native.Layout(rules).move_count()


def move_number(move: str, rules: str = "nine") -> int:
    """The number of a move such as `d6`, `d6-d5xa1`, `xa1` or `pass`."""
    return _native.Layout(rules).move_number(move)


def move_name(number: int, rules: str = "nine") -> str:
    """The move that has this number."""
    return _native.Layout(rules).move_name(number)
