"""From a long run of good rounds to a short sequence that ends or repeats.

That sequence misses no bunny, other than those that leave the chain by an exit.
"""

from collections.abc import Sequence
from math import inf

import numpy as np

from strategies.belief import Vector, highest
from verifier.chance.chain import Chain
from verifier.chance.odds.floating import halves_within
from verifier.chance.optimiser.goals import Goal
from verifier.model.board import Checks
from verifier.model.looping import Looping, Rounds
from verifier.model.verdict import LimitReached

# A loop may end in any round before this one. Of the later rounds, only a few are tried.
_EVERY_END_UP_TO = 48
# How many loops have their cost estimated, and about how many moves may be followed for that.
_MOST_TRIES = 24
_WORK = 200_000_000
_LONGEST_COVERING_CYCLE = 200_000


def close_up(goal: Goal, rounds: Sequence[Checks], tolerance: float) -> Rounds:
    """The shortest sequence found whose cost is within the share `tolerance` of the best.

    Unless the rounds catch every bunny, they are cut somewhere and loop back to an earlier round.
    If no loop is good enough, they are followed by a cycle that is sure to work.
    """
    chain = goal.chain
    beliefs = [chain.start]
    survival = [1.0]
    for played, holes in enumerate(rounds, 1):
        chances = chain.after(beliefs[-1], holes)
        if not chances.any():
            return Looping(rounds[:played])
        survival.append(survival[-1] * chances.sum())
        beliefs.append(chances / chances.sum())
        if _is_negligible(survival[-1], tolerance):
            break

    # A little over the mean of the rounds. It is the yardstick for how far a loop is followed:
    # about 20 times this far, never less than 3 times and never more than 40.
    rough_mean = sum(survival) + 2
    affordable_tries = int(_WORK / (20 * rough_mean * chain.round_cost))
    tries = max(3, min(_MOST_TRIES, affordable_tries))
    affordable_rounds = _WORK / (tries * chain.round_cost)
    most_rounds = max(3 * rough_mean, min(40 * rough_mean, affordable_rounds))
    risks = _loops(rounds, np.array(beliefs), survival)
    tolls = [free * goal.paid(belief) for free, belief in zip(survival, beliefs, strict=True)]
    costs = {}
    for loop in _worth_trying(risks, tries, tolerance):
        cycle_start = len(loop.prefix)
        chances = beliefs[cycle_start] * survival[cycle_start]
        rest = _cost_of_cycle(goal, chances, loop.cycle, most_rounds, tolerance)
        costs[loop] = sum(tolls[:cycle_start]) + rest

    # Take the shortest of the best loops that passes the test, unless only poor ones are left.
    while min(costs.values(), default=inf) < 2 * rough_mean:
        good_enough = min(costs.values()) * (1 + tolerance)
        loop = min((loop for loop in costs if costs[loop] <= good_enough), key=_length)
        # The estimate overlooks rare bunnies that the cycle catches very slowly, or never.
        if halves_within(chain, chain.rules.turns(loop), 30 * rough_mean + 2 * len(loop.cycle)):
            return loop
        del costs[loop]
    return Looping.of(rounds[: len(survival) - 1], _covering_cycle(chain, goal.checks))


def _is_negligible(free: float, tolerance: float) -> bool:
    return free < tolerance / 1000


def _length(loop: Rounds) -> int:
    return len(loop.items)


def _worth_trying(risks: dict[Rounds, float], tries: int, tolerance: float) -> list[Rounds]:
    """A few of the safest loops, and then the shortest of those whose risk is small."""
    safest = sorted(risks, key=risks.__getitem__)[: 2 + tries // 4]
    shortest = sorted((loop for loop in risks if risks[loop] < 1000 * tolerance), key=_length)
    return list(dict.fromkeys(safest + shortest[: tries - len(safest)]))


def _loops(rounds: Sequence[Checks], beliefs: Vector, survival: list[float]) -> dict[Rounds, float]:
    """Ways to jump back to a round with much the same belief, each with its risk.

    The risk estimates the share of the bunnies that are not where the repeated rounds expect them.
    """
    last = len(survival) - 1
    early_ends = range(1, min(last, _EVERY_END_UP_TO))
    late_ends = [last * sixteenths // 16 for sixteenths in range(6, 17)]
    risks: dict[Rounds, float] = {}
    for end in sorted({*early_ends, *late_ends} - {0}):
        # A cycle that catches little is played many times, and its flaw is paid for each time.
        caught = np.maximum(1e-9, 1 - survival[end] / np.array(survival[:end]))
        gaps = (np.abs(beliefs[:end] - beliefs[end]).sum(axis=1) + 1e-12) / caught
        for start in gaps.argsort(kind="stable")[:2].tolist():
            loop = Looping(rounds[:end], start).simplest()
            risks[loop] = min(risks.get(loop, inf), survival[end] * gaps[start])
    return risks


def _cost_of_cycle(
    goal: Goal, chances: Vector, cycle: Sequence[Checks], most_rounds: float, tolerance: float
) -> float:
    """An estimate of what the repeated cycle adds to the cost.

    After `most_rounds`, every further cycle is taken to catch the same share as the last one did.
    """
    total = 0.0
    played = 0
    while True:
        free_before = float(chances.sum())
        this_cycle = 0.0
        for checks in cycle:
            this_cycle += goal.paid(chances)
            chances = goal.chain.after(chances, checks)
        played += len(cycle)
        surviving_share = float(chances.sum()) / free_before
        if _is_negligible(free_before * surviving_share, tolerance):
            return total + this_cycle
        if played >= most_rounds:
            return total + this_cycle / (1 - surviving_share) if surviving_share < 1 else inf
        total += this_cycle


def _covering_cycle(chain: Chain, checks: int) -> tuple[Checks, ...]:
    """A cycle that catches a bunny at least half the time, wherever that bunny starts.

    It puts one bunny in every state, and checks the fullest holes until half a bunny is left.
    """
    bunnies = np.ones(chain.size)
    cycle: list[Checks] = []
    while bunnies.sum() > 0.5:
        if len(cycle) == _LONGEST_COVERING_CYCLE:
            raise LimitReached(f"some bunnies mostly outlast {len(cycle):,} rounds of checks")
        cycle.append(highest(chain.by_hole(bunnies), checks))
        bunnies = chain.after(bunnies, cycle[-1])
    return tuple(cycle)
