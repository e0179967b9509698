"""Estimates how long a game's jobs take on several machines: python cluster/estimate.py --help."""

import argparse
import heapq
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from jobs import Game, Job

MACHINES = (1, 4, 16, 64)


@dataclass(frozen=True)
class Work:
    """The time that one job takes on a machine, and the names of those that it waits for."""

    seconds: float
    needs: set[str]


def longest_paths(work: dict[str, Work]) -> dict[str, float]:
    """For each job, the time from its start to the end of all that wait for it. Each must follow its needs."""
    paths = {name: each.seconds for name, each in work.items()}
    for name, each in reversed(work.items()):
        for needed in each.needs:
            paths[needed] = max(paths[needed], work[needed].seconds + paths[name])
    return paths


def finish_time(work: dict[str, Work], machines: int) -> float:
    """When all is done, if each free machine takes the ready job that has the longest path before it."""
    paths = longest_paths(work)
    waiting = sorted(work, key=lambda name: -paths[name])
    running: list[tuple[float, str]] = []
    done: set[str] = set()
    now = 0.0
    while waiting or running:
        ready = [name for name in waiting if work[name].needs <= done]
        for name in ready[: machines - len(running)]:
            waiting.remove(name)
            heapq.heappush(running, (now + work[name].seconds, name))
        now, finished = heapq.heappop(running)
        done.add(finished)
    return now


def measured_seconds(records: Path) -> dict[str, float]:
    """The processor time of each job that has a record, by its step and name."""
    seconds = {}
    for record in records.glob("*.jsonl"):
        step, _ = record.name.split("-", 1)
        for line in record.read_text().splitlines():
            printed = json.loads(line)
            # The record of a run that was killed may end in an error.
            if "error" not in printed:
                seconds[f"{step} {printed['job']}"] = printed["processor_seconds"]
    return seconds


def correction(guessed: dict[str, float], measured: dict[str, float]) -> float:
    """How many times as long as their guesses the measured jobs took. It is 1 if there are none."""
    known = guessed.keys() & measured.keys()
    return sum(measured[name] for name in known) / sum(guessed[name] for name in known) if known else 1.0


def all_work(game: Game, measured: dict[str, float], cores: int) -> dict[str, Work]:
    """Every job of a game whose directory is empty. One that has not been measured takes a corrected guess."""
    work = {}
    makers: dict[str, str] = {}
    for step in ("solve", "verify") if game.verify else ("solve",):
        jobs = {f"{step} {entry['name']}": Job.from_json(entry) for entry in game.plan(step, must_fit=False)}
        factor = correction({name: job.seconds for name, job in jobs.items()}, measured)
        for name, job in jobs.items():
            needs = {f"solve {needed}" for needed in job.needs} | {makers[file] for file in job.reads}
            # Even the smallest jobs keep two cores busy.
            busy_cores = min(cores, max(job.threads, 2))
            work[name] = Work(measured.get(name, factor * job.seconds) / busy_cores, needs)
            makers.update(dict.fromkeys(job.files, name))
    return work


def main() -> None:
    """Prints the estimates for the game on the command line."""
    parser = argparse.ArgumentParser(description="Estimates how long a game's jobs take on several machines.")
    parser.add_argument("--rules", default="nine")
    parser.add_argument("--records", type=Path, help="the folder in which a run has left the times of its jobs")
    parser.add_argument("--cores", type=int, default=2, help="the cores of each machine (default: 2)")
    parser.add_argument("--morris", default="morris", help="the command (default: morris)")
    for option in ("depth", "distance", "results_only", "verify"):
        flag = "--" + option.replace("_", "-")
        parser.add_argument(flag, action="store_true", help=f"as with the setting {option}=yes")
    settings = vars(parser.parse_args())
    records, cores = settings.pop("records"), settings.pop("cores")
    if cores < 1 or (records and not records.is_dir()):
        parser.error("--cores must be at least 1, and --records must name a folder")

    measured = measured_seconds(records) if records else {}
    with tempfile.TemporaryDirectory() as empty:
        work = all_work(Game.from_settings({**settings, "db": empty}), measured, cores)
    print(f"{len(work)} jobs, {len(work.keys() & measured.keys())} of them measured, on machines of {cores} cores")
    print(f"critical path  {max(longest_paths(work).values()) / 60:10.1f} min")
    for machines in MACHINES:
        print(f"{machines:2} at a time   {finish_time(work, machines) / 60:10.1f} min")


if __name__ == "__main__":
    main()
