"""The `Odds` of a sequence: floating point first, then exact fractions where those are cheap."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import islice
from math import ulp

from strategies.sequence import CheckSequence, Computed
from verifier.chance.chain import Chain
from verifier.chance.odds.exact import Exact
from verifier.chance.odds.floating import Distribution, distribution, endless_distribution
from verifier.chance.odds.sampling import simulate
from verifier.chance.results import CaughtBy, Odds, Sample
from verifier.model.game import Game
from verifier.model.looping import Looping, rounds_of
from verifier.model.rules import Turn
from verifier.model.verdict import InternalError, LimitReached

EXACT_WORK = 5_000_000
# A survival curve that ends within this of its miss has levelled off.
LEVELLED_OFF = 1e-9


def rate_whole(
    chain: Chain, sequence: CheckSequence, worst_case: int | None, one_of: int = 1
) -> Odds:
    """The odds of a sequence that ends or repeats. `worst_case` is its guarantee, if it has one.

    If it is `one_of` several in a mix, they share the work that is allowed for fractions.
    """
    game = chain.game
    played = sequence if worst_case is None else sequence.first(worst_case)
    turns = game.rules.turns(rounds_of(game.board, played))
    found = distribution(chain, turns)
    exact = Exact(game, turns, EXACT_WORK // one_of)
    miss, mean = exact.miss_and_mean()
    _cross_check(found, miss, mean, worst_case)
    if found.median_in_doubt:
        with suppress(LimitReached):
            found.median = exact.median(miss)
    result = replace(_as_odds(game, found, sequence), rounds=worst_case)
    if miss is None and found.miss == 0:
        # Floating point gives a miss of 0 only if no bunny can escape, so that 0 is exact.
        miss = Fraction()
    if miss is not None:
        # A chance too small for a float is still not zero.
        nearest = max(float(miss), ulp(0)) if miss else 0.0
        result = replace(result, miss=nearest, miss_exact=miss, miss_error=0.0)
    if mean is not None:
        result = replace(result, mean=float(mean), mean_exact=mean, mean_error=0.0)
    return result


def rate_believed(chain: Chain, strategy: Computed, horizon: int) -> Odds:
    """The odds of a belief strategy. Their `sequence` is the rounds that were followed."""
    game = chain.game
    rounds = islice(chain.believed_rounds(strategy), min(horizon, chain.most_believed_rounds))
    # With the true belief and no bonus, the checks hold at least an average share of the chance.
    is_greedy = not strategy.leaky and not strategy.c
    # The factor 0.99 leaves room for rounding and ties.
    average_share = min(1, (game.checks or 1) / chain.size)
    least_caught = 0.99 * average_share * chain.detection if is_greedy else 0.0
    found, followed = endless_distribution(chain, rounds, least_caught)
    if is_greedy and found.mean is None:
        raise LimitReached(f"{len(followed):,} rounds, the horizon, are too few to settle the mean")
    return _as_endless_odds(game, found, game.board.sequence(followed))


def rate_beginning(chain: Chain, sequence: CheckSequence) -> Odds:
    """The odds of an endless strategy, of which only these first rounds are known."""
    found, _ = endless_distribution(chain, chain.game.board.indexed(sequence))
    return _as_endless_odds(chain.game, found, sequence)


def turns_of(rated: Odds) -> Looping[Turn]:
    game = rated.game
    return game.rules.turns(rounds_of(game.board, rated.sequence or CheckSequence(())))


def caught_by(rated: Odds, by: int, one_of: int = 1) -> CaughtBy:
    """The chance that a rated sequence catches the bunny in its first `by` rounds."""
    if rated.rounds is not None and rated.rounds <= by:
        return CaughtBy.exactly(by, Fraction(1))
    chain = Chain(rated.game)
    turns = turns_of(rated)
    followed = len(rated.survival) - 1
    if not rated.endless or by <= followed:
        free = Exact(rated.game, turns, EXACT_WORK // one_of).free_after(by)
        if free is not None:
            return CaughtBy.exactly(by, 1 - free)
    rounding = chain.rounding(min(by, followed))
    if by <= followed or (turns.ends and not rated.endless):
        return CaughtBy(by, 1 - rated.survival[min(by, followed)], None, rounding)
    # The curve ends before the deadline. It can sink no further than to the miss.
    least_free = 0 if rated.endless else rated.miss - rated.miss_error
    still_to_catch = rated.survival[-1] - least_free
    if still_to_catch <= LEVELLED_OFF:
        return CaughtBy(by, 1 - rated.survival[-1], None, rounding + max(0, still_to_catch))
    if rated.endless:
        raise LimitReached(f"it was followed for {followed:,} rounds, and --by asks for {by:,}")
    chain.require_affordable(by)
    chances = reduce(chain.forward, islice(turns, by), chain.start)
    return CaughtBy(by, 1 - float(chances.sum()), None, chain.rounding(by))


def sample_of(parts: Sequence[tuple[Fraction, Odds]], games: int, seed: int) -> Sample:
    """Simulated games, each of which plays one of the rated sequences, by its chance."""
    plans = []
    for chance, rated in parts:
        # Some bunnies may never be caught. Then play ends where the curve has levelled off.
        last_round = len(rated.survival) - 1 if rated.miss else None
        plans.append((float(chance), islice(turns_of(rated), last_round)))
    return simulate(Chain(parts[0][1].game), plans, games, seed)


def _cross_check(
    found: Distribution, miss: Fraction | None, mean: Fraction | None, worst_case: int | None
) -> None:
    if worst_case is not None and found.miss:
        raise InternalError("a sequence that guarantees capture has a chance of missing")
    pairs = ((miss, found.miss, found.miss_error), (mean, found.mean, found.mean_error))
    for exact, rounded, error in pairs:
        if exact is None:
            continue
        if rounded is None or abs(exact - Fraction(rounded)) > (error or 0):
            raise InternalError(f"fractions give {float(exact)}, and floating point {rounded}")


def _as_endless_odds(game: Game, found: Distribution, sequence: CheckSequence) -> Odds:
    miss_exact = None if found.estimate else Fraction()
    return replace(_as_odds(game, found, sequence), endless=True, miss_exact=miss_exact)


def _as_odds(game: Game, found: Distribution, sequence: CheckSequence) -> Odds:
    return Odds(
        name="",
        game=game,
        survival=tuple(found.survival),
        miss=found.miss,
        mean=found.mean,
        median=found.median,
        stdev=found.stdev,
        rounds=None,
        miss_error=found.miss_error,
        mean_error=found.mean_error,
        stdev_error=found.stdev_error,
        estimate=found.estimate,
        sequence=sequence,
    )
