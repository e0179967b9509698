import json
import os
import random
import subprocess

import pytest

import morris

SMALL = "five,stones=4"
LIMITED = "five,stones=4,no-capture-limit=6"
PASSING = "three,blocked=pass"
PLAIN = "five,double-mill=2,stones=5:3"
# Its tables after the placing phase are also those of `nine`.
ENDGAMES = "nine,stones=4"


@pytest.fixture(scope="session")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables")
    for rules in "three", SMALL, PASSING:
        morris.solve(rules, path, depth=True, distance=True, progress=False)
    for rules in LIMITED, PLAIN:
        morris.solve(rules, path, progress=False)
    morris.solve(ENDGAMES, path, results_only=True, progress=False)
    return morris.Database(path)


@pytest.fixture
def command(db):
    """Runs the command on the same tables, and gives the JSON of each line."""
    if "MORRIS" not in os.environ:
        pytest.skip("MORRIS does not name the command")

    def run(*arguments, stdin=""):
        words = [os.environ["MORRIS"], *arguments, "--json", "--db", db.path]
        output = subprocess.run(words, input=stdin, capture_output=True, text=True, check=True).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run


def random_positions(rules, count, seed=0):
    """The positions of random games, to their ends."""
    rng = random.Random(seed)
    positions = [morris.Position(rules=rules)]
    while len(positions) < count:
        moves = positions[-1].moves()
        positions.append(positions[-1].play(rng.choice(moves)) if moves else positions[0])
    return positions
