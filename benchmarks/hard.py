"""`bunny hunters` and `bunny search` on hard boards, beside another checkout and the peer."""

import argparse
import statistics
import sys
import tempfile
from math import inf
from pathlib import Path

import networkx as nx

from benchmarks import peer
from benchmarks.measure import Run, bunny, heading, row, run_once
from benchmarks.search import tree_with_edges

THIS_CHECKOUT = Path(__file__).parent.parent
# These should be so many times as fast as in the release, in the geometric mean. A run of the other
# checkout that reaches its limit counts with that time, so the true ratio is higher.
HARD = (
    "hunters cubic-30.txt",
    "hunters cubic-40.txt",
    "hunters grid:14x14",
    "hunters king:8x8",
    "hunters knight:8x8",
    "search 100 --poison 1",
)
LEAST_MEAN_RATIO, SECONDS_FOR_HARD = 5, 30
# These should not be slower than in the release, beyond the noise.
QUICK = (
    "hunters binary-tree:6",
    "hunters tree-250.txt",
    "hunters sparse-60.txt",
    "hunters grid:10x10",
    "search 100 -k 2",
    "search grid:8x8 -k 5",
    "search tree-45.txt -k 2",
    "search grid:4x5 --bunny flee",
)
LEAST_QUICK_RATIO = 0.8
# These were out of reach. Each has the most by which its bounds may differ after the time.
LARGE = {
    "hunters grid:16x16": 0,
    "hunters grid:20x20": 0,
    "hunters grid:30x30": 0,
    "hunters hypercube:8": 0,
    "hunters cubic-50.txt": 1,
    "search 40 --bunny flee": 0,
}
SECONDS_FOR_LARGE = 60
# Between them, these make Numba compile every kernel that the others use.
WARM_UP = ("search tree-45.txt -k 2", "search 28 --bunny flee", "search 66 --poison 1")


def write_boards(folder: Path) -> None:
    boards = {f"cubic-{size}": nx.random_regular_graph(3, size, seed=1) for size in (30, 40, 50)}
    boards |= {f"tree-{size}": tree_with_edges(size, 0, 0) for size in (45, 250)}
    boards["sparse-60"] = tree_with_edges(60, 5, 0)
    for name, board in boards.items():
        nx.write_edgelist(board, folder / f"{name}.txt", data=False)


def run_in(checkout: Path, case: str, folder: Path, seconds: float, *options: object) -> Run:
    arguments = [folder / word if word.endswith(".txt") else word for word in case.split()]
    python = ["env", f"PYTHONPATH={checkout}", sys.executable, "-P", "-m", "verifier"]
    return run_once([*python, *arguments, "--json", "--time-limit", seconds, *options])


def bounds_of(run: Run) -> tuple[float, float]:
    answer = run.json
    if "at_least" in answer:
        return answer["at_least"], answer["at_most"]
    return answer["lower_bound"], answer["rounds"] or inf


def answer_of(run: Run) -> str:
    lower, upper = bounds_of(run)
    return str(lower) if lower == upper else f"{lower} to {upper}"


def beside(other: Path, cases: tuple[str, ...], folder: Path) -> list[float]:
    """For each case, how many times as fast this checkout is."""
    heading("`bunny`", "Answer", "Seconds", "Other's answer", "Other, s", "Times as fast")
    ratios = []
    for case in cases:
        ours = run_in(THIS_CHECKOUT, case, folder, SECONDS_FOR_HARD)
        theirs = run_in(other, case, folder, SECONDS_FOR_HARD)
        ratios.append(theirs.seconds / ours.seconds)
        row(
            f"`{case}`",
            answer_of(ours),
            ours.seconds,
            answer_of(theirs),
            theirs.seconds,
            ratios[-1],
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f} times as fast.")
    return ratios


def large_boards(folder: Path) -> bool:
    heading("`bunny`", "Answer", "Seconds", "MB", "Met")
    all_met = True
    for case, most_apart in LARGE.items():
        run = run_in(THIS_CHECKOUT, case, folder, SECONDS_FOR_LARGE)
        lower, upper = bounds_of(run)
        met = upper - lower <= most_apart
        all_met &= met
        row(f"`{case}`", answer_of(run), run.seconds, round(run.megabytes), met)
    return all_met


def proofs(folder: Path) -> bool:
    heading("The proof of `bunny`", "kB", "Python, s", "Lean, s", "Accepted")
    all_accepted, proof = True, folder / "proof.json"
    for case in (*HARD, *LARGE):
        run_in(THIS_CHECKOUT, case, folder, SECONDS_FOR_LARGE, "--proof", proof)
        python, lean = bunny("check", proof), bunny("check", proof, "--lean")
        accepted = python.code == lean.code == 0
        all_accepted &= accepted
        row(f"`{case}`", proof.stat().st_size // 1000, python.seconds, lean.seconds, accepted)
    return all_accepted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="a checkout to compare with")
    parser.add_argument("--peer", metavar="PATH", help="the binary that `benchmarks.peer` takes")
    parser.add_argument("--proofs", action="store_true", help="put each proof to both checkers")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_boards(folder)
        for case in WARM_UP:
            run_in(THIS_CHECKOUT, case, folder, 5)
        met = [large_boards(folder)]
        if chosen.beside:
            run_in(chosen.beside, WARM_UP[0], folder, 5)
            hard = beside(chosen.beside, HARD, folder)
            quick = beside(chosen.beside, QUICK, folder)
            met += [
                statistics.geometric_mean(hard) >= LEAST_MEAN_RATIO,
                min(quick) >= LEAST_QUICK_RATIO,
            ]
        if chosen.proofs:
            met.append(proofs(folder))
    if chosen.peer:
        met.append(peer.compare(chosen.peer))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
