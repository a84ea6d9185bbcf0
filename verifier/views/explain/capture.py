"""Why a sequence wins: the two parities, and what each phase clears and keeps clear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.api.verification import hunt_of, verify
from verifier.game import Game
from verifier.reach.decide import reachable_at
from verifier.verdict import Captures, InternalError
from verifier.views.explain.phrases import (
    Section,
    every_move_changes_parity,
    holes_with_parity,
    listed,
    place,
    places,
)
from verifier.views.wording import counted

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
# A list of holes or rounds is cut short after this many holes, ranges or loops.
_MOST_PARTS = 12


@dataclass(frozen=True)
class _Group:
    """Bunnies that never mix with the others. With no `colour`, it is all of them."""

    name: str
    # The colour, 0 or 1, of the holes in which these bunnies start.
    colour: int | None
    # The round in which the last of them is caught.
    caught_by: int


@dataclass(frozen=True)
class _Push:
    """In each of these rounds the group's outermost hole is checked, and moves on by `step`."""

    group: _Group
    rounds: range
    step: int
    # That hole, in each of the rounds.
    edges: list[int]


def why_it_wins(game: Game, sequence: CheckSequence) -> Section:
    """The sequence is finite, and catches the last bunny in its last round."""
    story = _Story(game, sequence)
    paragraphs = [*story.introduction(), *story.winning_steps(), *map(story.phase, story.phases)]
    paragraphs.append(f"No {place(game)} is left for a bunny to be in, so every bunny is caught.")
    return Section("Why it wins", tuple(paragraphs))


class _Story:
    """Tells how a sequence wins.

    A moment is a round counted from 0, and `_reachable[moment]` is the reachable set as that round
    begins. A phase is a range of moments.
    """

    def __init__(self, game: Game, sequence: CheckSequence) -> None:
        self._game = game
        self._sequence = sequence
        self._hunt = hunt_of(game, sequence)
        self._groups = self._find_groups()
        self._knows_every_round = len(game.moves) * len(sequence) <= _MOST_CELLS
        self._reachable: dict[int, set[int]] = {}
        if self._knows_every_round:
            self._reachable = self._reachable_at(range(len(sequence) + 1))
        self.phases = self._find_phases()
        if not self._knows_every_round:
            self._reachable = self._reachable_at([phase.stop for phase in self.phases])
        self._pushes = [push for group in self._groups if (push := self._final_push(group))]

    def _reachable_at(self, moments: Sequence[int]) -> dict[int, set[int]]:
        return {
            moment: {state for state, flag in enumerate(flags) if flag}
            for moment, flags in zip(moments, reachable_at(self._hunt, moments), strict=True)
        }

    def introduction(self) -> Iterator[str]:
        game, noun = self._game, place(self._game)
        ways = [f"every {noun} that leads to it was clear or was checked"]
        if not game.rules.moves_ignore_checks:
            ways.append("the bunnies beside it flee another way")
        if game.rules.catches_on_landing:
            ways.append("it is poisoned")
        yield (
            f"Call a {noun} clear if no bunny that is still free can be in it. After a round, a"
            f" {noun} is clear if {', or if '.join(ways)}."
        )
        if len(self._groups) == 2:
            yield self._two_groups()

    def _two_groups(self) -> str:
        game = self._game
        first, second = (self._starts(group.colour) for group in self._groups)
        if not every_move_changes_parity(game):
            return (
                f"Every move crosses between two sets of {place(game)}s. So the bunnies form two"
                " groups that swap sides in each round and never mix: group A starts in"
                f" {listed(game, first)}, and group B in {listed(game, second)}. Each can be"
                " followed by itself."
            )
        return (
            "A bunny in an odd hole is next in an even one, and a bunny in an even hole is next in"
            " an odd one. So the bunnies form two groups that never mix: group A starts in"
            f" {holes_with_parity(game, first)}, and group B in {holes_with_parity(game, second)}."
            " A check of an odd hole can meet only the group that is in the odd holes just then."
        )

    def winning_steps(self) -> Iterator[str]:
        for push in self._pushes:
            who = "the bunnies" if push.group.colour is None else push.group.name
            end = "lowest" if push.step > 0 else "highest"
            first_edge, second_edge = push.edges[:2]
            yield (
                f"From round {push.rounds.start + 1:,} on, each check pushes {who} one hole"
                f" further. It is the {end} hole that {who} can be in, and once it is checked no"
                f" bunny can hop back that far: after the check of hole {first_edge}, the {end} is"
                f" {second_edge}. This goes on up to hole {push.edges[-1]} in round"
                f" {push.rounds.stop:,}, where no room is left."
            )

    def _final_push(self, group: _Group) -> _Push | None:
        """The last rounds of the hunt for a group, if each moves its edge on by one hole."""
        holes = self._game.states.holes
        numbers = [hole for hole in holes if isinstance(hole, int)]
        is_numbered = len(numbers) == len(holes) and self._game.rules.one_state_to_a_hole
        if not self._knows_every_round or not is_numbered:
            return None
        pushes = []
        for step, edge_of in ((1, min), (-1, max)):
            edges: list[int] = []
            for moment in reversed(range(group.caught_by)):
                edge = edge_of(numbers[state] for state in self._where(moment, [group]))
                if edge not in self._sequence[moment] or (edges and edge + step != edges[-1]):
                    break
                edges.append(edge)
            rounds = range(group.caught_by - len(edges), group.caught_by)
            pushes.append(_Push(group, rounds, step, edges[::-1]))
        longest = max(pushes, key=lambda push: len(push.rounds))
        return longest if len(longest.rounds) >= _FEWEST_ROUNDS_OF_A_PUSH else None

    def phase(self, rounds: range) -> str:
        played = CheckSequence(self._sequence[rounds.start : rounds.stop])
        text = write_sequence(played, self._game.board.holes, _MOST_PARTS)
        if len(rounds) > 1:
            opening = f"Rounds {rounds.start + 1:,} to {rounds.stop:,} check {text}"
        elif played[0]:
            opening = f"Round {rounds.stop:,} checks {text}"
        else:
            opening = f"Round {rounds.stop:,} is a wait"
        hunted = [
            group for group in self._groups if any(self._meets(moment, group) for moment in rounds)
        ]
        if len(self._groups) == 2 and len(hunted) == 1:
            opening += f", which can meet only {hunted[0].name}"
        sentences = [f"{opening}."]
        if self._knows_every_round and not any(map(self._gains, rounds)):
            sentences.append("That clears nothing new.")
            sentences += self._setback(rounds, hunted or self._groups)
        elif self._knows_every_round:
            is_a_push = any(set(rounds) <= set(push.rounds) for push in self._pushes)
            if len(rounds) > 1 and not is_a_push:
                sentences += self._why_it_stays_clear(rounds, hunted or self._groups)
            sentences += self._example(rounds, hunted)
        sentences.append(self._what_is_left(rounds))
        return " ".join(sentences)

    def _starts(self, colour: int | None) -> list[int]:
        colours = self._game.colours
        starts = self._game.start_indices
        if colours is None or colour is None:
            return list(starts)
        return [state for state in starts if colours[state] == colour]

    def _find_groups(self) -> list[_Group]:
        game = self._game
        # Poison lies in wait for the other group too, so the groups cannot be hunted apart.
        has_two_sides = game.colours is not None and not game.rules.catches_on_landing
        if not (has_two_sides and self._starts(0) and self._starts(1)):
            return [_Group("a bunny", None, len(self._sequence))]
        caught_by = {}
        for colour in (0, 1):
            alone = verify(game.with_start(game.states.named(self._starts(colour))), self._sequence)
            if not isinstance(alone, Captures):
                raise InternalError("a sequence catches all bunnies, but not a part of them")
            caught_by[colour] = alone.rounds
        first, second = sorted(caught_by, key=caught_by.__getitem__)
        return [
            _Group("group A", first, caught_by[first]),
            _Group("group B", second, caught_by[second]),
        ]

    def _holds(self, group: _Group, state: int, moment: int) -> bool:
        """Whether a bunny in this state at this moment belongs to the group."""
        colours = self._game.colours
        if colours is None or group.colour is None:
            return True
        return colours[state] == (group.colour + moment) % 2

    def _meets(self, moment: int, group: _Group) -> bool:
        """Whether this round checks the side that the group is on, while the group is at large."""
        checked = self._game.rules.caught_by(self._hunt.rounds.at(moment))
        is_at_large = moment < group.caught_by
        return is_at_large and any(self._holds(group, state, moment) for state in checked)

    def _find_phases(self) -> list[range]:
        length = len(self._sequence)
        if length <= _FEW_ROUNDS:
            return [range(moment, moment + 1) for moment in range(length)]
        hunted = [
            [self._meets(moment, group) for group in self._groups] for moment in range(length)
        ]
        # A phase ends when a group is caught. If that leaves few enough phases, one also ends
        # at each end of an idle stretch, and whenever the hunt turns from one group to another. A
        # single phase is cut into thirds.
        ends = {0, *(group.caught_by for group in self._groups)}
        turns = {moment for moment in range(1, length) if hunted[moment] != hunted[moment - 1]}
        for further_ends in (self._ends_of_idle_stretches(), turns):
            if len(ends | further_ends) - 1 <= _MOST_PHASES:
                ends |= further_ends
        if len(ends) - 1 < _FEWEST_PHASES:
            ends |= {length // 3, 2 * length // 3}
        return [range(start, stop) for start, stop in pairwise(sorted(ends))]

    def _gains(self, moment: int) -> bool:
        """Whether this round leaves a hole clear that was not clear at the last such moment.

        Bunnies that swap sides can be compared only with those of two rounds before.
        """
        game = self._game
        swaps_sides = game.colours is not None
        if swaps_sides and moment == 0:
            earlier = {to for state in self._reachable[0] for to in game.moves[state]}
        else:
            earlier = self._reachable[moment - 1 if swaps_sides else moment]
        return not earlier <= self._reachable[moment + 1]

    def _ends_of_idle_stretches(self) -> set[int]:
        ends: set[int] = set()
        moments = range(len(self._sequence) if self._knows_every_round else 0)
        for gains, stretch in groupby(moments, key=self._gains):
            idle = [] if gains else list(stretch)
            if len(idle) >= _FEWEST_IDLE_ROUNDS:
                ends |= {idle[0], idle[-1] + 1}
        return ends

    def _where(self, moment: int, groups: list[_Group]) -> set[int]:
        """Where a bunny of one of these groups may be at this moment."""
        states = self._reachable[moment]
        return {
            state for state in states if any(self._holds(group, state, moment) for group in groups)
        }

    def _why_it_stays_clear(self, rounds: range, hunted: list[_Group]) -> Iterator[str]:
        noun, rules = place(self._game), self._game.rules
        of_whom = f" of {hunted[0].name}" if len(hunted) < len(self._groups) else ""
        guarded = f"checks every {noun} from which a bunny could hop"
        if not rules.moves_ignore_checks or rules.catches_on_landing:
            guarded = "leaves a bunny no way to hop"
        gains = sum(1 for moment in rounds if self._gains(moment))
        gainers = "Every round" if gains == len(rounds) else f"Of these rounds, {gains:,}"
        progress = f"{gainers} also {'clear' if 1 < gains < len(rounds) else 'clears'} new ground."
        sets = [self._where(moment, hunted) for moment in range(rounds.start, rounds.stop + 1)]
        if all(later <= earlier for earlier, later in pairwise(sets)):
            yield f"What is clear{of_whom} stays clear: each round {guarded} into a clear {noun}."
            yield progress
        elif setback := self._setback(rounds, hunted):
            yield from setback
        else:
            yield (
                f"What is clear{of_whom} is clear again two rounds later: each round {guarded}"
                f" back into a {noun} that was clear the round before."
            )
            yield progress

    def _setback(self, rounds: range, hunted: list[_Group]) -> list[str]:
        """A sentence on the first of these rounds that gives up ground, if one does."""
        for moment in range(max(1, rounds.start), rounds.stop):
            regained = self._where(moment + 1, hunted) - self._where(moment - 1, hunted)
            if regained:
                return [
                    f"Some ground is given up on the way: after round {moment + 1:,} a bunny may"
                    f" be in {places(self._game, regained)}, where none could be two rounds before."
                ]
        return []

    def _example(self, rounds: range, hunted: list[_Group]) -> Iterator[str]:
        """How one round of the phase keeps one hole clear that the bunnies would have entered."""
        game = self._game
        moment = rounds[len(rounds) // 2]
        before = self._where(moment, hunted)
        checked = before.intersection(game.rules.caught_by(self._hunt.rounds.at(moment)))
        kept_clear = {to for state in checked for to in game.moves[state]}
        kept_clear -= self._reachable[moment + 1] | set(self._hunt.poisoned_at(moment + 1))
        if not kept_clear or not self._where(moment + 1, hunted):
            return
        # The best example is a hole that has just been won, and has many ways in.
        target = max(
            sorted(kept_clear), key=lambda state: (state in before, len(game.sources[state]))
        )
        sources = set(game.sources[target])
        kinds = (
            (sources & checked, "checked"),
            (sources - self._reachable[moment], "clear"),
            ((sources & self._reachable[moment]) - checked, "the bunny flees elsewhere"),
        )
        ways_in = " and ".join(f"{listed(game, states)} ({why})" for states, why in kinds if states)
        subject = "That" if len(rounds) == 1 else f"Round {moment + 1:,}, for instance,"
        yield f"{subject} leaves {places(game, [target])} clear: it is entered only from {ways_in}."

    def _what_is_left(self, rounds: range) -> str:
        parts = []
        for group in self._groups:
            if group.caught_by <= rounds.start:
                continue
            left = self._where(rounds.stop, [group])
            if not left:
                who = "every bunny" if group.colour is None else group.name
                parts.append(f"{who} is caught")
            elif len(left) > _MOST_PARTS:
                count = counted(len(left), place(self._game))
                parts.append(f"{group.name} can be in {count} ({listed(self._game, left)})")
            else:
                parts.append(f"{group.name} can be in {places(self._game, left)}")
        return f"Now {', and '.join(parts)}."
