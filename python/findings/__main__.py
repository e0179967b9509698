"""Puts the rule books' claims to the test, and writes the figures and charts into docs/findings.md."""

import argparse
from pathlib import Path

import double_mills
import hurry
import morris
import page
import points
import sizes
import starts
import zugzwangs
from study import Study

CLAIMS = {
    1: points.examine,
    2: hurry.examine,
    3: double_mills.examine,
    4: sizes.examine,
    5: starts.examine,
    6: zugzwangs.examine,
}


def main() -> None:
    """Examines the claims that the arguments name."""
    parser = argparse.ArgumentParser(prog="python python/findings", description=__doc__)
    parser.add_argument("--claim", type=int, choices=CLAIMS, action="append", help="only this claim (may be repeated)")
    parser.add_argument("--db", help="the directory of tables (default: the command's)")
    parser.add_argument("--seed", type=int, default=0, help="which samples to draw")
    parser.add_argument("--docs", type=Path, default=Path(__file__).parents[2] / "docs", help="the manual's directory")
    arguments = parser.parse_args()
    try:
        study = Study(morris.Database(arguments.db), arguments.seed, arguments.docs)
        for claim in arguments.claim or CLAIMS:
            figures = CLAIMS[claim](study)
            page.replace_figures(study.docs / "findings.md", claim, figures)
            print(f"Claim {claim}\n\n{figures}\n", flush=True)
    except (morris.MorrisError, page.PageError, OSError) as error:
        parser.exit(1, f"error: {error}\n")


main()
