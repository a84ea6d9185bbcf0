"""A census: every board of a family, solved in parallel, row by row."""

import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from strategies.errors import InputError
from strategies.limits import require_whole
from verifier.census.dispatch import Solve, answers_in_order
from verifier.census.families import Family, read_family
from verifier.census.journal import FORMAT, Journal
from verifier.census.rows import Answer, CensusOptions, Resumed, Row, job_settings, solve_all
from verifier.census.selection import Selection
from verifier.census.workers import ClusterLost, LocalWorkers, Workers
from verifier.export.files import cannot_write, write_atomically
from verifier.model.board import Board
from verifier.model.budget import available_cores
from verifier.model.rule_table import as_options, require_taken
from verifier.model.verdict import LimitReached
from verifier.version import __version__

MAX_JOBS = 1024


def run_census(
    family: str | Path | Board | Iterable[Any],
    options: CensusOptions | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    output: str | Path | None = None,
    proofs: str | Path | None = None,
    progress: Callable[[int, int | None], None] | None = None,
    only: str | None = None,
    minimal: bool = False,
) -> Generator[Row, None, None]:
    """A row for each board, in order, starting with those that `output` holds already.

    The family is text as on the command line, a path, or networkx graphs. Boards are solved in
    `jobs` processes, or on the Dask cluster at `scheduler`. `progress` is told how many are done
    and, if that is known, how many there are. `only` and `minimal` choose among the rows as
    `--only` and `--minimal` do, while `output` gets every row.
    """
    selection = Selection.read([] if only is None else [only], minimal)
    census = Census(options or CensusOptions(), jobs, scheduler, output, proofs, minimal)
    with closing(census.rows(read_family(family), progress, warnings.warn)) as rows:
        yield from filter(selection.keeps, rows)


@dataclass(frozen=True)
class Census:
    """How the boards of a family are to be solved, and where the results are kept."""

    options: CensusOptions
    jobs: int | None
    scheduler: str | None
    output: str | Path | None
    proofs: str | Path | None
    # Whether to find out if each board is minimal. The rows do not record this among their options,
    # so one output file can be resumed both with --minimal and without it.
    with_minimal: bool

    def __post_init__(self) -> None:
        if self.jobs is not None:
            require_whole(self.jobs, "jobs", 1)
            if self.jobs > MAX_JOBS:
                raise InputError(f"a census runs at most {MAX_JOBS:,} jobs")
        require_taken("census", as_options(self.options.chosen))

    def rows(
        self,
        family: Family,
        progress: Callable[[int, int | None], None] | None,
        notify: Callable[[str], None],
    ) -> Generator[Row, None, None]:
        """Every row. `notify` is called with each remark on the cluster that is no error."""
        done = 0
        with ExitStack() as stack:
            workers = stack.enter_context(closing(self._start_workers(notify)))
            journal = None
            if self.output:
                journal = stack.enter_context(closing(Journal(Path(self.output))))
            try:
                for row in self._resume_and_solve(family, workers, journal):
                    done += 1
                    if progress:
                        progress(done, family.size)
                    yield row
            except ClusterLost as cause:
                advice = ". The same command goes on from there" if journal else ""
                raise LimitReached(f"{cause}; boards done: {done:,}{advice}") from None
        if not done:
            raise InputError("the family has no boards")

    def _start_workers(self, notify: Callable[[str], None]) -> Workers:
        if not self.scheduler:
            return LocalWorkers(self.jobs or available_cores())
        from verifier.census.cluster import ClusterWorkers

        return ClusterWorkers(self.scheduler, notify)

    def _resume_and_solve(
        self, family: Family, workers: Workers, journal: Journal | None
    ) -> Iterator[Row]:
        job: dict[str, Any] = {
            "family": family.name,
            **job_settings(self.options),
            "proofs": self.proofs and str(Path(self.proofs)),
        }
        solve = partial(
            solve_all,
            options=self.options,
            with_proofs=bool(self.proofs),
            with_minimal=self.with_minimal,
        )
        resumed = journal.finished_rows(job, family.members) if journal else iter(())
        index = 0
        for answer in self._resumed_answers(resumed, solve, workers):
            index += 1
            yield _with_open_question(answer.row, answer)
        folder = _make_folder(Path(self.proofs)) if self.proofs else None
        for answer in answers_in_order(family.members, solve, workers):
            index += 1
            proof = _save_proof(folder, index, answer.proof) if folder and answer.proof else None
            row = {"index": index, **answer.row, "proof": proof}
            row |= {"format": FORMAT, "job": job, "version": __version__}
            if journal:
                journal.append(row)
            yield _with_open_question(row, answer)

    def _resumed_answers(
        self, resumed: Iterator[Resumed], solve: Solve, workers: Workers
    ) -> Iterator[Answer]:
        """Rows from the output file go to the workers only to find out if they are minimal."""
        if self.with_minimal:
            return answers_in_order(resumed, solve, workers)
        return (Answer(each.row, proof=None, seconds=0) for each in resumed)


def _with_open_question(row: Row, answer: Answer) -> Row:
    """The row as it is shown: unknown, if it could not be settled whether the board is minimal.

    The output file keeps the search's own verdict, which still holds.
    """
    if answer.open_question is None:
        return row
    reason = f"it is not known whether the board is minimal: {answer.open_question['reason']}"
    return row | answer.open_question | {"verdict": "unknown", "reason": reason}


def _make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error.strerror) from None
    return folder


def _save_proof(folder: Path, index: int, proof: str) -> str:
    """Write the proof under a name that no other proof can take, and return that name."""
    digest = sha256(proof.encode()).hexdigest()
    path = folder / f"{index:06}-{digest[:8]}.json"
    write_atomically(path, proof)
    return str(path)
