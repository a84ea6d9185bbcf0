"""A mix that the user gives, against the bunny's best reply."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence
from verifier.api.search.jobs import STOPS, as_limit
from verifier.api.strategy.forms import Strategy
from verifier.api.strategy.outcomes import mix_of
from verifier.api.verify.decide import decide
from verifier.mixes.arena import Arena, Rounds
from verifier.mixes.fresh_draws import BestWalk, best_walk
from verifier.mixes.results import LikelySequence, MixEscaped, MixRated, MixUnrated
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import Captures, Escapes, LimitReached

# The rounds times the states, for which the best reply keeps tables.
_MOST_CELLS = 5_000_000


def rate_mix(
    game: Game,
    strategies: Sequence[Strategy],
    chances: Sequence[float] | None,
    by: int | None,
    budget: Budget,
) -> MixRated | MixEscaped | MixUnrated:
    shares = _shares(chances, len(strategies))
    try:
        mix = _likely_sequences(game, strategies, shares)
        best, draws_every = _best_reply(game, mix, by, budget)
    except STOPS as stop:
        return MixUnrated(str(as_limit(stop)), game)
    fields = (game, by, mix, draws_every, game.states.named(best.states), best.loop_start)
    if best.score is None:
        return MixEscaped(*fields, None, None, None, None)
    if by is None:
        return MixRated(*fields, float(best.score), None, best.score, None)
    return MixRated(*fields, None, float(1 - best.score), None, 1 - best.score)


def _shares(chances: Sequence[float] | None, count: int) -> list[Fraction]:
    if chances is None:
        return [Fraction(1, count)] * count
    if len(chances) != count:
        raise InputError(f"each strategy needs a chance: there are {count}, not {len(chances)}")
    try:
        # By way of the text, 0.1 is a tenth and not the nearest binary fraction.
        weights = [Fraction(str(chance)) for chance in chances]
    except ValueError:
        raise InputError(f"the chances are not all numbers: {excerpt(repr(chances))}") from None
    if min(weights) < 0 or max(weights) == 0:
        raise InputError("no chance may be negative, and one must be more than 0")
    return [weight / sum(weights) for weight in weights]


def _likely_sequences(
    game: Game, strategies: Sequence[Strategy], shares: list[Fraction]
) -> tuple[LikelySequence, ...]:
    chances: dict[CheckSequence, Fraction] = {}
    for strategy, share in zip(strategies, shares, strict=True):
        for chance, sequence in mix_of(game, strategy):
            chances[sequence] = chances.get(sequence, 0) + share * chance
    mix = [LikelySequence(chance, sequence) for sequence, chance in chances.items() if chance > 0]
    return tuple(sorted(mix, key=lambda each: -each.chance))


def _best_reply(
    game: Game, mix: Sequence[LikelySequence], by: int | None, budget: Budget
) -> tuple[BestWalk, int | None]:
    """The best reply, and the rounds between two draws if a second draw comes into play.

    The hunter draws afresh when the longest sequence has ended, so never if one of them repeats.
    """
    sequences = [each.sequence for each in mix]
    ends = all(sequence.repeat_from is None for sequence in sequences)
    if ends:
        length = max(1, *map(len, sequences))
    elif by is not None:
        length = by
    else:
        length = 1
        for sequence in sequences:
            verdict = decide(game, _endless(sequence))
            if isinstance(verdict, Escapes):
                walk = tuple(game.states.index[state] for state in verdict.walk)
                return BestWalk(None, walk, verdict.loop_start), None
            if not isinstance(verdict, Captures):
                raise LimitReached(verdict.reason)
            length = max(length, verdict.rounds)
    length = min(length, by or length)
    if length * len(game.moves) > _MOST_CELLS:
        raise LimitReached(f"the rounds times the holes are more than {_MOST_CELLS:,}, the limit")

    denominator = lcm(*(each.chance.denominator for each in mix))
    weights: Counter[Rounds] = Counter()
    for chance, sequence in mix:
        budget.spend(length)
        rounds = game.board.indexed(_endless(sequence).first(length))
        weights[tuple(rounds)] += int(chance * denominator)
    best = best_walk(Arena.of(game, by), weights, budget)
    is_drawn_again = best.loop_start is not None or len(best.states) > length
    return best, length if is_drawn_again else None


def _endless(sequence: CheckSequence) -> CheckSequence:
    """A sequence that ends goes on with waits."""
    if sequence.repeat_from is not None:
        return sequence
    return CheckSequence((*sequence.rounds, ()), repeat_from=len(sequence))
