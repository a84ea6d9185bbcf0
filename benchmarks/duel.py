"""`bunny duel` with its proof, and `bunny check`, as whole processes, against their targets."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import bunny, heading, row
from benchmarks.search import MOST_TIMES_THE_SEARCH

# The board, the time limit in seconds, and the target for the two bounds, in words and as a test.
TARGETS: list[tuple[int, int, str, Callable[[float, float], bool]]] = [
    (5, 10, "within 0.001", lambda least, most: most - least <= 0.001),
    *((holes, 60, "within 1%", lambda least, most: most <= 1.01 * least) for holes in (6, 7, 8)),
    (100, 60, "from 50.5 to 75.5", lambda least, most: least >= 50.5 and most <= 75.5),
]


def main() -> int:
    heading("Holes", "At least", "At most", "Seconds", "Seconds to check", "Target", "Met")
    misses = 0
    with TemporaryDirectory() as folder:
        proof = Path(folder) / "proof.json"
        for holes, seconds, target, is_close in TARGETS:
            run = bunny("duel", holes, "--time-limit", seconds, "--json", "--proof", proof)
            check = bunny("check", proof)
            bounds = run.json["at_least"], run.json["at_most"]
            is_checked = check.code == 0 and check.seconds <= MOST_TIMES_THE_SEARCH * run.seconds
            is_met = is_close(*bounds) and is_checked
            misses += not is_met
            times = f"{run.seconds:.1f}", f"{check.seconds:.1f}"
            row(holes, *(f"{bound:.5f}" for bound in bounds), *times, target, is_met)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
