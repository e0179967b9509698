"""The methods behind docs/findings.md, on cases whose answers are known."""

import functools
import math
from itertools import islice

import numpy as np
import pytest
from conftest import random_positions

import game_tree
import morris
import page
import patterns
import starts
from estimates import Estimate
from study import Study


def test_sampled_lines_come_close_to_the_exact_count():
    (level,) = islice(game_tree.by_ply("nine", width=2000, seed=1), 7, 8)
    assert math.exp(level.lines) == pytest.approx(1_873_562_112, rel=0.02)


def test_sampled_games_come_close_to_the_exact_count():
    rules = "three,no-capture-limit=5"

    @functools.cache
    def games(position):
        return sum(games(position.play(move)) for move in position.moves()) or 1

    exact = games(morris.Position(rules=rules))
    assert math.exp(game_tree.all_games(rules, width=2000, seed=1)) == pytest.approx(exact, rel=0.1)


def test_closing_points_are_those_of_the_capturing_moves():
    placing = morris.Positions(position for position in random_positions("nine", 3000) if position.phase == "placing")
    for position, closing in zip(placing, patterns.closing_points(placing.boards, patterns.MOVER), strict=True):
        assert set(np.array(morris.points())[closing]) == {move[:2] for move in position.moves() if "x" in move}


def test_the_error_of_a_share_is_the_binomial_one_for_independent_values():
    share = Estimate.of_share(np.random.default_rng(0).random((400, 100)) < 0.2)
    assert share.value == pytest.approx(0.2, abs=0.01)
    assert share.error == pytest.approx(math.sqrt(0.2 * 0.8 / 40_000), rel=0.15)


def test_starts_come_from_the_manual_and_the_directory(tmp_path):
    db = morris.solve("three", tmp_path / "tables", progress=False)
    manual = tmp_path / "verification.md"
    manual.write_text("| `nine,double-mill=2`, after `nine` | draw | |\n")
    rows = starts.examine(Study(db, 0, tmp_path)).splitlines()[2:]
    assert rows == ["| draw | 1 of 2 | `tournament` |", "| White wins | 1 of 2 | `three` |"]
    manual.write_text("| `three` | draw | |\n")
    with pytest.raises(page.PageError, match="three: the manual has 'draw'"):
        starts.examine(Study(db, 0, tmp_path))
