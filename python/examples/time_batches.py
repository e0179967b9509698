"""Times the labelling of five million positions of the standard game: python time_batches.py DIRECTORY."""

import sys
import time

import morris

POSITIONS = 5_000_000


def main(directory: str) -> None:
    """Draws a uniform sample, and asks for its results and for those of all its moves, as arrays."""
    db = morris.Database(directory)
    began = time.perf_counter()
    sample = db.sample(POSITIONS, seed=1)
    boards, hands = sample.boards, sample.hands
    print(f"a sample of {len(boards):,} positions: {time.perf_counter() - began:.1f} s")

    began = time.perf_counter()
    db.results(boards, hands)
    print(f"their results: {time.perf_counter() - began:.1f} s")

    began = time.perf_counter()
    moves = db.move_values(boards, hands)
    print(f"the results of their {len(moves.results):,} moves: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
