"""`bunny census`, as a whole process, against its targets and the published tree counts."""

import json
import sys
from collections import Counter

from benchmarks.measure import Run, bunny, heading, row

# For 1, 2, 3... holes: the trees that one check a round clears, and the others.
# OEIS A130131 and A130132.
ONE_CHECK = (1, 1, 1, 2, 3, 6, 11, 23, 47, 105, 231, 532, 1224, 2872, 6739, 15955)
MORE_CHECKS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 4, 19, 77, 287, 1002, 3365)
SECONDS, LEAST_SPEED_UP = 60, 1.7


def agrees(run: Run, sizes: range) -> bool:
    rows = map(json.loads, run.output.splitlines())
    found = Counter((row["holes"], row["checks"] == 1) for row in rows)
    published = Counter({(holes, True): ONE_CHECK[holes - 1] for holes in sizes})
    published.update({(holes, False): MORE_CHECKS[holes - 1] for holes in sizes})
    return run.code == 0 and found == published


def measure(arguments: str, sizes: range, repeats: int = 1) -> tuple[float, bool]:
    run = bunny("census", *arguments.split(), "--json", repeats=repeats)
    agreed = agrees(run, sizes)
    row(f"`{arguments}`", run.output.count("\n"), run.seconds, round(run.megabytes), agreed)
    return run.seconds, agreed


def main() -> int:
    heading("`bunny census`", "Boards", "Seconds", "MB, largest process", "Counts agree")
    seconds, agreed = zip(
        measure("trees:1..15 --any --jobs 2", range(1, 16)),
        measure("trees:16 --any --jobs 1", range(16, 17), repeats=3),
        measure("trees:16 --any --jobs 2", range(16, 17), repeats=3),
        strict=True,
    )
    speed_up = seconds[1] / seconds[2]
    print(f"\nTwo jobs are {speed_up:.2f} times as fast as one.")
    return 0 if all(agreed) and seconds[2] <= SECONDS and speed_up >= LEAST_SPEED_UP else 1


if __name__ == "__main__":
    sys.exit(main())
