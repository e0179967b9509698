import copy
import pickle
from xml.etree import ElementTree

import pytest
from conftest import random_positions

import morris
from morris import Game, InputError, Position

EVERY_OPTION = "five,blocked=pass,no-capture-limit=30,reclosing=two-moved,same-stone=no"


def test_a_position_shows_its_stones_and_plays_a_turn_whole_or_in_parts():
    position = Position("a1 b2 a4 b4")
    assert (position.stones("white"), position.hand("black"), position.to_move) == (["a1", "a4"], 7, "white")
    assert (position.phase, position.end) == ("placing", None)
    assert {"a7xb2", "a7xb4"} < set(position.moves())
    half = position.play("a7")
    assert (half.pending, half.moves()) == (1, ["xb2", "xb4"])
    assert half.play("xb2") == position.play("a7xb2") != position


def test_positions_with_memory_read_back_from_their_text_repr_and_pickle():
    positions = random_positions(EVERY_OPTION, 3000)
    texts = " ".join(map(str, positions))
    assert all(field in texts for field in ("clock=", "resting=", "marks="))
    for position in positions:
        assert Position(str(position), EVERY_OPTION) == eval(repr(position)) == position
    assert set(pickle.loads(pickle.dumps(positions))) == set(positions)
    assert list(pickle.loads(pickle.dumps(morris.Positions(positions)))) == positions


def test_a_blocked_side_passes_and_a_limit_ends_the_game():
    position = Position("a3,b3,c3 a2,b2,c2 w clock=3", "three,blocked=pass,no-capture-limit=4")
    assert position.moves() == ["pass"]
    after = position.play("pass")
    assert (after.clock, after.moves(), after.end) == (4, [], "the clock has reached no-capture-limit=4")
    with pytest.raises(InputError, match="clock has reached"):
        after.play("a2-a1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Position("d6 d6"), "d6"),
        (lambda: Position(rules="ten"), "ten"),
        (lambda: Position().play("d4"), "d4"),
        (lambda: Position().stones("red"), "must be one of white, black"),
        (lambda: Position("a1,b2,e5 a5,c4,d2 w a1-c1 a5-c5", "five,same-stone=no").play("c1-a1"), "same-stone"),
        (lambda: Game("d6").play("d6"), "d6"),
        (lambda: morris.move_name(-1), "no move of nine has the number -1"),
        (lambda: morris.move_number("a1xb2xb4"), "takes two stones"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, words):
    with pytest.raises(ValueError, match=words) as caught:
        call()
    assert isinstance(caught.value, InputError)


def test_a_text_that_suggests_other_rules_gives_a_warning():
    with pytest.warns(morris.MorrisWarning, match="flying=no"):
        assert Position('[Rules "nine,flying=no"]\n1. d6').rules == "nine"


def test_a_game_keeps_its_moves_and_knows_its_end():
    game = Game("a1 b1 a2 b2", "three")
    earlier = copy.copy(game)
    game.play("a3")
    game.play("xb1")
    assert (game.moves[-1], game.ending, game.winner) == ("a3xb1", "White wins", "white")
    assert pickle.loads(pickle.dumps(game)).moves == Game(str(game), "three").moves == game.moves
    assert game.undo() == "a3xb1"
    assert (game.position, game.ending) == (earlier.position, None)
    assert pickle.loads(pickle.dumps(Game())).undo() is None


def test_a_notebook_gets_a_picture_of_the_board(db):
    pictures = [shown._repr_svg_() for shown in (Position("b2", "three"), Game("b2", "three"), db.probe("b2", "three"))]
    assert len(set(pictures)) == 1
    assert ElementTree.fromstring(pictures[0]).tag == "{http://www.w3.org/2000/svg}svg"
    assert pictures[0] != Position("a1", "three")._repr_svg_()


def test_the_board_is_described_by_columns():
    points = morris.points("nine")
    assert (points[:4], points[-1]) == (["a7", "d7", "g7", "b6"], "g1")
    assert (morris.lines().shape, morris.links().shape, morris.symmetries().shape) == ((16, 3), (64, 2), (16, 24))
    assert [0, 1, 2] in morris.lines().tolist()
    assert [points[to] for start, to in morris.links() if start == 0] == ["d7", "a4"]
    assert (len(morris.tables()), morris.tables()["4-3+5-5"]) == (498, (4, 3, 5, 5))
    assert (morris.step_count(), morris.move_count(), morris.move_number("a7-d7xg7")) == (601, 15025, 1828)
