"""A program to the sequence it means on one board."""

from collections.abc import Iterable, Sequence
from itertools import chain

from strategies.errors import InputError, error_at, excerpt
from strategies.limits import MAX_CHECKS, MAX_ROUNDS, require_within
from strategies.notation.syntax import Item, Letter, Name, Program, Range, Single, Times, Together
from strategies.notation.writer import describe_holes
from strategies.sequence import CheckSequence, Hole, Round


def expand(program: Program, holes: Sequence[Hole], checks: int | None = None) -> CheckSequence:
    """The sequence on a board with these holes, with at most `checks` in a round."""
    expander = _Expander(program, holes, checks)
    rounds, total = expander.measure(program.prefix + program.cycle)
    require_within(rounds, MAX_ROUNDS, "the strategy", "rounds")
    require_within(total, MAX_CHECKS, "the strategy", "checks")
    expander.add(program.prefix)
    repeat_from = len(expander.rounds) if program.cycle else None
    expander.add(program.cycle)
    return CheckSequence(tuple(expander.rounds), repeat_from)


class _Expander:
    def __init__(self, program: Program, holes: Sequence[Hole], checks: int | None) -> None:
        self.program, self.holes, self.checks = program, holes, checks
        # Rounds of one check share these tuples, so a long sequence costs a pointer a round.
        self.alone: dict[Hole, Round] = {hole: (hole,) for hole in holes}
        self.rounds: list[Round] = []

    def measure(self, items: Iterable[Item]) -> tuple[int, int]:
        """The rounds and the checks in the items, without building them."""
        rounds = checks = 0
        for item in items:
            if isinstance(item, Times):
                inner_rounds, inner_checks = self.measure(item.items)
                rounds += item.count * inner_rounds
                checks += item.count * inner_checks
            elif isinstance(item, Together):
                rounds, checks = rounds + 1, checks + self.measure(item.parts)[1]
            else:
                # A range that leaves the board is refused at its first missing hole.
                size = 1 if isinstance(item, Single) else len(self._holes(item)[: len(self.holes)])
                rounds, checks = rounds + size, checks + size
        return rounds, checks

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Times):
                start = len(self.rounds)
                self.add(item.items)
                self.rounds += self.rounds[start:] * (item.count - 1)
            elif isinstance(item, Together):
                self.rounds.append(self._together(item))
            else:
                self.rounds += self._each_alone(item, in_one_round=False)

    def _together(self, item: Together) -> Round:
        parts = (self._each_alone(part, in_one_round=True) for part in item.parts)
        holes = tuple(dict.fromkeys(hole for (hole,) in chain.from_iterable(parts)))
        if self.checks is not None and len(holes) > self.checks:
            raise error_at(
                self.program.text, item.at, too_wide(len(self.rounds) + 1, len(holes), self.checks)
            )
        return holes

    def _each_alone(self, part: Single | Range, in_one_round: bool) -> list[Round]:
        holes = self._holes(part)
        try:
            return [self.alone[hole] for hole in holes]
        except KeyError:
            offset, hole = next((at, h) for at, h in enumerate(holes) if h not in self.alone)
        at = part.last.at if isinstance(part, Range) and offset else part.at
        raise self._missing(hole, len(self.rounds) + 1 + (0 if in_one_round else offset), at)

    def _holes(self, part: Single | Range) -> Sequence[Hole]:
        if isinstance(part, Single):
            return [self._hole(part)]
        first, last = self._hole(part.first), self._hole(part.last)
        if isinstance(first, int) and isinstance(last, int):
            return _span(first, last, part.stride)
        if isinstance(first, str) and isinstance(last, str) and len(first) == len(last) == 1:
            return [chr(code) for code in _span(ord(first), ord(last), part.stride)]
        raise error_at(
            self.program.text, part.at, "a range runs between two numbers or two single letters"
        )

    def _hole(self, single: Single) -> Hole:
        value = single.value
        if isinstance(value, Letter):
            return value.letter
        if isinstance(value, Name):
            return value.hole
        is_letter_n = (value.slope, value.offset) == (1, 0) and self.holes[0] == "A"
        return "N" if is_letter_n else value.at(len(self.holes))

    def _missing(self, hole: Hole, round_number: int, at: int) -> InputError:
        size = len(self.holes)
        cause = f"round {round_number} names {not_on_board(hole, self.holes)}"
        if hole == size and self.holes[0] == 0 and self.program.names_zero:
            cause += f"; the text names both 0 and {size}, and no numbering has both"
        elif isinstance(hole, int) and hole > 100 * size and size > 9:
            cause += "; digits run together are read only on boards of up to 9 holes"
        return error_at(self.program.text, at, cause)


def _span(first: int, last: int, stride: int) -> range:
    return range(first, last + 1, stride) if first <= last else range(first, last - 1, -stride)


def not_on_board(hole: object, holes: Sequence[Hole]) -> str:
    return f"hole {excerpt(hole)}, but the board's {len(holes)} holes are {describe_holes(holes)}"


def too_wide(round_number: int, width: int, checks: int) -> str:
    return f"round {round_number} has {width} checks, but the game allows {checks} a round"
