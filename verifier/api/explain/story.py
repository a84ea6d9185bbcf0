"""How a sequence wins: the groups of bunnies, the phases of the hunt, and what each one clears."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from strategies.sequence import CheckSequence
from verifier.api.verify.decide import decide, hunt_of
from verifier.model.game import Game
from verifier.model.verdict import Captures, InternalError
from verifier.reach.decide import reachable_at

# A sequence this short is told round by round. A longer one is told in phases.
_FEW_ROUNDS = 8
_MOST_PHASES = 6
_FEWEST_PHASES = 2
# So many rounds in a row that clear nothing new are a phase of their own.
_FEWEST_IDLE_ROUNDS = 3
_FEWEST_ROUNDS_OF_A_PUSH = 3
# The reachable set of every round is kept only up to this many holes times rounds. Past that, the
# explanation knows only the set at the end of each phase.
_MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Group:
    """Bunnies that never mix with the others. With no `colour`, it is all of them."""

    name: str
    # The colour, 0 or 1, of the holes in which these bunnies start.
    colour: int | None
    # The round in which the last of them is caught.
    caught_by: int


@dataclass(frozen=True)
class Push:
    """In each of these rounds the group's outermost hole is checked, and moves on by `step`."""

    group: Group
    rounds: range
    step: int
    # That hole, in each of the rounds.
    edges: list[int]


def starts_on(game: Game, colour: int | None) -> list[int]:
    colours = game.colours
    starts = game.start_indices
    if colours is None or colour is None:
        return list(starts)
    return [state for state in starts if colours[state] == colour]


def groups_in_order_of_capture(game: Game, sequence: CheckSequence) -> list[Group]:
    """The groups of bunnies, in the order in which this winning sequence catches them."""
    # Poison lies in wait for the other group too, so the groups cannot be hunted apart.
    has_two_sides = game.colours is not None and not game.rules.catches_on_landing
    if not (has_two_sides and starts_on(game, 0) and starts_on(game, 1)):
        return [Group("a bunny", None, len(sequence))]
    caught_by = {}
    for colour in (0, 1):
        alone = decide(game.with_start(game.states.named(starts_on(game, colour))), sequence)
        if not isinstance(alone, Captures):
            raise InternalError("a sequence catches all bunnies, but not a part of them")
        caught_by[colour] = alone.rounds
    first, second = sorted(caught_by, key=caught_by.__getitem__)
    return [
        Group("group A", first, caught_by[first]),
        Group("group B", second, caught_by[second]),
    ]


class Story:
    """The sequence is finite, and catches the last bunny in its last round.

    A moment is a round counted from 0, and `reachable[moment]` is the reachable set as that round
    begins. A phase is a range of moments.
    """

    def __init__(self, game: Game, sequence: CheckSequence) -> None:
        self.game = game
        self.sequence = sequence
        self.hunt = hunt_of(game, sequence)
        self.groups = groups_in_order_of_capture(game, sequence)
        self.knows_every_round = len(game.moves) * len(sequence) <= _MOST_CELLS
        self.reachable: dict[int, set[int]] = {}
        if self.knows_every_round:
            self.reachable = self._reachable_at(range(len(sequence) + 1))
        self.phases = self._find_phases()
        if not self.knows_every_round:
            self.reachable = self._reachable_at([phase.stop for phase in self.phases])
        self.pushes = [push for group in self.groups if (push := self._final_push(group))]

    def _reachable_at(self, moments: Sequence[int]) -> dict[int, set[int]]:
        return {
            moment: {state for state, flag in enumerate(flags) if flag}
            for moment, flags in zip(moments, reachable_at(self.hunt, moments), strict=True)
        }

    def _holds(self, group: Group, state: int, moment: int) -> bool:
        """Whether a bunny in this state at this moment belongs to the group."""
        colours = self.game.colours
        if colours is None or group.colour is None:
            return True
        return colours[state] == (group.colour + moment) % 2

    def meets(self, moment: int, group: Group) -> bool:
        """Whether this round checks the side that the group is on, while the group is at large."""
        checked = self.game.rules.caught_by(self.hunt.rounds.at(moment))
        is_at_large = moment < group.caught_by
        return is_at_large and any(self._holds(group, state, moment) for state in checked)

    def _find_phases(self) -> list[range]:
        length = len(self.sequence)
        if length <= _FEW_ROUNDS:
            return [range(moment, moment + 1) for moment in range(length)]
        hunted = [[self.meets(moment, group) for group in self.groups] for moment in range(length)]
        # A phase ends when a group is caught. If that leaves few enough phases, one also ends
        # at each end of an idle stretch, and whenever the hunt turns from one group to another. A
        # single phase is cut into thirds.
        ends = {0, *(group.caught_by for group in self.groups)}
        turns = {moment for moment in range(1, length) if hunted[moment] != hunted[moment - 1]}
        for further_ends in (self._ends_of_idle_stretches(), turns):
            if len(ends | further_ends) - 1 <= _MOST_PHASES:
                ends |= further_ends
        if len(ends) - 1 < _FEWEST_PHASES:
            ends |= {length // 3, 2 * length // 3}
        return [range(start, stop) for start, stop in pairwise(sorted(ends))]

    def gains(self, moment: int) -> bool:
        """Whether this round leaves a hole clear that was not clear at the last such moment.

        Bunnies that swap sides can be compared only with those of two rounds before.
        """
        game = self.game
        swaps_sides = game.colours is not None
        if swaps_sides and moment == 0:
            earlier = {to for state in self.reachable[0] for to in game.moves[state]}
        else:
            earlier = self.reachable[moment - 1 if swaps_sides else moment]
        return not earlier <= self.reachable[moment + 1]

    def _ends_of_idle_stretches(self) -> set[int]:
        ends: set[int] = set()
        moments = range(len(self.sequence) if self.knows_every_round else 0)
        for gains, stretch in groupby(moments, key=self.gains):
            idle = [] if gains else list(stretch)
            if len(idle) >= _FEWEST_IDLE_ROUNDS:
                ends |= {idle[0], idle[-1] + 1}
        return ends

    def where(self, moment: int, groups: list[Group]) -> set[int]:
        """Where a bunny of one of these groups may be at this moment."""
        states = self.reachable[moment]
        return {
            state for state in states if any(self._holds(group, state, moment) for group in groups)
        }

    def _final_push(self, group: Group) -> Push | None:
        """The last rounds of the hunt for a group, if each moves its edge on by one hole."""
        holes = self.game.states.holes
        numbers = [hole for hole in holes if isinstance(hole, int)]
        is_numbered = len(numbers) == len(holes) and self.game.rules.one_state_to_a_hole
        if not self.knows_every_round or not is_numbered:
            return None
        pushes = []
        for step, edge_of in ((1, min), (-1, max)):
            edges: list[int] = []
            for moment in reversed(range(group.caught_by)):
                edge = edge_of(numbers[state] for state in self.where(moment, [group]))
                if edge not in self.sequence[moment] or (edges and edge + step != edges[-1]):
                    break
                edges.append(edge)
            rounds = range(group.caught_by - len(edges), group.caught_by)
            pushes.append(Push(group, rounds, step, edges[::-1]))
        longest = max(pushes, key=lambda push: len(push.rounds))
        return longest if len(longest.rounds) >= _FEWEST_ROUNDS_OF_A_PUSH else None
