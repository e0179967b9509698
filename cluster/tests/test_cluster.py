"""The Snakefile under real Snakemake. MORRIS names the command."""

import os
import subprocess
from pathlib import Path

import pytest

from attempts import shortages
from estimate import Work, correction, finish_time, longest_paths, measured_seconds
from jobs import Game
from tasks import plan_tasks, save_tasks, saved_tasks

CLUSTER = Path(__file__).parent.parent
MORRIS = os.environ["MORRIS"]
RULES = "five,stones=4,same-stone=no"

# Kills the first job that solves 4-4, and leaves half a file as a killed job may.
KILLER = """#!/bin/sh
case "$*" in *solve*"--job 4-4")
  if mkdir "{folder}/killed" 2>/dev/null; then
    "{morris}" "$@" &
    kill -KILL $!
    echo half > "{db}/board16-noflying-resting/4-4.results.0123456789.partial"
    wait $!
    exit
  fi
esac
exec "{morris}" "$@"
"""


def morris(db, *args):
    return subprocess.run([MORRIS, *args, "--db", db, "--rules", RULES], capture_output=True, check=True).stdout


def snakemake(folder, *options, **settings):
    config = [f"{name}={value}" for name, value in {"rules": RULES, "morris": MORRIS, **settings}.items()]
    command = ["snakemake", "--snakefile", CLUSTER / "Snakefile", "--cores", "2", *options, "--config", *config]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def test_a_run_with_a_killed_job_gives_the_digests_of_a_plain_solve_and_a_second_run_mends_damage(tmp_path):
    db, plain, killer = tmp_path / "my tables", tmp_path / "plain", tmp_path / "killer"
    killer.write_text(KILLER.format(folder=tmp_path, db=db, morris=MORRIS))
    killer.chmod(0o755)
    run = snakemake(tmp_path, db=db, depth="yes", morris=killer)
    assert run.returncode == 0, run.stdout
    assert "Trying to restart" in run.stdout
    assert not list(db.glob("*/*.partial"))
    morris(plain, "solve", "--depth")
    assert morris(db, "check", "--digests") == morris(plain, "check", "--digests")

    records = db / "jobs" / f"{RULES}--depth"
    assert {"solve 4-4", "verify 8+0-0", "verify 0+4-4"} <= measured_seconds(records).keys()
    damaged = db / "board16-noflying-resting/4-3.plies"
    damaged.write_bytes(damaged.read_bytes()[:-1])
    before = {file: file.read_bytes() for file in records.iterdir()}
    assert "solve-" in snakemake(tmp_path, "--dry-run", db=db, depth="yes").stdout
    assert {file: file.read_bytes() for file in records.iterdir()} == before
    assert snakemake(tmp_path, db=db, depth="yes").returncode == 0
    assert morris(db, "check", "--digests") == morris(plain, "check", "--digests")
    assert max(records.glob("*.jsonl"), key=lambda record: record.stat().st_mtime).name.startswith("verify")


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"rules": "ten"}, '"ten"'), ({"dept": "yes"}, "unknown setting 'dept'"), ({"verify": "maybe"}, "yes or no")],
)
def test_bad_settings_are_named(tmp_path, settings, message):
    run = snakemake(tmp_path, db=tmp_path / "tables", **settings)
    assert run.returncode != 0
    assert message in run.stdout


@pytest.mark.parametrize(
    ("settings", "metrics"),
    [
        ({}, {"results", "distances"}),
        ({"results_only": "yes"}, {"results"}),
        ({"depth": "yes"}, {"results", "plies"}),
        ({"rules": RULES}, {"results"}),
    ],
)
def test_the_proof_is_planned_for_what_the_solve_stores(tmp_path, settings, metrics):
    game = Game.from_settings({"db": tmp_path, "rules": "three", "morris": MORRIS, **settings})
    written = {file for job in game.plan("solve") for file in job["files"]}
    assert {file.rpartition(".")[2] for file in written} == metrics
    assert {file for job in game.plan("verify") for file in job["reads"]} == written


def test_more_machines_help_until_the_critical_path_is_left():
    work = {"a": Work(1, set()), "b": Work(4, {"a"}), "c": Work(2, {"a"}), "d": Work(2, {"a"}), "e": Work(1, {"b"})}
    assert longest_paths(work) == {"a": 6, "b": 5, "c": 2, "d": 2, "e": 1}
    assert [finish_time(work, machines) for machines in (1, 2, 64)] == [10, 6, 6]


def test_measured_jobs_correct_the_guesses_for_the_others():
    guessed = {"a": 1, "b": 3, "c": 100}
    assert [correction(guessed, {"a": 3, "b": 5, "other": 7}), correction(guessed, {})] == [2, 1]


def test_a_job_on_another_machine_finds_its_task_whatever_other_runs_have_saved(tmp_path):
    game = Game.from_settings({"db": tmp_path, "rules": "three", "morris": MORRIS})
    tasks = plan_tasks(game)
    assert not list(tmp_path.iterdir())
    save_tasks(game, tasks)
    save_tasks(game, {})
    assert saved_tasks(game) == tasks


@pytest.mark.parametrize(
    ("ending", "shortage"),
    [
        ("", "memory"),
        ("exit 137 \n", "memory"),
        ('exit 4 {"error":{"kind":"io","message":"too little memory: the solve needs 9 MiB"}}\n', "memory"),
        ("terminated\n", "time"),
        ('exit 4 {"error":{"kind":"io","message":"too little disk"}}\n', None),
        ('exit 1 {"error":{"kind":"damaged","message":"verification failed"}}\n', None),
    ],
)
def test_a_retry_gets_more_only_of_what_has_run_out(tmp_path, ending, shortage):
    notes = tmp_path / "notes"
    notes.write_text(f"started\nexit 137 of an earlier run\nstarted\n{ending}")
    assert [shortages(notes, attempt) for attempt in (1, 2)] == [[], [shortage]]
