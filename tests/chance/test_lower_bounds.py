from hypothesis import given, settings, strategies as st

from tests.support import rules
from verifier.chance.optimiser.beam import Choices
from verifier.chance.optimiser.goals import Goal
from verifier.chance.optimiser.lower_bounds import BeliefSearch, crowding_bound


def mean_at_most(game, checks, chances, depth):
    """The best of all plans of `depth` rounds, each followed by guessing."""
    free = sum(chances.values())
    if not depth or not free:
        return free * len(game.graph) / checks
    means = []
    for holes in game.all_rounds(checks):
        moved = dict.fromkeys(chances, 0.0)
        for hole in chances.keys() - set(holes):
            options = game.moves(hole, holes)
            for to in options:
                moved[to] += chances[hole] / len(options)
        means.append(mean_at_most(game, checks, moved, depth - 1))
    return free + min(means)


@settings(max_examples=25)
@given(rules(4), st.integers(1, 2))
def test_no_plan_beats_a_bound(game, checks):
    checks = min(checks, len(game.graph))
    goal = Goal.lowest_mean(game.game(checks))
    search = BeliefSearch(goal, Choices.of(goal))
    for _ in range(15):
        search.narrow()
    start = {hole: (hole in game.start) / len(game.start) for hole in game.graph}
    best = mean_at_most(game, checks, start, 6 // checks - 1)
    assert search.lower <= min(best, search.upper) + 1e-15
    assert crowding_bound(goal) <= min(best, search.upper) + 1e-15
