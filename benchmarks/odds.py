"""The targets of `bunny odds` and `bunny optimize`. It exits with 1 if one is missed."""

import sys
import tempfile
from pathlib import Path

import networkx as nx

from benchmarks.measure import bunny, heading, row

CATALOG = ["sweep", "bounce", "two-pass", "stride", "random", "argmax", "ucb", "staleness"]
LEAKY = [f"{name}(belief=leaky)" for name in CATALOG[-3:]]
TABLE_SECONDS, SEARCH_SECONDS = 3, 60
# The arguments, the highest mean that meets the target, and the widest gap to the lower bound.
TARGETS = [
    ("5", 44 / 15, 0.001),
    ("6", None, 0.001),
    ("6 --bunny stay", None, 0.001),
    ("cycle:6", None, 0.001),
    ("8", 4.749594, None),
    ("100", 65.825, None),
    ("100 --within 196", 98.414828, 1e-6),
    ("8 --within 14", None, 1e-6),
    ("100 --overlook 0.1", None, None),
    ("100 --within 300", 69.6, None),
    ("100 --within 400", 67.5, None),
    ("100 --frontier", None, None),
]
# The arguments, the lowest chance of capture that meets the target, and whether it must be proved.
CHANCE_TARGETS = [
    ("5 --by 5", 37 / 40, True),
    ("5 --by 5 --overlook 0.1", 34407 / 40000, True),
    ("8 --by 10", 61 / 64, True),
    ("100 --by 100", 0.786, False),
    # OEIS A386463 lets 0.223306 of the bunnies get away.
    ("exits.graphml --hole-of hole", 1 - 0.223306, False),
]


def catalog_table() -> bool:
    run = bunny("odds", 100, *CATALOG, *LEAKY, "--json", repeats=3)
    heading("Strategy on 100 holes", "Mean", "Miss")
    for fields in run.json["strategies"]:
        row(f"`{fields['name']}`", fields["mean"] or "-", fields["miss"])
    met = run.seconds <= TABLE_SECONDS
    heading("Command", "Seconds", "MB", "Met")
    row("`bunny odds 100`, all of the above", run.seconds, round(run.megabytes), met)
    return met


def weighted_odds(folder: Path) -> bool:
    """A line of 100 holes on which the bunny goes right with chance 0.9."""
    board = folder / "drift.csv"
    arcs = [f"{hole},{hole + 1},0.9\n{hole + 1},{hole},0.1\n" for hole in range(1, 100)]
    board.write_text("from,to,weight\n" + "".join(arcs))
    options = ["--directed", "--weights", "--overlook", 0.1, "--by", 100]
    run = bunny("odds", board, *CATALOG, *options, "--json", repeats=3)
    met = run.code == 0 and run.seconds <= TABLE_SECONDS
    row("With `--weights --overlook 0.1 --by 100`", run.seconds, round(run.megabytes), met)
    return met


def search(arguments: str, target: float | None, gap: float | None) -> bool:
    run = bunny("optimize", *arguments.split(), "--json")
    mean, bound = run.json["mean"], run.json["lower_bound"]
    mean_is_low = target is None or mean <= target
    bound_is_close = gap is None or mean - bound <= gap
    met = run.seconds <= SEARCH_SECONDS and mean_is_low and bound_is_close
    figures = (f"{value:.6f}" if value else "-" for value in (mean, target, bound))
    row(f"`bunny optimize {arguments}`", *figures, run.seconds, round(run.megabytes), met)
    return met


def search_for_a_chance(arguments: str, target: float, must_prove: bool, folder: Path) -> bool:
    board, *options = arguments.split()
    file = folder / board
    run = bunny("optimize", file if file.exists() else board, *options, "--json")
    chance, bound, verdict = run.json["chance"], run.json["upper_bound"], run.json["verdict"]
    is_settled = verdict == "proved" or not must_prove
    met = run.seconds <= SEARCH_SECONDS and chance >= target and is_settled
    figures = (f"{value:.6f}" for value in (chance, target, bound))
    row(f"`bunny optimize {arguments}`", *figures, verdict, run.seconds, round(run.megabytes), met)
    return met


def write_line_with_exits(path: Path, holes: int) -> None:
    states = nx.DiGraph()
    for hole in range(1, holes + 1):
        states.add_node(hole, hole=hole)
        states.add_edges_from([(hole, hole - 1), (hole, hole + 1)])
    nx.write_graphml(states, path)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [catalog_table(), weighted_odds(folder)]
        heading("Command", "Mean", "Target", "Lower bound", "Seconds", "MB", "Met")
        met += [search(*target) for target in TARGETS]
        heading("Command", "Chance", "Target", "Upper bound", "Verdict", "Seconds", "MB", "Met")
        write_line_with_exits(folder / "exits.graphml", 8)
        met += [search_for_a_chance(*target, folder) for target in CHANCE_TARGETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
