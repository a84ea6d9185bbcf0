"""The input of a programming contest: a line that counts holes and edges, and then the edges.

Several such cases may follow each other, below a line that counts them or above a line of zeros.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from strategies.errors import InputError
from verifier.board import Board
from verifier.graphs.holes import Arcs
from verifier.graphs.readers.indexed import as_number
from verifier.graphs.source import BoardFile, Malformed, bad_line

_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
# The delimiters and quotes of a file that has been through a spreadsheet.
_MARKS_TO_SPACES = str.maketrans(',;"', "   ")
# The one or two whole numbers that a line begins with.
Numbers = tuple[int, ...]


class Case(NamedTuple):
    holes: int
    edges: list[Numbers]


def read(file: BoardFile) -> Iterator[Board]:
    cases = _cases(file)
    first = _first_number(cases, file.first_number)
    for case in cases:
        arcs = Arcs(case.holes)
        for source, target in case.edges:
            arcs.join(source - first, target - first, file.directed)
        note = f"its counts announce {case.holes:,} holes, which are numbered from {first}"
        yield arcs.numbered_board(file.name, first, [note])


def fitting_cases(file: BoardFile) -> list[Case]:
    """The file's cases, or none if its counts and its edges do not agree."""
    try:
        cases = _cases(file)
        _first_number(cases, 1)
    except InputError:
        return []
    return cases


def has_shape(file: BoardFile) -> bool:
    """Whether it has several cases. One case may as well be an edge list, whose reader asks."""
    if file.header is not None:
        return False
    cases = fitting_cases(file)
    return len(cases) > 1 and mostly_have_edges(cases)


def mostly_have_edges(cases: list[Case]) -> bool:
    """Rows such as "1 0" and "2 0" fit as cases with no edges, but are the edges of a star."""
    cases_with_edges = [case for case in cases if case.edges]
    return bool(cases_with_edges) and len(cases_with_edges) >= len(cases) / 2


def _cases(file: BoardFile) -> list[Case]:
    rows, weighted = _rows(file)
    ends_with_zeros = bool(rows) and not any(rows[-1])
    if ends_with_zeros:
        cases = _split(rows[:-1], weighted)
        if cases:
            return cases
    cases = _split(rows, weighted)
    if not cases:
        raise Malformed("its counts do not match the edges below them")
    return cases


def _rows(file: BoardFile) -> tuple[list[Numbers], set[int]]:
    """Each line's numbers, and the places of the lines that end in a weight."""
    rows: list[Numbers] = []
    weighted = set()
    for number, line in file.lines(("#", "%", "//")):
        words = line.translate(_MARKS_TO_SPACES).split()
        if not words:
            # A spreadsheet writes a blank row as its delimiters alone.
            continue
        ends, weights = words[:2], words[2:]
        begins_with_empty_cell = line.startswith((",", ";"))
        if begins_with_empty_cell or not all(map(_NUMBER.fullmatch, ends)) or len(weights) > 1:
            raise bad_line(number, line, "is neither counts nor an edge")
        if weights:
            if not rows or as_number(weights[0]) is None:
                raise bad_line(number, line, "is neither counts nor an edge")
            weighted.add(len(rows))
        rows.append(tuple(map(int, ends)))
        # For most edge lists, the second row already shows that the first does not count it. That
        # saves reading a large file to its end.
        if len(rows) == 2 and len(rows[0]) == 2:
            holes, edge_count = rows[0]
            if edge_count > 0 and max(rows[1]) > holes:
                raise bad_line(number, line, f"names a hole past the {holes:,} that are counted")
    return rows, weighted


def _split(rows: list[Numbers], weighted: set[int]) -> list[Case]:
    """The cases, by the first layout that accounts for every row. There are none if none does."""
    if not rows:
        return []
    if len(rows[0]) == 2:
        return _consecutive_cases(rows, 0, weighted)
    # A single number at the top counts either the cases, or the holes of the first case.
    (count,) = rows[0]
    counted_cases = _consecutive_cases(rows, 1, weighted)
    if len(counted_cases) == count:
        return counted_cases
    if cases := _consecutive_cases(rows, 0, weighted):
        return cases
    # Only the holes are counted, and the edges run to the end of the file.
    return [Case(count, rows[1:])] if _are_edges(rows[1:], count) else []


def _consecutive_cases(rows: list[Numbers], start: int, weighted: set[int]) -> list[Case]:
    """The cases from row `start` to the end, or none if the rows do not divide into cases."""
    cases = []
    at = start
    while at < len(rows):
        # A line of counts has no weight.
        if at in weighted:
            return []
        counts = rows[at]
        holes = counts[0]
        at += 1
        if len(counts) == 2:
            edge_count = counts[1]
        elif at < len(rows) and len(rows[at]) == 1 and holes > 1:
            # The edges are counted on a line of their own.
            edge_count = rows[at][0]
            at += 1
        else:
            # A tree has one edge fewer than holes, so its edges are not counted.
            edge_count = holes - 1
        edges = rows[at : at + edge_count]
        if len(edges) != edge_count or not _are_edges(edges, holes):
            return []
        cases.append(Case(holes, edges))
        at += edge_count
    return cases


def _are_edges(rows: list[Numbers], holes: int) -> bool:
    return holes > 0 and all(len(row) == 2 and max(row) <= holes for row in rows)


def _first_number(cases: list[Case], default: int) -> int:
    """The first hole's number in all cases of the file: 0, 1, or `default` if both would fit."""
    names_zero = any(0 in edge for case in cases for edge in case.edges)
    names_last = any(case.holes in edge for case in cases for edge in case.edges)
    if names_zero and names_last:
        raise Malformed("its edges name more holes than it counts")
    if names_zero:
        return 0
    return 1 if names_last else default
