"""The tables of the page, which stand between marks in its text."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


class PageError(Exception):
    """A page of the manual is not as this script needs it."""


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """A Markdown table. The columns after the first `text_columns` hold numbers."""
    rule = "|" + "---|" * text_columns + "--:|" * (len(header) - text_columns)
    first, *rest = (f"| {' | '.join(cells)} |" for cells in [header, *rows])
    return "\n".join([first, rule, *rest])


def replace_figures(path: Path, claim: int, figures: str) -> None:
    """Puts `figures` between a claim's two marks, in place of what is there."""
    begin, end = f"<!-- figures of claim {claim} -->", "<!-- end of figures -->"
    text = path.read_text(encoding="utf-8")
    old = re.search(f"{re.escape(begin)}.*?{re.escape(end)}", text, re.DOTALL)
    if old is None:
        raise PageError(f"{path} lacks the marks {begin} and {end}")
    path.write_text(f"{text[: old.start()]}{begin}\n{figures}\n{end}{text[old.end() :]}", encoding="utf-8")
