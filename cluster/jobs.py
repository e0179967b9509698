"""A game to be solved, and the jobs that `morris` lists for it."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

CONTENT_FLAGS = {"depth": "--depth", "distance": "--distance", "results_only": "--results-only"}
SETTINGS = {"db", "rules", "verify", "morris", *CONTENT_FLAGS}
# Jobs run on other machines, so the memory of the one that plans is no limit.
ANY_MEMORY = "1000TB"


@dataclass(frozen=True)
class Job:
    """One entry of `morris solve --plan --json` or `morris verify --plan --json`."""

    name: str
    memory: int
    threads: int
    seconds: float
    needs: list[str]
    files: list[str]
    reads: list[str]

    @classmethod
    def from_json(cls, entry: Mapping[str, Any]) -> Self:
        """A job of either kind. Those of a solve have `needs` and `files`, and those of a proof have `reads`."""
        lists = (entry.get(field, []) for field in ("needs", "files", "reads"))
        return cls(entry["name"], entry["memory"], entry["threads"], entry["seconds"], *lists)


@dataclass(frozen=True)
class Game:
    """What to solve, where to store it, and with which program."""

    db: Path
    rules: str
    content: tuple[str, ...]
    verify: bool
    morris: Path

    @classmethod
    def from_settings(cls, settings: Mapping[str, object]) -> Self:
        """The game that Snakemake's `--config` describes."""
        if unknown := settings.keys() - SETTINGS:
            raise SystemExit(f"error: unknown setting {min(unknown)!r}; the settings are {', '.join(sorted(SETTINGS))}")
        if "db" not in settings:
            raise SystemExit("error: name a directory that all machines see, as in --config db=/nfs/tables")
        program = str(settings.get("morris", "morris"))
        if not (morris := shutil.which(program)):
            raise SystemExit(f"error: cannot find {program!r}; name the command, as in --config morris=/nfs/morris")
        return cls(
            db=Path(str(settings["db"])).absolute(),
            rules=str(settings.get("rules", "nine")),
            content=tuple(flag for name, flag in CONTENT_FLAGS.items() if _is_on(settings, name, default=False)),
            verify=_is_on(settings, "verify", default=True),
            morris=Path(morris).absolute(),
        )

    @property
    def records(self) -> Path:
        """The folder with the plan, and with what each finished job has printed."""
        return self.db / "jobs" / "".join([self.rules, *self.content])

    def command(self, step: str) -> list[str]:
        """The words of a `morris` command about this game. Only a solve is told what to store."""
        content = self.content if step == "solve" else ()
        return [str(self.morris), step, "--quiet", "--db", str(self.db), "--rules", self.rules, *content]

    def plan(self, step: str, *, must_fit: bool = True) -> list[dict[str, Any]]:
        """The jobs that are left of the `step`, which is `solve` or `verify`, as JSON.

        If it `must_fit`, a solve for which the directory's disk is too small is refused.
        """
        plan = self._plan("solve", ["--memory", ANY_MEMORY], must_fit=must_fit and step == "solve")
        if step == "verify":
            # The proof must be planned for the distances that a solve stores unasked, too.
            unasked = ["--distance"] if plan["distances"] and "--distance" not in self.content else []
            plan = self._plan("verify", [*self.content, *unasked], must_fit=must_fit)
        return list(plan["jobs"])

    def _plan(self, step: str, options: list[str], *, must_fit: bool) -> dict[str, Any]:
        run = subprocess.run([*self.command(step), *options, "--plan", "--json"], stdout=subprocess.PIPE, check=False)
        plan: dict[str, Any] = json.loads(run.stdout)
        if "error" in plan and (must_fit or "jobs" not in plan):
            raise SystemExit(f"error: {plan['error']['message']}")
        return plan


def _is_on(settings: Mapping[str, object], name: str, *, default: bool) -> bool:
    text = str(settings.get(name, default)).lower()
    if text not in {"yes", "true", "no", "false"}:
        raise SystemExit(f"error: the setting {name} must be yes or no, and not {text!r}")
    return text in {"yes", "true"}
