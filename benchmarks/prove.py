"""`bunny prove`, as a whole process, against its targets. Needs `lean` on the PATH."""

import subprocess
import sys
import time
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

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
_DIAGONAL = "{i, N/2+i+1} for i in 1..N/2-1, {i, N/2+i+1} for i in N/2-1..1"
# With several checks: the strategy, its options, and the target in seconds. Each is proved.
WIDER_CASES = (
    ("{i, i+1} for i in 1..N-1", "--bunny stay", 3),
    ("{1, i} for i in 3..N, {1, i} for i in N..3", "--on cycle --from 4", 3),
    ("{1, i, i+1} for i in 2..N-1", "--on cycle --bunny stay --from 4", 3),
    ("{i, i+1, i+2} for i in 1..N-2", "--jump 1,2 --from 4", 20),
    (_DIAGONAL, "--on grid:2xC --from 6", 20),
    ("double-sweep", "", 20),
)
_LEAN_TARGET = 60


def _lean_seconds(strategy: str, options: list[str]) -> float:
    """How long Lean takes to accept the export, or infinity if it does not."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "Claim.lean"
        bunny("prove", strategy, *options, "--json", "--lean", str(path))
        started = time.perf_counter()
        checked = subprocess.run(["lean", path], capture_output=True, check=False)
        return time.perf_counter() - started if checked.returncode == 0 else inf


def main() -> int:
    heading("Strategy", "Holds for", "Seconds", "Target", "Met")
    all_met = True
    for name, strategy, expected, target in CASES:
        run = bunny("prove", strategy, "--json", repeats=3)
        holds_for = run.json["holds_for"]
        met = holds_for == expected and run.seconds <= target
        all_met &= met
        row(name, holds_for, run.seconds, target, met)
    print()
    heading("Strategy", "Options", "Seconds", "Target", "Lean, seconds", "Met")
    for strategy, options, target in WIDER_CASES:
        run = bunny("prove", strategy, *options.split(), "--json", repeats=3)
        lean = _lean_seconds(strategy, options.split())
        met = run.json["verdict"] == "proved" and run.seconds <= target and lean <= _LEAN_TARGET
        all_met &= met
        row(f"`{strategy}`", options, run.seconds, target, lean, met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
