"""The trusted checker, as a function that answers with a verdict."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier import checker
from verifier.verdict import Proved, Refuted, Unknown


@dataclass(frozen=True)
class Accepted(Proved):
    statement: str


@dataclass(frozen=True)
class Rejected(Refuted):
    """The proof of `statement` does not meet the obligation named in `failed`."""

    statement: str
    failed: str


@contextmanager
def chosen_checker(
    lean: bool, announce: Callable[[str], None] | None = None
) -> Iterator[Callable[[str, float | None, bool], checker.Outcome]]:
    """The function `check_file` of the checker in Python, or of the one that is proved in Lean."""
    if not lean:
        yield checker.check_file
        return
    from verifier.lean_checker.build import built_checker
    from verifier.lean_checker.running import LeanChecker

    with LeanChecker(built_checker(announce)) as lean_checker:
        yield lean_checker.check_file


def check_proof(
    path: str | Path,
    *,
    time_limit: float | None = None,
    with_moves: bool = False,
    lean: bool = False,
) -> Accepted | Rejected | Unknown:
    """Check a proof file. One that is no proof at all raises InputError.

    With `with_moves`, the statement lists the board's moves and shortens nothing.
    With `lean`, the verdict comes from the checker that is proved in Lean.
    """
    with chosen_checker(lean) as check_file:
        verdict, statement, cause = check_file(str(path), time_limit, with_moves)
    if verdict == "proved":
        return Accepted(str(statement))
    if verdict == "malformed":
        raise InputError(f"{excerpt(path)} is not a proof: {cause}")
    if verdict == "refuted":
        return Rejected(str(statement), str(cause))
    return Unknown(str(cause))
