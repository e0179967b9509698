"""What the scheduler is given: each large job on its own, and small ones in groups."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from attempts import shortages
from jobs import Game, Job

# Jobs are grouped up to this much work on one core, since a scheduler takes seconds to start anything.
GROUP_SECONDS = 20
# The plan's times are rough, and a job that runs out of time is lost.
TIME_MARGIN = 10
LEAST_MINUTES = 10
# On a cluster, two processes of Snakemake's run beside each job and count against its memory.
SNAKEMAKE_MEGABYTES = 400
SAVED = "tasks.json"


@dataclass(frozen=True)
class Task:
    """Jobs of one step that run one after the other, once their `inputs` are there."""

    step: str
    jobs: list[Job]
    inputs: set[Path]
    record: Path

    @property
    def threads(self) -> int:
        """The threads that its largest job can use."""
        return max(job.threads for job in self.jobs)

    @property
    def attempts(self) -> Path:
        """The file in which its attempts note how they end, until one succeeds."""
        return self.record.with_suffix(".attempts")

    def megabytes(self, attempt: int) -> int:
        """The memory to ask for: what its largest job needs, and as much again for each attempt that had too little."""
        planned = SNAKEMAKE_MEGABYTES + math.ceil(max(job.memory for job in self.jobs) / 1e6)
        return planned * (1 + shortages(self.attempts, attempt).count("memory"))

    def minutes(self, attempt: int) -> int:
        """A limit on its time, which grows in the same way."""
        planned = LEAST_MINUTES + math.ceil(TIME_MARGIN * sum(job.seconds / job.threads for job in self.jobs) / 60)
        return planned * (1 + shortages(self.attempts, attempt).count("time"))


def plan_tasks(game: Game) -> dict[str, Task]:
    """The tasks that are left, by name. This writes nothing, so it may be called beside a run that is going on."""
    solving = _solving(game, [Job.from_json(entry) for entry in game.plan("solve")])
    proof = [Job.from_json(entry) for entry in game.plan("verify")] if game.verify else []
    return {task.record.stem: task for task in solving + _verifying(game, proof, solving)}


def save_tasks(game: Game, tasks: dict[str, Task]) -> None:
    """Adds tasks to the saved ones, which jobs on other machines read. Those of another run stay."""
    game.records.mkdir(parents=True, exist_ok=True)
    entries = {
        name: {"step": task.step, "jobs": [asdict(job) for job in task.jobs], "inputs": sorted(map(str, task.inputs))}
        for name, task in tasks.items()
    }
    whole = game.records / f"{SAVED}.{os.getpid()}.partial"
    whole.write_text(json.dumps(_saved_entries(game) | entries))
    whole.replace(game.records / SAVED)


def saved_tasks(game: Game) -> dict[str, Task]:
    """The tasks that runs have begun with."""
    tasks = {}
    for name, entry in _saved_entries(game).items():
        jobs = [Job.from_json(job) for job in entry["jobs"]]
        tasks[name] = Task(entry["step"], jobs, set(map(Path, entry["inputs"])), game.records / f"{name}.jsonl")
    return tasks


def _saved_entries(game: Game) -> dict[str, Any]:
    saved = game.records / SAVED
    return dict(json.loads(saved.read_text())) if saved.exists() else {}


def _solving(game: Game, jobs: list[Job]) -> list[Task]:
    # Jobs that are equally far from the end of the game cannot need each other, so any of them may share a task.
    levels: dict[str, int] = {}
    by_level: dict[int, list[Job]] = defaultdict(list)
    for job in jobs:
        levels[job.name] = max((levels[needed] + 1 for needed in job.needs), default=0)
        by_level[levels[job.name]].append(job)

    groups = [group for level in by_level.values() for group in _groups(sorted(level, key=lambda job: job.seconds))]
    records: dict[str, Path] = {}
    for group in groups:
        records.update(dict.fromkeys((job.name for job in group), _new_record(game, group)))
    return [
        Task("solve", group, {records[needed] for job in group for needed in job.needs}, records[group[0].name])
        for group in groups
    ]


def _verifying(game: Game, jobs: list[Job], solving: list[Task]) -> list[Task]:
    # A file that is there already is an input itself, so that a proof is made again if the file has changed.
    records = {file: task.record for task in solving for job in task.jobs for file in job.files}
    tasks = []
    for group in _groups(jobs):
        inputs = {records.get(file, game.db / file) for job in group for file in job.reads}
        tasks.append(Task("verify", group, inputs, game.records / f"verify-{group[0].name}.jsonl"))
    return tasks


def _groups(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    group: list[Job] = []
    for job in jobs:
        if group and sum(member.seconds for member in group) + job.seconds > GROUP_SECONDS:
            yield group
            group = []
        group.append(job)
    if group:
        yield group


def _new_record(game: Game, group: list[Job]) -> Path:
    # The tables say what is left to solve, so the record of an earlier run must not make a task seem done.
    names = (f"solve-{group[0].name}{f'_{number}' if number > 1 else ''}.jsonl" for number in count(1))
    return next(game.records / name for name in names if not (game.records / name).exists())
