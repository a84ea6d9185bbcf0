"""The counting bound in words: how little a set can spread, and what that leaves each round."""

from collections.abc import Iterator
from itertools import groupby

from strategies.errors import counted
from verifier.api.explain.bounds import best_counting
from verifier.model.game import Game
from verifier.model.verdict import Evidence
from verifier.search.counting import NEVER
from verifier.search.space import mask, members
from verifier.views.explain.phrases import listed

_MOST_ROWS = 12


def counting_in_words(game: Game, checks: int, bound: Evidence) -> Iterator[str]:
    start = mask(game.start_indices)
    counting = best_counting(game, checks, bound)
    profile = counting.profile
    needed = counting.needed(start)
    weights = profile.scale.weights
    if set(weights) == {1}:
        measure = "size"
        yield f"Count the holes where a bunny may be. One round checks at most {checks:,} of them."
    else:
        measure = "weight"
        heaviest = sum(sorted(weights)[-checks:])
        is_by_moves = list(weights) == [len(targets) for targets in game.moves]
        weighing = "the number of its moves" if is_by_moves else "a weight"
        yield (
            f"Give each hole {weighing}, and call their sum over the reachable set its weight. A"
            f" round's checks take away at most {heaviest:,}."
        )
    sides = [side for side in profile.sides if side]
    if len(sides) == 2:
        second = members(sides[1])
        yield (
            f"Every move crosses between two sides, of which the second is {listed(game, second)}."
            " Count the two groups of bunnies apart: they have to share the checks."
        )
    tables = [_table(spread) for spread in profile.spread[: len(sides)]]
    subjects = ["On the first side, a", "On the second side, a"]
    if len(set(tables)) == 1:
        tables = tables[:1]
        subjects = ["A"]
    # A table that is measured on the widened moves holds only for sets that have been pushed.
    shape = "that shape" if profile.compressed else "any shape"
    for subject, table in zip(subjects, tables, strict=True):
        yield f"{subject} set of {shape} moves to a set of at least this {measure}: {table}."
    if needed == NEVER:
        yield "So the bunnies make up for whatever the checks take, and the count never reaches 0."
    else:
        yield (
            f"The {measure} starts at {profile.scale(start):,}. Even if every round does as well"
            f" as this table allows, it takes {counted(needed, 'round')} to reach 0."
        )


def _table(spread: list[int]) -> str:
    """Rows such as "2 to 6 → 3 more", from the least that each size spreads to."""
    rows = []
    for gain, run in groupby(range(1, len(spread)), key=lambda size: spread[size] - size):
        first, *others = run
        if not others:
            rows.append(f"{first:,} → {spread[first]:,}")
        else:
            rows.append(f"{first:,} to {others[-1]:,} → {_gain_in_words(gain)}")
    if len(rows) > _MOST_ROWS:
        rows = [*rows[: _MOST_ROWS - 2], "and so on", rows[-1]]
    return "; ".join(rows)


def _gain_in_words(gain: int) -> str:
    if gain == 0:
        return "as much"
    return f"{gain:,} more" if gain > 0 else f"{-gain:,} less"
