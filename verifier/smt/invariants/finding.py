"""Finds the reachable set before every round, for many N at once. Nothing here is trusted.

A leg is played turn by turn, with N symbolic. When the zones have moved by a constant over the last
few turns, that block is played once more with its repetition j symbolic too. If it leads from
repetition j to j + 1, the search leaps to the last repetition at which every comparison still has
the same answer. The comparisons also say for which N all this is true.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Literal, NamedTuple

from strategies.legs import LoopLeg, LoopStrategy
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached
from verifier.smt.invariants.arena import Arena
from verifier.smt.invariants.hops import hops_on, natural_stride
from verifier.smt.invariants.numbers import (
    ONE,
    ZERO,
    Affine,
    J,
    NeedsLongerBlock,
    Region,
    evaluate,
)
from verifier.smt.invariants.zones import Algebra, State, Zone, Zones
from verifier.smt.sizes import Span

# The most zones in one reachable set.
MAX_ZONES = 48
# The most rounds that are played one at a time, for one case of N.
MAX_PLAYED = 2_000
# How often a repeating strategy's cycle is played, for one case of N, before the search gives up.
MAX_CYCLE_TURNS = 12
# The most turns in a block that is leapt over.
_LONGEST_BLOCK = 24
# A leap over fewer repetitions is not taken: it could hide a longer block that goes much further.
_FEWEST_REPETITIONS = 3

# "caught": no bunny is left. "over": a bunny is left when the strategy ends. "recurs": the strategy
# repeats, and a bunny is left for ever.
Ending = Literal["caught", "over", "recurs"]


class Stretch(NamedTuple):
    """Some turns of a leg, repeated so many times.

    `states` are those before the first round and after each round, in repetition j. `counter` is
    the leg's i at the start of repetition j.
    """

    repetitions: Affine
    states: tuple[State, ...]
    counter: Affine

    @property
    def rounds(self) -> int:
        """The rounds of one repetition."""
        return len(self.states) - 1

    @property
    def final_state(self) -> State:
        return self.states[-1].at_repetition(self.repetitions - 1)


@dataclass(frozen=True)
class Case:
    """The invariant for the N of one span: the stretches of each leg that was played."""

    span: Span
    strategy: LoopStrategy
    legs: tuple[tuple[Stretch, ...], ...]
    ending: Ending
    # For the ending "recurs": every hole that is reachable after so many legs is reachable again
    # after the last leg.
    recurs_from: int | None = None

    @property
    def size(self) -> Affine:
        """N in terms of n."""
        return _size(self.span.first, self.span.step, alone=self.span.first == self.span.last)

    @property
    def stretches(self) -> list[Stretch]:
        return [stretch for leg in self.legs for stretch in leg]

    @property
    def rounds(self) -> Affine:
        return rounds_of(self.stretches)


def rounds_of(stretches: Sequence[Stretch]) -> Affine:
    return sum((stretch.repetitions * stretch.rounds for stretch in stretches), ZERO)


class OpenCase(NamedTuple):
    """The N of a span for which the search found nothing, and why."""

    span: Span
    reason: str


class _OnlyOneSize(Exception):
    """The region has shrunk to one N. A plain number for N then gives simpler zones."""


class _EndsTooSoon(Exception):
    """A block does repeat, but too few times for a leap."""


class _Turn(NamedTuple):
    """Where a leg stands before one of its turns."""

    state: State
    counter: Affine
    turns_left: Affine


def find_case(
    arena: Arena,
    strategy: LoopStrategy,
    first: int,
    modulus: int,
    budget: Budget,
    alone: bool = False,
) -> Case | OpenCase:
    """The case of `first` holes, and of as many more N of its class as go the same way.

    With `alone`, the case is for `first` only.
    """
    search = _Search(arena, strategy, first, modulus, budget, alone)
    try:
        return search.run()
    except _OnlyOneSize:
        return find_case(arena, strategy, first, modulus, budget, alone=True)
    except LimitReached as limit:
        return OpenCase(search.span(), str(limit))


def _size(first: int, modulus: int, alone: bool) -> Affine:
    return Affine(first, 0 if alone else modulus)


class _Search:
    """Plays the strategy for one case. The case's span narrows as comparisons are made."""

    def __init__(
        self,
        arena: Arena,
        strategy: LoopStrategy,
        first: int,
        modulus: int,
        budget: Budget,
        alone: bool,
    ) -> None:
        self.arena = arena
        self.strategy = strategy
        self.modulus = modulus
        self.budget = budget
        self.size = _size(first, modulus, alone)
        self.region = Region(last_n=0 if alone else None)
        self.hops = hops_on(arena, self.size, self.region)
        self.rounds_played = 0

    def span(self) -> Span:
        first, last_n = self.size.constant, self.region.last_n
        last = None if last_n is None else first + last_n * self.modulus
        return Span(first, last, self.modulus)

    def run(self) -> Case:
        strategy, state = self.strategy, self._start()
        legs: list[tuple[Stretch, ...]] = []
        # The state at each start of the cycle so far, by the number of legs played before it.
        cycle_starts: dict[int, State] = {}
        for leg in strategy.played():
            if strategy.starts_cycle(len(legs)):
                for earlier, earlier_state in reversed(cycle_starts.items()):
                    if self._recurs(earlier_state, state):
                        return self._case(legs, "recurs", earlier)
                if len(cycle_starts) == MAX_CYCLE_TURNS:
                    raise LimitReached(f"{MAX_CYCLE_TURNS} turns of the cycle decide nothing")
                cycle_starts[len(legs)] = state
            legs.append(tuple(self._play_leg(leg, state)))
            state = legs[-1][-1].final_state
            if not state.reachable:
                return self._case(legs, "caught")
        if strategy.obstacle is not None:
            raise LimitReached(strategy.obstacle)
        return self._case(legs, "over")

    def _case(
        self, legs: list[tuple[Stretch, ...]], ending: Ending, recurs_from: int | None = None
    ) -> Case:
        self._require_several_sizes()
        return Case(self.span(), self.strategy, tuple(legs), ending, recurs_from)

    def _require_several_sizes(self) -> None:
        if self.region.last_n == 0 and self.size.per_n != 0:
            raise _OnlyOneSize

    def _start(self) -> State:
        """Every hole, as one zone for each remainder of the stride that all zones will have."""
        legs = self.strategy.prefix + self.strategy.cycle
        strides = (holes.stride for leg in legs for checks in leg.body for holes in checks)
        stride = lcm(natural_stride(self.arena), *strides)
        if stride > MAX_ZONES:
            raise _too_ragged()
        top = self.size + (self.arena.base - 1)
        lows = (Affine(self.arena.base + offset) for offset in range(stride))
        zones = [
            Zone(low, top - (top - low) % stride, stride)
            for low in lows
            if self.region.at_most(low, top)
        ]
        zones.sort(key=lambda zone: zone.low % stride)
        rounds_remembered = max(0, self.arena.poison - 1)
        no_holes: Zones = ()
        return State(tuple(zones), poisoned=(no_holes,) * rounds_remembered)

    def _recurs(self, earlier: State, later: State) -> bool:
        """Whether the later state has the same poison, and every bunny of the earlier one."""
        if earlier.poisoned != later.poisoned:
            return False
        # If the answer is no, nothing rests on these comparisons, so the region must stay as it is.
        trial = Region(self.region.last_n)
        if not Algebra(trial).includes(later.reachable, earlier.reachable):
            return False
        self.region.last_n = trial.last_n
        return True

    def _play_leg(self, leg: LoopLeg, state: State) -> list[Stretch]:
        first, last = evaluate(leg.values.first, self.size), evaluate(leg.values.last, self.size)
        rises = self.region.at_most(first, last)
        step = leg.values.stride if rises else -leg.values.stride
        length = last - first if rises else first - last
        turn = _Turn(state, counter=first, turns_left=length // leg.values.stride + 1)
        stretches: list[Stretch] = []
        # The turns since the last leap. Each was played on its own, and is a stretch of its own.
        recent: list[_Turn] = []
        while turn.state.reachable and self.region.at_most(ONE, turn.turns_left):
            self._require_several_sizes()
            self.budget.look()
            self.rounds_played += len(leg.body)
            if self.rounds_played > MAX_PLAYED:
                raise LimitReached(f"the reachable set shows no pattern in {MAX_PLAYED:,} rounds")
            states = self._play(self.region, leg, [turn.counter], turn.state)
            stretches.append(Stretch(ONE, states, turn.counter))
            recent.append(turn)
            turn = _Turn(states[-1], turn.counter + step, turn.turns_left - 1)
            if found := self._shortest_leap(leg, step, recent, turn.state):
                turns, leap = found
                # The last turns are the leap's first repetition, so the leap takes their place.
                stretches[-turns:] = [leap]
                begin = recent[-turns]
                done = leap.repetitions * turns
                turn = _Turn(leap.final_state, begin.counter + done * step, begin.turns_left - done)
                recent = []
        return stretches

    def _play(
        self, region: Region, leg: LoopLeg, counters: Sequence[Affine], state: State
    ) -> tuple[State, ...]:
        """The states through one turn for each of the counters, or until no bunny is left."""
        algebra = Algebra(region)
        states = [state]
        for counter in counters:
            for parts in leg.body:
                checks = tuple(algebra.zone_of(holes, self.size, counter) for holes in parts)
                states.append(algebra.after_round(states[-1], checks, self.hops, self.arena.poison))
                if len(states[-1].reachable) > MAX_ZONES:
                    raise _too_ragged()
                if not states[-1].reachable:
                    return tuple(states)
        return tuple(states)

    def _shortest_leap(
        self, leg: LoopLeg, step: int, recent: Sequence[_Turn], reached: State
    ) -> tuple[int, Stretch] | None:
        """The fewest of the recent turns that make a block worth leaping over, and that leap."""
        ending_too_soon: list[int] = []
        for turns in range(1, min(len(recent), _LONGEST_BLOCK) + 1):
            # If a block stops repeating too soon, so does a block made of several copies of it.
            if any(turns % shorter == 0 for shorter in ending_too_soon):
                continue
            try:
                if leap := self._leap(leg, step, turns, recent[-turns], reached):
                    return turns, leap
            except _EndsTooSoon:
                ending_too_soon.append(turns)
        return None

    def _leap(
        self, leg: LoopLeg, step: int, turns: int, begin: _Turn, reached: State
    ) -> Stretch | None:
        """A stretch that repeats the last `turns` turns, or None if they do not repeat.

        Those turns went from `begin` to the state `reached`. `step` is how i changes in a turn.
        """
        left = begin.turns_left
        if left.per_n <= 0 and left.constant < _FEWEST_REPETITIONS * turns:
            # The leg ends too soon for every N of the case.
            return None

        # Guess the state before repetition j, and see whether the block leads on to j + 1.
        guess = _extrapolated(begin.state, reached)
        if guess is None:
            return None
        trial = Region(self.region.last_n)
        counter = begin.counter + J * (turns * step)
        counters = [counter + turn * step for turn in range(turns)]
        try:
            states = self._play(trial, leg, counters, guess)
        except NeedsLongerBlock:
            return None
        if states[-1] != guess.at_repetition(J + 1):
            return None

        # The block repeats until a comparison changes its answer, or the leg runs out of turns.
        turns_left_after_j = begin.turns_left - (J + 1) * turns
        limits = [*trial.limits_on_j, turns_left_after_j]
        tightest = min(limits, key=_last_repetition)
        last_at_first_n, growth = _last_repetition(tightest)
        if growth <= 0 and last_at_first_n + 1 < _FEWEST_REPETITIONS:
            raise _EndsTooSoon
        last_j = tightest.at_repetition(ZERO) // -tightest.per_j

        # Keep only the N for which that repetition exists, and is within all the other limits too.
        self.region.last_n = trial.last_n
        self.region.keep_from_falling_below_zero(last_j)
        for limit in limits:
            self.region.keep_from_falling_below_zero(limit.at_repetition(last_j))
        return Stretch(last_j + 1, states, counter)


def _too_ragged() -> LimitReached:
    return LimitReached(f"the reachable set falls into more than {MAX_ZONES} runs of holes")


def _last_repetition(limit: Affine) -> tuple[int, Fraction]:
    """The last j that the limit allows at the first N, and how that grows with n."""
    return limit.constant // -limit.per_j, Fraction(limit.per_n, -limit.per_j)


def _extrapolated(earlier: State, later: State) -> State | None:
    """A state in j that is `earlier` at 0 and `later` at 1, if their zones differ by constants."""
    sets: list[Zones] = []
    for zones, later_zones in zip(earlier.sets, later.sets, strict=True):
        if len(zones) != len(later_zones):
            return None
        moving = []
        for zone, later_zone in zip(zones, later_zones, strict=True):
            low_shift = later_zone.low - zone.low
            high_shift = later_zone.high - zone.high
            if low_shift.per_n != 0 or high_shift.per_n != 0 or zone.stride != later_zone.stride:
                return None
            low = zone.low + J * low_shift.constant
            high = zone.high + J * high_shift.constant
            moving.append(Zone(low, high, zone.stride))
        sets.append(tuple(moving))
    return State(reachable=sets[0], poisoned=tuple(sets[1:]))
