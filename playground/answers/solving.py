"""One function for each button. Each asks the library, as the command of its name does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import bunnyproof
from bunnyproof import Game
from playground.answers.question import Question, blaming
from verifier.api.strategy.text import Reading
from verifier.api.verify.decide import decide
from verifier.api.verify.one_board import findings_on, with_all_notes
from verifier.model.verdict import SearchResult
from verifier.views.page import require_page_support
from verifier.views.rendering import load_views_of, report_of
from verifier.views.terminal import Report

# What a first verdict does not need is imported inside the functions.

SECONDS = 30.0
# The search only supplies the solution to watch, and the player is waiting.
_SECONDS_BEFORE_A_GAME = 5.0

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Outcome:
    result: Any
    # A game has none, since its page says everything.
    report: Report | None


def outcome_of(question: Question, progress: Progress) -> Outcome:
    solvers = {
        "verify": _verify,
        "odds": _odds,
        "prove": _prove,
        "search": _search,
        "duel": _duel,
        "play": _play,
    }
    solve = solvers[question.ask]
    load_views_of(question.ask)
    return solve(question, progress)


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


def _verify(question: Question, progress: Progress) -> Outcome:
    game, reading = _game_and_strategy(question)
    with blaming("strategy"):
        verdict = decide(game, reading.strategy, within=question.number("deadline"))
    verdict = with_all_notes(verdict, question.strategy(), reading.notes)
    return Outcome(verdict, report_of(findings_on(verdict, reading.name), picture="none"))


def _odds(question: Question, progress: Progress) -> Outcome:
    from verifier.chance.results import Comparison

    game, reading = _game_and_strategy(question)
    with blaming("strategy"):
        name = " ".join(question.strategy().split())
        result = bunnyproof.odds(game, reading.strategy, name=name, by=question.number("deadline"))
    notes = [*game.board.notes, *reading.notes, *result.notes]
    return Outcome(result, report_of(Comparison(game.board, [result], [reading.name], notes)))


def _prove(question: Question, progress: Progress) -> Outcome:
    from verifier.api.prove.decide import with_numbering_hint

    # Only the kind of board matters, but a name that is no board is refused all the same.
    question.board()
    text, rules = question.strategy(), question.rules()
    with blaming("strategy"):
        theorem = bunnyproof.prove(
            text,
            on=question.family(),
            base=question.number("base"),
            time_limit=SECONDS,
            progress=progress,
            **rules.chosen,
        )
    theorem = with_numbering_hint(theorem, text)
    return Outcome(theorem, report_of(theorem))


def _search(question: Question, progress: Progress) -> Outcome:
    result = _shortest(game_of(question), SECONDS, progress)
    return Outcome(result, report_of(result))


def _duel(question: Question, progress: Progress) -> Outcome:
    from verifier.views.duel import progress_in_words

    game = game_of(question)
    with blaming("board"):
        result = bunnyproof.duel(
            game,
            by=question.number("deadline"),
            time_limit=SECONDS,
            progress=lambda bounds: progress(progress_in_words(*bounds)),
        )
    return Outcome(result, report_of(result))


def _play(question: Question, progress: Progress) -> Outcome:
    from verifier.api.search.shortest import winnable

    game = game_of(question)
    with blaming("board"):
        require_page_support(game.board)
    result = _shortest(game, _SECONDS_BEFORE_A_GAME, progress)
    # A search that was cut short may have won only with more checks. Play that game.
    return Outcome(winnable(result) if game.checks is None else result, None)


def _shortest(game: Game, seconds: float, progress: Progress) -> SearchResult:
    from verifier.views.search import progress_in_words

    with blaming("rules"):
        return bunnyproof.shortest(
            game, time_limit=seconds, progress=lambda now: progress(progress_in_words(now))
        )
