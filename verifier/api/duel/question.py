"""What if the hunter tosses coins, and the bunny knows the plan?"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf

from strategies.errors import InputError
from strategies.limits import MAX_DUEL_DEADLINE, MAX_DUEL_STATES, require_whole, require_within
from verifier.api.duel.given_mix import rate_mix
from verifier.api.search.jobs import DEFAULT_SECONDS
from verifier.api.strategy.forms import Strategy
from verifier.mixes.results import DuelResult
from verifier.model.budget import Budget
from verifier.model.game import Game, Graph, as_game

DEFAULT_GAP = 0.001


def duel(
    game: Game | Graph,
    *strategies: Strategy,
    by: int | None = None,
    chances: Sequence[float] | None = None,
    gap: float = DEFAULT_GAP,
    time_limit: float = DEFAULT_SECONDS,
    progress: Callable[[tuple[float, float]], None] | None = None,
) -> DuelResult:
    """The mean round of capture when both sides play their best, as two proved bounds.

    With `by`, it is the chance of capture by that round. The work ends when the bounds are within
    `gap`, at the time limit in seconds, or at Ctrl-C. `progress` is given the bounds so far.

    With strategies, the hunter plays one of them at random, in proportion to `chances` or else
    equally often. That mix is rated exactly, against the bunny's best reply.
    """
    game = as_game(game)
    game.require_taken_by("duel")
    if None in game.rules.hole_of:
        raise InputError("duel does not take a state that is in no hole")
    if by is not None:
        require_whole(by, "by", 1)
        require_within(by, MAX_DUEL_DEADLINE, "the deadline of a duel", "rounds")
        by = int(by)
    if not 0 <= gap < inf:
        raise InputError(f"the gap is a number from 0 up, not {gap}")
    game = game.with_checks(game.checks or 1)
    budget = Budget.for_a_job(time_limit, report=progress)
    if strategies:
        return rate_mix(game, strategies, chances, by, budget)
    if chances is not None:
        raise InputError("chances are for the strategies of a mix, and none is given")

    states = "holes" if game.rules.one_state_to_a_hole else "states"
    require_within(len(game.moves), MAX_DUEL_STATES, "the board of a duel", states)
    # Imported here, so that only this question pays for loading NumPy and HiGHS.
    from verifier.api.duel.best_play import best_play

    return best_play(game, by, Fraction(str(gap)), budget)
