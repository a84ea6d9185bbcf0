"""A verdict for each sequence of a class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from strategies import catalog
from strategies.errors import InputError
from strategies.limits import require_within
from strategies.sequence import CheckSequence
from verifier.api.options import GameOptions
from verifier.api.strategy.text import read_notation
from verifier.api.verify.marking.spreadsheet import Submission
from verifier.model.board import Board
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import LimitReached, Undecided, Verification

# No row may hold up the class. It gets this many rounds, or this many a hole if that is more.
_LEAST_ROUNDS = 10_000
_ROUNDS_PER_HOLE = 10
_CHARACTERS_PER_ROUND = 5

Decide = Callable[[Game, CheckSequence], Verification]


@dataclass(frozen=True)
class Mark:
    """What became of one line of the file: a `verdict`, or the `error` that kept it from one."""

    line: int
    name: str
    text: str
    verdict: Verification | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Marks:
    game: Game
    marks: list[Mark]
    notes: tuple[str, ...]

    @property
    def word(self) -> str:
        """The verdict on the claim that every sequence wins."""
        words = {None if mark.verdict is None else mark.verdict.word for mark in self.marks}
        if "refuted" in words:
            return "refuted"
        return "proved" if words == {"proved"} else "unknown"


def mark_class(
    graph: Board,
    rules: GameOptions,
    submissions: Sequence[Submission],
    decide: Decide,
    budget: Budget,
    progress: Callable[[int], None],
) -> Marks:
    """Verify every sequence. One that cannot be read does not hold up the others."""
    marker = _Marker(graph, rules, decide, budget)
    # Many pupils give the same answer.
    by_text: dict[str, Mark] = {}
    marks: list[Mark] = []
    for submission in submissions:
        progress(len(marks) + 1)
        text = submission.text
        if submission.fault is not None:
            marks.append(Mark(submission.line, submission.name, text, error=submission.fault))
            continue
        if text not in by_text:
            by_text[text] = marker.mark(text)
        marks.append(replace(by_text[text], line=submission.line, name=submission.name))
    return Marks(marker.game, marks, marker.game.board.notes)


class _Marker:
    def __init__(self, graph: Board, rules: GameOptions, decide: Decide, budget: Budget) -> None:
        self._typed_checks = rules.checks
        # All play the same game. Otherwise a sequence could win by helping itself to more checks.
        self._rules = replace(rules, checks=rules.checks or 1)
        self._decide = decide
        self._budget = budget
        self.game = self._rules.game_on(graph)
        self._most_rounds = max(_LEAST_ROUNDS, _ROUNDS_PER_HOLE * len(self.game.board.holes))

    def mark(self, text: str) -> Mark:
        """The mark for a text, still without its line and its name."""
        unmarked = Mark(0, "", text)
        try:
            self._budget.look()
            verdict, notes = self._verify(text)
        except LimitReached as limit:
            return replace(unmarked, verdict=Undecided(str(limit), self.game, CheckSequence(())))
        except InputError as error:
            return replace(unmarked, error=str(error))
        return replace(unmarked, verdict=verdict, notes=notes)

    def _verify(self, text: str) -> tuple[Verification, tuple[str, ...]]:
        if catalog.names_a_strategy(text):
            raise InputError("this is the name of a strategy in the catalog, and not a sequence")
        most_checks = self._most_rounds * (self._typed_checks or 1)
        require_within(len(text), _CHARACTERS_PER_ROUND * most_checks, "the answer", "characters")
        board, sequence, notes = read_notation(
            self.game.board, text, self._typed_checks, renumber=False, most_checks=most_checks
        )
        # A sequence in letters renames the holes, and only then needs a game of its own.
        game = self.game if board is self.game.board else self._rules.game_on(board)
        return self._decide(game, sequence), notes
