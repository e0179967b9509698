"""What the failed attempts at a task were short of, by the notes that the Snakefile has them write."""

from pathlib import Path

# An attempt writes the first of these lines. It then writes the second, or `exit` with a status and a message.
STARTED = "started"
TERMINATED = "terminated"
# The statuses of a command that the system has killed, or that has aborted because it was refused memory.
OUT_OF_MEMORY = ("exit 137 ", "exit 134 ")


def shortages(notes: Path, attempt: int) -> list[str | None]:
    """For each attempt before this one, counted from 1: `memory`, `time`, or None if it failed in another way."""
    if attempt == 1 or not notes.exists():
        return []
    endings = notes.read_text().split(f"{STARTED}\n")[1:]
    return [_shortage(ending) for ending in endings[1 - attempt :]]


def _shortage(ending: str) -> str | None:
    # A scheduler asks a job to end when its time is up, and kills it without a word when its memory is.
    if TERMINATED in ending or ending.startswith("exit 143 "):
        return "time"
    if not ending or ending.startswith(OUT_OF_MEMORY) or "too little memory" in ending:
        return "memory"
    return None
