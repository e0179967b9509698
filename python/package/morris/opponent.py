"""The opponent of `morris play`."""

from dataclasses import dataclass
from datetime import timedelta

from ._arguments import to_game, to_unsigned
from ._native import Game, Position, Tables, needs_tables
from .database import Database
from .errors import InputError

_LONGEST_LIMIT = timedelta(days=1).total_seconds()


@dataclass(frozen=True)
class Opponent:
    """A player whose move follows from its seed and the game alone.

    Attributes:
        db: The tables. Results are enough, and with distances or plies it wins sooner. Up to level 5 it may be `None`.
        level: From 1, a beginner, to 10, which never gives away a result.
        seed: Which of several equal moves it takes.
        seconds: After so much thinking it plays the best move so far, which still keeps the result.
    """

    db: Database | None
    level: int = 10
    seed: int = 0
    seconds: float | None = None

    def __post_init__(self) -> None:
        if needs_tables(str(self.level)) and self.db is None:
            raise InputError(f"level {self.level} plays from the tables: give it a Database, or a level up to 5")
        if self.seconds is not None and not 0 <= self.seconds <= _LONGEST_LIMIT:
            raise InputError(f"seconds is {self.seconds}, but must be from 0 to a day")
        to_unsigned("seed", self.seed)

    def choose(self, game: Game | Position | str, rules: str | None = None) -> str | None:
        """Its move, or `None` if there is no legal one. Given a whole game, it can steer clear of repetitions."""
        tables = Tables.empty() if self.db is None else self.db._tables
        limit = None if self.seconds is None else timedelta(seconds=self.seconds)
        return tables.choose(to_game(game, rules), str(self.level), self.seed, limit)
