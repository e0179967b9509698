"""A directory of solved tables, and all that can be asked of it."""

import json
import os
import warnings
from collections.abc import Iterator
from itertools import repeat, takewhile
from pathlib import Path
from typing import Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import DEFAULT_RULES, check_rules, to_game, to_position, to_unsigned
from ._native import DEFAULT_CACHE, DEFAULT_NOISE, Batch, Game, Position, Scan, Tables
from .choices import Choices, to_native
from .errors import InputError, MorrisWarning
from .positions import MoveValues, Positions, Sample
from .records import Answer, Count, Line, Puzzle, Review

Metric = Literal["results", "distances", "plies"]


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

    def count(self, rules: str = DEFAULT_RULES, **choices: Unpack[Choices]) -> Count:
        """How many positions of a kind are won, drawn and lost, up to symmetry, as `morris count --json` says."""
        return Count._from_json(self._tables.count(to_native(rules, choices)))

    def scan(self, rules: str = DEFAULT_RULES, *, batch: int = 100_000, **choices: Unpack[Choices]) -> Iterator[Sample]:
        """All positions of some kind with their results, one of each symmetry class, as `morris export` gives them.

        They come in order, in batches. All but the last have `batch` positions or somewhat more.
        """
        least = max(to_unsigned("batch", batch), 1)
        scan = Scan(self._tables, to_native(rules, choices))
        return takewhile(len, (_to_sample(*scan.next_batch(self._tables, least)) for _ in repeat(None)))

    def sample(
        self,
        size: int,
        rules: str = DEFAULT_RULES,
        *,
        seed: int = 0,
        played: bool = False,
        noise: float | None = None,
        **choices: Unpack[Choices],
    ) -> Sample:
        """Random positions with their results, no two alike up to symmetry, as `morris export --sample` gives them.

        Args:
            size: How many. If fewer are found, there is a warning.
            rules: The game.
            seed: Which sample.
            played: Take positions that games reach. Otherwise all possible positions of the tables are equally likely.
            noise: In those games, the chance that a move is any legal one, and not one that keeps the result. The
                default is 0.1.
            **choices: The kind of position.
        """
        if noise is not None and not played:
            raise InputError("noise is for samples that are reached by play: add played=True")
        noise = (DEFAULT_NOISE if noise is None else noise) if played else None
        found = self._tables.sample(
            to_native(rules, choices), to_unsigned("size", size), to_unsigned("seed", seed), noise
        )
        sample = _to_sample(*found)
        _warn_if_short(size, len(sample), "positions")
        return sample

    def puzzles(
        self, count: int = 10, rules: str = DEFAULT_RULES, *, seed: int = 0, **choices: Unpack[Choices]
    ) -> list[Puzzle]:
        """Positions in which just one move wins, as `morris puzzles --json` gives them.

        With `result="draw"` just one move holds the draw. `plies` is the length of the solutions, by default `"3..9"`.
        """
        found = self._tables.puzzles(to_native(rules, choices), to_unsigned("count", count), to_unsigned("seed", seed))
        puzzles = [Puzzle(puzzle) for puzzle in json.loads(found)]
        _warn_if_short(count, len(puzzles), "puzzles")
        return puzzles

    def traps(
        self, position: Position | Game | str = "", rules: str | None = None, *, horizon: Literal[1, 2] = 2
    ) -> dict[str, float]:
        """For each drawing move, the chance that a casual player then goes wrong within `horizon` moves.

        The greatest come first.
        """
        if horizon not in (1, 2):
            raise InputError(f"the horizon is 1 or 2 moves, and not {horizon}")
        rated = json.loads(self._tables.traps(to_position(position, rules), horizon))
        return {move["move"]: move["trap"] for move in rated["moves"]}

    def _lengths(self, positions: Positions, metric: Metric) -> NDArray[np.int32]:
        _, lengths = self._tables.labels(positions._batch, metric)
        return np.frombuffer(lengths, np.int32)

    def __reduce__(self) -> tuple[type[Self], tuple[Path, int]]:
        return type(self), (self.path, self._cache)

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"


def _to_sample(batch: Batch, results: bytearray) -> Sample:
    return Sample(Positions._holding(batch), np.frombuffer(results, np.int8))


def _warn_if_short(wanted: int, found: int, things: str) -> None:
    if found < wanted:
        warnings.warn(f"{wanted} {things} were asked for, and {found} were found", MorrisWarning, stacklevel=3)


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
