"""Evidence for a lower bound that Lean's kernel can check: see Bunny/LowerBounds/Sets.lean.

A search's own evidence leans on counting, compression and costs, which are too slow in the kernel.
So the sets are listed afresh here, without those aids. A set is a mask over the game's holes.

Each listed set comes with the rounds that it *needs*: no sequence clears it in fewer. The kernel
confirms that by its *replies*. These are listed sets that need at most one round less, and
whichever holes a round checks, one of them still has a bunny in every hole afterwards. Checks that
empty a hole of a reply *spoil* that reply, and another must then serve.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice

from verifier.model.verdict import InternalError
from verifier.search.antichain import Antichain
from verifier.search.space import Space, mask, members

_DOES_NOT_HOLD = "the lower bound that was to be written for Lean does not hold"
_SUBSET_TESTS_A_UNIT_OF_WORK = 8


@dataclass(frozen=True)
class ListedSet:
    # The rounds that the set needs. In a proof that no sequence wins, every set has a 1 here.
    needs: int
    replies: list[int]


@dataclass(frozen=True)
class Listing:
    # A listed set inside the start.
    first: int
    sets: dict[int, ListedSet]
    # The two fields below estimate the kernel's work. This is how many rounds it plays.
    rounds_tried: int
    # How many tests it makes, each of one hole or one reply.
    steps: int


def listing_for_rounds(space: Space, rounds: int) -> Listing:
    """Evidence that no sequence wins in fewer than so many rounds."""
    known = Antichain(space.width, space.budget)
    needs_of: dict[int, int] = {}
    # The start needs all the rounds, what one round leaves of it needs one less, and so on.
    candidates = {space.start}
    for needs in range(rounds, 0, -1):
        if needs <= 2:
            # Any hole needs one round, and any k + 1 holes need two. Small sets serve more often.
            enough = (needs - 1) * space.checks + 1
            candidates = {mask(islice(members(holes), enough)) for holes in candidates}
        following: set[int] = set()
        for holes in sorted(candidates, key=_smallest_first):
            if not known.covers(holes):
                known.add(holes)
                needs_of[holes] = needs
                if needs > 1:
                    following.update(space.successors(holes))
        candidates = following
    return _Replies(space, _shrunk(space, needs_of), drop=1).listing(rounds)


def _shrunk(space: Space, needs_of: dict[int, int]) -> dict[int, int]:
    """The sets without the holes that they can spare. One smaller set often replaces several."""
    shrunk: dict[int, int] = {}
    for needs in sorted(set(needs_of.values())):
        replies = Antichain(space.width, space.budget)
        for holes, its_needs in (needs_of | shrunk).items():
            if its_needs >= needs - 1:
                replies.add(holes)
        done = Antichain(space.width, space.budget)
        for holes, its_needs in needs_of.items():
            if its_needs != needs or done.covers(holes):
                continue
            kept = holes
            for hole in members(holes):
                smaller = kept ^ (1 << hole)
                if smaller and all(map(replies.covers, space.successors(smaller))):
                    kept = smaller
            done.add(kept)
            shrunk[kept] = needs
    return shrunk


def listing_for_ever(space: Space, closed: Iterable[int] = ()) -> Listing:
    """Evidence that no sequence wins. `closed` are sets that are known to show it, if any are."""
    needs_of = dict.fromkeys(closed or _closure(space), 1)
    return _Replies(space, needs_of, drop=0).listing(1)


def _closure(space: Space) -> list[int]:
    """Sets such that every reachable set has one of them inside it.

    Small sets are explored first, which keeps the list short.
    """
    known = Antichain(space.width, space.budget)
    found = []
    waiting = [_smallest_first(space.start)]
    while waiting:
        _, holes = heappop(waiting)
        if not known.covers(holes):
            known.add(holes)
            found.append(holes)
            for successor in space.successors(holes):
                heappush(waiting, _smallest_first(successor))
    return found


def _smallest_first(holes: int) -> tuple[int, int]:
    return holes.bit_count(), holes


class _Replies:
    """Chooses the replies by trying rounds as the kernel will. Sets that none uses are left out."""

    def __init__(self, space: Space, needs_of: dict[int, int], drop: int) -> None:
        """`drop` is how many rounds less than its set a reply may need: 1, or 0 for "never"."""
        if 0 in needs_of:
            # The empty set needs no round.
            raise InternalError(_DOES_NOT_HOLD)
        self._space = space
        self._needs_of = needs_of
        self._drop = drop
        self._used: set[int] = set()
        self._rounds_tried = 0
        self._steps = 0

    def listing(self, needs: int) -> Listing:
        first = min(self._listed_inside(self._space.start, needs), key=_smallest_first)
        self._used.add(first)
        sets: dict[int, ListedSet] = {}
        while waiting := self._used - sets.keys():
            for holes in sorted(waiting):
                sets[holes] = ListedSet(self._needs_of[holes], self._replies_to(holes))
        return Listing(first, sets, self._rounds_tried, self._steps)

    def _replies_to(self, holes: int) -> list[int]:
        space = self._space
        replies: list[int] = []
        if self._needs_of[holes] <= self._drop:
            return replies
        # Start from the round with no check, and add only such checks as spoil the reply so far.
        tried = {0}
        waiting = [0]
        while waiting:
            checked = waiting.pop()
            reached = space.step(holes, checked)
            reply = next((each for each in replies if each & reached == each), None)
            if reply is None:
                reply = self._new_reply(holes, checked)
                replies.append(reply)
            space.budget.spend(len(replies) + holes.bit_count())
            self._steps += 1 + replies.index(reply)
            if checked.bit_count() < space.checks:
                self._steps += sum(2 + space.sources[hole].bit_count() for hole in members(reply))
                new_spoilers = self._spoilers(holes, checked, reply) - tried
                tried |= new_spoilers
                waiting += sorted(new_spoilers)
        self._rounds_tried += len(tried)
        return replies

    def _new_reply(self, holes: int, checked: int) -> int:
        """Prefer a set that is listed already, and then one with few ways to spoil it."""
        reached = self._space.step(holes, checked)
        candidates = self._listed_inside(reached, self._needs_of[holes] - self._drop)
        in_use = [reply for reply in candidates if reply in self._used]
        best = min(
            in_use or candidates,
            key=lambda reply: (len(self._spoilers(holes, checked, reply)), reply.bit_count()),
        )
        self._used.add(best)
        return best

    def _spoilers(self, holes: int, checked: int, reply: int) -> set[int]:
        """The rounds that add to these checks just enough to empty one hole of the reply."""
        space = self._space
        space.budget.spend(reply.bit_count())
        rounds = {checked | (space.sources[hole] & holes) for hole in members(reply)}
        return {checks for checks in rounds if checks.bit_count() <= space.checks}

    def _listed_inside(self, reached: int, needs: int) -> list[int]:
        """The listed sets that lie inside `reached`, and need so many rounds or more."""
        self._space.budget.spend(1 + len(self._needs_of) // _SUBSET_TESTS_A_UNIT_OF_WORK)
        inside = [
            holes
            for holes, its_needs in self._needs_of.items()
            if holes & reached == holes and its_needs >= needs
        ]
        if not inside:
            raise InternalError(_DOES_NOT_HOLD)
        return inside
