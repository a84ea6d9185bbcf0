"""Every shortest sequence.

This is slow. The other searches drop a set that contains a known one, but here the larger set may
lie on a shortest sequence of its own.
"""

from collections.abc import Iterator, Sequence

from verifier.search.counting import Counting, rounds_needed
from verifier.search.positions import PositionSpace
from verifier.search.space import Space, members

# For each round, each set, and each round of checks, the set that follows.
_Steps = list[dict[int, dict[int, int]]]


def every_sequence(
    space: Space | PositionSpace, countings: Sequence[Counting], rounds: int
) -> Iterator[list[int]]:
    """The winning sequences of the fewest rounds, `rounds`, from which no check can be dropped."""
    steps = _winning_steps(space, countings, rounds)
    # Each entry has the rounds so far, the set that they leave, and that set's rivals. A rival is
    # the set that would be left instead if one of the checks so far were dropped.
    stack: list[tuple[list[int], int, frozenset[int]]] = [([], space.start, frozenset())]
    while stack:
        sequence, holes, rivals = stack.pop()
        if not holes:
            yield sequence
            continue
        for checks, following in sorted(steps[len(sequence)][holes].items(), reverse=True):
            next_rivals = {space.step(holes, checks ^ (1 << hole)) for hole in members(checks)}
            next_rivals.update(space.step(rival, checks) for rival in rivals)
            space.budget.spend(space.width * (1 + len(next_rivals)))
            # A rival inside the true set is cleared when the true set is, so the check that it
            # dropped was needless. Every rival must have a hole outside the true set.
            if all(rival & ~following for rival in next_rivals):
                stack.append(([*sequence, checks], following, frozenset(next_rivals)))


def _winning_steps(
    space: Space | PositionSpace, countings: Sequence[Counting], rounds: int
) -> _Steps:
    """The steps that lie on some way from the start to the empty set in `rounds` rounds."""
    # Forwards: every step to a new set that the countings allow to be cleared in time.
    steps: _Steps = []
    layer = {space.start}
    earlier: set[int] = set()
    for rounds_left in range(rounds - 1, -1, -1):
        earlier |= layer
        steps.append({holes: {} for holes in layer})
        for holes, options in steps[-1].items():
            for checks in space.useful_checks(holes):
                space.budget.spend(holes.bit_count())
                following = space.step(holes, checks)
                if following not in earlier and rounds_needed(countings, following) <= rounds_left:
                    options[checks] = following
        layer = {following for options in steps[-1].values() for following in options.values()}
    # Backwards: keep only the steps that lead on to the empty set.
    winning = {0}
    for step in reversed(steps):
        for holes, options in step.items():
            step[holes] = {checks: to for checks, to in options.items() if to in winning}
        winning = {holes for holes, options in step.items() if options}
    return steps
