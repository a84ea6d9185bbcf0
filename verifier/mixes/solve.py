"""Gives the methods their turns, until the bounds are close enough or no method is left."""

from collections.abc import Iterator
from itertools import chain

from verifier.mixes import double_oracle
from verifier.mixes.arena import Rounds
from verifier.mixes.bounds import Bounds
from verifier.mixes.bunny_reply import TableTooLarge
from verifier.mixes.double_oracle import DoubleOracle
from verifier.mixes.patches import hop_in_patches
from verifier.mixes.spreading import pairs_of_starts, spread_out
from verifier.mixes.strides import stride_round
from verifier.mixes.symmetries import symmetries
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached

# On a smaller board the double oracle soon does better than patches can.
_FEWEST_HOLES_FOR_PATCHES = 16


def close_gap(bounds: Bounds, sure_to_win: Rounds | None, budget: Budget) -> None:
    """Improve the bounds until they are within the wanted gap, or raise LimitReached."""
    methods = _methods(bounds, sure_to_win, budget)
    spent = dict.fromkeys(methods, 0.0)
    while bounds.gap > bounds.wanted_gap:
        if not spent:
            raise LimitReached("no method brings the bounds closer on a board of this size")
        method = min(spent, key=spent.__getitem__)
        before = budget.work
        try:
            next(method)
            spent[method] += budget.work - before
        except (StopIteration, TableTooLarge):
            del spent[method]


def _methods(bounds: Bounds, sure_to_win: Rounds | None, budget: Budget) -> list[Iterator[None]]:
    arena = bounds.arena
    if sure_to_win is not None:
        bounds.offer_sequences({sure_to_win[: arena.by]: 1}, budget)
    pairs = pairs_of_starts(arena)
    # These end by themselves, and the quickest comes first.
    for_any_board = [spread_out(bounds, pairs, budget), stride_round(bounds, budget)]
    if arena.hole_count >= _FEWEST_HOLES_FOR_PATCHES:
        for_any_board.append(hop_in_patches(bounds, pairs, budget))
    methods: list[Iterator[None]] = [chain(*for_any_board)]
    if double_oracle.suits(arena):
        group = symmetries(arena, budget)
        methods.append(DoubleOracle(bounds, group, "hunter", budget).steps())
        if arena.by is None:
            methods.append(DoubleOracle(bounds, group, "bunny", budget).steps())
    return methods
