"""Helpers for the formats that name each hole by its number."""

from verifier.graphs.source import Malformed, bad_line, is_count


def hole_index(word: str, holes: int, line_number: int, line: str) -> int:
    """The index of the hole that a word names, among holes numbered from 1."""
    if is_count(word):
        number = int(word)
        if 1 <= number <= holes:
            return number - 1
    raise bad_line(line_number, line, f"names a hole that is not a number from 1 to {holes:,}")


def require_count(stated: int, found: int, things: str) -> None:
    """A file that is cut short must not pass for a smaller board."""
    if stated != found:
        raise Malformed(f"it announces {stated:,} {things} and has {found:,}")


def list_neighbours_in_order(lists: list[list[int]]) -> bool:
    """Whether list i may hold the neighbours of hole i, and is then another board than as edges.

    The lists fit that reading if every edge is listed at both of its ends, and none is a loop.
    """
    if len(lists) < 3:
        return False
    first_hole = min(min(neighbours) for neighbours in lists)
    if first_hole > 1:
        return False
    arcs = {(hole, to) for hole, neighbours in enumerate(lists, first_hole) for to in neighbours}
    if any(hole == to or (to, hole) not in arcs for hole, to in arcs):
        return False
    return {frozenset(arc) for arc in arcs} != {frozenset(edge) for edge in lists}


def as_number(word: str) -> float | None:
    try:
        return float(word)
    except ValueError:
        return None
