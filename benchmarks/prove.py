"""`bunny prove`, as a whole process, against its targets."""

import sys

from benchmarks.measure import bunny, heading, row

_NEAR_MISSES = ", ".join(f"{3 + at}..N-{2 + at}, N-{4 + at}..{3 + at}" for at in range(9))
_TURNING = ", ".join(f"{100 + 37 * at}..N-{900 - 31 * at}" for at in range(18))
# A name, the strategy, the N for which it holds, and the target in seconds.
CASES = (
    ("`sweep`", "sweep", "every N", 2),
    ("`two-pass`", "two-pass", "even N", 2),
    ("`2..N-1, 2..N-1`", "2..N-1, 2..N-1", "odd N", 2),
    ("`bounce`", "bounce", "no N", 2),
    ("`2..999, 999..2`", "2..999, 999..2", "N = 999, 1000", 2),
    ("20 sweeps, the last two win", f"{_NEAR_MISSES}, 2..N-1, N-1..2", "every N from 13", 10),
    ("20 sweeps, 18 of which turn round", f"{_TURNING}, 2..N-1, N-1..2", "every N from 901", 10),
    ("20 sweeps of one parity", "(1..N, N-1..2) x10", "no N", 10),
)


def main() -> int:
    heading("Strategy", "Holds for", "Seconds", "Target", "Met")
    all_met = True
    for name, strategy, expected, target in CASES:
        run = bunny("prove", strategy, "--json", repeats=3)
        holds_for = run.json["holds_for"]
        met = holds_for == expected and run.seconds <= target
        all_met &= met
        row(name, holds_for, run.seconds, target, met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
