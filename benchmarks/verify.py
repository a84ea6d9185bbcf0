"""`bunny verify`, as a whole process, against its targets."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import bunny, heading, row

LONG = 100_000
# The arguments, the exit code, and the targets in seconds and megabytes.
CASES = (
    ("100 sweep", 0, 0.5, 300),
    ("100 bounce", 1, 0.5, 300),
    ("100 sweep --engine z3", 0, 3, 300),
    ("100 bounce --engine z3", 1, 3, 300),
    (f"{LONG} sweep", 0, 5, 300),
    (f"{LONG} sweep --json", 0, 5, 300),
    (f"{LONG} 2..N-1,2..N-1", 1, 5, 300),
    (f"{LONG} 2..N-1,2..N-1 --json", 1, 5, 300),
    (f"{LONG} bounce", 1, 5, 300),
    (f"{LONG} sweep --bunny stay", 1, 5, 300),
    (f"{LONG} sweep --bunny flee", 0, 5, 300),
    (f"{LONG} @every-round.txt", 0, 5, 300),
)


def main() -> int:
    heading("`bunny verify`", "Verdict", "Seconds", "MB", "Target, s", "Met")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        holes = [*range(2, LONG), *range(LONG - 1, 1, -1)]
        Path(folder, "every-round.txt").write_text("\n".join(map(str, holes)))
        for arguments, code, seconds, megabytes in CASES:
            words = [word.replace("@", f"@{folder}/") for word in arguments.split()]
            run = bunny("verify", *words, repeats=3)
            met = run.code == code and run.seconds <= seconds and run.megabytes <= megabytes
            all_met &= met
            row(f"`{arguments}`", run.verdict, run.seconds, round(run.megabytes), seconds, met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
