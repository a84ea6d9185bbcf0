"""A strategy in text, as a sequence on a board."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from string import ascii_uppercase
from typing import Any

from strategies import catalog
from strategies.errors import InputError, TooManyChecks, counted, error_at
from strategies.fastest import fastest_on_line
from strategies.limits import MAX_CHECKS, MAX_TEXT, require_within
from strategies.notation.expand import expand, expand_holes, not_on_board, too_wide
from strategies.notation.plain import plain_rounds
from strategies.notation.syntax import Letter, Program
from strategies.sequence import CheckSequence, Computed, Hole, Round
from verifier.model.board import Board

_FROM_ZERO = "the text names hole 0, so holes are numbered from 0"
_LONGEST_PARSED_FOR_A_MESSAGE = 50_000


@dataclass(frozen=True)
class Reading:
    """A text as it was understood. `board` is numbered the way the text numbers it."""

    board: Board
    strategy: CheckSequence | Computed
    # A catalog name with its expansion, such as "sweep = 2..N-1, N-1..2".
    name: str | None = None
    notes: tuple[str, ...] = ()
    # The catalog name alone, such as "sweep".
    short_name: str | None = None


def read_strategy(
    board: Board, text: str, *, checks: int | None = None, renumber: bool = True
) -> Reading:
    """Read notation or a catalog name.

    With `renumber`, a built-in board is numbered from 0 if the text names hole 0, and lettered if
    the text names its holes by letter.
    """
    if entry := catalog.find(text):
        return _read_entry(board, entry)
    if catalog.names_fastest(text) and not _has_hole_named_fastest(board):
        return _read_fastest(board, 1 if checks is None else checks)
    if computed := catalog.find_computed(text):
        return Reading(board, computed, catalog.describe(computed), (), catalog.name_of(computed))
    board, sequence, notes = read_notation(board, text, checks, renumber)
    return Reading(board, sequence, notes=notes)


def read_notation(
    board: Board, text: str, checks: int | None, renumber: bool, most_checks: int = MAX_CHECKS
) -> tuple[Board, CheckSequence, tuple[str, ...]]:
    """The board as the text numbers it, the sequence, and notes on how the text was read."""
    may_start_from_zero = renumber and board.topology is not None and board.holes[0] == 1
    is_numbered = all(type(hole) is int for hole in board.holes)
    rounds = plain_rounds(text, len(board.holes), checks, most_checks) if is_numbered else None
    if rounds is not None:
        is_from_zero = may_start_from_zero and any(0 in holes for holes in rounds)
        numbered = _from_zero(board) if is_from_zero else board
        try:
            require_within(len(rounds), most_checks, "the strategy", "rounds")
            sequence = checked_sequence(numbered, map(list, rounds), None, checks)
            return numbered, sequence, (_FROM_ZERO,) if is_from_zero else ()
        except InputError:
            # The parser's message also shows the place, but a long text would take it too long.
            if len(text) > _LONGEST_PARSED_FOR_A_MESSAGE:
                raise

    program = _parse(board, text, checks)
    notes = program.notes
    if program.uses_letters and board.topology is not None:
        board = _lettered(board, program)
        notes += (f"the text uses letters, so the holes are A to {board.holes[-1]}",)
    elif may_start_from_zero and program.names_zero:
        board = _from_zero(board)
        notes += (_FROM_ZERO,)
    return board, expand(program, board.holes, checks, most_checks), notes


def _parse(board: Board, text: str, checks: int | None) -> Program:
    # The parser takes longer to load than most answers take, so a plain list does without it.
    from strategies.notation.parser import parse
    from verifier.api.strategy.table import table_as_notation

    require_within(len(text), MAX_TEXT, "the strategy, which is not a plain list,", "characters")
    notation, notes = table_as_notation(text, board.holes)
    program = parse(notation, board.holes, checks)
    return replace(program, notes=(*notes, *program.notes))


def read_holes(board: Board, text: str) -> tuple[Hole, ...]:
    """The holes that a text such as `2, 4, 6..9` or `1, N` names."""
    from strategies.notation.parser import parse

    # In a list of holes, it makes no difference which of them are grouped.
    program = parse(text, board.holes, checks=1, subject="it")
    return expand_holes(program, board.holes)


def _from_zero(board: Board) -> Board:
    return replace(board, holes=tuple(range(len(board.holes))))


def _lettered(board: Board, program: Program) -> Board:
    if len(board.holes) > len(ascii_uppercase):
        at = next(single.at for single in program.singles() if isinstance(single.value, Letter))
        raise error_at(program.text, at, "letters name holes only on boards of up to 26 holes")
    return replace(board, holes=tuple(ascii_uppercase[: len(board.holes)]))


def _base_of(board: Board) -> int | None:
    """0 or 1, if the holes are numbered in order from there without a gap."""
    base = 0 if board.holes[0] == 0 else 1
    return base if board.holes == tuple(range(base, base + len(board.holes))) else None


def _read_entry(board: Board, entry: catalog.Entry) -> Reading:
    base = _base_of(board)
    if base is None:
        raise InputError(
            f"{entry.name} ({entry.from_one}) needs holes numbered from 0 or 1 without a gap;"
            " on this board, write out the holes to check"
        )
    text = entry.text(base)
    try:
        _, sequence, _ = read_notation(board, text, checks=None, renumber=False)
    except InputError as error:
        raise InputError(f"{entry.name} is {text}, and {error}") from None
    notes = (f"{entry.name}: {entry.summary}",)
    return Reading(board, sequence, f"{entry.name} = {text}", notes, entry.name)


def _has_hole_named_fastest(board: Board) -> bool:
    return any(isinstance(hole, str) and catalog.names_fastest(hole) for hole in board.holes)


def _read_fastest(board: Board, checks: int) -> Reading:
    size = len(board.holes)
    base = _base_of(board)
    line_arcs = tuple(
        tuple(other for other in (at - 1, at + 1) if 0 <= other < size) for at in range(size)
    )
    if base is None or board.arcs != line_arcs:
        raise InputError(
            "fastest needs a line whose holes are numbered in order from 0 or 1;"
            " on this board, `bunny search` finds the fastest strategy"
        )
    allowance = counted(checks, "check")
    name = f"fastest = two passes over every other hole, with {allowance} a round"
    note = "fastest: takes the fewest rounds if the bunny must move and may start anywhere"
    return Reading(board, fastest_on_line(size, checks, base), name, (note,))


def holes_of_round(board: Board, given: Any) -> Iterable[Any]:
    """What a round names, if it is given as a hole, a collection of holes or None."""
    # A tuple is a collection of holes, unless the board has a hole with that tuple as its name.
    is_collection = type(given) is list or (
        isinstance(given, Iterable) and not isinstance(given, str) and not board.has(given)
    )
    if is_collection:
        return islice(given, MAX_CHECKS + 1)
    return () if given is None else (given,)


def checked_sequence(
    board: Board, rounds: Iterable[object], repeat_from: int | None, checks: int | None
) -> CheckSequence:
    """Rounds given as holes, collections of holes or None, in the board's own names."""
    # Equal rounds share one tuple, which saves memory in a long sequence.
    shared: dict[Round, Round] = {}
    result: list[Round] = []
    total = 0
    for number, given in enumerate(rounds, 1):
        # A dictionary keeps the holes in their order, and drops any that is named twice.
        indices: dict[int, None] = {}
        for hole in holes_of_round(board, given):
            if not board.has(hole):
                raise InputError(f"round {number} names {not_on_board(hole, board.holes)}")
            indices[board.index[hole]] = None
            total += 1
        if total > MAX_CHECKS:
            require_within(total, MAX_CHECKS, "the strategy", "checks")
        if checks is not None and len(indices) > checks:
            raise TooManyChecks(too_wide(number, len(indices), checks), number, len(indices))
        named = board.named(indices)
        result.append(shared.setdefault(named, named))
    if not result:
        raise InputError("the strategy is empty")
    return CheckSequence(tuple(result), repeat_from)
