"""The targets of `bunny odds` and `bunny optimize`. It exits with 1 if one is missed."""

import sys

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
    ("100", 66.23, None),
    ("100 --within 300", 69.6, None),
    ("100 --within 400", 67.5, None),
    ("100 --frontier", None, None),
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


def search(arguments: str, target: float | None, gap: float | None) -> bool:
    run = bunny("optimize", *arguments.split(), "--json")
    mean, bound = run.json["mean"], run.json["lower_bound"]
    mean_is_low = target is None or mean <= target
    bound_is_close = gap is None or mean - bound <= gap
    met = run.seconds <= SEARCH_SECONDS and mean_is_low and bound_is_close
    figures = (f"{value:.6f}" if value else "-" for value in (mean, target, bound))
    row(f"`bunny optimize {arguments}`", *figures, run.seconds, round(run.megabytes), met)
    return met


def main() -> int:
    met = [catalog_table()]
    heading("Command", "Mean", "Target", "Lower bound", "Seconds", "MB", "Met")
    met += [search(*target) for target in TARGETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
