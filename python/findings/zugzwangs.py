"""Claim 6: it can be a disadvantage to have the move."""

import morris
import page
from study import RULES, Study

_MUTUAL = morris.Choices(phase=["moving", "flying"], result="loss", where=["swapped=loss", "possible=yes"])
_CAN_MOVE = ["mover.slides>0", "waiter.slides>0"]


def examine(study: Study) -> str:
    """Draws a mutual zugzwang with the fewest stones, and gives their numbers."""
    counts = {
        "All": study.db.count(RULES, **_MUTUAL),
        "Neither side is blocked yet": study.db.count(RULES, **(_MUTUAL | {"where": [*_MUTUAL["where"], *_CAN_MOVE]})),
    }
    by_stones = {title: _by_stones(count) for title, count in counts.items()}
    stones = sorted(by_stones["All"])
    rows = [[str(number), *(f"{found.get(number, 0):,}" for found in by_stones.values())] for number in stones]
    rows.append(["any", *(f"{count.total.losses:,}" for count in counts.values())])

    tables = [tally.table for tally in counts["Neither side is blocked yet"].tables if tally.losses]
    smallest = min(tables, key=lambda table: sum(morris.tables(RULES)[table]))
    choices = _MUTUAL | {"tables": smallest, "where": [*_MUTUAL["where"], *_CAN_MOVE]}
    example = next(study.db.scan(RULES, batch=1, **choices)).positions[0]
    (study.docs / "findings/zugzwang.svg").write_text(example._repr_svg_() + "\n", encoding="utf-8")
    table = page.table(["Stones on the board", *counts], rows)
    return f"{table}\n\n![A mutual zugzwang](findings/zugzwang.svg)\n\nWhoever is to move loses: `{example}`."


def _by_stones(count: morris.Count) -> dict[int, int]:
    found: dict[int, int] = {}
    for tally in count.tables:
        if tally.losses:
            stones = sum(morris.tables(RULES)[tally.table])
            found[stones] = found.get(stones, 0) + tally.losses
    return found
