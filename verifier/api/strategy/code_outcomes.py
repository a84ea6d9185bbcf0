"""A user's code as a strategy: each outcome of its draws is run twice, and read as a sequence."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from strategies.errors import InputError, excerpt
from strategies.sequence import CheckSequence
from verifier.api.strategy.code_rounds import RoundReader
from verifier.api.strategy.forms import Outcome, Outcomes, StartedCode, ended_at_a_win
from verifier.code.enumeration import Script, chance_of, run_every_outcome
from verifier.code.program_runner import ProgramRunner
from verifier.code.python_runners import FileRunner, FunctionRunner
from verifier.code.recording import Recording, Request
from verifier.code.signatures import NAMES_FOR_N
from verifier.code.sources import Code, Command, PythonCode
from verifier.model.game import Game
from verifier.model.verdict import Coverage

Runner = ProgramRunner | FileRunner | FunctionRunner
# Endless code is first followed only this far, since most that wins at all has won by then.
_FIRST_ROUNDS_PER_HOLE = 4
_FEWEST_FIRST_ROUNDS = 200
# Rounds that depend on a clock or on the code's own bunny may be the same in one second run by
# luck, but hardly in so many.
_FURTHER_VARIANTS = 16
_NOT_GIVEN_HOLES = (
    "the code has no parameter for N, so it is not told how many holes there are. A default is"
    f" replaced only if it is named {', '.join(NAMES_FOR_N)}"
)


@contextmanager
def started(code: Code | Callable[..., Any]) -> Iterator[StartedCode]:
    """The code as a strategy for any number of boards. Its processes end with the block."""
    runner: Runner
    if isinstance(code, Command):
        runner = ProgramRunner(code)
    elif not isinstance(code, PythonCode):
        function = code
        code = PythonCode(function)
        runner = FunctionRunner(code, function, lets_errors_out=True)
    elif isinstance(code.entry, str):
        runner = FileRunner(code)
    else:
        runner = FunctionRunner(code, code.entry, lets_errors_out=False)
    try:
        yield _RunningCode(code, runner)
    finally:
        runner.close()
        if runner.printed and sys.stderr is not None:
            sys.stderr.write(runner.printed)


class _RunningCode(StartedCode):
    def __init__(self, code: Code, runner: Runner) -> None:
        self._code = code
        self._runner = runner
        self._has_tried_variants = False

    def outcomes(self, game: Game, horizon: int) -> Outcomes:
        first_horizon = max(_FEWEST_FIRST_ROUNDS, _FIRST_ROUNDS_PER_HOLE * len(game.board.holes))
        if first_horizon < horizon:
            outcomes = self._outcomes_up_to(game, first_horizon, is_final=False)
            each = tuple(ended_at_a_win(outcomes.game, outcome) for outcome in outcomes.each)
            if not any(outcome.goes_on for outcome in each):
                return replace(outcomes, each=each)
        return self._outcomes_up_to(game, horizon, is_final=True)

    def _outcomes_up_to(self, game: Game, horizon: int, is_final: bool) -> Outcomes:
        reader = RoundReader(game, self._code, horizon, is_final)
        if isinstance(self._code, Command):
            # A short output is read whole, even under a shorter horizon: a line may be no round.
            horizon = max(horizon, _FEWEST_FIRST_ROUNDS)

        def run(script: Script, seed: int) -> Recording:
            return self._run_twice(Request(len(game.board.holes), horizon, script, seed), reader)

        recordings, source = run_every_outcome(run)
        by_sequence: dict[tuple[CheckSequence, bool], Outcome] = {}
        for recording in recordings:
            played = reader.read(recording)
            chance = chance_of(recording)
            if same := by_sequence.get(played):
                by_sequence[played] = same._replace(chance=same.chance + chance)
            else:
                draws = tuple(draw.in_words for draw in recording.draws)
                by_sequence[played] = Outcome(*played, chance, draws)
        each = tuple(by_sequence.values())
        coverage = Coverage(
            about=self._what_was_recorded(recordings[0]),
            outcomes=len(recordings) if source is None else None,
            sequences=len(each),
            source=source,
            ignores_seed=any(recording.ignores_seed for recording in recordings),
        )
        notes = [note for recording in recordings for note in recording.notes] + reader.notes
        if not recordings[0].is_given_holes:
            notes.append(_NOT_GIVEN_HOLES)
        return Outcomes(reader.game, each, tuple(dict.fromkeys(notes)), coverage)

    def _what_was_recorded(self, recording: Recording) -> str | None:
        if isinstance(self._code, Command):
            return "the rounds that were printed"
        if not recording.looks:
            return None
        each_is_a_round = self._code.hop is None and not self._code.per_round
        looks = "the code's looks, one a round" if each_is_a_round else "the code's looks"
        return f"{looks}, under the rules on the Board line"

    def _run_twice(self, request: Request, reader: RoundReader) -> Recording:
        """The first of two runs with the same draws. InputError if their rounds differ."""
        first = self._runner.run(request)
        reader.require_rounds(first)
        if first.other_source is not None:
            # No second run would get the same draws.
            return first
        second = self._runner.run(request._replace(is_second=True))
        reader.require_rounds(second)
        if second.other_source is not None:
            return second
        if replace(second, notes=first.notes) != first:
            self._require_same(reader.read(first), reader.read(second))
        if first.draws != second.draws:
            self._refuse_difference("two runs asked for different draws")
        if second.may_vary and not self._has_tried_variants:
            self._has_tried_variants = True
            for variant in range(1, 1 + _FURTHER_VARIANTS):
                further = self._runner.run(request._replace(is_second=True, variant=variant))
                reader.require_rounds(further)
                self._require_same(reader.read(first), reader.read(further))
        return replace(first, notes=first.notes + second.notes)

    def _require_same(
        self, first: tuple[CheckSequence, bool], second: tuple[CheckSequence, bool]
    ) -> None:
        """The order of the holes within a round does not matter."""
        (one, one_goes_on), (other, other_goes_on) = first, second
        for number, (checks, others) in enumerate(zip_longest(one, other), 1):
            if checks is None or others is None:
                self._refuse_difference(f"only one of two runs had a round {number:,}")
            if set(checks) != set(others):
                self._refuse_difference(
                    f"round {number:,} was {excerpt(list(checks))} in one run and"
                    f" {excerpt(list(others))} in another"
                )
        if (one.repeat_from, one_goes_on) != (other.repeat_from, other_goes_on):
            self._refuse_difference("two runs went on differently after the same rounds")

    def _refuse_difference(self, difference: str) -> None:
        if isinstance(self._code, Command):
            advice = (
                "If it plays against a bunny of its own, let it print each hole and never stop"
                " early. If it guesses, give it a fixed seed to check one sequence"
            )
        else:
            advice = (
                "Its rounds must not depend on a clock, on an earlier call, or on the order of a"
                " set: write sorted(...) around the set. Nor may they depend on a bunny of its"
                " own: let --look name the very function whose answer ends its game"
            )
        raise InputError(
            f"{excerpt(self._code.name)} is not one fixed sequence: {difference}.\n{advice}"
        )
