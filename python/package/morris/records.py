"""The answers of a `Database`: the command's JSON objects, whose keys are attributes too."""

import json
from typing import Any, ClassVar, Literal, Self

from ._native import Position

Result = Literal["win", "draw", "loss"]
Side = Literal["white", "black"]


class Record(dict[str, Any]):
    """A JSON object whose keys can be read as attributes."""

    _move_type: ClassVar[type["Record"]]

    @classmethod
    def _from_json(cls, text: str) -> Self:
        record = cls(json.loads(text))
        record["moves"] = [cls._move_type(move) for move in record["moves"]]
        return record

    def __getattr__(self, name: str) -> object:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no {name!r}, only {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Reply(Record):
    """A legal move, its value for the side that makes it, and the position after it."""

    move: str
    result: Result
    plies: int | None
    distance: int | None
    position: str


class Answer(Record):
    """A position with its value for the side to move, and its moves, best first."""

    _move_type = Reply

    rules: str
    position: str
    to_move: Side
    result: Result
    winner: Side | None
    plies: int | None
    distance: int | None
    moves: list[Reply]

    def _repr_svg_(self) -> str:
        return Position(self.position, self.rules)._repr_svg_()


class Step(Reply):
    """A move of a `Line`."""

    ply: int
    side: Side


class Line(Record):
    """Best play from a position."""

    _move_type = Step

    rules: str
    position: str
    to_move: Side
    result: Result
    winner: Side | None
    plies: int | None
    distance: int | None
    moves: list[Step]
    end: str
    warnings: list[str]


class Turn(Record):
    """A move of a `Review`. It is a mistake if `after` differs from `before`, and `best` are those that were not."""

    ply: int
    side: Side
    move: str
    before: Result
    after: Result
    plies: int | None
    best: list[str]
    best_plies: int | None
    position: str


class Review(Record):
    """A game, with the value before and after each of its moves."""

    _move_type = Turn

    rules: str
    tags: dict[str, str]
    position: str
    moves: list[Turn]
    end: str
    end_result: Result
    end_winner: Side | None
    end_plies: int | None
    notes: list[str]

    @property
    def mistakes(self) -> list[Turn]:
        """The moves that threw away a win or a draw."""
        return [turn for turn in self.moves if turn.after != turn.before]


class Puzzle(Record):
    """A position, the `result` that the side to move is to keep, and how."""

    rules: str
    game: list[str]
    position: str
    result: Result
    plies: int | None
    solution: list[str]

    def _repr_svg_(self) -> str:
        return Position(self.position, self.rules)._repr_svg_()


class Tally(Record):
    """Positions up to symmetry, by their result for the side to move. That of one table has its name as `table`."""

    table: str
    wins: int
    draws: int
    losses: int


class Count(Record):
    """How many positions of some kind each table has, and their total."""

    rules: str
    tables: list[Tally]
    total: Tally

    @classmethod
    def _from_json(cls, text: str) -> Self:
        count = json.loads(text)
        return cls(count, tables=[Tally(table) for table in count["tables"]], total=Tally(count["total"]))
