import threading

import pytest

import morris


def test_progress_rises_to_one_on_the_calling_thread(tmp_path):
    calls = []
    db = morris.solve("five", tmp_path, progress=lambda share: calls.append((share, threading.get_ident())))
    shares, threads = zip(*calls, strict=True)
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1], set(threads)) == (0, 1, {threading.get_ident()})
    assert db.probe(rules="five").result == "draw"


def test_progress_goes_to_standard_error_unless_it_is_turned_off(tmp_path, capsys):
    morris.solve("three", tmp_path / "quiet", progress=False)
    assert capsys.readouterr() == ("", "")
    morris.solve("three", tmp_path / "shown")
    assert capsys.readouterr().err.endswith("\rsolving three: 100%\n")


def test_an_exception_from_progress_stops_the_solve_and_the_same_call_resumes(tmp_path):
    def give_up(share):
        if share > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        morris.solve("nine,stones=4", tmp_path, progress=give_up)
    finished = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*/*.results")}
    db = morris.solve("nine,stones=4", tmp_path, progress=False)
    assert db.probe(rules="nine,stones=4").result == "draw"
    assert finished == {file: file.stat().st_mtime_ns for file in finished}


def test_the_options_reach_the_solver(tmp_path):
    def size():
        return sum(file.stat().st_size for file in tmp_path.glob("*/*"))

    db = morris.solve("nine", tmp_path, tables="3-3", depth=True, distance=True, progress=False)
    answer = db.probe("d7,g7,g1 a7,a4,g4 w")
    assert (answer.plies, answer.distance) == (25, 25)
    assert {file.stem for file in tmp_path.glob("*/*")} == {"3-3"}
    morris.solve("five", tmp_path, progress=False)
    fast = size()
    morris.solve("five", tmp_path, compression="small", progress=False)
    assert size() < fast


def test_distances_are_stored_unless_results_only_are_asked_for(tmp_path):
    def distance(**options):
        db = morris.solve("nine", tmp_path, tables="3-3", progress=False, **options)
        return db.probe("d7,g7,g1 a7,a4,g4 w").distance

    assert [distance(results_only=True), distance(), distance(results_only=True)] == [None, 25, 25]
    with pytest.raises(morris.InputError, match="results only"):
        distance(results_only=True, depth=True)


def test_what_cannot_be_done_is_refused(tmp_path):
    with pytest.raises(morris.ResourceError, match="too little memory"):
        morris.solve("nine", tmp_path, memory=2**20, progress=False)
    with pytest.raises(morris.InputError, match="no table 9-9"):
        morris.solve("three", tmp_path, tables=["9-9"])
    with pytest.raises(morris.InputError, match="must be one of fast, small"):
        morris.solve("three", tmp_path, compression="zip")
