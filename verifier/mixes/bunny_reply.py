"""The bunny's best reply to a mix of sequences, in whole numbers.

A dynamic programme follows all walks at once. Two walks that are in one state have the same future
if the same sequences have met them. Only the sequences that could meet them again matter, so the
others are forgotten, and that is what keeps a large board within reach.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import Any, NamedTuple

from verifier.mixes.arena import Arena, Rounds, SequenceMix, States, Then
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached

# The checker has to fill a table that is as large.
MOST_ENTRIES_A_ROUND = 400_000
_WORK_PER_ENTRY = 3
_WEIGHTS_REMEMBERED = 2**17
# A walk as a chain that shares its past: its last state and the trail before it, or None.
Trail = tuple[int, Any] | None


class TableTooLarge(LimitReached):
    """One mix is too tangled to be rated. Others may still be."""


class Reply(NamedTuple):
    walk: States
    # Summed over the mix by weight: the rounds that the walk lasts, and whether it stays free.
    lasts: int
    free: int


class Meetings:
    """Where the sequences of a mix meet a bunny. A set of sequences is a bit mask."""

    def __init__(self, arena: Arena, mix: Mapping[Rounds, int], budget: Budget) -> None:
        self.arena = arena
        self.budget = budget
        self.weights = list(mix.values())
        self.total = sum(self.weights)
        self.length = len(next(iter(mix)))
        self.weight_of = lru_cache(_WEIGHTS_REMEMBERED)(self._weigh)

        # For each round and state: the sequences that check it.
        self.hits = [[0] * arena.state_count for _ in range(self.length)]
        for index, sequence in enumerate(mix):
            budget.spend(self.length * arena.checks / 4)
            for played, checks in enumerate(sequence):
                for hole in checks:
                    for state in arena.states_in[hole]:
                        self.hits[played][state] |= 1 << index

        # For each round and state: the sequences that can meet a walk from there in a later round.
        self.ahead = [[0] * arena.state_count] * self.length
        move_count = sum(map(len, arena.moves))
        for played in reversed(range(self.length - 1)):
            budget.spend(move_count / 4)
            later = list(map(or_, self.hits[played + 1], self.ahead[played + 1]))
            self.ahead[played] = [reduce(or_, [later[to] for to in own]) for own in arena.moves]

    def _weigh(self, sequences: int) -> int:
        self.budget.count(sequences.bit_count() / 4)
        weight = 0
        while sequences:
            highest = sequences.bit_length() - 1
            weight += self.weights[highest]
            sequences ^= 1 << highest
        return weight

    def reply(self, walk: States) -> Reply:
        met = lasts = 0
        free = self.total
        for hits, state in zip(self.hits, walk, strict=True):
            lasts += free
            free -= self.weight_of(hits[state] & ~met)
            met |= hits[state]
        return Reply(walk, lasts, free)

    def best_reply(self, first_states: Iterable[int], per_round: int, if_free: int) -> Reply:
        """The walk with the highest `per_round * lasts + if_free * free`."""
        moves, weight_of = self.arena.moves, self.weight_of
        # The least that a walk has lost, by its coming state and the sequences that have met it.
        table: dict[tuple[int, int], tuple[int, Trail]]
        table = {(state, 0): (0, None) for state in first_states}
        ends: list[tuple[int, Trail]] = []
        for played, (hits, ahead) in enumerate(zip(self.hits, self.ahead, strict=True)):
            loss = per_round * (self.length - 1 - played) + if_free
            following: dict[tuple[int, int], tuple[int, Trail]] = {}
            for (state, met), (lost, trail) in table.items():
                entry = (lost + loss * weight_of(hits[state] & ~met), (state, trail))
                if played == self.length - 1:
                    ends.append(entry)
                    continue
                still_matter = (met | hits[state]) & ahead[state]
                for target in moves[state]:
                    known = following.get((target, still_matter))
                    if known is None or entry[0] < known[0]:
                        following[target, still_matter] = entry
                self.spend_on_entry(len(following))
            table = following
        _, best = min(ends, key=itemgetter(0))
        return self.reply(walk_of(best))

    def spend_on_entry(self, entries: int) -> None:
        self.budget.spend(_WORK_PER_ENTRY)
        if entries > MOST_ENTRIES_A_ROUND:
            raise TableTooLarge(
                f"the bunny's best reply needs a table of more than {MOST_ENTRIES_A_ROUND:,}"
                " entries, which is the limit"
            )


def walk_of(trail: Trail) -> States:
    states = []
    while trail is not None:
        state, trail = trail
        states.append(state)
    return tuple(reversed(states))


def secured(
    arena: Arena, mix: Mapping[Rounds, int], then: Then, to_beat: Fraction, budget: Budget
) -> SequenceMix | None:
    """The mix with the score that it secures, or None unless that is below `to_beat`."""
    meetings = Meetings(arena, mix, budget)
    # A fresh draw may find the bunny anywhere.
    first_states = range(arena.state_count) if then == "again" else arena.start
    if arena.by is not None:
        reply = meetings.best_reply(first_states, per_round=0, if_free=1)
        score = arena.free_at_deadline(Fraction(reply.free, meetings.total), meetings.length, then)
    elif then == "guess":
        reply = meetings.best_reply(first_states, arena.checks, arena.hole_count)
        score = (reply.lasts + reply.free / arena.guess_finds) / meetings.total
    else:
        score = _mean_with_fresh_draws(meetings, to_beat)
    return SequenceMix(mix, then, score) if score < to_beat else None


def _mean_with_fresh_draws(meetings: Meetings, to_beat: Fraction) -> Fraction:
    """The highest mean of a walk that is taken afresh in each draw, or at least `to_beat`.

    This is Dinkelbach's iteration: price being free at the mean of the latest walk, until no walk
    does better at that price.
    """
    mean = to_beat
    while True:
        states = range(meetings.arena.state_count)
        reply = meetings.best_reply(states, mean.denominator, mean.numerator)
        caught = meetings.total - reply.free
        if reply.lasts >= to_beat * caught:
            return to_beat
        if reply.lasts == mean * caught:
            return mean
        mean = Fraction(reply.lasts, caught)
