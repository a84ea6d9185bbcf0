"""`bunny search` beside `foxhole64_solver` of the public project alfille/foxholes.

With several checks the peer can miss moves: it calls `hex:3x3` with 3 checks unsolvable, although 8
rounds win. So its rounds are shown, and not relied on.
"""

import argparse
import re
import statistics
import sys

from benchmarks.measure import bunny, heading, row, run_once

# Our arguments, and the same game in the peer's.
CASES = {
    "grid:4x8 -k 3": "-g -l 8 -w 4 -v 3",
    "grid:5x6 -k 3": "-g -l 6 -w 5 -v 3",
    "grid:5x5 -k 4": "-g -l 5 -w 5 -v 4",
    "cycle:24 -k 2": "-c -l 24 -w 1 -v 2",
    "30 -k 2": "-g -l 30 -w 1 -v 2",
    "grid:6x6 -k 4": "-g -l 6 -w 6 -v 4",
    "grid:7x7 -k 4": "-g -l 7 -w 7 -v 4",
}
PEER_SECONDS, LEAST_MEAN_RATIO = 120, 20


def compare(peer: str) -> bool:
    heading("`bunny search`", "Rounds", "Seconds", "Peer's rounds", "Peer, s", "Times as fast")
    ratios = []
    for arguments, theirs in CASES.items():
        ours = bunny("search", *arguments.split(), "--json", repeats=3)
        other = run_once([peer, *theirs.split()], PEER_SECONDS)
        days = [int(day) for day in re.findall(r"Day\s*(\d+)\s*Move", other.output)]
        answer = "stopped" if other.code < 0 else max(days, default="no answer")
        ratios.append(other.seconds / ours.seconds if ours.code == 0 else 0)
        cells = (ours.json["rounds"], ours.seconds, answer, other.seconds, round(ratios[-1]))
        row(f"`{arguments}`", *cells)
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean: {mean:.0f} times as fast.")
    return min(ratios) > 1 and mean >= LEAST_MEAN_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, metavar="PATH", help="the peer's binary")
    return 0 if compare(parser.parse_args().peer) else 1


if __name__ == "__main__":
    sys.exit(main())
