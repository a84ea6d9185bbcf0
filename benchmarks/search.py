"""`bunny search` and `bunny check`, as whole processes, against their targets."""

import argparse
import random
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import networkx as nx

from benchmarks.measure import Run, bunny, heading, row

# The arguments and the fewest rounds, or None where no sequence wins.
KNOWN = {
    "100 -k 1": 196,
    "30 -k 2": 19,
    "100 -k 2": 66,
    "100 -k 3": 40,
    "binary-tree:4 -k 1": 18,
    "binary-tree:5 -k 1": None,
    "spider:3,3,3 -k 1": None,
    "spider:3,3,3 -k 2": 6,
    "petersen -k 4": 6,
    "cycle:13 -k 2": 12,
    "cycle:13 -k 2 --bunny stay": None,
    "cycle:13 -k 3 --bunny stay": 11,
    "cycle:24 -k 2": 22,
    "cycle:40 -k 2": 38,
    "grid:3x10 -k 2": 52,
    "grid:4x4 -k 3": 12,
    "grid:4x4 -k 5 --bunny stay": 10,
    "grid:4x8 -k 3": 28,
    "grid:5x5 -k 3": 30,
    "grid:5x5 -k 4": 12,
    "grid:5x6 -k 3": 40,
    "grid:6x6 -k 3": None,
    "grid:6x6 -k 4": 22,
    "grid:7x7 -k 4": 54,
    "grid:10x10 -k 5": None,
    "hypercube:4 -k 5": 8,
    "hypercube:5 -k 7": None,
    "hypercube:5 -k 8": 12,
}
# The same, with the target in seconds.
LARGE = {
    "10000": (19_996, 5),
    "grid:10x10 --any": (54, 10),
    "grid:8x8 -k 5": (40, 10),
    "grid:10x10 -k 6": (54, 10),
    "shuffled-7x7.txt -k 4": (54, 10),
}
SEARCH_SECONDS = 10
CHECK_SECONDS = 30
MEGABYTES = 2000
# The target for the irregular boards.
MEDIAN_SECONDS = 2
# Hubs, dense boards and long lines, where a careless step takes quadratic time. The last may also
# stop at its limits, with the answer unknown.
STALLS = (
    "complete:200",
    "star:4000 --bunny stay",
    "3000 -k 2",
    "complete:2500 --time-limit 1 --memory-limit 100",
)
STALL_SECONDS = 3
# Checking a proof may take so many times as long as the search that wrote it.
MOST_TIMES_THE_SEARCH = 5
# Random trees with two checks: the holes, and the target for the median in seconds.
LARGE_TREES = {50: 10, 60: 60, 70: 60}
LARGE_TREES_OF_EACH = 6
# An irregular board is a random tree with a few extra edges.
TREE_SIZES = (20, 25, 30, 35)
EXTRA_EDGES = range(6)
TREES_OF_EACH = 4


def solve(arguments: str, rounds: int | None, seconds: float, folder: Path) -> bool:
    board, *options = arguments.split()
    board = str(folder / board) if board.endswith(".txt") else board
    search = bunny("search", board, *options, "--json", "--proof", folder / "proof.json")
    check = bunny("check", folder / "proof.json")
    found = search.json["rounds"]
    expected_verdict = "refuted" if rounds is None else "proved"
    met = search.verdict == expected_verdict and (found == rounds or "--any" in options)
    met &= search.seconds <= seconds and search.megabytes <= MEGABYTES
    met &= check.code == 0 and check.seconds <= CHECK_SECONDS
    cells = (found or "impossible", search.seconds, round(search.megabytes), check.seconds, met)
    row(f"`{arguments}`", *cells)
    return met


def named_boards(folder: Path) -> bool:
    grid, names = nx.grid_2d_graph(7, 7), random.Random(0).sample(range(49), 49)
    edges = list(nx.relabel_nodes(grid, dict(zip(grid, names, strict=True))).edges)
    random.Random(0).shuffle(edges)
    nx.write_edgelist(nx.Graph(edges), folder / "shuffled-7x7.txt", data=False)
    cases = {arguments: (rounds, SEARCH_SECONDS) for arguments, rounds in KNOWN.items()} | LARGE
    heading("`bunny search`", "Rounds", "Seconds", "MB", "Check, s", "Met")
    met = [solve(arguments, *case, folder) for arguments, case in cases.items()]
    return all(met)


def tree_with_edges(holes: int, extra: int, seed: int) -> nx.Graph:
    chance = random.Random(f"{holes} {extra} {seed}")
    graph = nx.random_labeled_tree(holes, seed=chance)
    # Listing the missing edges of a large tree would fill the memory.
    if extra > 0:
        graph.add_edges_from(chance.sample(sorted(nx.non_edges(graph)), extra))
    return graph


def irregular_boards(folder: Path, first_seed: int) -> bool:
    heading("Holes", "Boards", "Solved", "Median, s", "Slowest, s", "Most MB", "Met")
    all_met, board = True, folder / "tree.txt"
    for holes in TREE_SIZES:
        runs = []
        for extra in EXTRA_EDGES:
            for seed in range(first_seed, first_seed + TREES_OF_EACH):
                nx.write_edgelist(tree_with_edges(holes, extra, seed), board, data=False)
                runs.append(bunny("search", board, "--json"))
        seconds, solved = [run.seconds for run in runs], sum(run.code == 0 for run in runs)
        median, most = statistics.median(seconds), round(max(run.megabytes for run in runs))
        all_met &= median <= MEDIAN_SECONDS
        row(holes, len(runs), solved, median, max(seconds), most, median <= MEDIAN_SECONDS)
    return all_met


def search_and_check(folder: Path, *arguments: object) -> tuple[Run, bool]:
    """The search, and whether its proof is accepted in good time."""
    search = bunny("search", *arguments, "--json", "--proof", folder / "proof.json")
    check = bunny("check", folder / "proof.json")
    return search, check.code == 0 and check.seconds <= MOST_TIMES_THE_SEARCH * search.seconds


def large_trees(folder: Path, first_seed: int) -> bool:
    heading("Holes", "Trees", "Proved", "Median, s", "Slowest, s", "Checked in time", "Met")
    all_met, board = True, folder / "tree.txt"
    for holes, target in LARGE_TREES.items():
        runs = []
        for seed in range(first_seed, first_seed + LARGE_TREES_OF_EACH):
            nx.write_edgelist(tree_with_edges(holes, 0, seed), board, data=False)
            runs.append(search_and_check(folder, board, "-k", 2))
        seconds = [run.seconds for run, _ in runs]
        proved = sum(1 for run, _ in runs if run.code == 0)
        checked = sum(1 for _, was_checked_in_time in runs if was_checked_in_time)
        met = statistics.median(seconds) <= target and checked == len(runs)
        all_met &= met
        row(holes, len(runs), proved, statistics.median(seconds), max(seconds), checked, met)
    return all_met


def stalls(folder: Path) -> bool:
    heading("`bunny search`", "Verdict", "Seconds", "MB", "Checked in time", "Met")
    all_met = True
    for arguments in STALLS:
        search, checked = search_and_check(folder, *arguments.split())
        answered = search.code == 0 or (search.code == 3 and "--time-limit" in arguments)
        met = answered and checked and search.seconds <= STALL_SECONDS
        all_met &= met
        row(f"`{arguments}`", search.verdict, search.seconds, round(search.megabytes), checked, met)
    return all_met


def long_proofs(folder: Path, first_seed: int) -> bool:
    """A search that is cut short on a dense board writes the largest proofs."""
    heading("4-regular, 40 holes", "Verdict", "Seconds", "Checked in time")
    all_met, board = True, folder / "regular.txt"
    nx.write_edgelist(nx.random_regular_graph(4, 40, seed=first_seed), board, data=False)
    for checks in (6, 7, 8, 9):
        search, checked = search_and_check(folder, board, "-k", checks, "--time-limit", 10)
        all_met &= checked
        row(f"{checks} checks", search.verdict, search.seconds, checked)
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["named", "irregular", "trees", "stalls", "proofs"])
    add_seed_option(parser)
    chosen = parser.parse_args()
    parts = {
        "named": named_boards,
        "irregular": partial(irregular_boards, first_seed=chosen.seed),
        "trees": partial(large_trees, first_seed=chosen.seed),
        "stalls": stalls,
        "proofs": partial(long_proofs, first_seed=chosen.seed),
    }
    with prepared_folder(chosen.seed) as folder:
        met = [part(folder) for name, part in parts.items() if chosen.only in (None, name)]
    return 0 if all(met) else 1


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    fresh = random.randrange(10**6)
    parser.add_argument("--seed", type=int, default=fresh, help="by default a fresh one")


@contextmanager
def prepared_folder(seed: int) -> Iterator[Path]:
    """A folder for boards and proofs, once the search is ready to be timed."""
    print(f"Random boards are drawn with --seed {seed}.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Numba compiles once for each installation, which is not part of any figure.
        nx.write_edgelist(tree_with_edges(45, 0, 0), folder / "tree.txt", data=False)
        bunny("search", folder / "tree.txt", "-k", 2)
        yield folder


if __name__ == "__main__":
    sys.exit(main())
