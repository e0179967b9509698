"""Conversion from and to the states and actions of OpenSpiel's `nine_mens_morris`.

Its rules are `nine`, except that it calls a game drawn after 200 turns, which the tables do not know. It makes a
capture an action of its own, so one move here is one or two actions there.
"""

from functools import cache
from typing import Protocol

from ._arguments import to_game
from ._native import Game, Position
from .board import move_name, move_number, points, step_count
from .database import Database
from .errors import InputError

NAME = "nine_mens_morris"
RULES = "nine"

_POINTS = points(RULES)
# Its actions are our steps, but for the last one, which stands for no step.
_ACTIONS = step_count(RULES) - 1
_NUMBERS = {"win": 1, "draw": 0, "loss": -1}
# After these placements, none of which closes a mill, White can slide from d7 to a7.
_PLACEMENTS = "d7 g7 g4 g1 d1 a1 a4 d6 b6 f4 f6 d2 f2 b4 b2 c5 d5 e5"


class State(Protocol):
    """What is used here of a `pyspiel.State`."""

    def get_game(self) -> object:
        """The game that it is a state of."""

    def history(self) -> list[int]:
        """The actions so far."""

    def current_player(self) -> int:
        """0 for White, and 1 for Black."""

    def legal_actions(self) -> list[int]:
        """The actions that may come next."""

    def is_terminal(self) -> bool:
        """Whether the game is over."""

    def apply_action(self, action: int, /) -> None:
        """Plays an action."""


@cache
def _check_rules() -> None:
    """Fails if the installed OpenSpiel plays another game. Before 2.0 it never lets a stone slide to a7."""
    import pyspiel

    state: State = pyspiel.load_game(NAME).new_initial_state()
    for point in _PLACEMENTS.split():
        state.apply_action(*actions_of(point))
    if actions_of("d7-a7")[0] not in state.legal_actions():
        raise InputError("this OpenSpiel never lets a stone slide to a7: install 2.0 or later")


def game_of(state: State) -> Game:
    """The game that has led to a state."""
    if not str(state.get_game()).startswith(f"{NAME}("):
        raise InputError(f"this is a state of {state.get_game()}, and not of {NAME}")
    _check_rules()
    game = Game(rules=RULES)
    for action in state.history():
        game.play(move_of(action, game.position))
    return game


def position_of(state: State) -> Position:
    """The position of a state. Between a mill and its capture, the capture is pending."""
    return game_of(state).position


def state_of(game: Game | str) -> State:
    """The state after a game's moves. The game must begin on the empty board, as OpenSpiel can set up nothing else."""
    import pyspiel

    _check_rules()
    game = to_game(game, RULES)
    if game.start != Position(rules=RULES):
        raise InputError(f"OpenSpiel cannot set up {game.start}: give the moves from the empty board")
    state: State = pyspiel.load_game(NAME).new_initial_state()
    for played, move in enumerate(game.moves):
        if state.is_terminal():
            raise InputError(f"OpenSpiel ends a game after {played} turns, and this one has {len(game.moves)}")
        for action in actions_of(move):
            state.apply_action(action)
    return state


def move_of(action: int, position: Position) -> str:
    """What an action means in a position: a placement, slide or flight, or a capture if one is pending."""
    count = len(_POINTS) if position.pending else _ACTIONS
    if not 0 <= action < count:
        raise InputError(f"the action is {action}, but in {position} it must be from 0 to {count - 1}")
    return f"x{_POINTS[action]}" if position.pending else move_name(action, RULES)


def actions_of(move: str) -> list[int]:
    """The actions that make up a move: its step, if it has one, and then its capture, if it has one."""
    capture, step = divmod(move_number(move, RULES), step_count(RULES))
    actions = [step] if step < _ACTIONS else []
    if capture > 0:
        actions.append(capture - 1)
    if not actions:
        raise InputError("OpenSpiel has no action for a pass")
    return actions


def action_results(db: Database, state: State) -> dict[int, int]:
    """The result of each legal action for the player who takes it: 1, 0 or -1. A mill counts with its best capture."""
    results: dict[int, int] = {}
    if not state.is_terminal():
        # The best moves come first.
        for reply in db.probe(position_of(state)).moves:
            results.setdefault(actions_of(reply.move)[0], _NUMBERS[reply.result])
    return dict(sorted(results.items()))
