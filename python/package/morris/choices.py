"""The arguments that choose a kind of position."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ._arguments import to_names
from .records import Result

Phase = Literal["placing", "moving", "flying"]


class Choices(TypedDict, total=False):
    """What `count`, `scan`, `sample` and `puzzles` take by name. All that are given must hold.

    Attributes:
        tables: Only these tables, such as `4-3` or `4-3+5-5`.
        phase: Only positions in which the side to move is in this phase, or in one of these.
        result: Only this result for the side to move.
        plies: Only wins and losses of this length: a number, or a range with both its ends such as `"5..9"`.
        distance: The same for the plies to the next capture, placement or end.
        choice_matters: Only positions in which some legal move is a mistake.
        where: Conditions such as `"mover.mills=0"`.
    """

    tables: Iterable[str] | str
    phase: Iterable[Phase] | Phase | None
    result: Result | None
    plies: int | str | None
    distance: int | str | None
    choice_matters: bool
    where: Iterable[str] | str


def to_native(rules: str, choices: Choices) -> dict[str, object]:
    """All the choices, in the types that the native part takes."""
    if unknown := sorted(choices.keys() - Choices.__optional_keys__):
        raise TypeError(f"unexpected argument {unknown[0]!r}: the choices are {', '.join(Choices.__annotations__)}")
    plies, distance = choices.get("plies"), choices.get("distance")
    return {
        "rules": rules,
        "tables": to_names(choices.get("tables", ())),
        "phases": to_names(choices.get("phase") or ()),
        "result": choices.get("result"),
        "plies": None if plies is None else str(plies),
        "distance": None if distance is None else str(distance),
        "choice_matters": choices.get("choice_matters", False),
        "conditions": to_names(choices.get("where", ())),
    }
