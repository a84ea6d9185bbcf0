"""Time and memory of each command at its usual size, and at ten times that."""

import os
import random
import tempfile
from pathlib import Path

from benchmarks.measure import BUNNY, heading, row, run_once

CLASS_SIZE = 500
# The arguments, and the size that stands for SIZE. Some commands read a file of the one before.
CASES = (
    ("verify SIZE sweep", 100),
    ("verify SIZE sweep --proof SIZE.json", 100_000),
    ("check SIZE.json", 100_000),
    ("verify SIZE bounce", 100_000),
    ("verify SIZE sweep --bunny flee", 100_000),
    ("verify SIZE sweep --engine z3", 40),
    ("verify SIZE sweep --plot plot.png", 100),
    ("verify SIZE sweep --html page.html", 100),
    ("verify SIZE sweep --lean Claim.lean", 100),
    ("verify 5 --each class-SIZE.txt", CLASS_SIZE),
    ("search SIZE --proof SIZE.json", 10_000),
    ("check SIZE.json", 10_000),
    ("search SIZE -k 2 --proof SIZE.json", 100),
    ("check SIZE.json", 100),
    ("search grid:4xSIZE", 10),
    ("verify SIZE sweep --poison 2 --hunter walk", 10_000),
    ("verify SIZE sweep --jump 1,2", 10_000),
    ("search SIZE --explain", 1000),
    ("hunters grid:10xSIZE --time-limit 5", 10),
    ("hunters SIZE --within 10 --time-limit 5", 10),
    ("board SIZE", 10_000),
    ("prove (1..N,N-1..2)xSIZE", 10),
    ("odds SIZE sweep stride argmax", 100),
    ("odds SIZE sweep --overlook 0.1 --by 100", 100),
    ("optimize SIZE --time-limit 5", 100),
    ("duel SIZE --by 5 --time-limit 5", 50),
    ("play SIZE --html page.html", 100),
    ("census cycle:3..SIZE --any", 100),
)


def write_class(pupils: int) -> None:
    """A file with a random sequence of six rounds for each pupil."""
    chance = random.Random(pupils)
    lines = [f"Pupil {number}: {chance.choices(range(1, 6), k=6)}" for number in range(pupils)]
    Path(f"class-{pupils}.txt").write_text("\n".join(lines))


def main() -> None:
    heading("`bunny`", "SIZE", "Seconds", "MB", "At 10 × SIZE: seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_class(CLASS_SIZE)
        write_class(10 * CLASS_SIZE)
        for arguments, size in CASES:
            cells: list[object] = []
            for times in (1, 10):
                words = arguments.replace("SIZE", str(size * times)).split()
                run = run_once([BUNNY, *words], read=False)
                seconds = f"{run.seconds:.2f}"
                if run.code not in (0, 1):
                    seconds += f", {run.verdict}"
                cells += [seconds, round(run.megabytes)]
            row(f"`{arguments}`", f"{size:,}", *cells)


if __name__ == "__main__":
    main()
