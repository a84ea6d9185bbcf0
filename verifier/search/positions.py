"""The search's view of a game in which every possible round has to be tried.

A *position* is the reachable set together with a *memory*: the poison that is still at work, and
where the hunters stand. It is one bit mask, laid out so that a subset is always at least as good
for the hunter. The search can then treat positions exactly as it treats sets. From the lowest bits
up, it has:

- a bit for each state of the reachable set;
- for each coming landing that earlier checks may poison, a bit for each hole that is not poisoned;
- for each walking hunter, one bit for its hole. Before round 1 there is none: it may go anywhere.

A position with an empty reachable set is written as 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.bound import sets_evidence
from verifier.search.space import mask, members

# Each cache is emptied when it holds about this many bits.
_CACHED_BITS = 1_000_000_000
# What Python needs for one entry of a cache, besides the bits of its masks.
_BITS_OF_AN_ENTRY = 1_000


class _Mover(dict[int, int]):
    """Where sets of states move to. `mover[states]` is cached, and `mover.move(states)` is not."""

    def __init__(self, moves: Iterable[Iterable[int]], size: int) -> None:
        # On a line or a grid most moves add the same few numbers, so one shift makes many moves.
        # `size` is added to each shift to make it positive, and `move` takes that off again.
        sources_by_shift: dict[int, int] = defaultdict(int)
        for state, targets in enumerate(moves):
            for target in targets:
                sources_by_shift[size + target - state] |= 1 << state
        self.shifts = list(sources_by_shift.items())
        self._size = size

    def move(self, states: int) -> int:
        moved = 0
        for shift, sources in self.shifts:
            moved |= (states & sources) << shift
        return moved >> self._size

    def __missing__(self, states: int) -> int:
        if len(self) * (2 * self._size + _BITS_OF_AN_ENTRY) > _CACHED_BITS:
            self.clear()
        moved = self[states] = self.move(states)
        return moved


class _Option(NamedTuple):
    """One round that the hunter may play, with its effects as masks."""

    checks: int
    unchecked_states: int
    # The states in which a bunny can land after this round without being caught.
    unpoisoned_states: int
    next_memory: int
    mover: _Mover


class PositionSpace:
    """The positions of any game: with a bunny that flees, poison, hidden states or walking."""

    def __init__(self, game: Game, checks: int, budget: Budget) -> None:
        self._rules = game.rules
        self.checks = checks
        self.budget = budget
        self._state_count = len(game.moves)
        self._hole_count = len(game.board.holes)
        self._all_states = (1 << self._state_count) - 1
        self._traps = mask(game.rules.traps)
        self._all_holes = (1 << self._hole_count) - 1
        # A check poisons the landing of its own round, and this many later ones.
        later_landings = max(0, game.rules.poison - 1)
        self._first_hunter_bit = self._state_count + later_landings * self._hole_count
        walking_hunters = 0 if game.rules.hunter_checks_anywhere else checks
        self.width = self._first_hunter_bit + walking_hunters * self._hole_count
        no_poison = [0] * later_landings
        self.start = mask(game.start_indices) | self._memory(no_poison, ())
        self._movers: dict[Checks, _Mover] = {}
        # For each memory, the rounds that can be played from a position with that memory.
        self._options: dict[int, list[_Option]] = {}
        self._cached_options = 0

    def successors(self, position: int) -> dict[int, int]:
        """The next positions, each with its checks. Whatever a round leaves contains one."""
        states = position & self._all_states
        options = self._options_at(position ^ states)
        successors: dict[int, int] = {}
        if self._rules.moves_ignore_checks:
            self.budget.spend(len(options))
            for checks, unchecked, unpoisoned, memory, mover in options:
                left = mover[states & unchecked] & unpoisoned
                successors.setdefault(left | memory if left else 0, checks)
        else:
            # Each round has moves of its own, so a set seldom meets the same mover twice.
            self.budget.spend(len(options) * len(options[0].mover.shifts))
            for checks, unchecked, unpoisoned, memory, mover in options:
                left = mover.move(states & unchecked) & unpoisoned
                successors.setdefault(left | memory if left else 0, checks)
        return successors

    def every_round(self) -> list[int]:
        """The checks of each round that can be played, if the hunter has no memory."""
        return [option.checks for option in self._options_at(0)]

    def images(self, state: int) -> list[int]:
        """For each of `every_round`, where a bunny in this state may be afterwards."""
        options = self._options_at(0)
        self.budget.spend(2 * len(options))
        return [
            mover[1 << state & unchecked] & unpoisoned
            for _, unchecked, unpoisoned, _, mover in options
        ]

    def useful_checks(self, position: int) -> Iterator[int]:
        """Every round of a hunter who may check anywhere."""
        return map(mask, self._free_rounds(fewest=0))

    def step(self, position: int, checks: int) -> int:
        """The position after a round of a hunter who may check anywhere."""
        option = self._option(self._poisoned(position), tuple(members(checks)))
        left = option.mover.move(position & option.unchecked_states) & option.unpoisoned_states
        return left | option.next_memory if left else 0

    def evidence(self, layers: list[list[int]]) -> dict[str, Any]:
        """The bound of a proof file that lists these positions."""
        rules = self._rules
        is_only_a_set = not rules.catches_on_landing and rules.hunter_checks_anywhere
        if is_only_a_set and rules.one_state_to_a_hole and not rules.traps:
            return sets_evidence(layers)
        return {"rule": "positions", "layers": [list(map(self._entry, layer)) for layer in layers]}

    def _entry(self, position: int) -> list[object]:
        """A position as a proof file lists it: the set, the poisoned holes, and the hunters."""
        poisoned = [f"{holes:x}" for holes in self._poisoned(position)]
        return [f"{position & self._all_states:x}", poisoned, self._hunters(position) or None]

    def _memory(self, poisoned: list[int], hunters: Checks) -> int:
        """The bits of a position above its reachable set. The hunters' holes ascend."""
        memory = 0
        for landing, holes in enumerate(poisoned):
            memory |= (self._all_holes ^ holes) << (self._state_count + landing * self._hole_count)
        for hunter, hole in enumerate(hunters):
            memory |= 1 << (self._first_hunter_bit + hunter * self._hole_count + hole)
        return memory

    def _poisoned(self, position: int) -> list[int]:
        """For each coming landing, the holes that earlier checks have poisoned."""
        first_bits = range(self._state_count, self._first_hunter_bit, self._hole_count)
        return [~(position >> first_bit) & self._all_holes for first_bit in first_bits]

    def _hunters(self, position: int) -> list[int]:
        """The hole of each walking hunter. The list is empty before round 1."""
        return [bit % self._hole_count for bit in members(position >> self._first_hunter_bit)]

    def _options_at(self, memory: int) -> list[_Option]:
        if memory not in self._options:
            if self._cached_options * (4 * self.width + _BITS_OF_AN_ENTRY) > _CACHED_BITS:
                self._options.clear()
                self._cached_options = 0
            poisoned = self._poisoned(memory)
            rounds = self._rounds(self._hunters(memory))
            self._options[memory] = [self._option(poisoned, holes) for holes in rounds]
            self._cached_options += len(self._options[memory])
        return self._options[memory]

    def _rounds(self, hunters: list[int]) -> Iterable[Checks]:
        """The rounds worth trying. A hole that several walking hunters share is repeated."""
        hunter_moves = self._rules.hunter_moves
        if hunter_moves is None:
            # A further check never hurts, unless it steers the bunny.
            fewest = self.checks if self._rules.moves_ignore_checks else 0
            return self._free_rounds(fewest)
        if not hunters:
            return combinations_with_replacement(range(self._hole_count), self.checks)
        # Where the hunters that have moved so far can stand.
        placings: set[Checks] = {()}
        for hole in hunters:
            self.budget.spend(5 * len(placings) * len(hunter_moves[hole]))
            placings = {
                tuple(sorted((*placing, target)))
                for placing in placings
                for target in hunter_moves[hole]
            }
        return sorted(placings)

    def _free_rounds(self, fewest: int) -> Iterator[Checks]:
        """Every choice of holes, from `fewest` of them up to as many as there are checks."""
        for count in range(min(fewest, self._hole_count), self.checks + 1):
            yield from combinations(range(self._hole_count), count)

    def _option(self, poisoned: list[int], holes: Checks) -> _Option:
        """The effects of checking these holes, while earlier checks have left this poison."""
        rules = self._rules
        checks = tuple(dict.fromkeys(holes))
        self.budget.spend(20 + self.width // 64)
        checked = mask(checks)
        caught = mask(rules.caught_by(checks))
        deadly_on_landing = caught if rules.catches_on_landing else 0
        next_poisoned = []
        if poisoned:
            deadly_on_landing |= mask(rules.caught_by(tuple(members(poisoned[0]))))
            # Each later landing comes one round nearer, and this round's checks poison them all.
            next_poisoned = [checked | earlier for earlier in poisoned[1:]] + [checked]
        next_memory = self._memory(next_poisoned, () if rules.hunter_checks_anywhere else holes)
        return _Option(
            checked,
            self._all_states & ~caught & ~self._traps,
            self._all_states ^ deadly_on_landing,
            next_memory,
            self._mover(() if rules.moves_ignore_checks else checks),
        )

    def _mover(self, checks: Checks) -> _Mover:
        if checks not in self._movers:
            self.budget.spend(5 * self._rules.move_count)
            moves = (self._rules.choice.moves(state, checks) for state in range(self._state_count))
            self._movers[checks] = _Mover(moves, self._state_count)
        return self._movers[checks]
