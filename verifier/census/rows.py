"""One board's row. This is all that a worker runs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import inf
from typing import Any, NamedTuple

from strategies.errors import InputError, excerpt
from verifier.api.options import GameOptions
from verifier.api.search.shortest import (
    DEFAULT_MEGABYTES,
    DEFAULT_SECONDS,
    SearchEngine,
    all_shortest,
    shortest,
)
from verifier.census.families import Given, Member
from verifier.census.minimal import is_minimal
from verifier.export.proof import proof_text
from verifier.model.verdict import LimitReached, SearchResult, Unfinished

Row = dict[str, Any]


@dataclass(frozen=True)
class CensusOptions(GameOptions):
    """The options of a search. The limits, in seconds and megabytes, are for each board."""

    base: int = 1
    any_sequence: bool = False
    list_all: bool = False
    engine: SearchEngine = "sets"
    time_limit: float = DEFAULT_SECONDS
    memory_limit: float = DEFAULT_MEGABYTES


def job_settings(options: CensusOptions) -> dict[str, Any]:
    """The options as a row records them, in the values that JSON gives back.

    The further rules, such as `jump` and `poison`, are the keyword-only fields. Each is recorded
    only if it is chosen, so that rows which were written before it existed can still be resumed.
    """
    settings = {}
    for option in fields(options):
        value = getattr(options, option.name)
        is_further_rule = option.kw_only
        if is_further_rule and value == option.default:
            continue
        if option.name == "jump":
            value = sorted(set(value))
        # JSON has no infinity, so null stands for no limit.
        settings[option.name] = None if value == inf else value
    return settings


@dataclass(frozen=True)
class Resumed:
    """A board whose row is in the output file already. The row may not say if it is minimal."""

    member: Member
    row: Row


Task = Member | Resumed


class Answer(NamedTuple):
    row: Row
    # The text of the proof file, if proofs are kept.
    proof: str | None
    # How long the board took, from which the size of the next batch is chosen.
    seconds: float
    # If it was asked whether the board is minimal, and that stayed open: the `reason` and `error`.
    open_question: Row | None = None


def empty_row(member: Member) -> Row:
    names = ("holes", "verdict", "checks", "rounds", "lower_bound", "sequence", "reason", "error")
    row: Row = {
        "board": member.name,
        "graph6": member.graph6,
        **dict.fromkeys(names),
        "verdict": "unknown",
    }
    if isinstance(member, Given):
        row["nodes"] = member.nodes
    return row


def lost_answer(task: Task, reason: str) -> Answer:
    """The answer for a task that no worker could finish. Its infinite time makes batches small."""
    if isinstance(task, Resumed):
        return Answer(task.row, None, inf, {"reason": reason})
    return Answer(empty_row(task) | {"reason": reason}, None, inf)


def solve_all(
    tasks: Sequence[Task], options: CensusOptions, with_proofs: bool, with_minimal: bool = False
) -> list[Answer]:
    answers = []
    for task in tasks:
        started = time.monotonic()
        if isinstance(task, Resumed):
            member, row, proof = task.member, task.row, None
        else:
            member = task
            row, proof = _solve(member, options, with_proofs)
        open_question = _add_minimal(row, member, options) if with_minimal else None
        answers.append(Answer(row, proof, time.monotonic() - started, open_question))
    return answers


def _solve(member: Member, options: CensusOptions, with_proof: bool) -> tuple[Row, str | None]:
    row = empty_row(member)
    try:
        result = _fill(row, member, options)
        proof = proof_text(result) if with_proof else None
        return row, proof
    except InputError as error:
        return row | _failure(error), None
    # One board's fault must not end the census.
    except Exception as error:
        return empty_row(member) | _failure(error), None


def _failure(error: Exception) -> Row:
    """The fields that tell of this error in a row."""
    if isinstance(error, InputError):
        return {"error": "input", "reason": str(error)}
    reason = f"internal error: {type(error).__name__}: {excerpt(error)}"
    return {"error": "internal", "reason": reason}


def _add_minimal(row: Row, member: Member, options: CensusOptions) -> Row | None:
    """Note in the row whether its board is minimal.

    If that cannot be settled, return the fields that say why. Otherwise return None.
    """
    if "minimal" in row:
        return None
    if row["verdict"] == "unknown" and row["sequence"] is None:
        # The search of the board itself came to nothing, and the row says why.
        return None
    row_has_the_fewest = options.checks is None and row["sequence"] is not None
    try:
        row["minimal"] = is_minimal(
            options.game_on(member.board(options.base)),
            fewest=row["checks"] if row_has_the_fewest else None,
            seconds=options.time_limit,
            megabytes=options.memory_limit,
        )
    except LimitReached as limit:
        return {"reason": str(limit)}
    except Exception as error:
        return _failure(error)
    return None


def _fill(row: Row, member: Member, options: CensusOptions) -> SearchResult:
    """Search the board, and write the answer into its row."""
    board = member.board(options.base)
    row["holes"] = len(board.holes)
    game = options.game_on(board)
    limits: dict[str, Any] = {
        "time_limit": options.time_limit,
        "memory_limit": options.memory_limit,
        # A census gives each core a board of its own.
        "jobs": 1,
    }
    if options.list_all:
        listing = all_shortest(game, **limits)
        result, reason = listing.result, listing.cut_short
        row["sequences"] = [sequence.rounds for sequence in listing.sequences]
    else:
        result = shortest(game, any_sequence=options.any_sequence, engine=options.engine, **limits)
        reason = result.reason if isinstance(result, Unfinished) else None
    row |= {
        "verdict": "unknown" if reason else result.word,
        "checks": result.checks,
        "rounds": result.rounds,
        "lower_bound": result.lower_bound,
        "sequence": None if result.sequence is None else result.sequence.rounds,
        "reason": reason,
    }
    return result
