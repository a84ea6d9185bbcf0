"""The strategy `random`, which checks holes that it draws uniformly and afresh in each round."""

from fractions import Fraction
from math import ceil, log, sqrt, ulp

from strategies.errors import InputError
from verifier.chance.odds.floating import NEGLIGIBLE
from verifier.chance.odds.sampling import simulate_guessing
from verifier.chance.results import Odds
from verifier.model.game import Game

_LONGEST_CURVE = 1_000_000


def odds_of_guessing(game: Game, name: str, games: int | None, seed: int) -> Odds:
    """Each round catches with the same chance, so the round of capture is geometric."""
    rules = game.rules
    if rules.catches_on_landing or not rules.hunter_checks_anywhere or None in rules.hole_of:
        raise InputError(
            "random is rated only where every round catches with the same chance: not with poison,"
            " walking hunters or states in no hole"
        )
    chance = min(Fraction(game.checks or 1, len(game.board.holes)), Fraction(1))
    survives = float(1 - chance)
    wins_at_once = chance == 1
    if wins_at_once:
        curve_length = median = 1
    else:
        curve_length = min(ceil(log(NEGLIGIBLE, survives)), _LONGEST_CURVE)
        median = ceil(log(0.5, survives))
    stdev = sqrt(survives) / chance
    return Odds(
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
