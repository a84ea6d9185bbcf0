"""The trusted checker, as a function that answers with a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier import checker
from verifier.model.verdict import Proved, Refuted, Unknown
from verifier.version import __version__


@dataclass(frozen=True)
class Accepted(Proved):
    statement: str


@dataclass(frozen=True)
class Rejected(Refuted):
    """The proof of `statement` does not meet the obligation named in `failed`."""

    statement: str
    failed: str


@dataclass(frozen=True)
class CheckedFile:
    file: str
    outcome: checker.Outcome
    # What the checker in Lean says that it has proved.
    lean_statement: str | None = None


@dataclass(frozen=True)
class CheckedFiles:
    """What one checker made of some proof files."""

    files: list[CheckedFile]
    # The Lean that built the checker, or None for the checker in Python.
    lean_version: str | None = None

    @property
    def version(self) -> str:
        """Both checkers have the version of the package that brings them."""
        return __version__

    @property
    def verdict(self) -> str:
        return checker.overall([checked.outcome for checked in self.files])


def check_files(
    files: Sequence[str],
    time_limit: float | None,
    with_moves: bool,
    lean: bool,
    announce: Callable[[str], None] | None = None,
) -> CheckedFiles:
    """`announce` is told if the checker in Lean has to be built first."""
    if not lean:
        return CheckedFiles(
            [CheckedFile(file, checker.check_file(file, time_limit, with_moves)) for file in files]
        )
    from verifier.lean_checker.build import built_checker
    from verifier.lean_checker.process import LeanChecker

    built = built_checker(announce)
    checked = []
    with LeanChecker(built) as lean_checker:
        for file in files:
            outcome, lean_statement = lean_checker.check_file(file, time_limit, with_moves)
            checked.append(CheckedFile(file, outcome, lean_statement))
    return CheckedFiles(checked, built.lean_version)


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
    [checked] = check_files([str(path)], time_limit, with_moves, lean).files
    verdict, statement, cause = checked.outcome
    if verdict == "proved":
        return Accepted(str(statement))
    if verdict == "malformed":
        raise InputError(f"{excerpt(path)} is not a proof: {cause}")
    if verdict == "refuted":
        return Rejected(str(statement), str(cause))
    return Unknown(str(cause))
