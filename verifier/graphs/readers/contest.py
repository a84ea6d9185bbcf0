"""The input of a programming contest: a line that counts holes and edges, and then the edges.

Several such cases may follow each other, below a line that counts them or above a line of zeros.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from strategies.errors import counted
from verifier.graphs import remarks
from verifier.graphs.holes import Arcs
from verifier.graphs.source import BoardFile, Misfit, bad_row, is_number
from verifier.graphs.table import MOST_TITLES
from verifier.model.board import Board, Weight

_COUNT = re.compile(r"0|[1-9][0-9]{0,8}")


class _Line(NamedTuple):
    # The one or two whole numbers that the line begins with.
    numbers: tuple[int, ...]
    weight: Weight


class _Case(NamedTuple):
    holes: int
    edges: list[_Line]


def read(file: BoardFile) -> Iterator[Board]:
    titles, lines = _titles_and_lines(file)
    ends_with_zeros = bool(lines) and not any(lines[-1].numbers)
    cases = (ends_with_zeros and _cases(lines[:-1])) or _cases(lines)
    # The rows `1 0`, `2 0` and so on would fit as cases with no edges.
    with_edges = sum(bool(case.edges) for case in cases)
    if not cases or (with_edges < len(cases) // 2 and not file.is_declared):
        raise Misfit("its counts do not match the edges below them")
    first = _first_number(cases, file.first_number)
    directed, notes = remarks.direction(file, titles)
    notes += remarks.notes_on_titles(titles, ())
    for case in cases:
        arcs = Arcs(case.holes)
        for (source, target), weight in case.edges:
            arcs.join(source - first, target - first, directed, weight)
        note = f"its counts announce {counted(case.holes, 'hole')}, numbered from {first}"
        yield arcs.numbered_board(file.name, first, [*notes, note])


def _titles_and_lines(file: BoardFile) -> tuple[list[str], list[_Line]]:
    _, rows = next(file.splittings(), (" ", []))
    titles: list[str] = []
    lines: list[_Line] = []
    for row in rows:
        # A spreadsheet fills short rows with empty cells.
        cells = [cell for cell in row.cells if cell]
        # Two words would be the header of a table.
        if not lines and len(titles) < MOST_TITLES and len(cells) != 2 and cells[0][0].isalpha():
            titles.append(" ".join(cells))
            continue
        ends, weights = cells[:2], cells[2:]
        has_weight = len(weights) == 1 and is_number(weights[0])
        if not row.cells[0] or not all(map(_COUNT.fullmatch, ends)) or (weights and not has_weight):
            raise Misfit(str(bad_row(row, "is neither counts nor an edge")))
        lines.append(_Line(tuple(map(int, ends)), weights[0] if weights else None))
    return titles, lines


def _cases(lines: list[_Line]) -> list[_Case]:
    """The cases, by the first layout that accounts for every line. There are none if none does."""
    if not lines or len(lines[0].numbers) == 2:
        return _consecutive_cases(lines)
    # A single number at the top counts either the cases, or the holes of the first case.
    (count,) = lines[0].numbers
    counted_cases = _consecutive_cases(lines[1:])
    if len(counted_cases) == count:
        return counted_cases
    # Failing that, only the holes are counted, and the edges run to the end of the file.
    is_plain = not any(line.weight for line in lines)
    only_case = [_Case(count, lines[1:])] if is_plain and _are_edges(lines[1:], count) else []
    return _consecutive_cases(lines) or only_case


def _consecutive_cases(lines: list[_Line]) -> list[_Case]:
    cases = []
    at = 0
    while at < len(lines):
        counts, weight = lines[at]
        holes = counts[0]
        at += 1
        if len(counts) == 2:
            edge_count = counts[1]
        elif at < len(lines) and len(lines[at].numbers) == 1 and holes > 1:
            # The edges are counted on a line of their own.
            edge_count = lines[at].numbers[0]
            at += 1
        else:
            # A tree has one edge fewer than holes, so its edges are not counted.
            edge_count = holes - 1
        edges = lines[at : at + edge_count]
        if weight or len(edges) != edge_count or not _are_edges(edges, holes):
            return []
        cases.append(_Case(holes, edges))
        at += edge_count
    return cases


def _are_edges(lines: list[_Line], holes: int) -> bool:
    return holes > 0 and all(len(ends) == 2 and max(ends) <= holes for ends, _ in lines)


def _first_number(cases: list[_Case], default: int) -> int:
    """The first hole's number in all cases of the file: 0, 1, or `default` if both would fit."""
    names_zero = any(0 in edge.numbers for case in cases for edge in case.edges)
    names_last = any(case.holes in edge.numbers for case in cases for edge in case.edges)
    if names_zero and names_last:
        raise Misfit("its edges name more holes than it counts")
    if names_zero:
        return 0
    return 1 if names_last else default
