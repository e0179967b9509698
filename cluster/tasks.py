"""What the scheduler is given: each large job on its own, and small ones in groups."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from jobs import Game, Job

# Jobs are grouped up to this much work on one core, since a scheduler takes seconds to start anything.
GROUP_SECONDS = 20
# The plan's times are rough, and a job that runs out of time is lost.
TIME_MARGIN = 10
LEAST_MINUTES = 10
# On a cluster, two processes of Snakemake's run beside each job and count against its memory.
SNAKEMAKE_MEGABYTES = 400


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
    def megabytes(self) -> int:
        """The memory to ask for, which its largest job decides."""
        return SNAKEMAKE_MEGABYTES + math.ceil(max(job.memory for job in self.jobs) / 1e6)

    @property
    def minutes(self) -> int:
        """A limit on its time."""
        return LEAST_MINUTES + math.ceil(TIME_MARGIN * sum(job.seconds / job.threads for job in self.jobs) / 60)


def plan_tasks(game: Game, *, afresh: bool) -> dict[str, Task]:
    """The tasks that are left, by name. The plan is made and saved if `afresh`, and else read."""
    saved = game.records / "plan.json"
    if afresh:
        plan = {"solve": game.plan("solve"), "verify": game.plan("verify") if game.verify else []}
        game.records.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(plan))
    plan = json.loads(saved.read_text())
    solving = _solving(game, [Job.from_json(entry) for entry in plan["solve"]])
    if afresh:
        # The tables say what is left to solve, whatever an earlier run has recorded.
        for task in solving:
            task.record.unlink(missing_ok=True)
    verifying = _verifying(game, [Job.from_json(entry) for entry in plan["verify"]], solving)
    return {task.record.stem: task for task in solving + verifying}


def _solving(game: Game, jobs: list[Job]) -> list[Task]:
    # Jobs that are equally far from the end of the game cannot need each other, so any of them may share a task.
    levels: dict[str, int] = {}
    by_level: dict[int, list[Job]] = defaultdict(list)
    for job in jobs:
        levels[job.name] = max((levels[needed] + 1 for needed in job.needs), default=0)
        by_level[levels[job.name]].append(job)

    groups = [group for level in by_level.values() for group in _groups(sorted(level, key=lambda job: job.seconds))]
    records = {job.name: _record(game, "solve", group) for group in groups for job in group}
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
        tasks.append(Task("verify", group, inputs, _record(game, "verify", group)))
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


def _record(game: Game, step: str, group: list[Job]) -> Path:
    return game.records / f"{step}-{group[0].name}.jsonl"
