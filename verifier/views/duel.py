"""The answer of `bunny duel`, for people and for scripts."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor, inf
from typing import Any

from strategies.errors import counted
from strategies.notation.writer import write_hole, write_sequence
from verifier.mixes.results import (
    BestPlay,
    DuelBounds,
    DuelValue,
    LikelySequence,
    MixEscaped,
    MixRated,
    MixUnrated,
)
from verifier.model.game import Game
from verifier.model.verdict import Walk
from verifier.views.odds import chance_in_words, fraction_json, short_fraction
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words, walk_in_words

_LIKELIEST_SHOWN = 4
_MOST_PARTS_OF_A_SEQUENCE = 16
_DECIMALS = 6


def subject_in_words(by: int | None) -> str:
    return "the mean round of capture" if by is None else f"the chance of capture by round {by:,}"


def progress_in_words(at_least: float, at_most: float) -> str:
    return _between(Fraction(at_least), Fraction(at_most))


def _between(at_least: Fraction, at_most: Fraction) -> str:
    """The bounds are rounded outwards, so that they stay true."""
    return f"at least {_decimal(at_least, floor)} and at most {_decimal(at_most, ceil)}"


def _decimal(value: Fraction, rounded: Callable[[Fraction], int] = round) -> str:
    text = f"{rounded(value * 10**_DECIMALS) / 10**_DECIMALS:,.{_DECIMALS}f}"
    return text.rstrip("0").removesuffix(".")


def _exactly(value: Fraction) -> str:
    is_rounded = (value * 10**_DECIMALS).denominator > 1
    decimal = chance_in_words(value) if value < 1 else _decimal(value)
    if fraction := short_fraction(value):
        return f"{fraction}, {'about' if is_rounded else 'or'} {decimal}"
    return f"about {decimal}" if is_rounded else decimal


def value_in_words(result: BestPlay) -> str:
    value = _between(result.at_least_exact, result.at_most_exact)
    if result.at_least_exact == result.at_most_exact:
        value = _exactly(result.at_least_exact)
    return f"with best play on both sides, {subject_in_words(result.by)} is {value}"


def rating_in_words(result: MixRated | MixEscaped) -> str:
    value = result.mean_exact if result.by is None else result.chance_exact
    if value is None:
        return "a bunny that knows this mix has a chance of escaping for ever, so there is no mean"
    return f"against the bunny's best reply, {subject_in_words(result.by)} is {_exactly(value)}"


@report_of.register
def best_play_report(result: DuelValue | DuelBounds) -> Report:
    report = Report()
    report.headline(result, f"{value_in_words(result)}.")
    report.plain()
    report.fact("Board", game_in_words(result.game))
    if isinstance(result, DuelBounds):
        report.fact("Stopped", f"{result.reason}; both bounds are proved")

    rounds = len(result.hunter[0].sequence)
    plan = f"draws from {counted(len(result.hunter), 'sequence')} of {counted(rounds, 'round')}"
    if rounds != result.by:
        plan += ", and then " + ("draws afresh" if result.then == "again" else "guesses uniformly")
    _add_sequences(report, plan, result.game, result.hunter)

    if result.hops is None:
        rounds = len(result.bunny[0].walk)
        plan = f"draws from {counted(len(result.bunny), 'walk')} of {counted(rounds, 'round')}"
        if rounds != result.by:
            plan += ", and then moves as it likes"
        walks = [(chance, walk_in_words(Walk(walk))) for chance, walk in result.bunny]
        _add_likeliest(report, "Bunny", plan, walks)
    else:
        starts = []
        for chance, (hole,) in result.bunny:
            hops = (f"{write_hole(to)} ({own})" for to, own in result.hops[hole].items())
            starts.append((chance, f"{write_hole(hole)}, which it leaves for {' or '.join(hops)}"))
        plan = f"draws from {counted(len(starts), 'start')}, and hops at random within a few holes"
        _add_likeliest(report, "Bunny", plan, starts)

    report.fact("Guessing", f"uniformly at random gives {result.guessing:.6g}")
    if fixed := _fixed_in_words(result):
        report.fact("No coins", fixed)
    report.facts("Note", result.game.board.notes)
    return report


def _fixed_in_words(result: BestPlay) -> str | None:
    if result.fixed_rounds is None:
        return None
    if result.fixed_rounds == inf:
        return "this bunny escapes any fixed sequence for ever"
    rounds = counted(int(result.fixed_rounds), "round")
    words = f"the best fixed sweep takes {rounds} against this bunny"
    if result.by is None:
        return words
    return f"{words}, which gives {int(result.fixed_rounds <= result.by)}"


def _add_sequences(report: Report, plan: str, game: Game, mix: Sequence[LikelySequence]) -> None:
    shown = [
        (chance, write_sequence(sequence, game.board.holes, _MOST_PARTS_OF_A_SEQUENCE))
        for chance, sequence in mix[: _LIKELIEST_SHOWN + 1]
    ]
    _add_likeliest(report, "Hunter", plan, shown)


def _add_likeliest(
    report: Report, side: str, plan: str, mix: Sequence[tuple[Fraction, str]]
) -> None:
    report.fact(side, plan + (". The likeliest:" if len(mix) > _LIKELIEST_SHOWN else ":"))
    for chance, text in mix[:_LIKELIEST_SHOWN]:
        report.fact(f"{float(chance):9.2%}", text, style="")


@report_of.register
def rating_report(result: MixRated | MixEscaped) -> Report:
    report = Report()
    report.headline(result, f"{rating_in_words(result)}.")
    report.plain()
    report.fact("Board", game_in_words(result.game))
    plan = f"draws from {counted(len(result.hunter), 'sequence')}"
    if result.draws_every is not None:
        plan += f", and afresh after {counted(result.draws_every, 'round')}"
    _add_sequences(report, plan, result.game, result.hunter)
    report.fact("Best reply", walk_in_words(Walk(result.walk, result.loop_start)))
    report.facts("Note", _notes(result))
    return report


def _notes(result: MixRated | MixEscaped) -> list[str]:
    return list(dict.fromkeys([*result.game.board.notes, *result.notes]))


@report_of.register
def unrated_report(result: MixUnrated) -> Report:
    report = Report()
    report.headline(result, f"the mix is not rated: {result.reason}.")
    report.plain()
    report.fact("Board", game_in_words(result.game))
    report.facts("Note", result.game.board.notes)
    return report


def _chance_json(chance: Fraction) -> dict[str, Any]:
    return {"chance": float(chance), "chance_exact": fraction_json(chance)}


def _hunter_json(mix: Sequence[LikelySequence]) -> list[dict[str, Any]]:
    return [
        {**_chance_json(chance), "sequence": sequence.rounds, "repeat_from": sequence.repeat_from}
        for chance, sequence in mix
    ]


@fields_of.register
def best_play_json(result: DuelValue | DuelBounds) -> dict[str, Any]:
    hops = None
    if result.hops is not None:
        hops = [
            {"from": hole, "to": target, **_chance_json(chance)}
            for hole, targets in result.hops.items()
            for target, chance in targets.items()
        ]
    fields = {
        "verdict": result.word,
        "by": result.by,
        "at_least": result.at_least,
        "at_most": result.at_most,
        "at_least_exact": fraction_json(result.at_least_exact),
        "at_most_exact": fraction_json(result.at_most_exact),
        "guessing": result.guessing,
        "fixed_rounds": None if result.fixed_rounds == inf else result.fixed_rounds,
        "hunter": _hunter_json(result.hunter),
        "then": result.then,
        "bunny": [{**_chance_json(chance), "walk": walk} for chance, walk in result.bunny],
        "hops": hops,
        "notes": result.game.board.notes,
    }
    if isinstance(result, DuelBounds):
        fields["reason"] = result.reason
    return fields


@fields_of.register
def rating_json(result: MixRated | MixEscaped) -> dict[str, Any]:
    return {
        "verdict": result.word,
        "by": result.by,
        "mean": result.mean,
        "mean_exact": fraction_json(result.mean_exact),
        "chance": result.chance,
        "chance_exact": fraction_json(result.chance_exact),
        "walk": result.walk,
        "loop_start": result.loop_start,
        "hunter": _hunter_json(result.hunter),
        "draws_every": result.draws_every,
        "notes": _notes(result),
    }


@fields_of.register
def unrated_json(result: MixUnrated) -> dict[str, Any]:
    nothing = dict.fromkeys(("mean", "mean_exact", "chance", "chance_exact", "walk"))
    notes = result.game.board.notes
    return {"verdict": result.word, **nothing, "reason": result.reason, "notes": notes}
