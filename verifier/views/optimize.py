"""The answer of `bunny optimize`, for people and for scripts."""

from fractions import Fraction
from math import floor
from typing import Any

from strategies.errors import counted
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.chance.results import Frontier, NoGuarantee, NotOptimized, Optimized
from verifier.model.game import Game
from verifier.views.odds import (
    caught_by_in_words,
    chance_in_words,
    fraction_json,
    short_fraction,
    why_no_guarantee,
)
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words

Optimization = Optimized | Frontier | NoGuarantee | NotOptimized
_CUT_SHORT = "the clock or Ctrl-C ended the search, so the same seed may give another result"


@report_of.register
def optimization_report(result: Optimization) -> Report:
    notes = list(result.game.board.notes)
    report = Report()
    if isinstance(result, NoGuarantee | NotOptimized):
        report.headline(result, f"{_reason(result)}.")
    elif isinstance(result, Optimized):
        found = _headline(result)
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
        _add_bound(report, result.best)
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


def _headline(result: Optimized) -> str:
    if result.goal == "mean":
        found, best = f"a mean of {result.mean:.6f}", "lowest"
    elif result.goal == "miss":
        found, best = f"a miss of {chance_in_words(result.miss)}", "lowest"
    else:
        found = f"a chance of {caught_by_in_words(result.odds)} by round {result.by:,}"
        best = "highest"
    return f"{found} is the {best}" if result.proved_lowest else found


def _add_details(report: Report, result: Optimized) -> None:
    odds = result.odds
    report.notation("Sequence", _text(result.game, result.sequence))
    if result.goal == "chance":
        chance = _with_fraction(caught_by_in_words(odds), odds.caught_by_exact)
        report.fact("Chance", f"{chance}, of capture by round {result.by:,}")
    elif result.goal == "miss":
        miss = _with_fraction(chance_in_words(result.miss), odds.miss_exact)
        report.fact("Miss", f"{miss}; this is the goal, since a bunny can get away for good")
    if result.mean is not None:
        mean = _with_fraction(f"{result.mean:.6f}", odds.mean_exact)
        report.fact("Mean", f"{mean}; median {odds.median}, standard deviation {odds.stdev:.3f}")
    _add_bound(report, result)
    best = "highest" if result.goal == "chance" else "lowest"
    if result.proved_lowest:
        tolerance = "a millionth of a round" if result.goal == "mean" else "a billionth of the miss"
        report.fact("", f"so this {result.goal} is the {best}, to within {tolerance}")
    else:
        unproved = f"is not proved to be the {best}"
        report.fact("", f"so this {result.goal} is the best found, and {unproved}")
    report.fact("Worst case", _worst_case(result))


def _with_fraction(number: str, exact: Fraction | None) -> str:
    fraction = short_fraction(exact)
    return number if fraction is None else f"{number} = {fraction}"


def _add_bound(report: Report, result: Optimized) -> None:
    if result.proved_lowest:
        # The bound is within the tolerance that the next line states.
        bound = result.cost
    else:
        bound = floor(Fraction(result.lower_bound) * 10**6) / 10**6
    if result.goal == "chance":
        report.fact("Upper bound", f"{1 - bound:.6f}: no strategy has a higher chance")
        return
    rivals = "strategy" if result.within is None else "sequence that meets the deadline"
    report.fact("Lower bound", f"{bound:.6f}: no {rivals} has a lower {result.goal}")


def _worst_case(result: Optimized) -> str:
    if result.game.overlook:
        return why_no_guarantee(result.game)
    if result.rounds is not None:
        return f"{counted(result.rounds, 'round')}, verified"
    worst = "none" if result.odds.verdict == "refuted" else "unknown"
    if result.miss > 0:
        return worst
    return f"{worst}, though it catches with probability 1 (see --within)"


def _text(game: Game, sequence: CheckSequence) -> str:
    return write_sequence(sequence, game.board.holes)


def _reason(result: NoGuarantee | NotOptimized) -> str:
    if isinstance(result, NotOptimized):
        return result.reason
    if result.search is None:
        return "no sequence guarantees capture, since every check may overlook the bunny"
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
        "goal": best.goal,
        "mean": best.mean,
        "mean_exact": fraction_json(best.odds.mean_exact),
        "mean_error": best.odds.mean_error,
        "miss": best.miss,
        "miss_exact": fraction_json(best.odds.miss_exact),
        "miss_error": best.odds.miss_error,
        "by": best.by,
        "chance": best.chance,
        "chance_exact": fraction_json(best.chance_exact),
        "lower_bound": best.lower_bound,
        "upper_bound": best.upper_bound,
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
