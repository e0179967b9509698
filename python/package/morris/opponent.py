"""The opponent of `morris play`."""

from dataclasses import dataclass

from ._arguments import to_game, to_unsigned
from ._native import Game, Position, check_level
from .database import Database


@dataclass(frozen=True)
class Opponent:
    """A player whose move follows from its seed and the game alone.

    Attributes:
        db: The tables. Results are enough, and with distances or plies it wins sooner.
        level: From 1, a beginner, to 10, which never gives away a result.
        seed: Which of several equal moves it takes.
    """

    db: Database
    level: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        check_level(str(self.level))
        to_unsigned("seed", self.seed)

    def choose(self, game: Game | Position | str, rules: str | None = None) -> str | None:
        """Its move, or `None` if there is no legal one. Given a whole game, it can steer clear of repetitions."""
        return self.db._tables.choose(to_game(game, rules), str(self.level), self.seed)
