"""From the arguments of `prove` to a claim: its boards, its rules, and the N where it begins."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import get_args

from strategies import catalog
from strategies.errors import InputError, error_at, excerpt
from strategies.formulas import Formula
from strategies.limits import MAX_DIGITS, require_whole
from strategies.lines import fewest_holes, has_plain_ends
from strategies.notation.expand import expand, expand_holes
from strategies.notation.parser import parse
from strategies.notation.syntax import Program
from verifier.api.prove.claims import Claim, Parity
from verifier.graphs.load import load_board
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.rules import Bunny
from verifier.smt.invariants.arena import Boards

DEFAULT_SECONDS = 60.0
# A board up to this size is built to word an error as `verify` would.
_LARGEST_EXAMPLE = 10_000
_LARGEST_DIGIT = 9


def read_claim(
    text: str,
    first_holes: int | None = None,
    where: Parity | None = None,
    bunny: Bunny = "move",
    checks: int | None = None,
    base: int | None = None,
    *,
    on: str = "path",
    jump: int | Iterable[int] | None = None,
    stay_at: str | Iterable[int | str] | None = None,
    poison: int = 0,
) -> Claim:
    claim = unplaced_claim(text, where, bunny, checks, base, on, jump, stay_at, poison)
    return starting_at(claim, first_holes, Budget(DEFAULT_SECONDS))


def unplaced_claim(
    text: str,
    where: Parity | None,
    bunny: Bunny,
    checks: int | None,
    base: int | None,
    on: str,
    jump: int | Iterable[int] | None,
    stay_at: str | Iterable[int | str] | None,
    poison: int,
) -> Claim:
    """The claim from the smallest board on. `starting_at` needs that to find its real first N."""
    if not isinstance(text, str):
        raise InputError("a strategy for every N is text, such as 2..N-1, N-1..2")
    if where not in (None, *get_args(Parity)):
        raise InputError(f"N is even or odd, not {where!r}")
    boards = Boards.named(on)
    if where == "odd" and boards.rows % 2 == 0:
        raise InputError(f"N is the number of holes, which on {boards} is never odd")
    # A game on one hole checks the rules, so that the errors are those of every other command.
    sample = Game(load_board(1, base=base), checks, bunny, jump=jump, poison=poison)
    text, program, name, notes = _read_text(text, sample.checks, base)
    if base is None and program is not None and program.names_zero:
        base = 0
        notes.append("the text names hole 0, so holes are numbered from 0")
    return Claim(
        text,
        program,
        first_holes=boards.fewest_holes,
        where=where,
        bunny=bunny,
        checks=sample.checks,
        base=1 if base is None else base,
        name=name,
        notes=tuple(notes),
        boards=boards,
        jump=sample.jump,
        stay_at=_read_stay_at(stay_at),
        poison=sample.poison,
    )


def starting_at(claim: Claim, first_holes: int | None, budget: Budget) -> Claim:
    """The claim from this N on, or else from the usual N or the first at which its holes exist."""
    boards, notes = claim.boards, list(claim.notes)
    fewest = _fewest_holes(claim, budget)
    if first_holes is None:
        first_holes = max(fewest, boards.usual_first)
        if fewest > boards.usual_first:
            notes.append(f"the strategy's holes exist from N = {fewest}")
    _require_possible_start(first_holes, fewest, boards)
    claim = replace(claim, first_holes=int(first_holes), notes=tuple(notes))
    if claim.program is not None:
        _require_one_reading(claim, claim.program, claim.checks)
    if claim.stay_at is not None:
        _require_one_reading(claim, claim.stay_at, _checks_in_list(claim.stay_at.text))
    return claim


def _read_text(
    text: str, checks: int | None, base: int | None
) -> tuple[str, Program | None, str | None, list[str]]:
    """The notation, its program, its catalog name with the expansion, and notes."""
    _refuse_saved_file(text)
    if catalog.names_fastest(text):
        raise InputError(
            "fastest is built for one line at a time, so give it to `bunny verify`;"
            " with one check a round it is `sweep`, which `bunny prove` takes"
        )
    if computed := catalog.find_computed(text):
        return text, None, catalog.describe(computed), []
    name = None
    notes = []
    if entry := catalog.find(text):
        text = entry.text(1 if base is None else base)
        name = f"{entry.name} = {text}"
        notes.append(f"{entry.name}: {entry.summary}")
    program = parse(text, checks=checks)
    return text, program, name, [*notes, *program.notes]


def _refuse_saved_file(text: str) -> None:
    """A saved answer, proof or game is JSON, whose braces the notation would take for a round."""
    if not text.lstrip().startswith("{"):
        return
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        return
    if not saved:
        # In the notation, {} is a round with no check.
        return
    needed = "prove needs a strategy for every N, written in terms of N, such as 2..N-1, N-1..2"
    sequence = saved.get("notation")
    if "verdict" in saved and isinstance(sequence, str):
        raise InputError(
            f"this is a saved answer of --json, and its sequence {excerpt(sequence)} is for one"
            f" board. {needed}"
        )
    raise InputError(f"this is a JSON object, such as a saved answer, proof or game. {needed}")


def _read_stay_at(holes: str | Iterable[int | str] | None) -> Program | None:
    if holes is None:
        return None
    if not isinstance(holes, Iterable):
        raise InputError(f"stay_at is a list of holes, such as '1, N', not {holes!r}")
    text = holes if isinstance(holes, str) else ", ".join(map(str, holes))
    if not text and not isinstance(holes, str):
        # An empty list means no such holes. An empty text is a slip, which the parser refuses.
        return None
    with _naming_stay_at():
        program = parse(text, checks=_checks_in_list(text), subject="it")
        if program.cycle:
            raise InputError("a list of holes cannot repeat")
    return program


def _checks_in_list(text: str) -> int | None:
    """A list of holes is parsed as a strategy, with one check a round unless it has braces."""
    return None if "{" in text else 1


@contextmanager
def _naming_stay_at() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"--stay-at: {error}") from None


def _fewest_holes(claim: Claim, budget: Budget) -> int:
    """The first N from which every hole that the claim names exists."""
    fewest = 1 if claim.program is None else _holes_exist_from(claim, claim.program, budget)
    if claim.stay_at is None:
        return fewest
    with _naming_stay_at():
        return max(fewest, _holes_exist_from(claim, claim.stay_at, budget))


def _holes_exist_from(claim: Claim, program: Program, budget: Budget) -> int:
    for single in program.singles():
        if not isinstance(single.value, Formula):
            cause = "letters name holes only on boards of up to 26 holes: for every N, use numbers"
            raise error_at(program.text, single.at, cause)
    if has_plain_ends(program):
        return fewest_holes(program, claim.base)
    from verifier.smt.invariants.legality import Fault

    missing = Fault.missing_hole(program.prefix + program.cycle, claim.base, claim.sizes, budget)
    fewest = missing.absent_from()
    if fewest is not None:
        return fewest
    # The example must be past the text's constants. On a smaller board, a hole such as 50 could be
    # missing only because the board is small.
    formulas = [single.value for single in program.singles() if isinstance(single.value, Formula)]
    largest_constant = max((abs(formula.constant) for formula in formulas), default=0)
    example = missing.smallest(largest_constant + claim.boards.usual_first)
    complaint = f"holes are missing for ever larger N, such as N = {example}"
    if example is not None and example <= _LARGEST_EXAMPLE:
        holes = range(claim.base, claim.base + example)
        try:
            if program is claim.stay_at:
                expand_holes(program, holes)
            else:
                expand(program, holes)
        except InputError as error:
            complaint += f", where {error}"
    raise InputError(complaint)


def _require_possible_start(holes: int, fewest: int, boards: Boards) -> None:
    """Refuse a first N at which there is no board, or a hole of the strategy is missing."""
    require_whole(holes, "the first N", 1)
    if holes >= 10**MAX_DIGITS:
        raise InputError(f"the first N is longer than the limit of {MAX_DIGITS} digits")
    if boards.kind == "cycle" and holes < boards.fewest_holes:
        raise InputError(f"a ring has at least {boards.fewest_holes} holes, not {holes}")
    if holes < fewest:
        raise InputError(
            f"the claim begins at N = {holes}, where the {boards.noun} lacks holes that the"
            f" strategy names: they exist from N = {fewest}"
        )


def _require_one_reading(claim: Claim, program: Program, checks: int | None) -> None:
    """Refuse a text that `verify` would read in another way on the claim's first board.

    Where every hole has one digit, `verify` reads digits that run together, as in 02, as several
    rounds. On a longer line they are one number.
    """
    holes = range(claim.base, claim.base + claim.first_holes)
    if holes[-1] > _LARGEST_DIGIT:
        return
    on_first_board = parse(program.text, holes, checks)
    if (on_first_board.prefix, on_first_board.cycle) != (program.prefix, program.cycle):
        raise InputError("digits run together mean other holes on longer lines: add commas")
