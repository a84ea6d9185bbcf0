"""From what one run of a user's code gave to a sequence on the board, or to a refusal."""

from dataclasses import replace

from strategies.errors import InputError, TooManyChecks, excerpt
from strategies.notation.expand import not_on_board
from strategies.sequence import CheckSequence
from verifier.api.strategy.forms import caught_by, read_on, to_sequence
from verifier.api.strategy.text import checked_sequence, holes_of_round
from verifier.code.program_runner import read_line
from verifier.code.recording import Recording
from verifier.code.sources import Code, Command
from verifier.model.board import Board
from verifier.model.game import Game

# On a larger board than this, nobody means a single look as a whole strategy.
_MOST_HOLES_FOR_ONE_LOOK = 3
_MOST_DRAWS_SHOWN = 5
_HOW_TO_PRINT = (
    "Print one round on each line, as a hole such as 3, several such as 3 5, or `wait`; print all"
    " else to standard error"
)
_FROM_ZERO = "If the code numbers the holes from 0, write --base 0"


class RoundReader:
    """Reads the recordings of one code on one board.

    Unless the horizon `is_final`, code that has not won by then is run again, for longer.
    """

    def __init__(self, game: Game, code: Code, horizon: int, is_final: bool) -> None:
        self.game = game.with_checks(game.checks or 1)
        self.notes: list[str] = []
        # A text means something else if its user has given the checks a round.
        self._game_as_given = game
        self._code = code
        self._name = excerpt(code.name)
        self._horizon = horizon
        self._is_final = is_final

    def require_rounds(self, recording: Recording) -> None:
        """Refuse a run that is refused whatever its rounds are, before any more are made."""
        if recording.refusal is not None:
            raise InputError(recording.refusal)
        if recording.failure is not None and not (recording.plays and recording.rounds):
            raise InputError(recording.failure + _after_draws(recording))

    def read(self, recording: Recording) -> tuple[CheckSequence, bool]:
        """The rounds, and whether more follow."""
        try:
            if recording.text is not None:
                return self._read_text(recording.text)
            if isinstance(self._code, Command):
                return self._read_lines(recording)
            return self._read_rounds(recording)
        except TooManyChecks as error:
            raise InputError(self._too_wide(error, recording)) from None

    def _read_text(self, text: str) -> tuple[CheckSequence, bool]:
        try:
            strategy, notes = read_on(self._game_as_given, text)
        except TooManyChecks:
            raise
        except InputError as error:
            if not isinstance(self._code, Command):
                raise InputError(f"in the text that {self._name} returned: {error}") from None
            advice = _FROM_ZERO if "0" in text.split() else _HOW_TO_PRINT
            raise InputError(f"in the output of {self._name}: {error}\n{advice}") from None
        self.notes += notes
        return to_sequence(self.game, strategy, self._horizon)

    def _read_lines(self, recording: Recording) -> tuple[CheckSequence, bool]:
        """A program that goes on, or has failed, has no whole text. Each line is a round."""
        holes_by_name = {str(hole): hole for hole in self.game.board.holes}
        lines = list(map(str, recording.rounds[: self._horizon]))
        rounds: list[object] = []
        for number, line in enumerate(lines, 1):
            checks = read_line(line, holes_by_name)
            if checks is None:
                shown = f'"{excerpt(line)}"' if line else "an empty line"
                cause = f"line {number:,} from {self._name} is {shown}, not a round"
                recording = replace(recording, failure=f"{cause}. {_HOW_TO_PRINT}")
                break
            rounds.append(checks[0] if len(checks) == 1 else checks)
        try:
            return self._read_rounds(replace(recording, rounds=rounds))
        except InputError:
            if self._is_final or not recording.goes_on:
                raise
            # The program may yet end, and then its output is read as a whole.
            return CheckSequence(((),)), True

    def _read_rounds(self, recording: Recording) -> tuple[CheckSequence, bool]:
        sequence = _if_single_holes(self.game.board, recording.rounds)
        if sequence is None:
            recording = self._up_to_first_stray(recording)
            self.require_rounds(recording)
            sequence = checked_sequence(
                self.game.board, recording.rounds, recording.repeat_from, self.game.checks
            )
        doubt = self._doubt_about(recording)
        if doubt is not None and caught_by(self.game, sequence) is None:
            raise InputError(doubt)
        if recording.failure is None:
            return sequence, recording.goes_on
        if len(sequence) == self._horizon:
            # What the code does past the horizon is no part of the question.
            return sequence, True
        self._excuse(recording.failure + _after_draws(recording), sequence)
        return sequence, False

    def _doubt_about(self, recording: Recording) -> str | None:
        """Why these rounds may not be the code's strategy, so that a loss refutes nothing."""
        if recording.is_pair:
            return (
                f"{self._name} returned {excerpt(tuple(recording.rounds))}, which may be the"
                " outcome of a game, such as (hole, tries). Name the function that looks in a hole"
                " with --look NAME. If they are two rounds, return them as a list"
            )
        if recording.plays and self._is_final and all(each is None for each in recording.rounds):
            return (
                f"{self._name} gave None for every round, and never a hole. If it looks in holes by"
                " calling something, name that with --look NAME"
            )
        has_ended = recording.failure is None and not recording.goes_on
        is_one_look = recording.looks and has_ended and len(recording.rounds) == 1
        if is_one_look and len(self.game.board.holes) > _MOST_HOLES_FOR_ONE_LOOK:
            return (
                f"{self._name} stopped after one round, whose look was answered False. Let False"
                " mean a miss. If each call plays one round, add --per-round"
            )
        return None

    def _excuse(self, failure: str, sequence: CheckSequence) -> None:
        """Python may fail once it has won, since no real game gets that far. Else InputError."""
        last_round = caught_by(self.game, sequence)
        if last_round is None:
            raise InputError(failure)
        if isinstance(self._code, Command):
            raise InputError(
                f"{failure}\nIt does catch every bunny by round {last_round:,};"
                f" --horizon {last_round} stops it there"
            )
        # The note leaves out the advice that follows the failure's first sentence.
        cause = failure.partition(". ")[0].partition("\n")[0]
        self.notes.append(f"every bunny is caught first, so this is never reached: {cause}")

    def _up_to_first_stray(self, recording: Recording) -> Recording:
        """The recording, cut where it first names a "stray": something that is not on the board."""
        board = self.game.board
        for at, checks in enumerate(recording.rounds):
            for hole in holes_of_round(board, checks):
                if not board.has(hole):
                    stray = f"round {at + 1} names {not_on_board(hole, board.holes)}"
                    failure = stray + self._advice_on_stray(hole, recording)
                    rounds = recording.rounds[:at]
                    return replace(recording, rounds=rounds, failure=failure, repeat_from=None)
        return recording

    def _advice_on_stray(self, hole: object, recording: Recording) -> str:
        board = self.game.board
        # On a board from a file, the holes have the names that it gave them, whatever --base is.
        if type(hole) is not int or board.topology is None:
            return ""
        if hole == -1 and not recording.looks:
            return '. If -1 means "not found", let the code end without giving it'
        if hole == 0:
            return f". {_FROM_ZERO}"
        names_zero = any(type(checks) is int and checks == 0 for checks in recording.rounds)
        if hole == len(board.holes) and not names_zero:
            return ". If the code numbers the holes from 1, write --base 1"
        if not recording.is_given_holes:
            return ". The code has no parameter for N: add one named n"
        return ""

    def _too_wide(self, error: TooManyChecks, recording: Recording) -> str:
        if isinstance(self._code, Command):
            remedy = "print each on a line of its own"
        elif recording.text is not None:
            remedy = "put commas between them, and no braces or brackets around them"
        elif recording.looks:
            remedy = "look in one hole at a time, and let the bunny hop between two looks"
        elif recording.plays:
            remedy = "return them from a plain function of N, and name that one alone"
        else:
            remedy = "write `yield from` for `yield`, or `*` before the inner list or range"
        return (
            f"round {error.round:,} of {self._name} has {error.checks:,} checks, but the game"
            f" allows {self.game.checks} a round.\nIf they are meant one after another, {remedy}."
            f"\nIf they are meant for one round, write --checks {error.checks}, or in the library"
            f" give checks={error.checks}"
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


def _after_draws(recording: Recording) -> str:
    draws = [draw.in_words for draw in recording.draws[:_MOST_DRAWS_SHOWN]]
    return f"\nIts first draws were: {', '.join(draws)}" if draws else ""
