import pickle

import numpy as np
import pytest
from conftest import LIMITED, SMALL

import morris


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize("rules", [SMALL, LIMITED])
def test_a_sample_is_seeded_labelled_and_that_of_export(db, command, rules, played):
    sample = db.sample(200, rules, seed=3, played=played, phase="moving", choice_matters=True)
    options = ["--sample", "200", "--seed", "3", "--phase", "moving", "--choice-matters", *["--played"] * played]
    exported = command("export", "--rules", rules, *options)
    assert [str(position) for position in sample.positions] == [row["position"] for row in exported]
    assert np.array_equal(sample.results, db.results(sample.boards, sample.hands, rules, clocks=sample.clocks))
    assert not sample.hands.any()
    assert list(pickle.loads(pickle.dumps(sample)).positions) == list(sample.positions)
    assert list(db.sample(200, rules, seed=4, played=played).positions) != list(sample.positions)


def test_a_sample_keeps_to_its_tables_and_result(db):
    sample = db.sample(50, SMALL, tables="4-3", result="win")
    assert set(sample.results) == {1}
    assert set(sample.boards.sum(axis=1)) == {1}


def test_a_sample_that_falls_short_gives_a_warning(db):
    with pytest.warns(morris.MorrisWarning, match="1000 positions were asked for, and 564 were found"):
        assert len(db.sample(1000, "three", where="possible=any")) == 564


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"phase": "opening"}, "placing"),
        ({"phase": "flying"}, "no position"),
        ({"result": "won"}, "must be one of"),
        ({"tables": "9-9"}, "no table 9-9"),
        ({"noise": 0.5}, "played=True"),
        ({"noise": 1.5, "played": True}, "from 0 to 1"),
        ({"seed": -1}, "seed is -1"),
    ],
)
def test_bad_choices_are_refused(db, options, words):
    with pytest.raises(morris.InputError, match=words):
        db.sample(10, SMALL, **options)


def test_a_count_and_a_scan_are_those_of_the_command(db, command):
    choices = {"phase": ["moving", "flying"], "where": ["mover.threats>0", "good-moves=1"], "plies": "3.."}
    options = [
        "--rules",
        SMALL,
        "--phase=moving,flying",
        "--where=mover.threats>0",
        "--where=good-moves=1",
        "--plies=3..",
    ]
    count = db.count(SMALL, **choices)
    assert [count] == command("count", *options)
    batches = list(db.scan(SMALL, batch=10, **choices))
    assert len(batches) > 1
    scanned = [str(position) for batch in batches for position in batch.positions]
    assert scanned == [row["position"] for row in command("export", *options)]
    assert sum((batch.results == 1).sum() for batch in batches) == count.total.wins > 0


def test_an_unknown_choice_or_condition_lists_those_that_exist(db):
    with pytest.raises(TypeError, match="the choices are tables, phase"):
        db.count(SMALL, table="4-3")
    with pytest.raises(morris.InputError, match=r"waiter\.slides"):
        db.scan(SMALL, where="slides=0")


def test_puzzles_and_traps_are_those_of_the_command(db, command):
    assert db.puzzles(3, SMALL, seed=2, result="draw") == command(
        "puzzles", "--rules", SMALL, "--count=3", "--seed=2", "--result=draw"
    )
    (probe,) = command("probe", "--rules", SMALL, "--traps", "--horizon=1")
    drawing = {move["move"]: move["trap"] for move in probe["moves"] if move["trap"] is not None}
    assert db.traps(rules=SMALL, horizon=1) == drawing != {}
