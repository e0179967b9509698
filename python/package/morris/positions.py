"""Many positions and their moves, as NumPy arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import board
from ._arguments import DEFAULT_RULES, to_integers, to_position
from ._native import Batch, Position
from .errors import InputError

_Rows = slice | list[int] | NDArray[np.integer] | NDArray[np.bool_]


class Positions:
    """A sequence of positions under one set of rules, held compactly. It never changes.

    It keeps whole positions, with the colours, pending captures, resting stones and marks that arrays have no room for.
    """

    _cached_arrays: tuple[bytearray, bytearray, bytearray] | None = None

    def __init__(self, positions: Iterable[Position | str], rules: str | None = None) -> None:
        read: list[Position] = []
        for row, position in enumerate([positions] if isinstance(positions, str) else positions):
            try:
                read.append(to_position(position, rules))
            except InputError as error:
                raise InputError(f"row {row}: {error}") from None
        self._batch = Batch.of(read, read[0].rules if read else rules or DEFAULT_RULES)

    @classmethod
    def from_arrays(
        cls, boards: ArrayLike, hands: ArrayLike, rules: str = DEFAULT_RULES, *, clocks: ArrayLike | None = None
    ) -> Self:
        """The positions of these rows, each with White to move. `Database.results` describes the arrays."""
        width = len(board.points(rules))
        flat_boards = to_integers("boards", boards, np.int8, (width,))
        flat_hands = to_integers("hands", hands, np.uint8, (2,))
        flat_clocks = None if clocks is None else to_integers("clocks", clocks, np.uint16, ())
        rows = len(flat_boards) // width
        for name, count in (
            ("hands", len(flat_hands) // 2),
            ("clocks", rows if flat_clocks is None else len(flat_clocks)),
        ):
            if count != rows:
                raise InputError(f"row {min(count, rows)}: boards has {rows} rows, but {name} has {count}")
        return cls._holding(Batch.from_arrays(flat_boards, flat_hands, flat_clocks, rules))

    @classmethod
    def _holding(cls, batch: Batch) -> Self:
        positions = cls.__new__(cls)
        positions._batch = batch
        return positions

    @property
    def rules(self) -> str:
        """The rules of all the positions."""
        return self._batch.rules

    @property
    def boards(self) -> NDArray[np.int8]:
        """A row of points for each position: 1 for the mover's stones, -1 for the other side's, and 0 for none."""
        return np.frombuffer(self._arrays[0], np.int8).reshape(-1, len(board.points(self.rules)))

    @property
    def hands(self) -> NDArray[np.int8]:
        """A row for each position: the stones in the mover's hand, and in the other side's."""
        return np.frombuffer(self._arrays[1], np.int8).reshape(-1, 2)

    @property
    def clocks(self) -> NDArray[np.uint16]:
        """The plies since the last capture or placement. They are 0 under rules without a limit."""
        return np.frombuffer(self._arrays[2], np.uint16)

    @property
    def _arrays(self) -> tuple[bytearray, bytearray, bytearray]:
        # `functools.cached_property` takes a lock in Python 3.11, which a fork could leave held for ever.
        if self._cached_arrays is None:
            self._cached_arrays = self._batch.arrays()
        return self._cached_arrays

    def moves(self) -> "Moves":
        """The legal moves of every position."""
        offsets, numbers = self._batch.moves()
        return Moves(self.rules, np.frombuffer(offsets, np.intp), np.frombuffer(numbers, np.int32))

    def play(self, numbers: ArrayLike) -> Self:
        """Each position after a whole move. `numbers` has one move's number for each position."""
        return self._holding(self._batch.play(to_integers("numbers", numbers, np.uint32, ())))

    def __len__(self) -> int:
        return len(self._batch)

    @overload
    def __getitem__(self, rows: _Rows) -> Self: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, rows: SupportsIndex) -> Position: ...
    def __getitem__(self, rows: _Rows | SupportsIndex) -> Self | Position:
        """One position, or those that a slice, an array of rows or a mask chooses."""
        if isinstance(rows, slice):
            chosen = np.arange(*rows.indices(len(self)))
        elif isinstance(rows, list | np.ndarray):
            chosen = np.arange(len(self))[rows].reshape(-1)
        else:
            return self._batch.position(range(len(self))[rows])
        return self._holding(self._batch.take(chosen.astype(np.uintp)))

    def __iter__(self) -> Iterator[Position]:
        return map(self._batch.position, range(len(self)))

    def __reduce__(self) -> tuple[type[Self], tuple[list[str], str]]:
        return type(self), ([str(position) for position in self], self.rules)

    def __repr__(self) -> str:
        return f"<{len(self)} positions of {self.rules}>"


@dataclass(frozen=True, eq=False)
class Moves:
    """The legal moves of many positions, in one list.

    Attributes:
        rules: The rules of the positions.
        offsets: The moves of position `i` are those from `offsets[i]` up to `offsets[i + 1]`.
        numbers: The number of each move, rising within a position. `move_name` spells it.
    """

    rules: str
    offsets: NDArray[np.intp]
    numbers: NDArray[np.int32]

    @property
    def rows(self) -> NDArray[np.intp]:
        """The position that each move is made in."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


@dataclass(frozen=True, eq=False)
class MoveValues(Moves):
    """The legal moves of many positions, and the value of each for the side that makes it.

    Attributes:
        results: 1 for a win, 0 for a draw and -1 for a loss.
        lengths: The plies or the distances if they were asked for, counting the move. They are -1 in a draw.
    """

    results: NDArray[np.int8]
    lengths: NDArray[np.int32] | None

    ILLEGAL = -2
    """What `by_step` and `by_move` give for a move that is not legal. It is less than any result."""

    def by_step(self) -> NDArray[np.int8]:
        """An array of `step_count` results for each position. A step that closes a mill has its best capture's."""
        return self._spread(board.step_count(self.rules))

    def by_move(self) -> NDArray[np.int8]:
        """An array of `move_count` results for each position. That is 15 kB a position in the standard game."""
        return self._spread(board.move_count(self.rules))

    def _spread(self, width: int) -> NDArray[np.int8]:
        spread = np.full((len(self.offsets) - 1, width), self.ILLEGAL, np.int8)
        np.maximum.at(spread.reshape(-1), self.rows * width + self.numbers % width, self.results)
        return spread


@dataclass(frozen=True, eq=False)
class Sample:
    """Positions with their results for the side to move: 1, 0 or -1."""

    positions: Positions
    results: NDArray[np.int8]

    @property
    def boards(self) -> NDArray[np.int8]:
        """See `Positions.boards`."""
        return self.positions.boards

    @property
    def hands(self) -> NDArray[np.int8]:
        """See `Positions.hands`."""
        return self.positions.hands

    @property
    def clocks(self) -> NDArray[np.uint16]:
        """See `Positions.clocks`."""
        return self.positions.clocks

    def __len__(self) -> int:
        return len(self.results)
