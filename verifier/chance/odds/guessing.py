"""The strategy `random`, which checks holes that it draws uniformly and afresh in each round."""

from fractions import Fraction
from math import ceil, expm1, log, log1p, sqrt, ulp

from strategies.errors import InputError
from verifier.chance.odds.exact import MOST_BITS
from verifier.chance.odds.floating import NEGLIGIBLE
from verifier.chance.odds.sampling import simulate_guessing
from verifier.chance.results import CaughtBy, Odds
from verifier.model.game import Game

_LONGEST_CURVE = 1_000_000


def odds_of_guessing(game: Game, name: str, games: int | None, seed: int, by: int | None) -> Odds:
    """Each round catches with the same chance, so the round of capture is geometric."""
    rules = game.rules
    only_checks_catch = not rules.catches_on_landing and not rules.traps
    if not only_checks_catch or not rules.hunter_checks_anywhere or None in rules.hole_of:
        raise InputError(
            "random is rated only where every round catches with the same chance: not with poison,"
            " dead ends that catch, walking hunters or states in no hole"
        )
    share_checked = min(Fraction(game.checks or 1, len(game.board.holes)), Fraction(1))
    chance = share_checked * (1 - game.overlook)
    survives = float(1 - chance)
    wins_at_once = chance == 1
    if wins_at_once:
        curve_length = median = 1
    else:
        log_of_surviving = _log_of_surviving(chance)
        curve_length = min(ceil(log(NEGLIGIBLE) / log_of_surviving), _LONGEST_CURVE)
        median = ceil(log(0.5) / log_of_surviving)
    stdev = sqrt(survives) / chance
    result = Odds(
        name=name,
        game=game,
        survival=tuple(survives**t for t in range(curve_length + 1)),
        miss=0.0,
        mean=float(1 / chance),
        median=median,
        stdev=stdev,
        rounds=1 if wins_at_once else None,
        miss_exact=Fraction(),
        mean_exact=1 / chance,
        mean_error=0.0,
        stdev_error=4 * ulp(stdev),
        verdict="proved" if wins_at_once else "refuted",
        sample=None if games is None else simulate_guessing(float(chance), games, seed),
    )
    return result if by is None else result.with_deadline(_caught_by(chance, by))


def _caught_by(chance: Fraction, by: int) -> CaughtBy:
    if by * (chance.denominator - 1).bit_length() <= MOST_BITS:
        return CaughtBy.exactly(by, 1 - (1 - chance) ** by)
    return CaughtBy(by, -expm1(by * _log_of_surviving(chance)), None, 8 * ulp(1))


def _log_of_surviving(chance: Fraction) -> float:
    # As a float, 1 - chance would lose a small chance, and `chance` one that is near to 1.
    return log1p(-chance) if chance < 0.25 else log(1 - chance)
