"""One function for each button. Each asks the library, as the command of its name does."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import bunnyproof
from bunnyproof import Escapes, Game, Verdict
from playground.answers.question import Fault, Question, blaming
from verifier.api.numbering import numbering_hints
from verifier.api.strategy_text import Reading
from verifier.verdict import SearchResult
from verifier.views.terminal import Report

SECONDS = 30.0
# The search only supplies the solution to watch, and the player is waiting.
SECONDS_BEFORE_A_GAME = 5.0

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Outcome:
    result: object
    report: Report


def game_of(question: Question) -> Game:
    with blaming("rules"):
        return question.rules().game_on(question.board())


def _game_and_strategy(question: Question) -> tuple[Game, Reading]:
    """The game is numbered as the strategy numbers it: from 0, from 1, or by letters."""
    graph, rules = question.board(), question.rules()
    with blaming("hole-of"):
        holes = rules.holes_on(graph)
    with blaming("strategy"):
        renumber = question.number("base") is None
        text = question.strategy()
        reading = bunnyproof.read_strategy(holes, text, checks=rules.checks, renumber=renumber)
    with blaming("rules"):
        return rules.game_on(graph if reading.board is holes else reading.board), reading


def verify(question: Question, progress: Progress) -> Outcome:
    from verifier.views.verification import verification_report

    game, reading = _game_and_strategy(question)
    with blaming("strategy"):
        verdict = bunnyproof.verify(game, reading.strategy, within=question.number("deadline"))
    hints = numbering_hints(verdict, question.strategy())
    notes = (*game.board.notes, *reading.notes, *verdict.notes, *hints)
    miss = bunnyproof.miss_chance(verdict) if isinstance(verdict, Escapes) else None
    return Outcome(verdict, verification_report(verdict, reading.name, notes, miss, None, "none"))


def odds(question: Question, progress: Progress) -> Outcome:
    from verifier.views.odds import odds_report

    game, reading = _game_and_strategy(question)
    with blaming("strategy"):
        result = bunnyproof.odds(game, reading.strategy, name=reading.short_name)
    notes = (*game.board.notes, *reading.notes, *result.notes)
    return Outcome(result, odds_report([result], [reading.name], notes))


def prove(question: Question, progress: Progress) -> Outcome:
    from verifier.views.proving import theorem_report

    question.board()
    rules = question.chosen_rules()
    with blaming("strategy"):
        theorem = bunnyproof.prove(
            question.strategy(),
            on=question.family(),
            base=question.number("base"),
            time_limit=SECONDS,
            progress=progress,
            **rules,
        )
    return Outcome(theorem, theorem_report(theorem))


def _shortest(game: Game, seconds: float, progress: Progress) -> SearchResult:
    from verifier.views.search import progress_in_words

    with blaming("rules"):
        return bunnyproof.shortest(
            game, time_limit=seconds, memory_limit=inf, progress=lambda now: progress(progress_in_words(now))
        )


def search(question: Question, progress: Progress) -> Outcome:
    from verifier.views.answers import report_on

    result = _shortest(game_of(question), SECONDS, progress)
    return Outcome(result, report_on(result))


def play(question: Question, progress: Progress) -> Outcome:
    from verifier.api.searching import winnable
    from verifier.views.page import require_page_support

    game = game_of(question)
    with blaming("board"):
        require_page_support(game.board)
    result = _shortest(game, SECONDS_BEFORE_A_GAME, progress)
    return Outcome(result if game.checks else winnable(result), Report())


SOLVERS = {solver.__name__: solver for solver in (verify, odds, prove, search, play)}
