import numpy as np
import pytest
from conftest import LIMITED, PASSING, PLAIN, SMALL, random_positions

import morris
from morris import InputError, Positions

RESULTS = {"win": 1, "draw": 0, "loss": -1}


def number(length):
    return -1 if length is None else length


def test_a_row_is_seen_from_the_side_to_move(db):
    boards = np.zeros((2, 9), np.int8)
    boards[1, morris.points("three").index("b2")] = -1
    results = db.results(boards, [[3, 3], [3, 2]], rules="three")
    assert (results.dtype, results.tolist()) == (np.int8, [1, -1])


@pytest.mark.parametrize("rules", [SMALL, LIMITED, PASSING, PLAIN])
def test_arrays_give_what_single_probes_give(db, rules):
    positions = Positions(random_positions(rules, 600))
    answers = [db.probe(position) for position in positions]
    arrays = {"boards": positions.boards, "hands": positions.hands, "clocks": positions.clocks, "rules": rules}
    assert db.results(**arrays).tolist() == [RESULTS[answer.result] for answer in answers]
    assert set(db.results(positions)) >= {-1, 1}

    metrics = ["plies", "distances"] if rules in (SMALL, PASSING) else ["distances"]
    fields = {"plies": "plies", "distances": "distance"}
    for metric in metrics:
        assert getattr(db, metric)(**arrays).tolist() == [number(answer[fields[metric]]) for answer in answers]
    for metric in ["results", *metrics]:
        values = db.move_values(**arrays, metric=metric)
        replies = [sorted(answer.moves, key=lambda r: morris.move_number(r.move, rules)) for answer in answers]
        flat = [reply for row in replies for reply in row]
        assert np.diff(values.offsets).tolist() == [len(row) for row in replies]
        assert [morris.move_name(n, rules) for n in values.numbers] == [reply.move for reply in flat]
        assert values.results.tolist() == [RESULTS[reply.result] for reply in flat]
        if metric != "results":
            assert values.lengths.tolist() == [number(reply[fields[metric]]) for reply in flat]


def test_the_clock_turns_slow_wins_into_draws(db):
    sample = db.sample(2000, LIMITED, phase="moving", result="win")
    distances = db.distances(sample.positions)
    late = db.results(sample.boards, sample.hands, LIMITED, clocks=np.full(len(sample), 3))
    assert set(late) == {0, 1}
    assert np.array_equal(late == 1, 3 + distances <= 6)


def test_moves_spread_into_rows_by_step_or_by_move(db):
    values = db.move_values(Positions(["a1 b1 a2 b2", "a1 b1 a2 b2 a3xb1"], "three"))
    steps, moves = values.by_step(), values.by_move()
    assert (steps.shape, moves.shape) == ((2, 91), (2, 910))
    a3, a3_taking = (morris.move_number(move, "three") for move in ("a3", "a3xb1"))
    assert (steps[0, a3], moves[0, a3], moves[0, a3_taking]) == (1, values.ILLEGAL, 1)
    assert (steps > values.ILLEGAL).sum(axis=1).tolist() == [5, 0]
    assert (moves > values.ILLEGAL).sum(axis=1).tolist() == [6, 0]


@pytest.mark.parametrize("rules", ["tournament", "five,blocked=pass,reclosing=two-moved,same-stone=no"])
def test_many_positions_move_as_single_ones_do(rules):
    positions = Positions(random_positions(rules, 500))
    moves = positions.moves()
    after = positions[moves.rows].play(moves.numbers)
    assert len(after) == sum(len(position.moves()) for position in positions)
    for row, move, result in zip(moves.rows, moves.numbers, after, strict=True):
        assert positions[row].play(morris.move_name(move, rules)) == result
    with pytest.raises(InputError, match="row 1: a7 cannot be played"):
        Positions(["", "a7"]).play([0, 0])


def test_positions_are_indexed_like_an_array():
    texts = ["a7", "d7", "g7"]
    positions = Positions(texts)
    assert positions[-1] == morris.Position("g7")
    for rows in slice(None, None, -2), [2, 0], np.array([-1, 0]):
        assert list(positions[rows]) == [positions[2], positions[0]]
    assert list(positions[positions.boards[:, 1] == -1]) == [positions[1]]
    with pytest.raises(IndexError):
        positions[3]
    with pytest.raises(InputError, match="row 1 is under three"):
        Positions([positions[0], morris.Position(rules="three")])


def test_any_layout_type_or_symmetry_gives_the_same_results(db):
    sample = db.sample(500, SMALL)
    boards, hands = sample.boards, sample.hands
    forms = [boards.tolist(), boards.astype(">i4"), boards.astype(np.float32), np.asfortranarray(boards)]
    for form in [*forms, np.repeat(boards, 2, axis=0)[::2], *(boards[:, s] for s in morris.symmetries(SMALL))]:
        assert np.array_equal(db.results(form, hands.astype(np.int64), SMALL), sample.results)


def test_no_rows_give_no_results(db):
    assert db.results([], [], "three").shape == db.results(np.zeros((0, 24)), np.zeros((0, 2))).shape == (0,)
    assert db.move_values(Positions([], "three")).by_step().shape == (0, 91)


EMPTY = [0] * 9


@pytest.mark.parametrize(
    ("boards", "hands", "clocks", "words"),
    [
        ([[0] * 24], [[3, 3]], None, r"row 0: boards must have the shape \(n, 9\), but has \(1, 24\)"),
        (EMPTY, [3, 3], None, "put a single position in a list"),
        ([EMPTY, EMPTY[1:]], [[3, 3]] * 2, None, r"row 1: boards must have the shape \(n, 9\)"),
        ([EMPTY] * 3, [[3, 3]] * 2, None, "row 2: boards has 3 rows, but hands has 2"),
        ([EMPTY], [[3, 3]], [0, 0], "row 1: boards has 1 rows, but clocks has 2"),
        ([EMPTY, [2, *EMPTY[1:]]], [[3, 3]] * 2, None, "row 1: the board holds 2"),
        ([EMPTY, [256, *EMPTY[1:]]], [[3, 3]] * 2, None, "row 1: boards holds 256"),
        ([EMPTY, [0.5, *EMPTY[1:]]], [[3, 3]] * 2, None, "row 1: boards holds 0.5"),
        ([EMPTY, [np.nan, *EMPTY[1:]]], [[3, 3]] * 2, None, "row 1: boards holds nan"),
        ([["0"] * 9], [[3, 3]], None, "boards must hold whole numbers"),
        ([EMPTY] * 2, [[3, 3], [-1, 3]], None, "row 1: hands holds -1"),
        ([EMPTY, [1, *EMPTY[1:]]], [[3, 3]] * 2, None, "row 1.*has 4 stones"),
        ([EMPTY, [1, *EMPTY[1:]]], [[3, 3], [2, 3]], None, "row 1.*cannot occur"),
        ([EMPTY] * 2, [[3, 3]] * 2, [0, 1], "row 1.*no-capture-limit"),
        ([EMPTY], None, None, "give hands"),
    ],
)
def test_a_bad_array_gives_an_error_that_names_the_row(db, boards, hands, clocks, words):
    with pytest.raises(InputError, match=words):
        db.results(boards, hands, "three", clocks=clocks)


def test_what_is_not_stored_is_an_error_and_never_a_number(db):
    endgames = Positions(["d7,g7,g1 a7,a4,g4 w", "d6 f4"])
    with pytest.raises(morris.MissingError, match=r"row 1: table 1-1\+8-8"):
        db.results(endgames)
    with pytest.raises(morris.MissingError, match="depth=True"):
        db.plies(endgames[:1])
    with pytest.raises(morris.MissingError, match="distance=True"):
        db.move_values(endgames[:1], metric="distances")
    with pytest.raises(morris.MorrisError, match="no plies"):
        db.plies(Positions([""], LIMITED))
