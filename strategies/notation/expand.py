"""A program to the sequence it means on one board."""

from collections.abc import Iterable, Iterator, Sequence

from strategies.errors import InputError, TooManyChecks, counted, error_at, excerpt
from strategies.formulas import N
from strategies.limits import MAX_CHECKS, require_within
from strategies.notation.syntax import (
    Choice,
    Item,
    Letter,
    Loop,
    Name,
    Program,
    Range,
    Single,
    Times,
    Together,
)
from strategies.notation.writer import describe_holes
from strategies.sequence import CheckSequence, Hole, Round


def expand(
    program: Program,
    holes: Sequence[Hole],
    checks: int | None = None,
    most_checks: int = MAX_CHECKS,
) -> CheckSequence:
    """The sequence on a board with these holes, with at most `checks` in a round.

    `most_checks` limits its rounds, and also the checks of all its rounds together.
    """
    expander = _Expander(program, holes, checks)
    measurer = _Measurer(program, len(holes), most_checks)
    rounds, total = measurer.measure(program.prefix + program.cycle)
    require_within(rounds, most_checks, "the strategy", "rounds")
    require_within(total, most_checks, "the strategy", "checks")
    expander.add(program.prefix)
    repeat_from = len(expander.rounds) if program.cycle else None
    expander.add(program.cycle)
    last_part_starts = repeat_from or 0
    if len(expander.rounds) == last_part_starts:
        part = "the part that repeats" if program.cycle else "the strategy"
        raise InputError(f"on {counted(len(holes), 'hole')}, its conditions leave {part} empty")
    return CheckSequence(tuple(expander.rounds), repeat_from)


def expand_holes(program: Program, holes: Sequence[Hole]) -> tuple[Hole, ...]:
    """The holes that a program names, for a text that is a list of holes and has no rounds."""
    if program.cycle:
        raise InputError("a list of holes cannot repeat")
    rounds, total = _Measurer(program, len(holes)).measure(program.prefix)
    require_within(max(rounds, total), MAX_CHECKS, "the list", "holes")
    expander = _Expander(program, holes, None, has_rounds=False)
    expander.add(program.prefix)
    return tuple(hole for checks in expander.rounds for hole in checks)


def size_on(program: Program, holes: int) -> int:
    """The rounds or the checks on this many holes, whichever are more, without building them.

    Past the limits on a strategy, the count may stop early.
    """
    return max(_Measurer(program, holes).measure(program.prefix + program.cycle))


class _Evaluator:
    """Works out the holes of a program, for one N and the present values of its counters."""

    def __init__(self, program: Program, size: int) -> None:
        self.program = program
        self.size = size
        self.variables = {"N": size}

    def turns(self, loop: Loop) -> Iterator[None]:
        """Set the loop's counter to each of its values in turn."""
        outer = self.variables
        values = self.counter_values(loop)
        self.variables = dict(outer)
        for value in values:
            self.variables[loop.counter] = value
            yield
        self.variables = outer

    def counter_values(self, loop: Loop) -> range:
        first, last = loop.first.value(self.variables), loop.last.value(self.variables)
        return counting(first, last, loop.stride)

    def holes_of(self, part: Single | Range) -> Sequence[Hole]:
        if isinstance(part, Single):
            return [self.hole(part)]
        first, last = self.hole(part.first), self.hole(part.last)
        if isinstance(first, int) and isinstance(last, int):
            return counting(first, last, part.stride)
        if isinstance(first, str) and isinstance(last, str) and len(first) == len(last) == 1:
            return [chr(code) for code in counting(ord(first), ord(last), part.stride)]
        raise error_at(
            self.program.text, part.at, "a range runs between two numbers or two single letters"
        )

    def hole(self, single: Single) -> Hole:
        value = single.value
        if isinstance(value, Letter):
            return value.letter
        if isinstance(value, Name):
            return value.hole
        return value.value(self.variables)


class _Measurer(_Evaluator):
    """Finds the size of a sequence, so that one past the limits is refused before it is built."""

    def __init__(self, program: Program, size: int, limit: int = MAX_CHECKS) -> None:
        super().__init__(program, size)
        self.limit = limit

    def measure(self, items: Iterable[Item]) -> tuple[int, int]:
        """The rounds and the checks in the items, without building them."""
        rounds = checks = 0
        for item in items:
            if isinstance(item, Single):
                own_rounds = own_checks = 1
            elif isinstance(item, Range):
                own_rounds = own_checks = self._length(item)
            elif isinstance(item, Together):
                own_rounds = 1
                _, own_checks = self.measure(item.parts)
            elif isinstance(item, Times):
                own_rounds, own_checks = self.measure(item.items)
                own_rounds *= item.count
                own_checks *= item.count
            elif isinstance(item, Choice):
                own_rounds, own_checks = self.measure(item.chosen(self.size))
                # An empty choice counts as a round, or a huge loop of them would pass the limit.
                own_rounds = max(own_rounds, 1)
            else:
                own_rounds, own_checks = self._measure_loop(item)
            rounds += own_rounds
            checks += own_checks
            if max(rounds, checks) > self.limit:
                break
        return rounds, checks

    def _length(self, part: Range) -> int:
        if isinstance(part.first.value, Letter) or isinstance(part.last.value, Letter):
            # Its other end may be the letter N, which only the board can tell from the number.
            return 1
        # A range that leaves the board is refused at its first missing hole.
        return len(self.holes_of(part)[: self.size])

    def _measure_loop(self, loop: Loop) -> tuple[int, int]:
        # `len` fails on a range that is too long for a machine word, so it is cut first.
        values = self.counter_values(loop)[: self.limit + 1]
        if len(values) > self.limit:
            return len(values), len(values)
        if all(map(_has_fixed_size, loop.items)):
            rounds, checks = self.measure(loop.items)
            return len(values) * rounds, len(values) * checks
        outer = self.variables
        rounds = checks = 0
        for _ in self.turns(loop):
            own_rounds, own_checks = self.measure(loop.items)
            rounds += own_rounds
            checks += own_checks
            if max(rounds, checks) > self.limit:
                break
        self.variables = outer
        return rounds, checks


def _has_fixed_size(item: Item) -> bool:
    """Whether the item has the same rounds and checks whatever the counters are."""
    if isinstance(item, Together):
        return all(map(_has_fixed_size, item.parts))
    if isinstance(item, Times):
        return all(map(_has_fixed_size, item.items))
    if isinstance(item, Choice):
        return all(map(_has_fixed_size, item.items + item.otherwise))
    return isinstance(item, Single)


class _Expander(_Evaluator):
    """Builds the rounds. `has_rounds` is False for a list of holes, whose messages name none."""

    def __init__(
        self, program: Program, holes: Sequence[Hole], checks: int | None, has_rounds: bool = True
    ) -> None:
        super().__init__(program, len(holes))
        self.holes = holes
        self.checks = checks
        self.has_rounds = has_rounds
        # Rounds of one check share these tuples, so a long sequence costs a pointer a round.
        self.alone: dict[Hole, Round] = {hole: (hole,) for hole in holes}
        self.rounds: list[Round] = []

    def hole(self, single: Single) -> Hole:
        # On a board whose holes are lettered, N is the letter and not the number of holes.
        is_letter_n = self.holes[0] == "A" and single.value == N
        return "N" if is_letter_n else super().hole(single)

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Single | Range):
                self.rounds += self._each_alone(item, in_one_round=False)
            elif isinstance(item, Together):
                self.rounds.append(self._together(item))
            elif isinstance(item, Times):
                start = len(self.rounds)
                self.add(item.items)
                self.rounds += self.rounds[start:] * (item.count - 1)
            elif isinstance(item, Choice):
                self.add(item.chosen(self.size))
            else:
                for _ in self.turns(item):
                    self.add(item.items)

    def _together(self, item: Together) -> Round:
        holes = tuple(dict.fromkeys(self._checked_in(item.parts)))
        if self.checks is not None and len(holes) > self.checks:
            number = len(self.rounds) + 1
            placed = error_at(self.program.text, item.at, too_wide(number, len(holes), self.checks))
            raise TooManyChecks(str(placed), number, len(holes))
        return holes

    def _checked_in(self, parts: Iterable[Item]) -> Iterator[Hole]:
        """The holes of the parts of one round."""
        for part in parts:
            if isinstance(part, Single | Range):
                yield from (hole for (hole,) in self._each_alone(part, in_one_round=True))
            elif isinstance(part, Loop):
                for _ in self.turns(part):
                    yield from self._checked_in(part.items)
            else:
                cause = "these brackets are one round, which holds only holes"
                raise error_at(self.program.text, part.at, cause)

    def _each_alone(self, part: Single | Range, in_one_round: bool) -> list[Round]:
        """Each hole of the part as a round of one check. A hole off the board is refused."""
        holes = self.holes_of(part)
        try:
            return [self.alone[hole] for hole in holes]
        except KeyError:
            offset = next(offset for offset, hole in enumerate(holes) if hole not in self.alone)
        # A range that starts on the board has gone wrong at its far end.
        at = part.last.at if isinstance(part, Range) and offset > 0 else part.at
        round_number = len(self.rounds) + 1
        if not in_one_round:
            round_number += offset
        raise self._missing(holes[offset], round_number, at)

    def _missing(self, hole: Hole, round_number: int, at: int) -> InputError:
        size = len(self.holes)
        subject = f"round {round_number}" if self.has_rounds else "it"
        cause = f"{subject} names {not_on_board(hole, self.holes)}"
        if hole == size and self.holes[0] == 0 and self.program.names_zero:
            cause += f"; the text names both 0 and {size}, and no numbering has both"
        elif isinstance(hole, int) and hole > 100 * size and size > 9:
            cause += "; digits run together are read only on boards of up to 9 holes"
        return error_at(self.program.text, at, cause)


def counting(first: int, last: int, stride: int) -> range:
    """The numbers from `first` towards `last`, up or down, `stride` apart."""
    return range(first, last + 1, stride) if first <= last else range(first, last - 1, -stride)


def not_on_board(hole: object, holes: Sequence[Hole]) -> str:
    """The end of a message that begins like `round 3 names`."""
    shown = f"hole {excerpt(hole)}"
    if isinstance(hole, str) and hole.strip().isdecimal():
        # Without this, the message would say that hole 2 is not one of 1..10.
        shown = f'the text "{excerpt(hole)}" in the place of a number'
    if len(holes) == 1:
        return f"{shown}, but the board's only hole is {describe_holes(holes)}"
    return f"{shown}, but the board's {len(holes)} holes are {describe_holes(holes)}"


def too_wide(round_number: int, width: int, checks: int) -> str:
    return f"round {round_number} has {width} checks, but the game allows {checks} a round"
