"""A sequence for walking hunters: a sweep that waits while they walk to their next holes."""

from verifier.model.board import Board, Checks, Moves
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.hunters.sub_boards import SubBoard, strong_components
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.sweep_orders import first_orders


def walked_sweep(game: Game, budget: Budget) -> tuple[list[Checks], int] | None:
    """A winning sequence with its number of hunters. None if they cannot get everywhere."""
    # A sweep against a bunny that may stay holds its ground in every round, so it can wait.
    may_stay = tuple(
        tuple(sorted({at, *others})) for at, others in enumerate(game.rules.neighbours)
    )
    hunter_moves = game.rules.hunter_moves
    if hunter_moves is None or len(strong_components(may_stay, may_stay, budget)) > 1:
        return None
    piece = SubBoard.whole(Game(Board(tuple(range(len(may_stay))), may_stay)), budget)
    plans = [sweep(piece, order, 1, len(piece)) for order in first_orders(piece)]
    plan = min(filter(None, plans), key=lambda plan: plan.checks, default=None)
    if plan is None:
        return None
    first = plan.rounds[0]
    # The hole of each hunter. Those who are not needed yet share a hole with another.
    hunters = [*first, *[first[0]] * (plan.checks - len(first))]
    rounds = [first]
    for wanted in plan.rounds[1:]:
        staying = {hunters.index(hole) for hole in wanted if hole in hunters}
        free = [hunter for hunter in range(len(hunters)) if hunter not in staying]
        arriving = [hole for hole in wanted if hole not in hunters]
        if not arriving:
            rounds.append(tuple(sorted(set(hunters))))
        # The free hunters walk to their new holes one after another, while the others stand still.
        for hunter, goal in zip(free, arriving, strict=False):
            path = _path(hunter_moves, hunters[hunter], goal, budget)
            if path is None:
                return None
            for hole in path[1:]:
                hunters[hunter] = hole
                rounds.append(tuple(sorted(set(hunters))))
    return rounds, plan.checks


def _path(moves: Moves, origin: int, goal: int, budget: Budget) -> list[int] | None:
    """The holes of a shortest walk, from the origin on."""
    before = {origin: origin}
    queue = [origin]
    for hole in queue:
        budget.spend(2 + len(moves[hole]))
        if hole == goal:
            path = [goal]
            while path[-1] != origin:
                path.append(before[path[-1]])
            return path[::-1]
        for other in moves[hole]:
            if other not in before:
                before[other] = hole
                queue.append(other)
    return None
