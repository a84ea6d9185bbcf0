"""The answer of `bunny verify`, for people and for scripts."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from strategies.notation.writer import describe_holes, write_sequence
from verifier.api.verification import verify
from verifier.verdict import Captures, Escapes, SearchResult, Undecided, Verification, Walk
from verifier.views import picture
from verifier.views.odds import chance_in_words, fraction_json, short_fraction
from verifier.views.search import add_repair, search_json
from verifier.views.terminal import Report
from verifier.views.wording import (
    counted,
    game_in_words,
    sequence_in_words,
    verdict_in_words,
    walk_in_words,
)

Picture = Literal["auto", "full", "none"]
# A picture of an endless escape has at least this many rounds, so that its pattern shows.
_FEWEST_ENDLESS_ROUNDS = 12
# A count of escapes with more digits than this is not printed.
_MOST_DIGITS = 80
# In rounds times moves. Nobody asked what happens after the deadline, so finding that out must not
# keep the answer waiting.
_MOST_WORK_PAST_THE_DEADLINE = 2_000_000


def verification_report(
    verdict: Verification,
    name: str | None,
    notes: Iterable[str],
    miss: Fraction | None,
    repaired: SearchResult | None,
    mode: Picture,
) -> Report:
    report = Report()
    report.headline(verdict, verdict_in_words(verdict))
    report.plain()
    report.fact("Board", game_in_words(verdict.game))
    if name is not None:
        report.fact("Strategy", name)
    if verdict.sequence:
        report.fact("Read as", sequence_in_words(verdict.game, verdict.sequence))
    report.facts("Note", notes)
    if not isinstance(verdict, Undecided):
        add_claim(report, verdict)
    if isinstance(verdict, Captures):
        ending = ", where it lands in poison" if len(verdict.walk) > verdict.rounds else ""
        report.fact("Last caught", walk_in_words(Walk(verdict.walk)) + ending)
    elif isinstance(verdict, Escapes):
        report.facts("Escape", map(walk_in_words, verdict.escapes))
        report.facts("Why", reasons(verdict))
        starts = verdict.escaping_starts
        report.fact(
            "Starts",
            f"{len(starts):,} of {len(verdict.game.start):,} escape: {describe_holes(starts)}",
        )
        if verdict.escape_count is not None:
            report.fact("Walks", _escape_count_in_words(verdict.escape_count))
        if miss is not None:
            report.fact("Chance", _miss_in_words(miss))
        if repaired is not None:
            add_repair(report, verdict, repaired)
    else:
        add_undecided(report, verdict)
    _add_picture(report, verdict, mode)
    return report


def add_claim(report: Report, verdict: Captures | Escapes) -> None:
    """The deadline, if there is one, and whether a sequence that misses it is merely late."""
    if verdict.within is None:
        return
    report.fact("Claim", f"caught by round {verdict.within:,}")
    if not isinstance(verdict, Escapes) or not _is_cut_short(verdict):
        return
    game, sequence = verdict.game, verdict.sequence
    work = len(sequence) * game.rules.move_count
    if sequence.repeat_from is None and work <= _MOST_WORK_PAST_THE_DEADLINE:
        report.fact("Later", f"without the deadline, {verdict_in_words(verify(game, sequence))}")


def reasons(verdict: Escapes) -> list[str]:
    """Why a bunny escapes. If a deadline cut the sequence short, each reason says so."""
    if not _is_cut_short(verdict):
        return list(verdict.diagnosis)
    return [f"Up to round {verdict.within:,}: {reason}" for reason in verdict.diagnosis]


def _is_cut_short(verdict: Escapes) -> bool:
    """Whether the sequence has rounds after the deadline."""
    if verdict.within is None:
        return False
    return verdict.sequence.repeat_from is not None or len(verdict.sequence) > verdict.within


def add_undecided(report: Report, verdict: Undecided) -> None:
    if verdict.walk is not None:
        report.fact("Still free", walk_in_words(Walk(verdict.walk)))
    repeating = verdict.repeating
    if repeating is not None:
        text = sequence_in_words(repeating.game, repeating.sequence)
        report.fact("Repeats", f"the rounds seen are those of {text}")
        report.fact("That text", f"is {repeating.word}: {verdict_in_words(repeating)}")
        if isinstance(repeating, Escapes):
            report.facts("Its escape", map(walk_in_words, repeating.escapes))
            report.facts("Why", repeating.diagnosis)


def _escape_count_in_words(count: int) -> str:
    digits = len(str(count))
    if digits > _MOST_DIGITS:
        return f"a count of {digits:,} digits (--json has it)"
    return counted(count, "escaping walk")


def _miss_in_words(miss: Fraction) -> str:
    if miss == 0:
        return "a bunny that moves at random is caught in the end, though by no fixed round"
    chance = short_fraction(miss) or chance_in_words(miss)
    return f"a bunny that moves at random gets through with a chance of {chance}"


def shown_rounds(verdict: Captures | Escapes) -> int:
    """How many rounds a picture needs: up to the capture, the deadline, or a full cycle."""
    if isinstance(verdict, Captures):
        return verdict.rounds
    if verdict.rounds_survived is not None:
        return verdict.rounds_survived
    return max(len(verdict.walk), len(verdict.sequence), _FEWEST_ENDLESS_ROUNDS)


def shown_walk(verdict: Captures | Escapes) -> Walk:
    return Walk(verdict.walk) if isinstance(verdict, Captures) else verdict.escapes[0]


def _add_picture(report: Report, verdict: Verification, mode: Picture) -> None:
    if mode != "none" and not isinstance(verdict, Undecided):
        report.plain()
        report.lines += picture.draw(
            verdict.game,
            verdict.sequence,
            shown_walk(verdict),
            shown_rounds(verdict),
            report.width,
            every_round=mode == "full",
        )


def verification_json(
    verdict: Verification,
    notes: Iterable[str],
    miss: Fraction | None,
    repaired: SearchResult | None,
) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "verdict": verdict.word,
        "checks": verdict.game.checks,
        "sequence": verdict.sequence.rounds,
        "repeat_from": verdict.sequence.repeat_from,
        "rounds": verdict.rounds if isinstance(verdict, Captures) else None,
        "walk": verdict.walk,
        "loop_start": verdict.loop_start if isinstance(verdict, Escapes) else None,
        "notes": list(notes),
    }
    if isinstance(verdict, Escapes):
        fields["traces"] = [
            {"walk": walk.holes, "loop_start": walk.loop_start} for walk in verdict.escapes
        ]
        fields["escaping_starts"] = verdict.escaping_starts
        fields["escape_count"] = verdict.escape_count
        fields["diagnosis"] = verdict.diagnosis
        fields["miss"] = None if miss is None else float(miss)
        fields["miss_exact"] = fraction_json(miss)
        if repaired is not None:
            fields["repair"] = search_json(repaired)
    elif isinstance(verdict, Undecided):
        fields["reason"] = verdict.reason
        fields["repeating"] = None
        repeating = verdict.repeating
        if repeating is not None:
            text = write_sequence(repeating.sequence, repeating.game.board.holes)
            fields["repeating"] = {"text": text, **verification_json(repeating, (), None, None)}
    return fields
