"""Claim 5: perfect play is a draw."""

import re
from pathlib import Path

import morris
import page
from study import Study

# A row of the manual's table of games solved: the rules in backticks, and then what the start is worth.
_SOLVED_GAME = re.compile(r"^\| `([^`]+)`[^|]*\| (draw|White wins|Black wins)", re.MULTILINE)
_VERDICTS = {None: "draw", "white": "White wins", "black": "Black wins"}


def examine(study: Study) -> str:
    """Gives the rule sets of each result."""
    starts = _recorded(study.docs / "verification.md")
    for rules, verdict in _probed(study.db).items():
        if starts.setdefault(rules, verdict) != verdict:
            raise page.PageError(f"{rules}: the manual has {starts[rules]!r}, and {study.db.path} has {verdict!r}")
    rows = []
    for verdict in _VERDICTS.values():
        if games := [f"`{rules}`" for rules in starts if starts[rules] == verdict]:
            rows.append([verdict, f"{len(games)} of {len(starts)}", ", ".join(games)])
    return page.table(["Perfect play", "Rule sets", "Which"], rows, text_columns=3)


def _recorded(path: Path) -> dict[str, str]:
    rows = _SOLVED_GAME.findall(path.read_text(encoding="utf-8"))
    if not rows:
        raise page.PageError(f"{path} has no table of the games solved")
    return {morris.Position(rules=rules).rules: verdict for rules, verdict in rows}


def _probed(db: morris.Database) -> dict[str, str]:
    starts = {}
    for rules in db.games():
        try:
            starts[rules] = _VERDICTS[db.probe(rules=rules).winner]
        except morris.MissingError:
            print(f"{rules} is left out, as it is solved only in part")
    return starts
