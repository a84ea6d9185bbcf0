"""Why a sequence wins: the two parities, and what each phase clears and keeps clear."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.api.verification import hunt_of, verify
from verifier.game import Game
from verifier.reach.decide import reachable_at
from verifier.verdict import Captures, InternalError
from verifier.views.explain.phrases import Section, listed, place, places
from verifier.views.wording import counted

# A sequence this short is told round by round. A longer one is told in phases.
_FEW_ROUNDS = 8
_MOST_PHASES = 6
_FEWEST_PHASES = 2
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


def why_it_wins(game: Game, sequence: CheckSequence) -> Section:
    """The sequence is finite, and catches the last bunny in its last round."""
    story = _Story(game, sequence)
    paragraphs = [*story.introduction(), *map(story.phase, story.phases)]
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
        self.phases = self._find_phases()
        self._knows_every_round = len(game.moves) * len(sequence) <= _MOST_CELLS
        moments = [phase.stop for phase in self.phases]
        if self._knows_every_round:
            moments = list(range(len(sequence) + 1))
        self._reachable = {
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
            first, second = (listed(game, self._starts(group.colour)) for group in self._groups)
            yield (
                f"Every move crosses between two sets of {noun}s. So the bunnies form two groups"
                f" that swap sides in each round and never mix: {self._groups[0].name} starts in"
                f" {first}, and {self._groups[1].name} in {second}. Each can be followed by itself."
            )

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
        if self._knows_every_round:
            if len(rounds) > 1:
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
        # whenever the hunt turns from one group to another. A single phase is cut into thirds.
        ends = {0, *(group.caught_by for group in self._groups)}
        turns = {moment for moment in range(1, length) if hunted[moment] != hunted[moment - 1]}
        if len(ends | turns) - 1 <= _MOST_PHASES:
            ends |= turns
        if len(ends) - 1 < _FEWEST_PHASES:
            ends |= {length // 3, 2 * length // 3}
        return [range(start, stop) for start, stop in pairwise(sorted(ends))]

    def _where(self, moment: int, groups: list[_Group]) -> set[int]:
        """Where a bunny of one of these groups may be at this moment."""
        states = self._reachable[moment]
        return {
            state for state in states if any(self._holds(group, state, moment) for group in groups)
        }

    def _why_it_stays_clear(self, rounds: range, hunted: list[_Group]) -> Iterator[str]:
        noun, rules = place(self._game), self._game.rules
        of_whom = f" of {hunted[0].name}" if len(hunted) < len(self._groups) else ""
        sets = {
            moment: self._where(moment, hunted)
            for moment in range(max(0, rounds.start - 1), rounds.stop + 1)
        }
        guarded = f"checks every {noun} from which a bunny could hop"
        if not rules.moves_ignore_checks or rules.catches_on_landing:
            guarded = "leaves a bunny no way to hop"
        if all(sets[moment + 1] <= sets[moment] for moment in rounds):
            yield f"What is clear{of_whom} stays clear: each round {guarded} into a clear {noun}."
            return
        # Bunnies that swap sides can be compared only with those of two rounds before.
        regained = {moment: sets[moment + 1] - sets[moment - 1] for moment in rounds if moment > 0}
        setback = next((moment for moment, states in regained.items() if states), None)
        if setback is None:
            yield (
                f"What is clear{of_whom} is clear again two rounds later: each round {guarded}"
                f" back into a {noun} that was clear the round before."
            )
        else:
            yield (
                f"Some ground is given up on the way: after round {setback + 1:,} a bunny may be"
                f" in {places(self._game, regained[setback])}, where none could be two rounds"
                " before."
            )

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
