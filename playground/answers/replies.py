"""A result, or the reason why there is none, as the data that answer.js shows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bunnyproof
from bunnyproof import (
    Captures,
    Escapes,
    Impossible,
    InputError,
    Solved,
    Undecided,
    Unfinished,
    Unknown,
)
from playground.answers.question import Fault, Incomplete, Question, TooLarge
from playground.answers.solving import Outcome, game_of, outcome_of
from verifier.model.verdict import LimitReached, SearchResult
from verifier.views.terminal import Report

Json = dict[str, Any]
Tell = Callable[[Json], None]

_HAVE_AN_EXPLANATION = ("verify", "search", "prove")
_HAVE_A_PROOF = ("verify", "search", "duel")
# Two buttons change who the bunny is, which a visitor has had no manual to learn from.
_ABOUT = {
    "odds": "Here the bunny starts and hops at random. These are the strategy's odds against it.",
    "duel": "In the duel you may toss coins, and the bunny knows your plan but not your tosses."
    " Both sides choose their own plans, so the strategy above plays no part.",
}
_USE_THE_COMMAND = "The command below has more time and memory."
# The library ends a message with the line of the fault, and a caret under its place.
_MESSAGE_WITH_A_PLACE = re.compile(r"(?P<cause>.*)\n  (?P<line>[^\n]*)\n  (?P<indent> *)\^", re.S)

# The last question and its outcome, so that its proof and its explanation need no second search.
_last: tuple[Question, Outcome] | None = None


def reply_to(texts: Mapping[str, str], want: str, tell: Tell) -> Json:
    command = None
    try:
        question = Question(texts)
        command = question.command()
        # The visitor gets the command even if they stop the work.
        tell({"command": command})
        outcome = _remembered_outcome(question, tell)
        if want == "proof":
            return {"proof": _proof(outcome)}
        if want == "explanation":
            return {"explanation": _explanation(outcome)}
        return {"command": command, "hasFile": "file" in texts, **_answer(question, outcome)}
    except Incomplete as next_step:
        return {"sentence": str(next_step), **_bare_board(texts)}
    except Fault as fault:
        return {"error": _error(fault), **_bare_board(texts)}
    except (TooLarge, LimitReached, MemoryError) as limit:
        cause = str(limit) or "the memory ran out"
        sentence = f"this is too large for a browser: {cause}."
        return {"sentence": sentence, "notice": _USE_THE_COMMAND, "command": command}
    except InputError as error:
        return {"notice": str(error), "command": command}


def _remembered_outcome(question: Question, tell: Tell) -> Outcome:
    global _last
    if _last is None or _last[0] != question:
        outcome = outcome_of(question, lambda words: tell({"progress": words}))
        _last = (question, outcome)
    return _last[1]


def _answer(question: Question, outcome: Outcome) -> Json:
    result = outcome.result
    if outcome.report is None:
        return {"page": _game_page(question, result), "isGame": True}
    said = outcome.report.answer
    reply: Json = {
        "word": said.word,
        "sentence": said.sentence,
        "facts": [asdict(fact) for fact in said.facts],
        "figures": _figures(outcome.report) if question.ask == "odds" else [],
        "about": _ABOUT.get(question.ask),
        "canExplain": question.ask in _HAVE_AN_EXPLANATION and not isinstance(result, Unknown),
        "hasProof": question.ask in _HAVE_A_PROOF and not isinstance(result, Undecided),
    }
    ran_out_of_time = isinstance(result, Unknown) and "time limit" in result.reason
    if ran_out_of_time:
        reply["notice"] = f"This is too large to finish in a browser. {_USE_THE_COMMAND}"
    if isinstance(result, Solved | Unfinished) and result.sequence is not None:
        reply["sequence"] = bunnyproof.write_sequence(result.sequence, result.game.board.holes)
    if isinstance(result, Captures | Escapes | Undecided | Solved | Impossible | Unfinished):
        try:
            reply["page"] = bunnyproof.verdict_page(result)
        except InputError as error:
            reply["notice"] = f"The rounds are not shown, since {error}."
    return reply


def _figures(report: Report) -> list[tuple[str, str]]:
    """The report opens with a table of one row. These are its cells after the strategy's name."""
    heads, cells = (re.split(r"  +", line) for line in report.text().splitlines()[:2])
    return list(zip(heads[1:], cells[1:], strict=True))


def _game_page(question: Question, result: SearchResult) -> str:
    is_file = "file" in question.texts
    return bunnyproof.game_page(result, question.file_arguments() if is_file else None)


def _explanation(outcome: Outcome) -> list[Json]:
    from verifier.views.explain import explanation_of

    return [asdict(paragraph) for paragraph in explanation_of(outcome.result)]


def _proof(outcome: Outcome) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, "proof.json")
        bunnyproof.write_proof(outcome.result, path)
        return path.read_text("utf-8")


def _bare_board(texts: Mapping[str, str]) -> Json:
    """A page with no hunt on it, from which the visitor can read the names of the holes."""
    try:
        game = game_of(Question(texts))
        page = bunnyproof.verdict_page(Unfinished("nothing is asked", game, None, 1, False, {}))
    except (Fault, Incomplete, TooLarge, InputError):
        return {}
    return {"page": page, "hasFile": "file" in texts}


def _error(fault: Fault) -> Json:
    error: Json = {"part": fault.part, "field": fault.field, "cause": str(fault)}
    if parts := _MESSAGE_WITH_A_PLACE.fullmatch(str(fault)):
        line, at = parts["line"], len(parts["indent"])
        # A whole word or number is marked. At the end of the text, the mark is a space.
        word = re.match(r"\w+|.", line[at:])
        marked = word[0] if word else " "
        error |= {"cause": parts["cause"], "place": [line[:at], marked, line[at + len(marked) :]]}
    return error
