"""Whether so many checks win at all. That is far easier than finding the fewest rounds.

The number of rounds is forgotten, so a set is dropped if any subset of it was ever reached. Small
sets go first, since they make the most others needless. If no set is left to try, those that were
kept show that the bunny survives: whatever a round leaves from one of them contains another.
"""

from collections import defaultdict
from dataclasses import dataclass

from verifier.search.engine import Engine
from verifier.search.space import Space
from verifier.search.turns import StepsTo

# Sets are expanded in batches, which grow with the search, to spread the cost of a compiled call.
_SMALLEST_BATCH = 4
_SETS_PER_PLACE_IN_A_BATCH = 200


@dataclass(frozen=True)
class Win:
    """The checks of each round, as masks."""

    rounds: list[int]


@dataclass(frozen=True)
class Loss:
    """The start contains one of these sets, and so does whatever a round leaves from one."""

    sets: list[int]


def exhaust(space: Space, start: int) -> StepsTo[Win | Loss | None]:
    """Decide the game from this start. None if there are too many rounds to try."""
    engine = Engine(space)
    # Each set that has been kept, with the set that led to it. The start has 0.
    parents: dict[int, int] = {}
    # By size, the sets that wait, each with the set that led to it.
    waiting: dict[int, dict[int, int]] = defaultdict(dict)
    waiting[start.bit_count()][start] = 0
    while waiting:
        size = min(waiting)
        smallest = waiting[size]
        batch_size = _SMALLEST_BATCH + len(parents) // _SETS_PER_PLACE_IN_A_BATCH
        batch = dict(smallest.popitem() for _ in range(min(batch_size, len(smallest))))
        if not smallest:
            del waiting[size]
        # Every set is given depth 0, so any stored set can cover any new one.
        kept = engine.admit(list(batch), 0)
        parents.update((holes, batch[holes]) for holes in kept)
        if kept and not (yield from engine.prepare_for(size)):
            return None
        for children in engine.expand(kept, 0, checks=space.checks):
            for child, parent, _ in children:
                if not child:
                    return Win(_rounds_through(space, parents, parent))
                waiting[child.bit_count()][child] = parent
            yield
    return Loss(engine.minimal_sets())


def _rounds_through(space: Space, parents: dict[int, int], last_set: int) -> list[int]:
    """The rounds that lead from the start to `last_set`, and then the round that clears it."""
    rounds = []
    following, holes = 0, last_set
    while holes:
        rounds.append(space.checks_between(holes, following))
        following, holes = holes, parents[holes]
    return rounds[::-1]
