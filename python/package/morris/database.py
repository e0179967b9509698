"""A directory of solved tables, and all that can be asked of it."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import DEFAULT_RULES, check_rules, to_game, to_names, to_position, to_unsigned
from ._native import DEFAULT_CACHE, DEFAULT_NOISE, Game, Position, Tables
from .errors import InputError, MorrisWarning
from .positions import MoveValues, Positions, Sample
from .records import Answer, Line, Result, Review

Metric = Literal["results", "distances", "plies"]
Phase = Literal["placing", "moving", "flying"]


class Database:
    """Solved tables, for any number of rule sets. Threads may share it, and it survives `fork` and pickling.

    Wherever a method takes a text or arrays, `rules` says what game they belong to, and is `nine` by default. A
    `Position`, a `Game` and `Positions` carry their own rules.

    Args:
        path: The directory. By default it is the command's: `MORRIS_DB`, or else one in the user's data directory.
        cache: The most bytes of decoded blocks to keep.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, cache: int = DEFAULT_CACHE) -> None:
        self._tables = Tables(path, to_unsigned("cache", cache))
        self._cache = cache

    @property
    def path(self) -> Path:
        """The directory, as an absolute path."""
        return self._tables.path

    def games(self) -> list[str]:
        """The rule sets that have been solved here, in whole or in part."""
        return self._tables.games()

    def probe(self, position: Position | Game | str = "", rules: str | None = None) -> Answer:
        """The value of a position and of each of its moves, as `morris probe --json` gives them."""
        return Answer._from_json(self._tables.probe(to_position(position, rules)))

    def line(self, position: Position | Game | str = "", rules: str | None = None) -> Line:
        """Best play from a position, as `morris line --json` gives it."""
        return Line._from_json(self._tables.line(to_position(position, rules)))

    def review(self, game: Game | str, rules: str | None = None) -> Review:
        """The value before and after each move of one game, as `morris review --json` gives them."""
        if isinstance(game, str):
            return Review._from_json(self._tables.review_text(game, rules or DEFAULT_RULES))
        return Review._from_json(self._tables.review(to_game(game, rules)))

    def results(
        self,
        boards: ArrayLike | Positions,
        hands: ArrayLike | None = None,
        rules: str | None = None,
        *,
        clocks: ArrayLike | None = None,
    ) -> NDArray[np.int8]:
        """The result of each position for the side to move: 1 for a win, 0 for a draw and -1 for a loss.

        Args:
            boards: A row for each position, with a column for each of `points(rules)`: 1 for a stone of the side to
                move, -1 for one of the other side, and 0 for none. `Positions` can stand in for all the arrays.
            hands: A row for each position: the stones in the mover's hand, and in the other side's.
            rules: The game.
            clocks: Under a limit, the plies since each position's last capture or placement. The default is 0.
        """
        positions = _to_positions(boards, hands, rules, clocks)
        results, _ = self._tables.labels(positions._batch, "results")
        return np.frombuffer(results, np.int8)

    def plies(
        self,
        boards: ArrayLike | Positions,
        hands: ArrayLike | None = None,
        rules: str | None = None,
        *,
        clocks: ArrayLike | None = None,
    ) -> NDArray[np.int32]:
        """The plies to the end from each position, and -1 in a draw. The arguments are those of `results`."""
        return self._lengths(_to_positions(boards, hands, rules, clocks), "plies")

    def distances(
        self,
        boards: ArrayLike | Positions,
        hands: ArrayLike | None = None,
        rules: str | None = None,
        *,
        clocks: ArrayLike | None = None,
    ) -> NDArray[np.int32]:
        """The plies to the next capture, placement or end, and -1 in a draw. The arguments are those of `results`."""
        return self._lengths(_to_positions(boards, hands, rules, clocks), "distances")

    def move_values(
        self,
        boards: ArrayLike | Positions,
        hands: ArrayLike | None = None,
        rules: str | None = None,
        *,
        clocks: ArrayLike | None = None,
        metric: Metric = "results",
    ) -> MoveValues:
        """Every legal move of each position with its result, and with its length if `metric` names one.

        The other arguments are those of `results`.
        """
        positions = _to_positions(boards, hands, rules, clocks)
        (offsets, numbers), (results, lengths) = self._tables.move_labels(positions._batch, metric)
        return MoveValues(
            rules=positions.rules,
            offsets=np.frombuffer(offsets, np.intp),
            numbers=np.frombuffer(numbers, np.int32),
            results=np.frombuffer(results, np.int8),
            lengths=None if metric == "results" else np.frombuffer(lengths, np.int32),
        )

    def sample(
        self,
        size: int,
        rules: str = DEFAULT_RULES,
        *,
        seed: int = 0,
        phase: Phase | None = None,
        tables: Iterable[str] | str = (),
        result: Result | None = None,
        choice_matters: bool = False,
        played: bool = False,
        noise: float | None = None,
    ) -> Sample:
        """Random positions with their results, no two alike up to symmetry, as `morris export --sample` gives them.

        Args:
            size: How many. If fewer are found, there is a warning.
            rules: The game.
            seed: Which sample.
            phase: Only positions in which the side to move is placing, moving or flying.
            tables: Only positions of these tables, such as `4-3` or `4-3+5-5`.
            result: Only positions with this result for the side to move.
            choice_matters: Only positions in which some legal move is a mistake.
            played: Take positions that games reach. Otherwise all positions of the tables are equally likely, and
                over half of those of the placing phase cannot occur in any game.
            noise: In those games, the chance that a move is any legal one, and not one that keeps the result. The
                default is 0.1.
        """
        if noise is not None and not played:
            raise InputError("noise is for samples that are reached by play: add played=True")
        batch, results = self._tables.sample(
            rules=rules,
            size=to_unsigned("size", size),
            seed=to_unsigned("seed", seed),
            phase=phase,
            tables=to_names(tables),
            result=result,
            choice_matters=choice_matters,
            noise=(DEFAULT_NOISE if noise is None else noise) if played else None,
        )
        if len(batch) < size:
            warnings.warn(f"{size} positions were asked for, and {len(batch)} were found", MorrisWarning, stacklevel=2)
        return Sample(Positions._holding(batch), np.frombuffer(results, np.int8))

    def _lengths(self, positions: Positions, metric: Metric) -> NDArray[np.int32]:
        _, lengths = self._tables.labels(positions._batch, metric)
        return np.frombuffer(lengths, np.int32)

    def __reduce__(self) -> tuple[type[Self], tuple[Path, int]]:
        return type(self), (self.path, self._cache)

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"


def _to_positions(
    boards: ArrayLike | Positions, hands: ArrayLike | None, rules: str | None, clocks: ArrayLike | None
) -> Positions:
    if isinstance(boards, Positions):
        if hands is not None or clocks is not None:
            raise InputError("Positions have their own hands and clocks: leave those out")
        check_rules(boards.rules, rules)
        return boards
    if hands is None:
        raise InputError("give hands beside the boards, or give morris.Positions(a list of positions) alone")
    return Positions.from_arrays(boards, hands, rules or DEFAULT_RULES, clocks=clocks)
