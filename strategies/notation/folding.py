"""Finds the stretches of a sequence that a loop or a count can say in fewer words."""

from collections.abc import Sequence
from typing import NamedTuple

from strategies.formulas import Formula

NumberedRound = tuple[int, ...]
LONGEST_BLOCK = 12
# Anything shorter is easier to read written out.
_FEWEST_TURNS = 4
_FEWEST_ROUNDS = 6


class Repetition(NamedTuple):
    """A block of rounds that comes `turns` times, each hole a step further every time."""

    block: Sequence[NumberedRound]
    steps: Sequence[NumberedRound]
    turns: int

    @property
    def length(self) -> int:
        return len(self.block) * self.turns

    @property
    def stands_still(self) -> bool:
        return not any(map(any, self.steps))

    def as_loop(self) -> tuple[list[list[Formula]], range]:
        """The block's holes as formulas in i, and the values of i."""
        rounds = [
            list(zip(holes, steps, strict=True))
            for holes, steps in zip(self.block, self.steps, strict=True)
        ]
        moving = [(hole, step) for checks in rounds for hole, step in checks if step]
        # i is the hole that moves least, if its step divides the others. Else i counts from 0.
        first, stride = min(moving, key=lambda pair: abs(pair[1]))
        if any(step % stride for _, step in moving):
            first, stride = 0, 1
        distance = Formula.variable("i") - first
        formulas = [[distance * (step // stride) + hole for hole, step in own] for own in rounds]
        return formulas, range(first, first + stride * self.turns, stride)


def repetition_at(rounds: Sequence[NumberedRound], start: int) -> Repetition | None:
    """The longest repetition that begins here, if one is worth folding."""
    best: Repetition | None = None
    for period in range(1, LONGEST_BLOCK + 1):
        if start + _FEWEST_TURNS * period > len(rounds):
            break
        # A multiple of a block that was found would cover no more rounds than that block does.
        if best is not None and period % len(best.block) == 0 and best.length >= 2 * period:
            continue
        length = 2 * period
        while start + length < len(rounds) and _goes_on(rounds, start + length, period):
            length += 1
        turns = length // period
        if turns < _FEWEST_TURNS or turns * period < _FEWEST_ROUNDS:
            continue
        if best is None or turns * period > best.length:
            block = rounds[start : start + period]
            second_block = rounds[start + period : start + 2 * period]
            steps = [
                tuple(later - hole for hole, later in zip(holes, laters, strict=True))
                for holes, laters in zip(block, second_block, strict=True)
            ]
            best = Repetition(block, steps, turns)
    return best


def _goes_on(rounds: Sequence[NumberedRound], at: int, period: int) -> bool:
    """Whether each hole takes the same step into this round as it took one block earlier."""
    first, second, third = rounds[at - 2 * period], rounds[at - period], rounds[at]
    if not len(first) == len(second) == len(third):
        return False
    places = zip(first, second, third, strict=True)
    return all(newest - middle == middle - oldest for oldest, middle, newest in places)
