"""`bunny verify` of a user's code, as a whole process, against its targets."""

import contextlib
import shlex
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import bunny, heading, row

FILES = {
    "hunt.py": """
import random

def sweep(n):
    return [*range(2, n), *range(n - 1, 1, -1)]

def endless(n):
    while True:
        yield from sweep(n)

def three_free_checks(n):
    return [random.randint(1, 10) for _ in range(3)] + sweep(n)

def find(n, check):
    for hole in sweep(n):
        if check(hole):
            return hole

def bounce(t, n):
    return 1 + min(t % (2 * n - 2), -t % (2 * n - 2))
""",
    "hunt.js": """
const n = Number(process.env.BUNNY_HOLES);
for (let hole = 2; hole < n; hole++) console.log(hole);
for (let hole = n - 1; hole > 1; hole--) console.log(hole);
""",
}
# The arguments, the exit code, and the target in seconds.
CASES = (
    ("100 --python hunt.py:sweep", 0, 1),
    ("100 --python hunt.py:find --look check", 0, 1),
    ("100 --python hunt.py:bounce --per-round", 3, 1),
    ("100 --python hunt.py:three_free_checks", 0, 10),
    # A program's second run waits for the clock's next second.
    ("100 --run 'node hunt.js'", 0, 2),
    ("3..200 --python hunt.py:sweep", 0, 5),
    ("3..200 --python hunt.py:endless", 0, 5),
    ("3..200 --python hunt.py:find --look check", 0, 5),
    ("3..200 --python hunt.py:bounce --per-round", 3, 5),
)


def main() -> int:
    heading("`bunny verify`", "Verdict", "Seconds", "Target, s", "Met")
    all_met = True
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text)
        for arguments, code, seconds in CASES:
            run = bunny("verify", *shlex.split(arguments), repeats=3)
            met = run.code == code and run.seconds <= seconds
            all_met &= met
            row(f"`{arguments}`", run.verdict, run.seconds, seconds, met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
