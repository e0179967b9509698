"""Exact values for Nine Men's Morris and its relatives.

`solve` makes the tables, and a `Database` answers from them, for one position or for NumPy arrays of millions.
"""

from ._native import Game, Position, __version__
from .board import lines, links, move_count, move_name, move_number, points, step_count, symmetries, tables
from .choices import Choices
from .database import Database
from .errors import DamagedError, InputError, MissingError, MorrisError, MorrisWarning, ResourceError
from .opponent import Opponent
from .positions import Moves, MoveValues, Positions, Sample
from .records import Answer, Count, Line, Puzzle, Reply, Review, Step, Tally, Turn
from .solving import solve
from .threads import set_threads

__all__ = [
    "Answer",
    "Choices",
    "Count",
    "DamagedError",
    "Database",
    "Game",
    "InputError",
    "Line",
    "MissingError",
    "MorrisError",
    "MorrisWarning",
    "MoveValues",
    "Moves",
    "Opponent",
    "Position",
    "Positions",
    "Puzzle",
    "Reply",
    "ResourceError",
    "Review",
    "Sample",
    "Step",
    "Tally",
    "Turn",
    "__version__",
    "lines",
    "links",
    "move_count",
    "move_name",
    "move_number",
    "points",
    "set_threads",
    "solve",
    "step_count",
    "symmetries",
    "tables",
]
