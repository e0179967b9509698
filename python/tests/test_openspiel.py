import random
import re

import pyspiel
import pytest
import score_agent

import morris
from morris import openspiel


def random_states(seed):
    rng = random.Random(seed)
    state = pyspiel.load_game(openspiel.NAME).new_initial_state()
    yield state
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


def test_both_programs_agree_on_every_state_of_random_games():
    ends = set()
    for seed in range(60):
        position = morris.Position()
        for state in random_states(seed):
            if state.history():
                position = position.play(openspiel.move_of(state.history()[-1], position))
            drawn = [cell for cell in str(state).split("\n\n")[0] if cell in ".WB"]
            for side, letter in ("white", "W"), ("black", "B"):
                assert position.stones(side) == sorted(
                    p for p, c in zip(morris.points(), drawn, strict=True) if c == letter
                )
            if not state.is_terminal():
                assert state.current_player() == ["white", "black"].index(position.to_move)
                assert state.legal_actions() == sorted({openspiel.actions_of(move)[0] for move in position.moves()})

        game = openspiel.game_of(state)
        assert game.position == position
        assert openspiel.state_of(game).history() == state.history()
        if position.end:
            assert state.returns() == ([1, -1] if game.winner == "white" else [-1, 1])
        else:
            assert (len(game.moves), state.returns()) == (200, [0, 0])
        ends.add(position.end is None)
    assert ends == {True, False}


def test_a_capture_is_an_action_of_its_own():
    state = openspiel.state_of("a7 b6 d7 d6 g7")
    position = openspiel.position_of(state)
    assert (state.history(), position.pending) == ([0, 3, 1, 4, 2], 1)
    assert [openspiel.move_of(action, position) for action in state.legal_actions()] == ["xb6", "xd6"]
    assert openspiel.actions_of("g4-g7xb6") == [24 + 24 * 14 + 2, 3]


def test_an_actions_result_is_the_best_of_what_follows_it(db):
    def is_solved(state):
        return re.search(r"deploy: 0 0\nNum men: [34] [34]", str(state))

    states = [state for seed in range(30) for state in random_states(seed) if is_solved(state)][::5]
    seen = set()
    for state in states:
        results = openspiel.action_results(db, state)
        assert list(results) == state.legal_actions()
        for action, result in list(results.items())[::7]:
            after = db.probe(openspiel.position_of(state.child(action)))
            mover = ["white", "black"][state.current_player()]
            assert result == (0 if after.winner is None else 1 if after.winner == mover else -1)
            seen.add(result)
    assert len(seen) > 1


def test_what_openspiel_cannot_hold_is_refused():
    with pytest.raises(morris.InputError, match="not of nine_mens_morris"):
        openspiel.position_of(pyspiel.load_game("tic_tac_toe").new_initial_state())
    with pytest.raises(morris.InputError, match="cannot set up"):
        openspiel.state_of("d7,g7,g1 a7,a4,g4 w")
    with pytest.raises(morris.InputError, match="under three"):
        openspiel.state_of(morris.Game(rules="three"))
    with pytest.raises(morris.InputError, match="from 0 to 599"):
        openspiel.move_of(600, morris.Position())
    games = (openspiel.game_of(list(random_states(seed))[-1]) for seed in range(60))
    long = next(game for game in games if game.position.end is None)
    long.play(long.position.moves()[0])
    with pytest.raises(morris.InputError, match="after 200 turns"):
        openspiel.state_of(long)


def test_the_example_scores_an_agent(db, capsys):
    score_agent.score(db, score_agent.random_agent(0), games=15)
    kept, choices = re.search(r"flying: kept the result in (\d+) of (\d+)", capsys.readouterr().out).groups()
    assert 0 < int(kept) < int(choices)


def test_an_openspiel_that_cannot_slide_to_a7_is_refused(monkeypatch):
    state = openspiel.state_of("d6")
    legal_actions = pyspiel.State.legal_actions
    slide = openspiel.actions_of("d7-a7")[0]
    monkeypatch.setattr(pyspiel.State, "legal_actions", lambda state: [a for a in legal_actions(state) if a != slide])
    openspiel._check_rules.cache_clear()
    with pytest.raises(morris.InputError, match=r"install 2\.0 or later"):
        openspiel.position_of(state)
