"""`bunny census`, as a whole process, against its targets and the published tree counts."""

import json
import statistics
import sys
from collections import Counter

from benchmarks.measure import Run, bunny, heading, row

# For 1, 2, 3... holes: the trees that one check a round clears, and the others.
# OEIS A130131 and A130132.
ONE_CHECK = (1, 1, 1, 2, 3, 6, 11, 23, 47, 105, 231, 532, 1224, 2872, 6739, 15955)
MORE_CHECKS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 4, 19, 77, 287, 1002, 3365)
# The targets for two jobs: their time, and how many times as fast as one job they are.
SECONDS = 60
LEAST_SPEED_UP = 1.7
PAIRS_OF_RUNS = 5


def agrees(run: Run, sizes: range) -> bool:
    rows = map(json.loads, run.output.splitlines())
    found = Counter((row["holes"], row["checks"] == 1) for row in rows)
    published = Counter({(holes, True): ONE_CHECK[holes - 1] for holes in sizes})
    published.update({(holes, False): MORE_CHECKS[holes - 1] for holes in sizes})
    return run.code == 0 and found == published


def measure(family: str, jobs: int, sizes: range) -> tuple[float, bool]:
    run = bunny("census", family, "--any", "--jobs", jobs, "--json")
    agreed = agrees(run, sizes)
    row(f"`{family}`", jobs, run.output.count("\n"), run.seconds, agreed)
    return run.seconds, agreed


def main() -> int:
    heading("`bunny census --any`", "Jobs", "Boards", "Seconds", "Counts agree")
    _, smaller_agree = measure("trees:1..15", 2, range(1, 16))
    # One job and two jobs take turns, since a machine's speed drifts.
    runs = [measure("trees:16", jobs, range(16, 17)) for jobs in (1, 2) * PAIRS_OF_RUNS]
    seconds, agreed = zip(*runs, strict=True)
    one = statistics.median(seconds[::2])
    two = statistics.median(seconds[1::2])
    print(f"\nMedians: {one:.1f} s and {two:.1f} s. Two jobs are {one / two:.2f} times as fast.")
    met = two <= SECONDS and one / two >= LEAST_SPEED_UP
    return 0 if smaller_agree and all(agreed) and met else 1


if __name__ == "__main__":
    sys.exit(main())
