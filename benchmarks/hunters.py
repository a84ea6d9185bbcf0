"""`bunny hunters` with its proof, and `bunny check`, as whole processes, against their targets."""

import argparse
import random
import statistics
import sys
from collections.abc import Callable
from math import ceil, log2
from pathlib import Path

import networkx as nx

from benchmarks.measure import Run, bunny, heading, row
from benchmarks.search import (
    MOST_TIMES_THE_SEARCH,
    add_seed_option,
    prepared_folder,
    tree_with_edges,
)

BOARDS_OF_EACH, SECONDS = 7, 20
# The limit leaves room for starting up and for writing the proof.
TIME_LIMIT = 17


def maze(side: int, seed: int) -> nx.Graph:
    """A spanning tree of a square grid."""
    grid, chance = nx.grid_2d_graph(side, side), random.Random(seed)
    for edge in grid.edges.values():
        edge["weight"] = chance.random()
    return nx.convert_node_labels_to_integers(nx.minimum_spanning_tree(grid))


def one_way_ring_with_arcs(holes: int, extra: int, seed: int) -> nx.DiGraph:
    graph, chance = nx.cycle_graph(holes, nx.DiGraph), random.Random(seed)
    graph.add_edges_from(chance.sample(range(holes), 2) for _ in range(extra))
    return graph


def subdivided_ternary_tree(holes: int) -> nx.Graph:
    """All its branching holes have one colour, which is the hard case for a sweep."""
    tree = nx.full_rary_tree(3, holes // 2)
    halves = [(end, edge) for edge in tree.edges for end in edge]
    return nx.convert_node_labels_to_integers(nx.Graph(halves))


# Each family, with the target in seconds for an exact answer, and which of its times must meet it.
FAMILIES: dict[str, tuple[Callable[[int], nx.Graph], float, Callable[[list[float]], float]]] = {
    "trees of 250": (lambda seed: tree_with_edges(250, 0, seed), 3, max),
    "mazes of 225": (lambda seed: maze(15, seed), 3, max),
    "trees of 500": (lambda seed: tree_with_edges(500, 0, seed), 10, statistics.median),
    "trees of 60 + 5 edges": (lambda seed: tree_with_edges(60, 5, seed), 20, statistics.median),
    "one-way rings of 24 + 8 arcs": (
        lambda seed: one_way_ring_with_arcs(24, 8, seed),
        20,
        statistics.median,
    ),
}


def hunt(board: nx.Graph | str, folder: Path) -> tuple[Run, bool]:
    """The run, and whether its proof is accepted in good time."""
    arguments: list[object] = [board]
    if not isinstance(board, str):
        nx.write_edgelist(board, folder / "board.txt", data=False)
        arguments = [folder / "board.txt", *(["--directed"] if board.is_directed() else [])]
    proof = folder / "proof.json"
    run = bunny("hunters", *arguments, "--time-limit", TIME_LIMIT, "--json", "--proof", proof)
    check = bunny("check", proof)
    return run, check.code == 0 and check.seconds <= MOST_TIMES_THE_SEARCH * run.seconds


def exact_numbers(folder: Path, first_seed: int) -> bool:
    heading("Boards", "Drawn", "Exact", "Median, s", "Slowest, s", "Checked in time", "Met")
    all_met = True
    for name, (draw, target, summary) in FAMILIES.items():
        runs = [hunt(draw(first_seed + number), folder) for number in range(BOARDS_OF_EACH)]
        seconds = [run.seconds for run, _ in runs]
        until_exact = [run.seconds if run.code == 0 else float("inf") for run, _ in runs]
        exact = sum(1 for run, _ in runs if run.code == 0)
        checked = sum(1 for _, was_checked_in_time in runs if was_checked_in_time)
        met = summary(until_exact) <= target and checked == len(runs)
        all_met &= met
        row(name, len(runs), exact, statistics.median(seconds), max(seconds), checked, met)
    return all_met


def large_boards(folder: Path, first_seed: int) -> bool:
    for_any_tree = ceil(log2(100_000) / 2)
    # Each with the most checks that its upper bound may be.
    boards = {
        "a random tree of 1,000": (tree_with_edges(1000, 0, first_seed), 5),
        "a random tree of 100,000": (tree_with_edges(100_000, 0, first_seed), for_any_tree),
        "a subdivided ternary tree of 99,999": (subdivided_ternary_tree(100_000), for_any_tree),
        "`grid:100x100`": ("grid:100x100", 51),
        "`torus:20x20`": ("torus:20x20", 24),
        "Les Misérables": (nx.les_miserables_graph(), 10),
    }
    heading("Board", "At least", "At most", "Seconds", "MB", "Checked in time", "Met")
    all_met = True
    for name, (board, most) in boards.items():
        run, checked = hunt(board, folder)
        answer = run.json
        met = answer["at_most"] <= most and run.seconds <= SECONDS and checked
        all_met &= met
        bounds = answer["at_least"], answer["at_most"]
        row(name, *bounds, run.seconds, round(run.megabytes), checked, met)
    return all_met


def main() -> int:
    parts = {"exact": exact_numbers, "large": large_boards}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    add_seed_option(parser)
    chosen = parser.parse_args()
    with prepared_folder(chosen.seed) as folder:
        names = [name for name in parts if chosen.only in (None, name)]
        met = [parts[name](folder, chosen.seed) for name in names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
