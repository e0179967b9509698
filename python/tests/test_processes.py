"""Threads, forks and signals. Whatever could hang runs in a process of its own, with a generous deadline."""

import subprocess
import sys
import textwrap

import numpy as np
import pytest
from conftest import SMALL

import morris

PRELUDE = """
import multiprocessing, os, signal, sys, threading, warnings
import morris
warnings.simplefilter("ignore", DeprecationWarning)
# A process that a shell has started in the background ignores Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
db = morris.Database(sys.argv[1])
sample = db.sample(20_000, sys.argv[2])

def is_right(db):
    return (db.results(sample.boards, sample.hands, sys.argv[2]) == sample.results).all()

def in_child(test):
    if (pid := os.fork()) == 0:
        signal.alarm(120)
        os._exit(0 if test() else 1)
    return os.waitpid(pid, 0)[1] == 0
"""


@pytest.fixture
def run(db, tmp_path):
    def run(script):
        path = tmp_path / "script.py"
        path.write_text(PRELUDE + textwrap.dedent(script))
        done = subprocess.run([sys.executable, path, db.path, SMALL], capture_output=True, text=True, timeout=600)
        assert (done.returncode, done.stderr) == (0, "")

    return run


def test_children_and_grandchildren_of_a_fork_can_do_everything(run):
    run("""
        import tempfile

        def everything():
            with tempfile.TemporaryDirectory() as path:
                solved = morris.solve("three", path, progress=False).probe(rules="three").result == "win"
            return solved and is_right(db) and len(db.sample(100, sys.argv[2], played=True)) == 100

        assert everything()
        assert in_child(lambda: everything() and in_child(everything))
        assert everything()
    """)


def test_a_fork_is_safe_while_other_threads_are_at_work(run):
    run("""
        db = morris.Database(sys.argv[1], cache=0)
        done = threading.Event()

        def work():
            while not done.is_set():
                assert is_right(db)

        threads = [threading.Thread(target=work) for _ in range(3)]
        for thread in threads:
            thread.start()
        try:
            assert all(in_child(lambda: is_right(db)) for _ in range(10))
        finally:
            done.set()
    """)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_workers_of_a_data_loader_get_the_database_by_pickling(run, method):
    run(f"""
        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                assert pool.map(is_right, [db] * 4) == [True] * 4
    """)


def test_ctrl_c_stops_a_long_call_and_other_threads_run_meanwhile(run):
    # The thread can send its signal only if the call has let go of the interpreter, and the solve would take minutes.
    run("""
        import tempfile
        sys.setswitchinterval(1000)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        with tempfile.TemporaryDirectory() as path:
            try:
                morris.solve("nine,stones=6", path, progress=False)
                sys.exit("the solve was not stopped")
            except KeyboardInterrupt:
                assert not any(name.startswith("0-0+6-6") for _, _, names in os.walk(path) for name in names)
        assert is_right(db)
    """)


def test_ctrl_c_stops_a_batch(run):
    run("""
        many = sample.positions[list(range(len(sample))) * 100]
        sys.setswitchinterval(1000)
        started = threading.Event()
        threading.Thread(target=lambda: started.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
        try:
            started.set()
            db._tables.move_labels(many._batch, "plies")
            sys.exit("the batch was not stopped")
        except KeyboardInterrupt:
            assert is_right(db)
    """)


def test_the_number_of_threads_changes_no_answer(db):
    def draw(threads):
        morris.set_threads(threads)
        return db.sample(3000, SMALL, played=True).boards

    assert np.array_equal(draw(1), draw(5))
    morris.set_threads(None)
    with pytest.raises(morris.InputError, match="threads is 0"):
        morris.set_threads(0)
