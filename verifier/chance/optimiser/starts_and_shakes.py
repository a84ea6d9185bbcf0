"""Plans to start from, and ways to shake a plan out of a local optimum."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

import numpy as np

from verifier.chance.optimiser.descent import RUINED, Descent, Plan
from verifier.chance.optimiser.goals import RUIN
from verifier.model.board import Moves

# How many holes a plan advances from one round to the next, in the order in which they are tried.
_STRIDES = (3, 2, 4, 1, 5)
# A stride that is drawn at random is the first of them half the time.
_WEIGHTED_STRIDES = _STRIDES + _STRIDES[:1] * 3


def fitted(plan: Plan, length: int) -> Plan:
    """The plan, cut to `length` rounds or extended to them by repeating its second half."""
    half = len(plan) // 2
    more = np.resize(plan[half:], (max(0, length - len(plan)), plan.shape[1]))
    return np.concatenate([plan[:length], more])


class StartsAndShakes:
    def __init__(self, descent: Descent, neighbours: Moves, random: Random) -> None:
        self._descent = descent
        self._random = random
        self._orders = [np.array(order) for order in _orders(neighbours)]

    def strides(self, length: int) -> Iterator[Plan]:
        """An endless supply of plans that go through the holes again and again in equal steps."""
        for order in self._orders:
            for stride in _STRIDES:
                yield self._stride(order[stride // 2 :: stride], length)
        while True:
            yield self._any_stride(length)

    def closings(self, closing: Plan, free: Plan, length: int) -> Iterator[Plan]:
        """An endless supply of plans of `length` rounds, made from a `closing` that is sure to win.

        The spare rounds go before the closing, or into a pause inside it. `free` is the best plan
        with no deadline. A part of the closing that is played backwards may spoil the guarantee,
        and the plan then has a ruinous cost.
        """
        random = self._random
        spare = length - len(closing)
        pauses = self._pauses(closing)
        yield np.concatenate([fitted(free, spare), closing])
        for attempt in count():
            pause = random.choice(pauses)
            early = random.choice([spare, max(0, spare - 1), random.randint(0, spare)])
            # A pause is known to be harmless for two rounds, so every other attempt keeps it even.
            if attempt % 2 == 1 and early > 0 and (spare - early) % 2 == 1:
                early -= 1
            yield np.concatenate(
                [
                    fitted(free, early) if random.random() < 0.4 else self._any_stride(early),
                    self._either_way(closing[:pause]),
                    self._any_stride(spare - early),
                    self._either_way(closing[pause:]),
                ]
            )

    def shaken(self, window: Plan, whole: Plan, keep_length: bool) -> Plan:
        """A copy of `window`, some rounds of the `whole` plan, that is changed near its start."""
        random = self._random
        size = self._descent.hole_count
        begin = random.randrange(min(len(window), 4))
        span = min(len(window) - begin, self.span(len(window)))
        head, part, tail = window[:begin], window[begin : begin + span], window[begin + span :]
        few = random.randint(1, 3)
        match random.randrange(8):
            case 0:  # Play the part backwards.
                part = part[::-1]
            case 1:  # Replace it by a stride.
                part = self._any_stride(span)
            case 2:  # Replace it by rounds from elsewhere in the plan.
                source = random.randrange(len(whole))
                part = self._either_way(whole[source : source + span])
            case 3:  # Shift its checks to nearby holes.
                part = np.clip(part + random.choice((-2, -1, 1, 2)), 0, size - 1)
            case 4:  # Rotate its rounds.
                part = np.roll(part, random.choice((few, -few, random.randrange(span))), axis=0)
            case 5:  # Drop a few rounds.
                part = part[few:]
            case 6:  # Insert a few rounds.
                part = np.concatenate([self._any_stride(few), part])
            case _:  # Move a few checks to any hole.
                part = part.copy()
                for _ in range(few):
                    slot = random.randrange(span), random.randrange(part.shape[1])
                    part[slot] = random.randrange(size)
        growth = len(head) + len(part) + len(tail) - len(window)
        if keep_length and growth != 0:
            # Take out the surplus rounds, or put in the missing ones, at a random place.
            surplus = max(0, growth)
            missing = max(0, -growth)
            rest = np.concatenate([part, tail])
            cut = random.randint(0, max(0, len(rest) - surplus))
            filler = self._any_stride(missing)
            return np.concatenate([head, rest[:cut], filler, rest[cut + surplus :]])
        return np.concatenate([head, part, tail])

    def span(self, most: int) -> int:
        """A length from 1 to `most`, of every order of magnitude equally often."""
        return int((most + 1) ** self._random.random())

    def _either_way(self, rounds: Plan) -> Plan:
        """The rounds forwards or backwards, at random."""
        direction = self._random.choice((1, -1))
        return rounds[::direction]

    def _any_stride(self, length: int) -> Plan:
        random = self._random
        stride = random.choice(_WEIGHTED_STRIDES)
        order = random.choice(self._orders)
        offset = random.randrange(min(stride, len(order)))
        holes = self._either_way(order[offset::stride])
        if random.random() < 0.3:
            holes = np.concatenate([holes, holes[::-1]])
        if random.random() < 0.4:
            holes = np.roll(holes, random.randrange(len(holes)))
        return self._stride(holes, length)

    def _stride(self, holes: Plan, length: int) -> Plan:
        """A plan of `length` rounds that goes through these holes again and again."""
        if len(holes) == 0:
            holes = self._orders[0]
        checks = self._descent.checks
        rounds = np.arange(length)[:, None]
        slots = np.arange(checks)
        if checks > 1 and self._random.random() < 0.5:
            # The checks of a round are spread evenly over the holes.
            return holes[(rounds + slots * len(holes) // checks) % len(holes)]
        # The checks of a round go side by side.
        return holes[(rounds * checks + slots) % len(holes)]

    def _pauses(self, closing: Plan) -> list[int]:
        """The places in `closing` where two rounds with no check would not spoil its guarantee."""
        descent = self._descent
        ruin = np.full(descent.size, RUIN)
        two_idle_rounds = descent.plan([(), ()])
        values = descent.values(closing, ruin)
        _, chances = descent.chances(closing, descent.start, ruin)
        pauses = []
        for place in range(1, len(closing)):
            reachable = np.sign(chances[place])
            cost, _ = descent.chances(two_idle_rounds, reachable, values[place])
            if cost < RUINED:
                pauses.append(place)
        return pauses or [0]


def _orders(neighbours: Moves) -> list[Sequence[int]]:
    """The holes as they are numbered, and in depth-first order from an outlying hole."""

    def fewest_neighbours_last(holes: Sequence[int]) -> list[int]:
        return sorted(holes, key=lambda hole: (len(neighbours[hole]), hole), reverse=True)

    numbered = list(range(len(neighbours)))
    walked: dict[int, None] = {}
    stack = fewest_neighbours_last(numbered)
    while stack:
        hole = stack.pop()
        if hole not in walked:
            walked[hole] = None
            stack += fewest_neighbours_last(neighbours[hole])
    return [numbered] if list(walked) == numbered else [numbered, list(walked)]
