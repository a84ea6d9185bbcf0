"""The outcomes of any strategy, code included."""

from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction

from strategies.errors import InputError
from strategies.sequence import CheckSequence
from verifier.api.strategy.forms import (
    Outcome,
    Outcomes,
    StartedCode,
    Strategy,
    default_horizon,
    ended_at_a_win,
    read_on,
    to_sequence,
)
from verifier.code.sources import Code
from verifier.model.game import Game


def outcomes_of(game: Game, strategy: Strategy, horizon: int) -> Outcomes:
    """What the strategy plays in this game. An endless one is cut off at the horizon.

    Raises LimitReached if code is stopped at a limit.
    """
    with made_ready(strategy) as ready:
        if isinstance(ready, StartedCode):
            return ready.outcomes(game, horizon)
    notes: tuple[str, ...] = ()
    if isinstance(strategy, str):
        strategy, notes = read_on(game, strategy)
        if isinstance(strategy, CheckSequence):
            # The reader has checked its holes, and a second pass over a long text would be slow.
            return _only(game, Outcome(strategy), notes)
    return _only(game, Outcome(*to_sequence(game, strategy, horizon)), notes)


def _only(game: Game, outcome: Outcome, notes: tuple[str, ...]) -> Outcomes:
    game = game.with_checks(game.checks or max(1, outcome.sequence.width))
    return Outcomes(game, (outcome,), notes)


def mix_of(game: Game, strategy: Strategy) -> list[tuple[Fraction, CheckSequence]]:
    """Each sequence that the strategy plays, after its exact chance. These add up to 1.

    An endless one is given up to the round by which it has won. A strategy is refused if its
    outcomes cannot be listed, or if it goes on without winning.
    """
    outcomes = outcomes_of(game, strategy, default_horizon(game))
    require_listed(outcomes)
    each = [ended_at_a_win(outcomes.game, outcome) for outcome in outcomes.each]
    if any(outcome.goes_on for outcome in each):
        raise InputError(
            "the strategy goes on past the horizon, so its later rounds are not known. Let it end,"
            " or write it as a text with `repeat`"
        )
    return [(outcome.chance, outcome.sequence) for outcome in each]


def require_listed(outcomes: Outcomes) -> None:
    """Refuse code of which only a sample was run, where the exact chances are needed."""
    if outcomes.coverage is not None and outcomes.coverage.source is not None:
        raise InputError(
            f"the code draws from {outcomes.coverage.source}, so the chances of its outcomes are"
            " not known. Let it make a few draws, with random.choice or random.randint. To take"
            " one seeded sequence instead, print its rounds and give the script with --run"
        )


def made_ready(strategy: Strategy) -> AbstractContextManager[Strategy]:
    """A context in which the strategy can serve many boards. Code is started only once."""
    if isinstance(strategy, Code) or callable(strategy):
        # Imported here, so that a strategy in text does not pay for what runs code.
        from verifier.api.strategy.code_outcomes import started

        return started(strategy)
    return nullcontext(strategy)
