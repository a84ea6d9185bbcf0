"""The answer of `bunny odds`, for people and for scripts."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from math import ulp
from typing import Any

from strategies.errors import counted, printable
from verifier.chance.results import Comparison, Comparisons, Odds, Sample
from verifier.model.game import Game
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words, sequence_in_words

_LONGEST_FRACTION = 21
_LONGEST_NAME = 32
_NO_VALUE = "-"
_KEY = (
    "Mean, Median and Stdev are of the round in which a random bunny is caught, and Miss is the"
    " chance that it never is. Worst case is the round by which every bunny is caught, or none if"
    " one can escape."
)


@report_of.register
def odds_report(result: Odds) -> Report:
    return comparison_report(_alone(result))


def _alone(result: Odds) -> Comparison:
    return Comparison(result.game.board, [result], [None], list(result.notes))


@report_of.register
def comparisons_report(comparisons: Comparisons) -> Report:
    report = Report()
    for comparison in comparisons.boards:
        if report.lines:
            report.plain()
        report.lines += comparison_report(comparison).lines
    return report


@report_of.register
def comparison_report(comparison: Comparison) -> Report:
    results, expansions = comparison.results, comparison.expansions
    report = Report()
    heads = ["Strategy", "Mean", "Median", "Stdev", "Miss", "Worst case"]
    rows = [_row(result) for result in results]
    by = results[0].by
    if by is not None:
        heads.append(f"Caught by {by:,}")
        rows = [[*row, caught_by_in_words(each)] for row, each in zip(rows, results, strict=True)]
    samples = [result.sample for result in results if result.sample]
    if samples:
        heads += ["Sample mean", "median", "stdev", "max", "missed"]
        rows = [row + _sample_cells(sample) for row, sample in zip(rows, samples, strict=True)]
    report.table(heads, rows)
    report.plain()
    games = [result.game for result in results]
    report.facts("Board", dict.fromkeys(map(game_in_words, games)))
    report.facts("Read as", map(_reading, results, expansions))
    report.facts("Exact", filter(None, map(_exact_values, results)))
    report.facts("Error", _errors(results))
    if samples:
        played = f"{counted(samples[0].games, 'game')} each, seed {samples[0].seed}"
        report.fact("Sample", f"{played}; a sample's maximum is not a worst case")
    if games[0].overlook:
        report.fact("Guarantee", why_no_guarantee(games[0]))
    report.facts("Note", comparison.notes)
    report.fact("Key", _KEY)
    return report


def short_fraction(value: Fraction | None) -> str | None:
    """The fraction, if it is one that a person would want to read."""
    if value is None or value.denominator == 1 or len(str(value)) > _LONGEST_FRACTION:
        return None
    return str(value)


def chance_in_words(chance: Fraction | float) -> str:
    """The chance to six digits. It shows as 0 or 1 only if it is exactly that."""
    if chance in (0, 1):
        return str(int(chance))
    if chance < 1e-300:
        return "<1e-300"
    text = f"{float(chance):.6g}"
    return ">0.999999" if text == "1" else text


def why_no_guarantee(game: Game) -> str:
    """What overlooking does to guarantees. Dead ends might still catch every bunny unaided."""
    none = "none is claimed" if game.rules.traps else "none exists"
    return f"{none}, since every check may overlook the bunny"


def caught_by_in_words(result: Odds) -> str:
    if result.caught_by_exact is not None:
        return chance_in_words(result.caught_by_exact)
    # Floating point may round to 0 or 1 a chance that is neither.
    error = result.caught_by_error or 0
    chance = result.caught_by or 0
    if chance <= error:
        return f"<{_rounded_up(chance + error)}"
    return chance_in_words(min(chance, 1 - ulp(1)))


def _label(result: Odds) -> str:
    name = printable(result.name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def _number(value: float | None, digits: int = 0) -> str:
    return _NO_VALUE if value is None else f"{value:,.{digits}f}"


def _row(result: Odds) -> list[str]:
    return [
        _label(result),
        _statistic(result.mean, 6, result.estimate),
        _number(result.median),
        _statistic(result.stdev, 3, result.estimate),
        _miss_cell(result),
        _worst_case_cell(result),
    ]


def _statistic(value: float | None, digits: int, is_estimate: bool) -> str:
    text = _number(value, digits)
    return f"~{text}" if is_estimate and value is not None else text


def _miss_cell(result: Odds) -> str:
    if result.estimate:
        return "~0" if result.miss == 0 else f"<={chance_in_words(result.miss)}"
    if 0 < result.miss <= result.miss_error:
        return f"<{_rounded_up(result.miss + result.miss_error)}"
    return chance_in_words(result.miss)


def _worst_case_cell(result: Odds) -> str:
    if result.rounds is not None:
        return _number(result.rounds)
    if result.verdict == "refuted":
        return "none"
    if result.endless and result.survival[-1] > 0:
        rounds_followed = len(result.survival) - 1
        return f">{rounds_followed:,}"
    return "unknown"


def _sample_cells(sample: Sample) -> list[str]:
    return [
        _number(sample.mean, 3),
        _number(sample.median),
        _number(sample.stdev, 3),
        _number(sample.maximum),
        _number(sample.missed),
    ]


def _reading(result: Odds, expansion: str | None) -> str:
    if result.sequences > 1:
        return f"{result.name}, the mix of the {result.sequences:,} sequences that its coins give"
    if expansion or result.sequence is None:
        return expansion or result.name
    if result.endless:
        return f"{result.name}, followed for {counted(len(result.survival) - 1, 'round')}"
    text = sequence_in_words(result.game, result.sequence)
    # A strategy with no name of its own is named by its first rounds, which need no repeating.
    if text.startswith(result.name.removesuffix("and more")):
        return text
    return f"{result.name} = {text}"


def _exact_values(result: Odds) -> str | None:
    fractions = {
        "mean": short_fraction(result.mean_exact),
        "miss": short_fraction(result.miss_exact),
        f"caught by round {result.by} with chance": short_fraction(result.caught_by_exact),
    }
    shown = [f"{words} {fraction}" for words, fraction in fractions.items() if fraction]
    return f"{_label(result)}: {'; '.join(shown)}" if shown else None


def _errors(results: Sequence[Odds]) -> Iterable[str]:
    """Sentences that say how far the table's numbers may be from the truth."""
    bounded = [result for result in results if not result.estimate]
    largest_errors = {
        "mean": max((result.mean_error or 0 for result in bounded), default=0),
        "deviation": max((result.stdev_error or 0 for result in bounded), default=0),
        "miss": max((result.miss_error for result in bounded), default=0),
    }
    for word, error in largest_errors.items():
        # A deviation is never exact, so its error is worth a line only where the table shows it.
        too_small_to_mention = 1e-4 if word == "deviation" else 0
        if error > too_small_to_mention:
            yield f"floating point: each {word} without a ~ is within {_rounded_up(error)}"
    if deadline_error := max(result.caught_by_error or 0 for result in results):
        yield f"floating point: each chance of capture is within {_rounded_up(deadline_error)}"
    estimates = [result for result in results if result.estimate and result.mean is not None]
    if estimates:
        rest = max(result.miss_error for result in estimates)
        yield (
            f"~ marks an estimate: the strategy has no end, and was followed until at most"
            f" {_rounded_up(rest)} of the bunnies were free. Nothing is proved about those"
        )
    for result in results:
        if result.estimate and result.mean is None:
            yield (
                f"{_label(result)} has no end, and {chance_in_words(result.miss)} of the bunnies"
                f" are free after {counted(len(result.survival) - 1, 'round')}, the horizon"
            )


def _rounded_up(error: float) -> str:
    # Rounding to two digits takes off less than 5%, so adding 6% keeps the bound true.
    return f"{error * 1.06:.1e}"


def fraction_json(value: Fraction | None) -> str | None:
    return None if value is None else str(value)


@fields_of.register
def odds_json(result: Odds) -> dict[str, Any]:
    return comparison_json(_alone(result))


@fields_of.register
def comparisons_json(comparisons: Comparisons) -> dict[str, Any]:
    rows = [
        {"board": each.board.name, "holes": len(each.board.holes), **comparison_json(each)}
        for each in comparisons.boards
    ]
    return {"boards": rows}


@fields_of.register
def comparison_json(comparison: Comparison) -> dict[str, Any]:
    strategies = [
        {
            "name": result.name,
            "read_as": _reading(result, expansion),
            "checks": result.game.checks,
            "miss": result.miss,
            "miss_exact": fraction_json(result.miss_exact),
            "miss_error": result.miss_error,
            "mean": result.mean,
            "mean_exact": fraction_json(result.mean_exact),
            "mean_error": result.mean_error,
            "median": result.median,
            "stdev": result.stdev,
            "stdev_error": result.stdev_error,
            "by": result.by,
            "caught_by": result.caught_by,
            "caught_by_exact": fraction_json(result.caught_by_exact),
            "caught_by_error": result.caught_by_error,
            "estimate": result.estimate,
            "verdict": result.verdict,
            "rounds": result.rounds,
            "sample": None if result.sample is None else asdict(result.sample),
        }
        for result, expansion in zip(comparison.results, comparison.expansions, strict=True)
    ]
    return {"strategies": strategies, "notes": comparison.notes}
