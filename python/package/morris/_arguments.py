"""From the arguments that users give to the exact ones that the native part takes."""

from collections.abc import Iterable, Sized
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Game, Layout, Position
from .errors import InputError

DEFAULT_RULES = "nine"

_Integer = TypeVar("_Integer", bound=np.integer)


def to_game(game: Game | Position | str, rules: str | None) -> Game:
    """A game as it is, or one that begins at a position, or the one that a text spells."""
    if not isinstance(game, Game | Position):
        return Game(game, rules or DEFAULT_RULES)
    check_rules(game.rules, rules)
    return game if isinstance(game, Game) else Game.starting_at(game)


def to_position(position: Game | Position | str, rules: str | None) -> Position:
    """A position as it is, or the last of a game, or the one that a text spells."""
    if not isinstance(position, Game | Position):
        return Position(position, rules or DEFAULT_RULES)
    check_rules(position.rules, rules)
    return position.position if isinstance(position, Game) else position


def check_rules(own: str, named: str | None) -> None:
    """Refuses rules that are named for something that has other rules of its own."""
    if named is not None and Layout(named).rules != own:
        raise InputError(f"the rules are given as {named}, but the positions are under {own}: leave `rules` out")


def to_names(names: Iterable[str] | str) -> list[str]:
    """A list of names, of which one may stand alone."""
    return [names] if isinstance(names, str) else list(names)


def to_unsigned(name: str, number: int) -> int:
    """Refuses a number that is negative or has more than 64 bits."""
    if not 0 <= number < 2**64:
        raise InputError(f"{name} is {number}, but must be from 0 to 2**64 - 1")
    return number


def to_integers(name: str, values: ArrayLike, dtype: type[_Integer], row_shape: tuple[int, ...]) -> NDArray[_Integer]:
    """Rows of `row_shape` as one flat array of `dtype`. A value that the conversion would change is refused."""
    array = _to_rows(name, values, row_shape)
    if array.dtype.kind not in "iuf":
        raise InputError(f"{name} must hold whole numbers, but its type is {array.dtype}")
    with np.errstate(invalid="ignore"):
        converted = np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])
    if array.dtype != dtype and (changed := converted != array).any():
        place = np.unravel_index(changed.argmax(), changed.shape)
        raise InputError(f"row {place[0]}: {name} holds {array[place]}, which is out of range or not a whole number")
    return converted.reshape(-1)


def _to_rows(name: str, values: ArrayLike, row_shape: tuple[int, ...]) -> NDArray[np.generic]:
    wanted = str(("n", *row_shape)).replace("'", "")
    try:
        array = np.asarray(values)
    except ValueError as error:
        row = _first_uneven_row(values, row_shape)
        raise InputError(f"row {row}: {name} must have the shape {wanted}, and this row does not fit it") from error
    if array.shape == (0,):
        return array.reshape(0, *row_shape)
    if array.ndim == 0 or array.shape[1:] != row_shape:
        hint = "; put a single position in a list" if array.shape == row_shape else ""
        raise InputError(f"row 0: {name} must have the shape {wanted}, but has {array.shape}{hint}")
    return array


def _first_uneven_row(rows: object, row_shape: tuple[int, ...]) -> int:
    def shape(row: object) -> tuple[int, ...]:
        return (len(row),) if isinstance(row, Sized) else ()

    listed = rows if isinstance(rows, Iterable) else ()
    return next((number for number, row in enumerate(listed) if shape(row) != row_shape), 0)
