"""The answer of `bunny optimize`, for people and for scripts."""

from fractions import Fraction
from math import floor
from typing import Any

from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.chance.results import Frontier, NoGuarantee, NotOptimized, Optimized
from verifier.model.game import Game
from verifier.views.odds import fraction_json, short_fraction
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import counted, game_in_words

Optimization = Optimized | Frontier | NoGuarantee | NotOptimized
_CUT_SHORT = "the clock or Ctrl-C ended the search, so the same seed may give another result"


@report_of.register
def optimization_report(result: Optimization) -> Report:
    notes = list(result.game.board.notes)
    report = Report()
    if isinstance(result, NoGuarantee | NotOptimized):
        report.headline(result, f"{_reason(result)}.")
    elif isinstance(result, Optimized):
        found = f"a mean of {result.mean:.6f}"
        if result.proved_lowest:
            found += " is the lowest"
        if result.rounds is not None:
            found += f"; every bunny is caught within {counted(result.rounds, 'round')}"
        report.fact(f"{result.word.capitalize()}:", f"{found}.", indent=0)
    else:
        rows = [(f"{point.guarantee:,}", f"{point.mean:.6f}") for point in result.points]
        report.table(("Guarantee", "Mean"), [*rows, ("any", f"{result.best.mean:.6f}")])
    report.plain()
    report.fact("Board", game_in_words(result.game))
    if isinstance(result, Optimized):
        _add_details(report, result)
    elif isinstance(result, Frontier):
        _add_bound(report, result.lower_bound)
        for point in result.points:
            report.notation(f"Within {point.guarantee:,}", _text(result.game, point.sequence))
        report.notation("Any", _text(result.game, result.best.sequence))
    if isinstance(result, Optimized | Frontier):
        if result.game.board.topology and result.game.board.holes[0] == 0:
            report.fact("Read with", "--base 0")
        if result.cut_short:
            notes = [*notes, _CUT_SHORT]
    report.facts("Note", notes)
    return report


def _add_details(report: Report, result: Optimized) -> None:
    odds = result.odds
    report.notation("Sequence", _text(result.game, result.sequence))
    mean = f"{result.mean:.6f}"
    if exact := short_fraction(odds.mean_exact):
        mean += f" = {exact}"
    spread = f"median {odds.median}, standard deviation {odds.stdev:.3f}"
    report.fact("Mean", f"{mean}; {spread}")
    _add_bound(report, result.lower_bound)
    if result.proved_lowest:
        report.fact("", "so this mean is the lowest, to within a millionth of a round")
    else:
        report.fact("", "so this mean is the best found, and is not proved to be the lowest")
    if result.rounds is None:
        worst = "none" if odds.verdict == "refuted" else "unknown"
        report.fact("Worst case", f"{worst}, though it catches with probability 1 (see --within)")
    else:
        report.fact("Worst case", f"{counted(result.rounds, 'round')}, verified")


def _add_bound(report: Report, bound: float) -> None:
    rounded_down = floor(Fraction(bound) * 10**6) / 10**6
    report.fact("Lower bound", f"{rounded_down:.6f}: no strategy has a lower mean")


def _text(game: Game, sequence: CheckSequence) -> str:
    return write_sequence(sequence, game.board.holes)


def _reason(result: NoGuarantee | NotOptimized) -> str:
    if isinstance(result, NotOptimized):
        return result.reason
    if result.search.lower_bound is None:
        checks = counted(result.game.checks or 1, "check")
        return f"no sequence guarantees capture with {checks} a round"
    least = counted(result.search.lower_bound, "round")
    return f"no sequence guarantees capture by round {result.within:,}: it takes at least {least}"


@fields_of.register
def optimization_json(result: Optimization) -> dict[str, Any]:
    notes = result.game.board.notes
    fields: dict[str, Any] = {"verdict": result.word, "checks": result.game.checks}
    fields |= dict.fromkeys(("sequence", "repeat_from", "mean", "lower_bound", "rounds"))
    if isinstance(result, NoGuarantee | NotOptimized):
        return fields | {"proved_lowest": False, "reason": _reason(result), "notes": list(notes)}
    best = result if isinstance(result, Optimized) else result.best
    fields |= {
        "sequence": best.sequence.rounds,
        "repeat_from": best.sequence.repeat_from,
        "text": _text(best.game, best.sequence),
        "mean": best.mean,
        "mean_exact": fraction_json(best.odds.mean_exact),
        "mean_error": best.odds.mean_error,
        "lower_bound": best.lower_bound,
        "proved_lowest": best.proved_lowest,
        "rounds": best.rounds,
        "cut_short": result.cut_short,
        "notes": list(notes),
    }
    if isinstance(result, Frontier):
        fields["frontier"] = [
            {
                "rounds": point.guarantee,
                "mean": point.mean,
                "sequence": point.sequence.rounds,
                "text": _text(result.game, point.sequence),
            }
            for point in result.points
        ]
    return fields
