"""Bounds on the duel's value, each with the mix that secures it."""

from collections import Counter
from fractions import Fraction
from math import inf

from strategies.sequence import Hole
from verifier.api.search.jobs import STOPS, as_limit
from verifier.mixes.arena import Arena, BunnyMix, PatchMix, Rounds, States
from verifier.mixes.bounds import Bounds
from verifier.mixes.results import DuelBounds, DuelValue, LikelySequence, LikelyWalk
from verifier.mixes.solve import close_gap
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.analysis import Analysis
from verifier.search.counting import NEVER
from verifier.search.solve import Attempt

# The best fixed sequence is only shown for comparison, so its search is short.
_WORK_FOR_A_FIXED_SEQUENCE = 300_000


def best_play(game: Game, by: int | None, gap: Fraction, budget: Budget) -> DuelValue | DuelBounds:
    arena = Arena.of(game, by)
    bounds = Bounds(arena, gap)
    guessing = bounds.upper if by is None else 1 - bounds.upper

    def bounds_so_far() -> tuple[Fraction, Fraction]:
        if by is None:
            return bounds.lower, bounds.upper
        return 1 - bounds.upper, 1 - bounds.lower

    budget.status = lambda _: tuple(map(float, bounds_so_far()))
    fixed_rounds = reason = None
    try:
        sure_to_win, fixed_rounds = _fixed_sequence(game, budget)
        close_gap(bounds, sure_to_win, budget)
    except STOPS as stop:
        reason = str(as_limit(stop))

    at_least, at_most = bounds_so_far()
    total = sum(bounds.hunter.weights.values())
    hunter = tuple(
        LikelySequence(Fraction(weight, total), game.board.sequence(rounds))
        for rounds, weight in Counter(bounds.hunter.weights).most_common()
    )
    numbers = (float(at_least), float(at_most), at_least, at_most)
    mixes = (hunter, _walks(game, bounds.bunny), bounds.hunter.then, _hops(game, bounds.bunny))
    comparisons = (float(guessing), fixed_rounds)
    fields = (game, by, *numbers, *mixes, *comparisons, (bounds.hunter, bounds.bunny))
    if reason is None or bounds.gap <= gap:
        return DuelValue(*fields)
    return DuelBounds(reason, *fields)


def _fixed_sequence(game: Game, budget: Budget) -> tuple[Rounds | None, float | None]:
    """A sequence that is sure to win, if one is found, and the fewest rounds, if they are known."""
    quiet = Budget(budget.seconds_left)
    attempt = Attempt(game, game.checks or 1, quiet, lambda: Analysis(game, quiet), False)
    with quiet.attempt(_WORK_FOR_A_FIXED_SEQUENCE):
        attempt.run()
    if attempt.best is None:
        return None, inf if attempt.bound.rounds == NEVER else None
    is_shortest = len(attempt.best) == attempt.bound.rounds
    return tuple(attempt.best), len(attempt.best) if is_shortest else None


def _walks(game: Game, mix: BunnyMix) -> tuple[LikelyWalk, ...]:
    weights: Counter[States] = Counter()
    if isinstance(mix, PatchMix):
        for pattern in mix.patterns:
            for even, _ in pattern.copies:
                weights.update({(state,): pattern.start[node] for node, state in enumerate(even)})
    else:
        weights.update(mix.weights)
    total = weights.total()
    return tuple(
        LikelyWalk(Fraction(weight, total), game.states.named(walk))
        for walk, weight in weights.most_common()
    )


def _hops(game: Game, mix: BunnyMix) -> dict[Hole, dict[Hole, Fraction]] | None:
    """The two copies on a path have the same hops, so one table serves odd and even rounds."""
    if not isinstance(mix, PatchMix):
        return None
    names = game.states.holes
    hops = {}
    for pattern in mix.patterns:
        for even, odd in pattern.copies:
            for state, row in zip(even, pattern.hops, strict=True):
                targets = sorted(zip(odd, row, strict=True))
                hops[state] = {names[to]: Fraction(own, sum(row)) for to, own in targets if own}
    return {names[state]: hops[state] for state in sorted(hops)}
