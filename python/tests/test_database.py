import pickle
import shutil

import pytest
from conftest import LIMITED, PASSING, SMALL, random_positions

import morris
from morris import Game, Opponent, Position


def test_an_answer_has_the_value_and_the_moves_best_first(db):
    answer = db.probe(rules="three")
    assert (answer.result, answer.plies, answer.winner, answer.position) == ("win", 9, "white", "- - 3 3 w")
    assert (answer.moves[0].move, answer.moves[0]["plies"], len(answer.moves)) == ("b2", 9, 9)
    assert db.probe(Position("b2", "three")) == db.probe(Game("b2", "three")) == db.probe("b2", rules="three")
    assert pickle.loads(pickle.dumps(answer)).moves[0].move == "b2"
    with pytest.raises(AttributeError, match="has no 'value'"):
        _ = answer.value


@pytest.mark.parametrize("rules", [SMALL, LIMITED, PASSING])
def test_answers_are_the_json_of_the_command(db, command, rules):
    for position in random_positions(rules, 40)[::8]:
        assert [db.probe(position)] == command("probe", "--rules", rules, str(position))
        assert [db.line(position)] == command("line", "--rules", rules, str(position))


def test_a_review_is_that_of_the_command_and_finds_the_mistakes(db, command):
    text = '[White "Zoë"]\n1. a1 b1 2. a2 b2 3. a3xb1'
    review = db.review(text, "three")
    assert [review] == command("review", "--rules", "three", "-", stdin=text)
    assert (review.tags["White"], review.end_winner) == ("Zoë", "white")
    assert (review.mistakes[0].move, review.mistakes[0].best) == ("a1", ["b2"])
    assert db.review(Game(text, "three")).moves == review.moves


def test_the_opponent_wins_a_won_game_and_repeats_itself(db):
    def play(seed):
        game, opponent = Game(rules="three"), Opponent(db, seed=seed)
        while (move := opponent.choose(game)) is not None:
            game.play(move)
        return game

    assert (play(1).winner, len(play(1).moves)) == ("white", 9)
    assert play(1).moves == play(1).moves
    assert len({tuple(play(seed).moves) for seed in range(8)}) > 1
    assert Opponent(db).choose("a3,b3,c3 a2,b2,c2 w", PASSING) == "pass"


def test_a_beginner_errs_and_levels_are_checked(db):
    assert {Opponent(db, level=1, seed=seed).choose("", "three") for seed in range(20)} != {"b2"}
    for level in 0, 11, -1:
        with pytest.raises(morris.InputError, match="10"):
            Opponent(db, level=level)


def test_rules_that_contradict_a_position_are_refused(db):
    with pytest.raises(morris.InputError, match="under three"):
        db.probe(Position(rules="three"), rules="nine")


def test_a_missing_table_gives_the_remedy(db):
    with pytest.raises(morris.MissingError, match=r'^[^`]*call morris\.solve\("six", ".*", tables=\["0-0\+6-6"\]\)$'):
        db.probe(rules="six")
    with pytest.raises(morris.MissingError, match=r"call morris\.solve"):
        Opponent(db).choose("", "six")


def test_a_damaged_file_gives_no_value_and_solving_mends_it(tmp_path):
    morris.solve("three", tmp_path, progress=False)
    (file,) = tmp_path.glob("*/0-0+3-3.results")
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(morris.DamagedError, match=r"0-0\+3-3"):
        morris.Database(tmp_path).probe(rules="three")
    assert morris.solve("three", tmp_path, progress=False).probe(rules="three").result == "win"


def test_a_path_that_is_no_directory_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file") as caught:
        morris.Database(tmp_path / "file")
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), morris.ResourceError)
    with pytest.raises(morris.InputError, match="empty"):
        morris.Database("")


def test_the_default_directory_is_the_commands(db, monkeypatch, tmp_path):
    monkeypatch.setenv("MORRIS_DB", str(db.path))
    assert "three" in morris.Database().games()
    monkeypatch.delenv("MORRIS_DB")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert morris.Database().path.is_relative_to(tmp_path)


def test_a_relative_path_holds_after_a_change_of_directory(db, monkeypatch, tmp_path):
    shutil.copytree(db.path, tmp_path / "tables")
    monkeypatch.chdir(tmp_path)
    relative = morris.Database("tables")
    monkeypatch.chdir(db.path)
    assert pickle.loads(pickle.dumps(relative)).probe(rules="three").plies == relative.probe(rules="three").plies == 9


def test_a_game_and_the_lower_levels_need_no_tables():
    game = morris.Game("a1 g7 b2 f6 c3 e5" + " a1-a4 g7-g4 a4-a1 g4-g7" * 2, "nine,stones=3")
    assert (game.reason, game.winner, game.legal_moves, game.clock) == ("repetition", None, [], 8)
    game.undo()
    assert (game.reason, game.to_move, game.stones("black"), game.hand("white")) == (
        None,
        "black",
        ["e5", "f6", "g4"],
        0,
    )
    assert morris.Opponent(None, level=5).choose(game) in game.legal_moves
    with pytest.raises(morris.InputError, match="give it a Database"):
        morris.Opponent(None, level=6)


def test_a_move_without_time_to_think_keeps_the_result(db):
    for position in db.sample(50, SMALL, choice_matters=True).positions:
        answer, move = db.probe(position), morris.Opponent(db, seconds=0).choose(position)
        assert {reply.move: reply.result for reply in answer.moves}[move] == answer.result
