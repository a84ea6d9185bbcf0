"""A short sequence in linear time: one sweep for each class, with no round wasted between them.

On a two-way board a plan also wins backwards. So the second class's plan is played in reverse, and
the two plans' last rounds, which seldom use every check, can often be one round.
"""

from itertools import product

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.hunters.plans import Piece, Plan
from verifier.search.hunters.sub_boards import SubBoard, strong_components
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.sweep_orders import first_orders

# On a smaller board the exact search is as quick.
_FEWEST_HOLES = 12


def joined_sweeps(game: Game, checks: int, budget: Budget) -> list[Checks] | None:
    """A winning sequence, if the board is in one piece and has an order that suits the checks."""
    if len(game.moves) < _FEWEST_HOLES:
        return None
    components = strong_components(game.moves, game.sources, budget)
    piece = SubBoard.whole(game, budget).part(components[0], full_start=True)
    if len(components) > 1 or piece is None:
        return None
    order = next(first_orders(piece))
    can_join = len(piece.classes) == 2 and game.rules.moves_are_symmetric
    plans = []
    for first_class in range(2 if can_join else 1):
        plan = sweep(piece, order, checks, checks, first_class)
        if plan is None:
            return None
        plans.append(plan)
    if not can_join:
        return Piece(piece, plans[0]).rounds_for_every_class()
    # Sweeps from the other end may finish with rounds that join better.
    for first_class in range(2):
        plan = sweep(piece, order[::-1], checks, checks, first_class)
        if plan is not None:
            plans.append(plan)
    pairs = product(plans, repeat=2)
    return min((_joined(first, second, checks) for first, second in pairs), key=len)


def _joined(first: Plan, second: Plan, checks: int) -> list[Checks]:
    """The first plan, and then the second one backwards, timed to meet the other bunnies."""
    backwards = second.rounds[::-1]
    # The other bunnies come to the first plan's last class one round after that plan's end.
    if _last_class(first) == _last_class(second):
        return first.rounds + backwards
    # Otherwise the second plan must begin in the first plan's last round, or two rounds after it.
    shared = tuple(sorted(first.rounds[-1] + backwards[0]))
    if len(shared) <= checks:
        return [*first.rounds[:-1], shared, *backwards[1:]]
    return [*first.rounds, (), *backwards]


def _last_class(plan: Plan) -> int:
    """The class that the plan's last round checks."""
    return (plan.first_class + len(plan.rounds) - 1) % 2
