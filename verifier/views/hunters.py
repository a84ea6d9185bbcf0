"""The answer of `bunny hunters`."""

from typing import Any

from strategies.errors import counted
from strategies.notation.writer import describe_holes
from strategies.sequence import Hole
from verifier.model.game import Game
from verifier.model.verdict import HunterBounds, HuntersResult, NoHunterNumber
from verifier.views.rendering import fields_of, report_of
from verifier.views.search import add_base, add_long_sequence
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words

# An obstruction is written as single holes and ranges, and cut off after so many of those.
_MOST_PARTS_OF_AN_OBSTRUCTION = 100


@report_of.register
def hunters_report(result: HuntersResult) -> Report:
    report, game = Report(), result.game
    report.headline(result, _in_words(result))
    report.plain()
    report.fact("Board", game_in_words(game))
    report.facts("Note", game.board.notes)
    if isinstance(result, NoHunterNumber):
        return report
    if isinstance(result, HunterBounds):
        report.fact("Stopped", result.reason)
    if result.obstruction is not None:
        report.fact(
            "Obstruction", _obstruction_in_words(game, result.obstruction, result.at_least - 1)
        )
    rounds = len(result.sequence)
    report.fact("Rounds", "1" if rounds == 1 else f"{rounds:,}, which need not be the fewest")
    add_long_sequence(report, "Sequence", game, result.sequence)
    add_base(report, game)
    return report


def _obstruction_in_words(game: Game, holes: tuple[Hole, ...], checks: int) -> str:
    survives = f"survives {counted(checks, 'check')} a round"
    if len(holes) == len(game.board.holes):
        return f"the whole board is needed in the proof that a bunny {survives}"
    listed = describe_holes(holes, _MOST_PARTS_OF_AN_OBSTRUCTION)
    return f"a bunny that keeps to {counted(len(holes), 'hole')} {survives}: {listed}"


def _in_words(result: HuntersResult) -> str:
    capture = "capture" if result.within is None else f"capture by round {result.within:,}"
    if isinstance(result, NoHunterNumber):
        return (
            f"no number of checks guarantees {capture}, since a bunny can stay out of every hole."
        )
    number = f"{result.at_most:,}"
    if isinstance(result, HunterBounds):
        number = f"at least {result.at_least:,} and at most {result.at_most:,}"
    return f"the fewest checks a round that guarantee {capture} are {number}."


@fields_of.register
def hunters_json(result: HuntersResult) -> dict[str, Any]:
    if isinstance(result, NoHunterNumber):
        nothing = dict.fromkeys(("at_least", "at_most", "rounds", "sequence", "obstruction"))
        return {
            "verdict": result.word,
            **nothing,
            "within": result.within,
            "notes": result.game.board.notes,
        }
    fields = {
        "verdict": result.word,
        "at_least": result.at_least,
        "at_most": result.at_most,
        "within": result.within,
        "rounds": len(result.sequence),
        "sequence": result.sequence.rounds,
        "obstruction": result.obstruction,
        "notes": result.game.board.notes,
    }
    if isinstance(result, HunterBounds):
        fields["reason"] = result.reason
    return fields
