"""How does a strategy fare against a random bunny?"""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from strategies import catalog
from strategies.errors import InputError, excerpt
from strategies.limits import MAX_ROUNDS, require_whole, require_within
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence, Computed
from verifier.api.strategy.forms import Outcome, Outcomes, Strategy, default_horizon
from verifier.api.strategy.outcomes import outcomes_of, require_listed
from verifier.api.strategy.text import read_strategy
from verifier.api.verify.decide import decide
from verifier.chance.odds.exact import Exact
from verifier.chance.results import Odds
from verifier.model.game import Game
from verifier.model.looping import rounds_of
from verifier.model.verdict import Captures, Escapes, LimitReached, Undecided
from verifier.reach.hunters import require_walkable

# Modules that need NumPy are imported inside the functions: `verify` asks only for `miss_chance`.

# `verify` reports the chance of a miss only if following about this many moves gives it.
_CHEAP_WORK = 300_000
_HORIZON_PER_HOLE = 50


def odds(
    game: Game,
    strategy: Strategy,
    *,
    name: str | None = None,
    simulate: int | None = None,
    seed: int = 0,
    horizon: int | None = None,
    by: int | None = None,
) -> Odds:
    """The distribution of the round of capture, for a bunny that starts and moves at random.

    `by` adds the chance of capture by that round, and `simulate` a sample of so many games. An
    endless strategy is followed for at most `horizon` rounds. Code with coins is rated as the exact
    mix of its outcomes.
    """
    from verifier.chance.chain import Chain
    from verifier.chance.odds.guessing import odds_of_guessing
    from verifier.chance.odds.mixing import mixed, mixed_caught_by
    from verifier.chance.odds.rating import rate_believed, sample_of
    from verifier.chance.odds.sampling import MAX_GAMES

    game.require_taken_by("odds")
    game.require_known_chances()
    if by is not None:
        require_whole(by, "by", 1)
        require_within(by, MAX_ROUNDS, "by", "rounds")
    if simulate is not None:
        require_whole(simulate, "simulate", 1)
        require_within(simulate, MAX_GAMES, "simulate", "games")
    if horizon is None:
        horizon = min(MAX_ROUNDS, max(_usual_horizon(game), by or 1))
    require_whole(horizon, "horizon", 1)
    require_within(horizon, MAX_ROUNDS, "horizon", "rounds")
    require_whole(seed, "seed", 0)
    if isinstance(strategy, str):
        reading = read_strategy(game.board, strategy, checks=game.checks, renumber=False)
        name = name or reading.short_name
        # A text that letters the holes stays text, and `outcomes_of` says why it is refused.
        if reading.board == game.board:
            strategy = reading.strategy
    if isinstance(strategy, Computed):
        name = name or catalog.name_of(strategy)
        game = game.with_checks(game.checks or 1)
        if strategy.rule == "random":
            return odds_of_guessing(game, name, simulate, seed, by)
    notes: tuple[str, ...] = ()
    try:
        if isinstance(strategy, Computed):
            believed = rate_believed(Chain(game), strategy, horizon)
            parts = [(Fraction(1), _cut_short_if_it_wins(believed))]
        else:
            outcomes = outcomes_of(game, strategy, horizon)
            require_listed(outcomes)
            parts = [(each.chance, _odds_of(each, outcomes)) for each in outcomes.each]
            notes = outcomes.notes
            if outcomes.coverage is not None and outcomes.coverage.ignores_seed:
                notes += ("the code's own seed is ignored",)
            if len(parts) == 1:
                name = name or write_sequence(outcomes.each[0].sequence, game.board.holes, 6)
        result = parts[0][1] if len(parts) == 1 else mixed(parts)
        if by is not None:
            result = result.with_deadline(mixed_caught_by(parts, by))
    except LimitReached as limit:
        subject = excerpt(name or "the strategy")
        raise InputError(f"the odds of {subject} are out of reach: {limit}") from None
    result = replace(result, name=name or "the code", notes=notes)
    if simulate is None:
        return result
    return replace(result, sample=sample_of(parts, simulate, seed))


def miss_chance(refutation: Escapes) -> Fraction | None:
    """The exact chance that the random bunny escapes too, or None where that is not cheap.

    It is also None if the board has unequal weights, and the game does not say what they mean.
    """
    game, within = refutation.game, refutation.within
    if max(within or 0, len(refutation.sequence)) * len(game.moves) > _CHEAP_WORK:
        return None
    if not game.has_known_chances:
        return None
    turns = game.rules.turns(rounds_of(game.board, refutation.refuted_sequence))
    miss, _ = Exact(game, turns, _CHEAP_WORK).miss_and_mean(with_mean=False)
    return miss


def _usual_horizon(game: Game) -> int:
    """The more often a check overlooks the bunny, the more rounds a strategy needs."""
    rounds = ceil(_HORIZON_PER_HOLE * len(game.moves) / (1 - game.overlook))
    return max(default_horizon(game), rounds)


def _odds_of(outcome: Outcome, among: Outcomes) -> Odds:
    from verifier.chance.chain import Chain
    from verifier.chance.odds.rating import rate_beginning

    game = among.game
    if not outcome.goes_on:
        return _verified_odds(game, outcome.sequence, one_of=len(among.each))
    require_walkable(game, rounds_of(game.board, outcome.sequence))
    return _cut_short_if_it_wins(rate_beginning(Chain(game), outcome.sequence))


def _verified_odds(game: Game, sequence: CheckSequence, one_of: int = 1) -> Odds:
    """The odds of a sequence that ends or repeats, with what `verify` says of it."""
    from verifier.chance.chain import Chain
    from verifier.chance.odds.rating import rate_whole

    chain = Chain(game)
    chain.require_affordable(len(sequence))
    if game.overlook:
        require_walkable(game, rounds_of(game.board, sequence))
        return _without_guarantee(rate_whole(chain, sequence, None, one_of))
    verdict = decide(game, sequence)
    worst_case = verdict.rounds if isinstance(verdict, Captures) else None
    return replace(rate_whole(chain, sequence, worst_case, one_of), verdict=verdict.word)


def _without_guarantee(rated: Odds) -> Odds:
    """Every check may overlook the bunny, so some bunny escapes whatever is checked.

    Only dead ends that catch leave that in doubt, unless the strategy is known to miss.
    """
    is_known_to_miss = rated.miss > 0 and not rated.endless
    is_in_doubt = bool(rated.game.rules.traps) and not is_known_to_miss
    return replace(rated, verdict=Undecided.word if is_in_doubt else Escapes.word)


def _cut_short_if_it_wins(endless: Odds) -> Odds:
    """An endless strategy whose first rounds guarantee capture is rated as just those rounds."""
    if endless.game.overlook:
        return _without_guarantee(endless)
    sequence = endless.sequence or CheckSequence(())
    has_caught_all = endless.survival[-1] == 0
    rounds_followed = len(endless.survival) - 1
    if has_caught_all or rounds_followed < len(sequence):
        verdict = decide(endless.game, sequence)
        if isinstance(verdict, Captures):
            return _verified_odds(endless.game, sequence.first(verdict.rounds))
    return endless
