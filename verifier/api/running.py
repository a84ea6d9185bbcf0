"""A user's code as a strategy: from what its runs gave to a sequence on the board."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from strategies.errors import InputError, excerpt
from strategies.notation.expand import not_on_board
from strategies.sequence import CheckSequence
from verifier.api import wide_rounds
from verifier.api.reading import Referee, RoundSource, Taken, to_sequence
from verifier.api.strategy_text import checked_sequence, holes_of_round
from verifier.board import Board
from verifier.code.recording import Recording
from verifier.code.runs import Runs
from verifier.code.sources import Code, Command, PythonCode
from verifier.game import Game
from verifier.verdict import LimitReached

# Endless code is first followed only this far, since most that wins at all has won by then.
_FIRST_ROUNDS_PER_HOLE = 4
_FEWEST_FIRST_ROUNDS = 200
# A function that has returned None this many times is not returning rounds at all.
_TOO_MANY_WAITS = 10_000
# The notation skips words before a sequence, so "Found it in hole 3" would read as one round.
_TELLS_AN_OUTCOME = re.compile(r"\b(found|caught|escaped?|got|wins?|won)\b", re.IGNORECASE)
# Signs that a program expects N on its command line, or that the command tries to put N there.
_READS_ARGUMENTS = re.compile(r"\b(?:argv|ARGV|args)\b\s*[\[.]|\$1\b|\{[nN]\}")
_NOT_GIVEN_HOLES = "the code has no parameter for N, so it is not told how many holes there are"


@contextmanager
def running(code: Code | Callable[..., Any], *, many_boards: bool = False) -> Iterator[RoundSource]:
    """The code as a strategy for any number of boards. Its processes end with the block."""
    runs = Runs(code)
    try:
        yield _RunningCode(runs, many_boards)
        runs.require_same_later()
    finally:
        runs.runner.close()
        if runs.runner.printed and sys.stderr is not None:
            sys.stderr.write(runs.runner.printed)


class _RunningCode(RoundSource):
    """Turns recordings into sequences, and refuses code that would be misread."""

    def __init__(self, runs: Runs, many_boards: bool) -> None:
        self._runs = runs
        self._many_boards = many_boards
        self._is_program = isinstance(runs.code, Command)
        self._name = excerpt(runs.code.name)

    def take(self, game: Game, horizon: int, caught_by: Referee) -> Taken:
        try:
            return self._take(game, horizon, caught_by)
        except LimitReached:
            self._runs.forget_latest()
            raise
        except InputError as error:
            if self._may_expect_an_argument():
                raise InputError(
                    f"{error}\nThe program is not given N as an argument. If it expects that,"
                    " write --run 'COMMAND $BUNNY_HOLES', in single quotes"
                ) from None
            raise

    def _may_expect_an_argument(self) -> bool:
        source = self._runs.runner.source
        if not self._is_program or "BUNNY_HOLES" in source:
            return False
        return _READS_ARGUMENTS.search(source) is not None

    def _take(self, game: Game, horizon: int, caught_by: Referee) -> Taken:
        first_horizon = max(_FEWEST_FIRST_ROUNDS, _FIRST_ROUNDS_PER_HOLE * len(game.board.holes))
        if first_horizon < horizon and self._may_stop_at_a_win():
            taken = self._take_up_to(game, first_horizon, caught_by)
            if not taken.goes_on or caught_by(taken.sequence) is not None:
                return taken
        return self._take_up_to(game, horizon, caught_by)

    def _may_stop_at_a_win(self) -> bool:
        """Whether the code need not be followed to its end once it has won.

        On a single board, a function that yields is followed, so that its whole sequence is shown.
        """
        code = self._runs.code
        if self._many_boards or not isinstance(code, PythonCode):
            return True
        is_method = "." in code.qualified_name
        return is_method or code.per_round or code.look is not None

    def _take_up_to(self, game: Game, horizon: int, caught_by: Referee) -> Taken:
        board = game.board
        recording = self._runs.record(board, horizon)
        if recording.text is not None:
            return self._take_text(game, recording.text, recording.notes, horizon, caught_by)
        self._require_a_look_to_be_a_round(recording)
        if recording.is_pair:
            self._require_two_rounds(game, recording, caught_by)
        sequence = _if_single_holes(board, recording.rounds)
        if sequence is None:
            recording = self._up_to_first_stray(board, recording)
            sequence = self._checked(game, recording)

        notes = recording.notes
        if self._many_boards and not recording.is_given_holes:
            notes += (_NOT_GIVEN_HOLES,)
        is_one_at_a_time = recording.plays or self._is_program
        if not is_one_at_a_time:
            if recording.failure is not None:
                raise InputError(recording.failure)
            if game.checks is None:
                notes += wide_rounds.doubts(board, recording.rounds, sequence.width)
            return Taken(sequence, recording.goes_on, notes)

        if recording.failure is None:
            stops_at_once = len(sequence) == 1 and not recording.goes_on
            if stops_at_once and caught_by(sequence) is None:
                self._require_more_rounds_elsewhere(board)
            return Taken(sequence, recording.goes_on, notes)
        if len(sequence) == horizon:
            # What the code does past the horizon is no part of the question.
            return Taken(sequence, goes_on=True, notes=notes)
        note = self._excuse_failure(recording.failure, caught_by(sequence))
        return Taken(sequence, goes_on=False, notes=(*notes, note))

    def _take_text(
        self, game: Game, text: str, notes: tuple[str, ...], horizon: int, caught_by: Referee
    ) -> Taken:
        sequence, goes_on = to_sequence(game, text, horizon)
        if _TELLS_AN_OUTCOME.search(text) and caught_by(sequence) is None:
            raise InputError(
                f'{self._name} returned "{excerpt(text)}", which looks like the outcome of a game'
                " against a bunny of its own, and not like rounds. Name the function that looks in"
                " a hole with --look NAME"
            )
        return Taken(sequence, goes_on, notes)

    def _require_a_look_to_be_a_round(self, recording: Recording) -> None:
        if recording.plays_several_games:
            raise InputError(
                f"{self._name} looks in one game and then in another, and the looks of several"
                " games are not one sequence. Name the function that plays one game"
            )
        if recording.uneven_hops is not None:
            raise InputError(
                f"each look is read as one round, but {self._name} does not seem to move its bunny"
                f" once for each look: {recording.uneven_hops}. For a round with no check, look in"
                " None; for a round of several checks, look in a list of holes. If it plays"
                " several games, name the function that plays one. If one of these calls is only"
                " a part of a hop, write its lines into the function that hops"
            )

    def _excuse_failure(self, failure: str, last_round: int | None) -> str:
        """A note on Python that failed only after it had won by `last_round`. Else InputError."""
        if last_round is None:
            raise InputError(failure)
        if self._is_program:
            raise InputError(
                f"{failure}\nIts first {last_round:,} rounds do catch every bunny;"
                f" --horizon {last_round} stops it there"
            )
        # Only a hunter who is told "miss" once every bunny is caught ever gets this far. So the
        # note gives the failure's first sentence, without the advice that follows it.
        cause = failure.partition(". ")[0]
        return f"no game lasts beyond round {last_round:,}, so this is never reached: {cause}"

    def _checked(self, game: Game, recording: Recording) -> CheckSequence:
        rounds = recording.rounds
        if recording.failure is not None and not rounds:
            raise InputError(recording.failure)
        if recording.plays and len(rounds) >= _TOO_MANY_WAITS and _are_all_waits(rounds):
            raise InputError(
                f"{self._name} gave None for every round, and never a hole. If it plays a whole"
                " game by itself, name the function or method that looks in a hole with --look NAME"
            )
        if game.checks is None and (recording.plays or self._is_program):
            wide_rounds.require_plausible(game.board, rounds, self._runs.code)
        return checked_sequence(game.board, rounds, recording.repeat_from, game.checks)

    def _up_to_first_stray(self, board: Board, recording: Recording) -> Recording:
        """The recording, cut where it first names a "stray": something that is not on the board."""
        for at, checks in enumerate(recording.rounds):
            if type(checks) is int and checks in board.index:
                continue
            for hole in holes_of_round(board, checks):
                if not board.has(hole):
                    stray = f"round {at + 1} names {not_on_board(hole, board.holes)}"
                    failure = stray + self._advice_on_stray(board, hole, recording)
                    rounds = recording.rounds[:at]
                    return replace(recording, rounds=rounds, failure=failure, repeat_from=None)
        return recording

    def _advice_on_stray(self, board: Board, hole: object, recording: Recording) -> str:
        if type(hole) is not int:
            return ""
        if hole == -1:
            return _advice_on_minus_one(self._runs.code)
        if wide_rounds.are_numbered_pairs(board, recording.rounds):
            return ". Each round is two numbers, and one counts the rounds: give the hole alone"
        if board.topology is None:
            # The holes have the names that a file gave them, and --base changes nothing.
            return ""
        if hole == 0:
            return ". If the code numbers the holes from 0, write --base 0"
        names_zero = any(type(checks) is int and checks == 0 for checks in recording.rounds)
        if hole == len(board.holes) and not names_zero:
            return ". If the code numbers the holes from 1, write --base 1"
        if not recording.is_given_holes:
            return ". The code has no parameter for N: add one, or give the N that it is meant for"
        return ""

    def _run_on_a_larger_board(self, board: Board) -> Recording | None:
        """A run with clearly more holes, which shows whether the number of rounds grows with N."""
        more_holes = 2 * len(board.holes) + 5
        # The code is told only the number of holes, so this board needs no arcs.
        larger = Board(tuple(range(more_holes)), ((),) * more_holes)
        try:
            return self._runs.runner.run(larger, horizon=more_holes, seed=0)
        except Exception:
            # Code that is written for one board may well refuse another. That shows nothing.
            return None

    def _require_more_rounds_elsewhere(self, board: Board) -> None:
        """Refuse code that stops after one miss on a larger board too: it took that for a find."""
        elsewhere = self._run_on_a_larger_board(board)
        if elsewhere is None or elsewhere.failure is not None or len(elsewhere.rounds) != 1:
            return
        if self._is_program:
            answer = 'the line "miss". Let the program go on when it reads that'
        else:
            answer = (
                "False. If the code takes that for a find, as in `if is_empty(hole)` or"
                " `if look(hole) is not None`, let it go on when the answer is False"
            )
        raise InputError(f"{self._name} stopped after its first round. A miss is answered {answer}")

    def _require_two_rounds(self, game: Game, recording: Recording, caught_by: Referee) -> None:
        """Refuse a returned tuple of two, which is likely to be (hole, tries).

        It is taken as rounds if it is longer on a larger board, or if it is a constant that wins.
        """
        elsewhere = self._run_on_a_larger_board(game.board) or recording
        if len(elsewhere.rounds) > 2:
            return
        is_constant = elsewhere.rounds in (recording.rounds, [])
        names_only_holes = self._up_to_first_stray(game.board, recording) is recording
        if is_constant and names_only_holes:
            sequence = checked_sequence(game.board, recording.rounds, None, game.checks)
            if caught_by(sequence) is not None:
                return
        raise InputError(
            f"{self._name} returned {excerpt(tuple(recording.rounds))}, which looks like the"
            " outcome of a game against a bunny of its own, such as (hole, tries), and not like"
            " rounds. Name the function that looks in a hole with --look NAME. If they are two"
            " rounds, return them as a list"
        )


def _if_single_holes(board: Board, rounds: list[object]) -> CheckSequence | None:
    """The usual case, read quickly: each round is one whole number, and a hole of the board."""
    if set(map(type, rounds)) != {int}:
        return None
    named = set(rounds)
    if not named <= board.index.keys():
        return None
    as_round = {hole: board.named([board.index[hole]]) for hole in named}
    return CheckSequence(tuple(map(as_round.__getitem__, rounds)))


def _are_all_waits(rounds: list[object]) -> bool:
    return all(checks is None for checks in rounds)


def _advice_on_minus_one(code: Code) -> str:
    """Many solutions give -1 for "not found". How to leave that out depends on the code's shape."""
    opening = '. If -1 means "not found",'
    if isinstance(code, Command):
        return f"{opening} end without printing it"
    if code.look is not None:
        return ""
    if code.per_round:
        return f"{opening} raise StopIteration in its place"
    name, _, method = code.qualified_name.partition(".")
    if method:
        rounds = f"iter({name}(n).{method}, -1)"
    else:
        rounds = f"(hole for hole in {name}(n) if hole != -1)"
    return f"{opening} add this and name it instead:\n  def strategy(n):\n      return {rounds}"
