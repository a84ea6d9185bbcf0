"""From which N on a program's holes exist, in the plain case that needs no solver."""

from strategies.errors import error_at
from strategies.formulas import Formula
from strategies.linear import Linear
from strategies.notation.syntax import Item, Program, Range, Single, Times, Together, spell


def has_plain_ends(program: Program) -> bool:
    """Whether every hole is written as c or N + c, with no loop or condition round it."""
    return all(map(_has_plain_ends, program.prefix + program.cycle))


def _has_plain_ends(item: Item) -> bool:
    if isinstance(item, Single):
        return isinstance(item.value, Formula) and item.value.as_end_of_sweep() is not None
    if isinstance(item, Range):
        return _has_plain_ends(item.first) and _has_plain_ends(item.last)
    if isinstance(item, Together):
        return all(map(_has_plain_ends, item.parts))
    return isinstance(item, Times) and all(map(_has_plain_ends, item.items))


def fewest_holes(program: Program, base: int) -> int:
    """For a program with plain ends, the first N from which every hole of the text exists."""
    fewest = 1
    last = Linear(1, base - 1)
    for single in program.singles():
        hole = _end(single)
        if hole.slope == 0:
            # A constant hole exists once the line is long enough to reach it.
            never_exists = hole.offset < base
            exists_from = hole.offset - last.offset
        else:
            # A hole N - c exists once it is no longer before the first hole.
            never_exists = hole.offset > last.offset
            exists_from = base - hole.offset
        if never_exists:
            cause = f"no line has a hole {spell(single)}: the holes are {base} to {last}"
            if hole == Linear(1, 0) and program.names_zero:
                cause += "; the text names both 0 and N, and no numbering has both"
            raise error_at(program.text, single.at, cause)
        fewest = max(fewest, exists_from)
    return fewest


def _end(single: Single) -> Linear:
    end = single.value.as_end_of_sweep() if isinstance(single.value, Formula) else None
    assert end is not None, "the program has plain ends"
    return end
