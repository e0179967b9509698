"""Making the tables."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Literal

from . import _native
from ._arguments import DEFAULT_RULES, to_names, to_unsigned
from .database import Database


def solve(
    rules: str = DEFAULT_RULES,
    path: str | os.PathLike[str] | None = None,
    *,
    tables: Iterable[str] | str = (),
    depth: bool = False,
    distance: bool = False,
    results_only: bool = False,
    compression: Literal["fast", "small", "tiny"] | None = None,
    memory: int | None = None,
    progress: Callable[[float], object] | bool = True,
) -> Database:
    """Solves a game as `morris solve` does, and opens its directory. What is solved already is left as it is.

    By default it stores the results and the distances, which are the plies to the next capture, placement or end.

    Ctrl-C, or an exception from `progress`, stops it. The finished tables are kept, and the same call resumes.

    Args:
        rules: The game.
        path: The directory. By default it is the command's.
        tables: Only these tables, such as `4-3`, and all that they need.
        depth: Store the plies to the end in place of the distances.
        distance: Store the distances even with `depth`, in a compact form, or under rules with memory.
        results_only: Store the results alone. Nothing that is stored is removed.
        compression: The form to store, and to convert stored tables to.
        memory: The most bytes of memory to use. The default is what the machine has free.
        progress: A function to call, on this thread, with the share of the work that is done, from 0 to 1. `True`
            shows that on standard error, and `False` shows nothing.
    """
    database = Database(path)
    meter = _Meter(rules, is_shown=progress is True)
    try:
        _native.solve(
            rules=rules,
            directory=database.path,
            tables=to_names(tables),
            depth=depth,
            distance=distance,
            results_only=results_only,
            compression=compression,
            memory=None if memory is None else to_unsigned("memory", memory),
            progress=progress if callable(progress) else meter.show,
        )
    finally:
        meter.close()
    return database


class _Meter:
    """A percentage on standard error that overwrites itself, in a terminal or a notebook."""

    def __init__(self, rules: str, is_shown: bool) -> None:
        self._rules = rules
        self._is_shown = is_shown
        self._percent: int | None = None

    def show(self, share: float) -> None:
        percent = int(100 * share)
        if self._is_shown and percent != self._percent:
            self._percent = percent
            print(f"\rsolving {self._rules}: {percent}%", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._percent is not None:
            print(file=sys.stderr)
