"""Why a sequence wins: the two parities, and what each phase clears and keeps clear."""

from collections.abc import Iterator
from itertools import pairwise

from strategies.errors import counted
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.api.explain.story import Group, Story, starts_on
from verifier.model.game import Game
from verifier.views.explain.phrases import (
    Section,
    holes_with_parity,
    listed,
    place,
    places,
)

# A list of holes or rounds is cut short after this many holes, ranges or loops.
_MOST_PARTS = 12


def why_it_wins(game: Game, sequence: CheckSequence) -> Section:
    """The sequence is finite, and catches the last bunny in its last round."""
    story = Story(game, sequence)
    teller = _Teller(story)
    paragraphs = [*teller.introduction(), *teller.winning_steps(), *map(teller.phase, story.phases)]
    paragraphs.append(f"No {place(game)} is left for a bunny to be in, so every bunny is caught.")
    return Section("Why it wins", tuple(paragraphs))


class _Teller:
    """Puts a story into words."""

    def __init__(self, story: Story) -> None:
        self.story = story

    def introduction(self) -> Iterator[str]:
        game, noun = self.story.game, place(self.story.game)
        ways = [f"every {noun} that leads to it was clear or was checked"]
        if not game.rules.moves_ignore_checks:
            ways.append("the bunnies beside it flee another way")
        if game.rules.catches_on_landing:
            ways.append("it is poisoned")
        if game.rules.traps:
            ways.append("it is a dead end that no bunny has just entered")
        yield (
            f"Call a {noun} clear if no bunny that is still free can be in it. After a round, a"
            f" {noun} is clear if {', or if '.join(ways)}."
        )
        if len(self.story.groups) == 2:
            yield self._two_groups()

    def _two_groups(self) -> str:
        game = self.story.game
        first, second = (starts_on(game, group.colour) for group in self.story.groups)
        if not game.sides_are_odd_and_even:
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
        for push in self.story.pushes:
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

    def phase(self, rounds: range) -> str:
        played = CheckSequence(self.story.sequence[rounds.start : rounds.stop])
        text = write_sequence(played, self.story.game.board.holes, _MOST_PARTS)
        if len(rounds) > 1:
            opening = f"Rounds {rounds.start + 1:,} to {rounds.stop:,} check {text}"
        elif played[0]:
            opening = f"Round {rounds.stop:,} checks {text}"
        else:
            opening = f"Round {rounds.stop:,} is a wait"
        hunted = [
            group
            for group in self.story.groups
            if any(self.story.meets(moment, group) for moment in rounds)
        ]
        if len(self.story.groups) == 2 and len(hunted) == 1:
            opening += f", which can meet only {hunted[0].name}"
        sentences = [f"{opening}."]
        if self.story.knows_every_round and not any(map(self.story.gains, rounds)):
            sentences.append("That clears nothing new.")
            sentences += self._setback(rounds, hunted or self.story.groups)
        elif self.story.knows_every_round:
            is_a_push = any(set(rounds) <= set(push.rounds) for push in self.story.pushes)
            if len(rounds) > 1 and not is_a_push:
                sentences += self._why_it_stays_clear(rounds, hunted or self.story.groups)
            sentences += self._example(rounds, hunted)
        sentences.append(self._what_is_left(rounds))
        return " ".join(sentences)

    def _why_it_stays_clear(self, rounds: range, hunted: list[Group]) -> Iterator[str]:
        noun, rules = place(self.story.game), self.story.game.rules
        of_whom = f" of {hunted[0].name}" if len(hunted) < len(self.story.groups) else ""
        guarded = f"checks every {noun} from which a bunny could hop"
        if not rules.moves_ignore_checks or rules.catches_on_landing or rules.traps:
            guarded = "leaves a bunny no way to hop"
        gains = sum(1 for moment in rounds if self.story.gains(moment))
        gainers = "Every round" if gains == len(rounds) else f"Of these rounds, {gains:,}"
        progress = f"{gainers} also {'clear' if 1 < gains < len(rounds) else 'clears'} new ground."
        sets = [self.story.where(moment, hunted) for moment in range(rounds.start, rounds.stop + 1)]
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

    def _setback(self, rounds: range, hunted: list[Group]) -> list[str]:
        """A sentence on the first of these rounds that gives up ground, if one does."""
        for moment in range(max(1, rounds.start), rounds.stop):
            regained = self.story.where(moment + 1, hunted) - self.story.where(moment - 1, hunted)
            if regained:
                return [
                    f"Some ground is given up on the way: after round {moment + 1:,} a bunny may"
                    f" be in {places(self.story.game, regained)}, where none could be two rounds"
                    " before."
                ]
        return []

    def _example(self, rounds: range, hunted: list[Group]) -> Iterator[str]:
        """How one round of the phase keeps one hole clear that the bunnies would have entered."""
        game = self.story.game
        moment = rounds[len(rounds) // 2]
        before = self.story.where(moment, hunted)
        checked = before.intersection(game.rules.caught_by(self.story.hunt.rounds.at(moment)))
        kept_clear = {to for state in checked for to in game.moves[state]}
        kept_clear -= self.story.reachable[moment + 1] | set(
            self.story.hunt.poisoned_at(moment + 1)
        )
        if game.rules.traps or not kept_clear or not self.story.where(moment + 1, hunted):
            return
        # The best example is a hole that has just been won, and has many ways in.
        target = max(
            sorted(kept_clear), key=lambda state: (state in before, len(game.sources[state]))
        )
        sources = set(game.sources[target])
        kinds = (
            (sources & checked, "checked"),
            (sources - self.story.reachable[moment], "clear"),
            ((sources & self.story.reachable[moment]) - checked, "the bunny flees elsewhere"),
        )
        ways_in = " and ".join(f"{listed(game, states)} ({why})" for states, why in kinds if states)
        subject = "That" if len(rounds) == 1 else f"Round {moment + 1:,}, for instance,"
        yield f"{subject} leaves {places(game, [target])} clear: it is entered only from {ways_in}."

    def _what_is_left(self, rounds: range) -> str:
        parts = []
        for group in self.story.groups:
            if group.caught_by <= rounds.start:
                continue
            left = self.story.where(rounds.stop, [group])
            if not left:
                who = "every bunny" if group.colour is None else group.name
                parts.append(f"{who} is caught")
            elif len(left) > _MOST_PARTS:
                count = counted(len(left), place(self.story.game))
                parts.append(f"{group.name} can be in {count} ({listed(self.story.game, left)})")
            else:
                parts.append(f"{group.name} can be in {places(self.story.game, left)}")
        return f"Now {', and '.join(parts)}."
